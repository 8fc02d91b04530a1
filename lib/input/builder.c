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
    /* Here a list without an element has no newest. */
    for (Level level = LEVEL_EVENT + 1; level < LEVEL_COUNT; level++) event->event.newest[level].present = NULL;
    event->event.arena.failed = false;
    error_clear(&event->error);
}

static ga4_status check_field(ga4_event *event, int field, bool as_list) {
    if (!event) return GA4_MISUSE;
    TRY(event->error.status);
    if (field < 0 || field >= FIELD_COUNT || (as_list ? FIELDS[field].type != VALUE_LIST : !field_is_leaf(field))) {
        return fail(&event->error, GA4_MISUSE, "%d is not the number of a %s: see ga4_field", field,
                    as_list ? "repeated record" : "field that holds a value");
    }
    if (event->event.newest[FIELDS[as_list ? FIELDS[field].parent : field].level].present) return GA4_OK;
    return fail(&event->error, GA4_MISUSE, "%s needs an element to go in: call ga4_event_add first",
                FIELDS[field].path.data);
}

/* Nearly every call gives a field its own type. Those take a way so short that no register has to be saved. */
static ALWAYS_INLINE bool is_ready_for(const ga4_event *event, int field, ValueType type) {
    return event && event->error.status == GA4_OK && (unsigned)field < FIELD_COUNT && FIELDS[field].type == type &&
           event->event.newest[FIELDS[field].level].present;
}

static ALWAYS_INLINE Value *slot_for(ga4_event *event, int field) {
    return event_slot(&event->event, FIELDS[field].level, FIELDS[field].slot);
}

ga4_status ga4_event_add(ga4_event *event, int field) {
    if (LIKELY(field == FIELD_EVENT_PARAMS && event && event->error.status == GA4_OK))
        return event_add(&event->event, LEVEL_PARAM, &event->error);
    TRY(check_field(event, field, true));
    if (field == FIELD_ITEMS) event->event.newest[LEVEL_ITEM_PARAM].present = NULL;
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

static __attribute__((noinline)) ga4_status set_any_text(ga4_event *event, int field, Text text) {
    TRY(check_field(event, field, false));
    const char *path = FIELDS[field].path.data;
    Arena *arena = &event->event.arena;
    if (!text.data) return fail(&event->error, GA4_MISUSE, "the text of %s is NULL: leave a null field unset", path);
    if (text.length > MAX_RECORD_SIZE || arena->size > 2 * (size_t)MAX_RECORD_SIZE) {
        return fail(&event->error, GA4_BAD_INPUT, "%s takes the event past the limit of %zu MiB", path,
                    MAX_RECORD_SIZE / MIB);
    }
    if (FIELDS[field].type != VALUE_TEXT) return event_set_text(&event->event, field, text, &event->error);
    text = arena_copy(arena, text);
    if (text.data) slot_for(event, field)->text = utf8_mended(text, arena);
    return arena->failed ? fail_memory(&event->error) : GA4_OK;
}

ga4_status ga4_event_set_text(ga4_event *event, int field, const char *text, size_t length) {
    if (LIKELY(is_ready_for(event, field, VALUE_TEXT) && text && length < KIB &&
               length + 8 < event->event.arena.left)) {
        Arena *arena = &event->event.arena;
        size_t size = (length + 7) & ~(size_t)7;
        if (LIKELY(!copy_and_check(arena->at, text, length))) {
            slot_for(event, field)->text = (Text){arena->at, length};
            arena->at += size, arena->left -= size;
            return GA4_OK;
        }
    }
    return set_any_text(event, field, (Text){text, length});
}

static __attribute__((noinline)) ga4_status set_any_int(ga4_event *event, int field, int64_t value) {
    TRY(check_field(event, field, false));
    return event_set_int(&event->event, field, value, &event->error);
}

ga4_status ga4_event_set_int(ga4_event *event, int field, int64_t value) {
    if (UNLIKELY(!is_ready_for(event, field, VALUE_INT))) return set_any_int(event, field, value);
    slot_for(event, field)->integer = value;
    return GA4_OK;
}

ga4_status ga4_event_set_double(ga4_event *event, int field, double value) {
    TRY(check_field(event, field, false));
    return event_set_double(&event->event, field, value, &event->error);
}
