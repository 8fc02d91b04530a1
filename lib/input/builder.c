#include "input/builder.h"

ga4_status builder_new(const Memory *memory, ga4_event **builder) {
    ga4_event *made = *builder = memory_alloc(memory, sizeof *made);
    if (!made) return GA4_NO_MEMORY;
    made->memory = *memory;
    event_init(&made->event, &made->memory);
    error_clear(&made->error);
    return GA4_OK;
}

void ga4_event_free(ga4_event *event) {
    if (!event) return;
    Memory memory = event->memory;
    event_free(&event->event);
    memory_free(&memory, event);
}

void ga4_event_clear(ga4_event *event) {
    if (!event) return;
    event_clear(&event->event);
    event->event.arena.failed = false;
    error_clear(&event->error);
}

static ALWAYS_INLINE bool has_element(Event *event, Level level) {
    if (level == LEVEL_EVENT) return true;
    if (level == LEVEL_ITEM) return event->items.count > 0;
    if (level != LEVEL_ITEM_PARAM) return event_param_list(event, level)->count > 0;
    return event->items.count > 0 && event_item_params(event, event->items.count - 1).count > 0;
}

static ALWAYS_INLINE ga4_status check_field(ga4_event *event, int field, bool as_list) {
    if (!event) return GA4_MISUSE;
    TRY(event->error.status);
    if (UNLIKELY(field < 0 || field >= FIELD_COUNT ||
                 (as_list ? FIELDS[field].type != VALUE_LIST : !field_is_leaf(field)))) {
        return fail(&event->error, GA4_MISUSE, "%d is not the number of a %s: see ga4_field", field,
                    as_list ? "repeated record" : "field that holds a value");
    }
    if (LIKELY(has_element(&event->event, FIELDS[as_list ? FIELDS[field].parent : field].level))) return GA4_OK;
    return fail(&event->error, GA4_MISUSE, "%s needs an element to go in: call ga4_event_add first",
                FIELDS[field].path.data);
}

ga4_status ga4_event_add(ga4_event *event, int field) {
    TRY(check_field(event, field, true));
    return event_add(&event->event, FIELDS[field].level, &event->error);
}

/* Not 0 if a byte is NUL or beyond ASCII. Reading the copy back for that would wait for its stores. */
static ALWAYS_INLINE uint64_t copy_and_check(char *to, const char *from, size_t size) {
    uint64_t unusual = 0;
    if (size > 16) {
        for (size_t at = 0;; at += 16) {
            at = LESSER(at, size - 16);
            uint64_t low = load64(from + at), high = load64(from + at + 8);
            store64(to + at, low), store64(to + at + 8, high);
            unusual |= beyond_plain_ascii(low) | beyond_plain_ascii(high);
            if (at == size - 16) return unusual;
        }
    }
    if (size >= 4) {
        size_t step = (size >> 3) << 2, last = size - 4;
        uint64_t a = load32(from), b = load32(from + step), c = load32(from + last - step), d = load32(from + last);
        store32(to, (uint32_t)a), store32(to + step, (uint32_t)b);
        store32(to + last - step, (uint32_t)c), store32(to + last, (uint32_t)d);
        return beyond_plain_ascii(a << 32 | b) | beyond_plain_ascii(c << 32 | d);
    }
    if (size == 0) return 0;
    int8_t a = (int8_t)from[0], b = (int8_t)from[size / 2], c = (int8_t)from[size - 1];
    to[0] = (char)a, to[size / 2] = (char)b, to[size - 1] = (char)c;
    return (a <= 0) | (b <= 0) | (c <= 0);
}

ga4_status ga4_event_set_text(ga4_event *event, int field, const char *text, size_t length) {
    TRY(check_field(event, field, false));
    const char *path = FIELDS[field].path.data;
    if (!text) return fail(&event->error, GA4_MISUSE, "the text of %s is NULL: leave a null field unset", path);
    if (length > MAX_RECORD_SIZE || event->event.arena.size > 2 * (size_t)MAX_RECORD_SIZE) {
        return fail(&event->error, GA4_BAD_INPUT, "%s takes the event past the limit of %zu MiB", path,
                    MAX_RECORD_SIZE / MIB);
    }
    if (FIELDS[field].type != VALUE_TEXT)
        return event_set_text(&event->event, field, (Text){text, length}, &event->error);
    char *copy = arena_alloc(&event->event.arena, length);
    if (!copy) return fail_memory(&event->error);
    uint64_t unusual = copy_and_check(copy, text, length);
    Value *value = event_slot(&event->event, FIELDS[field].level, FIELDS[field].slot);
    value->text = UNLIKELY(unusual) ? utf8_mended((Text){copy, length}, &event->event.arena) : (Text){copy, length};
    return event->event.arena.failed ? fail_memory(&event->error) : GA4_OK;
}

ga4_status ga4_event_set_int(ga4_event *event, int field, int64_t value) {
    TRY(check_field(event, field, false));
    return event_set_int(&event->event, field, value, &event->error);
}

ga4_status ga4_event_set_double(ga4_event *event, int field, double value) {
    TRY(check_field(event, field, false));
    return event_set_double(&event->event, field, value, &event->error);
}
