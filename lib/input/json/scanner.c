#include "input/json/scanner.h"

#include "input/json/reshaped.h"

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
    scanner->strays = 0;
    /* Its NULs could only match the input's end, which is no bare value. */
    scanner->mismatch = (ScanStep){.counted = {1}, .sequel = THEN_BARE, .needs_closer_look = true};
    forget_steps(scanner);
}

void scanner_forget_unknown(Scanner *scanner, int kept) {
    if (scanner->unknown.count <= kept) return;
    scanner->unknown.count = kept;
    /* A name is noted only while its step is learned. */
    forget_steps(scanner);
}

void scanner_free(Scanner *scanner) {
    arena_free(&scanner->steps);
}

ga4_status scanner_read_value(Scanner *scanner, const ScanStep *step, Json *json, Event *event, Error *error) {
    if (step->sequel == THEN_UNKNOWN) {
        scanner->strays |= step->strays;
        return json_skip_member(json, step->place - AFTER_UNKNOWN(0));
    }
    FieldId field = step->place;
    if (UNLIKELY(step->sequel == THEN_RESHAPED)) {
        json->at--;
        return json_read_field(json, field, event, &scanner->unknown, error);
    }
    Text text;
    if (step->sequel == THEN_BARE)
        return json_bare(json, &text) ? event_set_bare(event, field, text, error) : GA4_BAD_INPUT;
    bool is_read = step->sequel != THEN_TEXT || scanner->wanted->has[field];
    if (!json_string(json, is_read ? &event->arena : NULL, &text)) return GA4_BAD_INPUT;
    return event->arena.failed ? fail_memory(error) : event_set_text(event, field, text, error);
}
