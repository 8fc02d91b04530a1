#include "input/json/scanner.h"

#include "base/number.h"

#include <math.h>

const ScanPath *scan_path(const char *name) {
    const ScanPath *const best_first[] = {
#if defined(__x86_64__)
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") ? &SCAN_AVX2 : NULL,
        &SCAN_SSE2,
#elif defined(__aarch64__)
        &SCAN_NEON,
#endif
        &SCAN_PORTABLE,
    };
    for (size_t i = 0; i < COUNT_OF(best_first); i++) {
        const ScanPath *path = best_first[i];
        if (path && (strcmp(name, "auto") == 0 || strcmp(name, path->name) == 0)) return path;
    }
    return NULL;
}

static void forget_steps(Scanner *scanner) {
    for (int place = 0; place < PLACE_COUNT; place++) scanner->likeliest[place] = &scanner->mismatch;
    arena_reset(&scanner->steps);
}

void scanner_init(Scanner *scanner, const Memory *memory, const ScanPath *path, const FieldSet *wanted) {
    scanner->path = path;
    scanner->wanted = wanted;
    scanner->steps = (Arena){.memory = memory};
    scanner->unknown.count = 0;
    /* Its NULs could only match the input's end, which is no bare value. */
    scanner->mismatch = (Step){.counted = {1}, .sequel = THEN_BARE, .needs_closer_look = true};
    forget_steps(scanner);
}

void scanner_forget_unknown(Scanner *scanner, int kept) {
    if (scanner->unknown.count == kept) return;
    scanner->unknown.count = kept;
    /* A name is noted only while its step is learned. */
    forget_steps(scanner);
}

void scanner_free(Scanner *scanner) {
    arena_free(&scanner->steps);
}

static ga4_status set_bare(Event *event, FieldId field, Text token, Error *error) {
    if (token.data[0] == 'N') return event_set_double(event, field, NAN, error);
    if (FIELDS[field].type == VALUE_TEXT) {
        /* 7, 7.0 and "7" are the same text. An integer too long for a double stays as typed. */
        int64_t whole;
        double real;
        if (parse_int(token, &whole)) return event_set_int(event, field, whole, error);
        bool fractional = memchr(token.data, '.', token.length) != NULL;
        if (fractional && parse_double(token, &real)) return event_set_double(event, field, real, error);
    }
    return event_set_text(event, field, token, error);
}

/* Nesting counts from the record, as it does when the record's end is looked for. */
static ga4_status skip_unknown(FieldId within, Json *json) {
    int depth = 0;
    for (; within != NO_FIELD; within = FIELDS[within].parent) depth += 1 + (FIELDS[within].type == VALUE_LIST);
    return json_skip_nested(json, depth) ? GA4_OK : GA4_BAD_INPUT;
}

ga4_status scanner_read_value(const Scanner *scanner, const Step *step, Json *json, Event *event, Error *error) {
    if (step->sequel == THEN_UNKNOWN) return skip_unknown(step->place - AFTER_UNKNOWN(0), json);
    FieldId field = step->place;
    Text text;
    if (step->sequel == THEN_BARE) return json_bare(json, &text) ? set_bare(event, field, text, error) : GA4_BAD_INPUT;
    bool is_read = step->sequel != THEN_TEXT || scanner->wanted->has[field];
    if (!json_string(json, is_read ? &event->arena : NULL, &text)) return GA4_BAD_INPUT;
    return event->arena.failed ? fail_memory(error) : event_set_text(event, field, text, error);
}
