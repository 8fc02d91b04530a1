#include "rules/conditions.h"

#include "base/fold.h"
#include "formats/url.h"
#include "rules/landing_record.h"

_Static_assert(SUBJECT_COUNT <= 64, "RuleSubjects.known has a bit for each subject");

bool is_present(Text value) {
    return filled(value).data && !is_direct(value) && !text_equals(value, TEXT("(none)"));
}

static Text source_and_medium(const Touch *touch, Arena *scratch) {
    char *joined = arena_alloc(scratch, touch->source.length + 3 + touch->medium.length);
    if (!joined) return NO_TEXT;
    char *to = text_copy(text_copy(joined, touch->source), TEXT(" / "));
    return text_between(joined, text_copy(to, touch->medium));
}

/* The name of the first click id of the table that the URL has. */
static Text click_id_in(const Settings *settings, Text url) {
    size_t first = settings->click_ids.count;
    for (Text query = url_query(url), name, value; query_next(&query, &name, &value);) {
        for (size_t i = 0; value.length && i < first; i++) {
            if (text_equals_ignoring_case(name, settings->click_ids.items[i].name)) first = i;
        }
    }
    return first < settings->click_ids.count ? settings->click_ids.items[first].name : NO_TEXT;
}

static Text part_of_page(const EventPage *page, Subject subject) {
    switch (subject) {
    case SUBJECT_PAGE_LOCATION: return page->location;
    case SUBJECT_PAGE_PATH: return url_path(page->location);
    case SUBJECT_HOSTNAME: return url_host(page->location);
    case SUBJECT_PAGE_TITLE: return page->title;
    default: return page->screen;
    }
}

static Text work_out(const RuleSubjects *facts, Subject subject) {
    if (subject >= SUBJECT_PAGE_LOCATION && subject <= SUBJECT_SCREEN) return part_of_page(facts->page, subject);
    if (!facts->arrival) return NO_TEXT;
    const Touch *touch = &facts->arrival->touch;
    Text url = landing_url(facts->arrival->landing_page);
    switch (subject) {
    case SUBJECT_SOURCE: return touch->source;
    case SUBJECT_MEDIUM: return touch->medium;
    case SUBJECT_SOURCE_MEDIUM: return source_and_medium(touch, facts->scratch);
    case SUBJECT_CAMPAIGN: return touch->campaign;
    case SUBJECT_TERM: return touch->term;
    case SUBJECT_CONTENT: return touch->content;
    case SUBJECT_LANDING_PAGE: return url;
    case SUBJECT_LANDING_PATH: return url_path(url);
    case SUBJECT_CLICK_ID: return click_id_in(facts->settings, url);
    case SUBJECT_RESPONSE_CODE: return facts->labels->response_code;
    case SUBJECT_DEFAULT_CHANNEL: return facts->arrival->channel;
    case SUBJECT_CUSTOM_CHANNEL: return facts->labels->custom_channel;
    default:
        return url_parameter(url, facts->settings->channels->parameters[subject - SUBJECT_PARAMETERS], facts->scratch);
    }
}

static ALWAYS_INLINE Text subject_of(RuleSubjects *facts, Subject subject) {
    if (!(facts->known >> subject & 1)) {
        facts->subjects[subject] = folded(work_out(facts, subject), facts->scratch);
        facts->known |= (uint64_t)1 << subject;
    }
    return facts->subjects[subject];
}

static bool passes_with(const Condition *condition, size_t i, Text value) {
    switch (condition->test) {
    case TEST_ONE_OF: return text_map_get(&condition->set->names, value) != NULL;
    case TEST_CONTAINS: return text_contains(value, condition->values[i]);
    case TEST_PREFIX: return text_starts_with(value, condition->values[i]);
    case TEST_SUFFIX: return text_ends_with(value, condition->values[i]);
    default: return regex_matches(condition->patterns[i], value);
    }
}

bool passes_test(const Condition *condition, RuleSubjects *facts) {
    Test test = condition->test;
    Text value = subject_of(facts, condition->subject);
    if (test >= TEST_PRESENT) return is_present(value) == (test == TEST_PRESENT);
    for (size_t i = 0; value.data && i < condition->count; i++) {
        if (test == TEST_EQUALS ? text_equals(value, condition->values[i]) : passes_with(condition, i, value))
            return true;
    }
    return false;
}

static bool parts_hold(const Condition *condition, RuleSubjects *facts);

static ALWAYS_INLINE bool holds(const Condition *condition, RuleSubjects *facts) {
    if (condition->test >= TEST_ALL) return parts_hold(condition, facts);
    bool is_turned = looks_at_landing_url(condition->subject) && facts->arrival &&
                     landing_record_turns(facts->arrival->landing_page, condition);
    return passes_test(condition, facts) != is_turned;
}

static bool parts_hold(const Condition *condition, RuleSubjects *facts) {
    bool decisive = condition->test != TEST_ALL;
    for (size_t i = 0; i < condition->count; i++) {
        if (holds(&condition->parts[i], facts) == decisive) return condition->test == TEST_ANY;
    }
    return condition->test != TEST_ANY;
}

const Rule *first_match(RuleList rules, RuleSubjects *facts) {
    for (size_t i = 0; i < rules.count; i++) {
        if (holds(&rules.items[i].when, facts)) return &rules.items[i];
    }
    return NULL;
}

bool page_meets(const Condition *condition, const EventPage *page, Arena *scratch) {
    RuleSubjects facts = {.page = page, .scratch = scratch};
    return holds(condition, &facts);
}
