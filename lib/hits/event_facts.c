#include "hits/event_facts.h"

#include "base/number.h"
#include "hits/strip_event.h"
#include "hits/url_hygiene.h"

/* Server-side tagging sometimes sends the whole session cookie, "s1747075570$o5$g1...", as the id. */
static bool session_id_of(const Param *parameter, int64_t *id) {
    Text cookie = parameter_string(parameter);
    if (!text_starts_with(cookie, TEXT("s"))) return parameter_int(parameter, id);
    size_t end = 1;
    while (end < cookie.length && is_digit(cookie.data[end])) end++;
    return end < cookie.length && cookie.data[end] == '$' && parse_int((Text){cookie.data + 1, end - 1}, id);
}

void establish_facts(EventFacts *facts, const ParameterIndex *index) {
    find_known_parameters(index, facts->event, &facts->parameters);
    facts->user = fact_field(facts, FIELD_USER_PSEUDO_ID);
    facts->has_session_id = session_id_of(facts->parameters.ga_session_id, &facts->session_id);
    facts->url = facts->url_as_sent = facts->raw_url = fact_text(facts, facts->parameters.page_location);
    if (!strips_urls(facts->settings)) return;
    strip_event(facts->settings, facts->event);
    facts->url = fact_text(facts, facts->parameters.page_location);
    if (facts->url.length != facts->url_as_sent.length)
        facts->url_as_sent = url_strip_inside_values(facts->settings, facts->url_as_sent, &facts->event->arena);
}
