#include "hits/event_facts.h"

#include "base/number.h"
#include "hits/url_hygiene.h"

/* Server-side tagging sometimes sends the whole session cookie, "s1747075570$o5$g1...", as the id. */
static bool session_id_of(const Param *parameter, int64_t *id) {
    Text cookie = parameter_string(parameter);
    if (!text_starts_with(cookie, TEXT("s"))) return parameter_int(parameter, id);
    size_t end = 1;
    while (end < cookie.length && is_digit(cookie.data[end])) end++;
    return end < cookie.length && cookie.data[end] == '$' && parse_int((Text){cookie.data + 1, end - 1}, id);
}

static void strip_urls(const Settings *settings, Event *event) {
    for (size_t i = 0; i < event->params.count; i++) {
        Param *parameter = &event->params.items[i];
        if (!param_has(parameter, PARAM_KEY) || !param_has(parameter, PARAM_STRING)) continue;
        Text key = parameter->values[PARAM_KEY].text, *url = &parameter->values[PARAM_STRING].text;
        if (text_equals(key, TEXT("page_location")) || text_equals(key, TEXT("page_referrer"))) {
            *url = url_strip(settings, *url, &event->arena);
        }
    }
}

void establish_facts(EventFacts *facts, const ParameterIndex *index) {
    find_known_parameters(index, facts->event, &facts->parameters);
    facts->user = fact_field(facts, FIELD_USER_PSEUDO_ID);
    facts->has_session_id = session_id_of(facts->parameters.ga_session_id, &facts->session_id);
    facts->url = facts->url_as_sent = fact_text(facts, facts->parameters.page_location);
    if (!strips_urls(facts->settings)) return;
    strip_urls(facts->settings, facts->event);
    facts->url = fact_text(facts, facts->parameters.page_location);
}
