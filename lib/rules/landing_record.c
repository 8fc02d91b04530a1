#include "rules/landing_record.h"

#include "formats/url.h"
#include "rules/conditions.h"

/* MARK, the name of each turned condition, '?', the codes, '#' and the stripped URL. */
#define MARK '\x01'
enum { NAME_LENGTH = 10 };

static bool is_record(Text text) {
    return text.length && text.data[0] == MARK && memchr(text.data, '#', text.length);
}

/* By what it tests, so that it keeps its name when other rules change. */
static Text name_of(const Condition *condition, char name[NAME_LENGTH]) {
    for (int i = 0; i < NAME_LENGTH; i++) name[i] = (char)('A' + (condition->digest >> 5 * i & 31));
    return (Text){name, NAME_LENGTH};
}

typedef struct {
    RuleSubjects as_sent, stripped;
    Buffer record;
} Recorder;

static void add_turned(Recorder *recorder, const Condition *condition) {
    char name[NAME_LENGTH];
    if (condition->test >= TEST_ALL) {
        for (size_t i = 0; i < condition->count; i++) add_turned(recorder, &condition->parts[i]);
    } else if (looks_at_landing_url(condition->subject) &&
               passes_test(condition, &recorder->as_sent) != passes_test(condition, &recorder->stripped)) {
        buffer_add_text(&recorder->record, name_of(condition, name));
    }
}

static void add_codes(Buffer *record, TextList parameters, Text url) {
    for (Text query = url_query(url), name, value; query_next(&query, &name, &value);) {
        for (size_t i = 0; i < parameters.count; i++) {
            if (!text_equals_ignoring_case(name, parameters.items[i])) continue;
            buffer_add_text(record, text_between(name.data, text_end(value)));
            buffer_add_byte(record, '&');
        }
    }
}

Text make_landing_record(const EventFacts *facts) {
    const Settings *settings = facts->settings;
    Arena *arena = &facts->event->arena;
    const ChannelRules *channels = settings->channels;
    TrafficSource sent_arrival = {.landing_page = facts->raw_url}, stripped_arrival = {.landing_page = facts->url};
    Recorder recorder = {{.settings = settings, .arrival = &sent_arrival, .scratch = arena},
                         {.settings = settings, .arrival = &stripped_arrival, .scratch = arena},
                         {.memory = arena->memory}};
    Buffer *record = &recorder.record;
    buffer_add_byte(record, MARK);
    for (size_t i = 0; i < channels->rules.count; i++) add_turned(&recorder, &channels->rules.items[i].when);
    for (size_t i = 0; i < channels->groups.count; i++) add_turned(&recorder, &channels->groups.items[i].when);
    buffer_add_byte(record, '?');
    add_codes(record, channels->code_parameters, facts->url_as_sent);
    bool says_more = record->size > strlen("\x01?");
    buffer_add_byte(record, '#');
    buffer_add_text(record, facts->url);
    arena->failed |= record->failed;
    Text kept = says_more && !record->failed ? arena_copy(arena, buffer_text(record)) : NO_TEXT;
    buffer_free(record);
    return kept;
}

Text landing_url(Text record) {
    if (!is_record(record)) return record;
    return text_between((const char *)memchr(record.data, '#', record.length) + 1, text_end(record));
}

bool landing_record_turns(Text record, const Condition *condition) {
    char name[NAME_LENGTH];
    return is_record(record) && text_contains(url_without_query(record), name_of(condition, name));
}
