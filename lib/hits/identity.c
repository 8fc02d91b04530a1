#include "hits/identity.h"

#include "base/date.h"
#include "base/hash.h"
#include "base/number.h"
#include "base/pool.h"
#include "event/slot_types.h"

#include <math.h>

/* Each value is hashed with a seed that says which field it is; adding the hashes makes their order irrelevant. */
static ALWAYS_INLINE uint64_t hash_slots(uint64_t present, const Value *values, SlotTypes types, uint64_t seed) {
    uint64_t sum = 0;
    for (uint64_t texts = present & types.texts; texts;) {
        int slot = take_lowest_bit(&texts);
        sum += hash_text_unmixed(values[slot].text, seed + (uint64_t)slot);
    }
    for (uint64_t numbers = present & ~types.texts; numbers;) {
        int slot = take_lowest_bit(&numbers);
        Value value = values[slot];
        /* Dialects disagree on the sign of zero and the bits of NaN. */
        if (types.doubles >> slot & 1 && (isnan(value.real) || value.real == 0))
            value.integer = value.real == 0 ? 0 : -1;
        sum += hash_number((uint64_t)value.integer, (seed + (uint64_t)slot + 1) * HASH_ODD_B);
    }
    return sum;
}

enum { PARAMETER_SEED = 1000, KEY_FILTER_WORDS = 16 };

static ALWAYS_INLINE Text key_of(const Param *parameter) {
    return param_has(parameter, PARAM_KEY) ? parameter->values[PARAM_KEY].text : NO_TEXT;
}

static ALWAYS_INLINE uint64_t hash_parameter_text(const Param *parameter, int slot) {
    if (!param_has(parameter, slot)) return 0;
    return hash_text_unmixed(parameter->values[slot].text, PARAMETER_SEED + (uint64_t)slot);
}

static ALWAYS_INLINE uint64_t hash_parameter_value(const Param *parameter) {
    const SlotTypes numbers = {.doubles = 1 << PARAM_FLOAT | 1 << PARAM_DOUBLE};
    return hash_slots(parameter->present >> PARAM_INT << PARAM_INT, parameter->values, numbers, PARAMETER_SEED) +
           hash_parameter_text(parameter, PARAM_STRING);
}

static int by_key_then_place(const void *a, const void *b) {
    int order = text_compare(key_of(a), key_of(b));
    return order ? order : COMPARE((const Param *)a, (const Param *)b);
}

/* The first entry of a key is the one that rules read, so among a key's entries the order is part of the content. */
static uint64_t hash_repeated_keys(ParamList list, Level level, Arena *arena) {
    List sorted = {(void **)arena_alloc(arena, list.count * sizeof(void *)), (uint32_t)list.count, 0};
    if (!sorted.items) return 0;
    for (size_t i = 0; i < list.count; i++) sorted.items[i] = &list.items[i];
    list_sort(&sorted, by_key_then_place);
    uint64_t sum = 0;
    for (size_t i = 1, first = 0; i < list.count; i++) {
        const Param *entry = sorted.items[i];
        if (text_compare(key_of(entry), key_of(sorted.items[first])) != 0) first = i;
        if (first == i || !key_of(entry).data) continue;
        uint64_t value = hash_parameter_value(entry);
        if (value == hash_parameter_value(sorted.items[first])) continue;
        sum += hash_number(value + hash_parameter_text(entry, PARAM_KEY), (i - first) * HASH_ODD_B + level);
    }
    return sum;
}

static uint64_t hash_parameters(ParamList list, Level level, Arena *arena) {
    if (list.count == 0) return 0;
    uint64_t sum = 0, keys_met[KEY_FILTER_WORDS] = {0};
    bool may_repeat = false;
    for (size_t i = 0; i < list.count; i++) {
        uint64_t key = hash_parameter_text(&list.items[i], PARAM_KEY);
        uint64_t bits = (uint64_t)1 << (key >> 8 & 63) | (uint64_t)1 << (key >> 16 & 63);
        may_repeat |= (keys_met[key % KEY_FILTER_WORDS] & bits) == bits;
        keys_met[key % KEY_FILTER_WORDS] |= bits;
        sum += hash_number(key + hash_parameter_value(&list.items[i]), level * HASH_ODD_A);
    }
    return UNLIKELY(may_repeat) ? sum + hash_repeated_keys(list, level, arena) : sum;
}

uint64_t event_content_hash(Event *event, Text brand) {
    uint64_t sum = hash_text(brand, 3000);
    /* The date counts as a date, however it is spelled. */
    if (event_has(event, FIELD_EVENT_DATE)) sum += hash_number((uint64_t)event->date, HASH_ODD_B);
#pragma GCC unroll 4
    for (int first = 0; first < EVENT_SLOT_COUNT; first += 64) {
        sum += hash_slots(event_leaves_but_date(event, first), event->values + first, event_types(first / 64),
                          (uint64_t)first);
    }
    sum += hash_parameters(event->params, LEVEL_PARAM, &event->arena) +
           hash_parameters(event->properties, LEVEL_PROPERTY, &event->arena);
    for (size_t i = 0; i < event->items.count; i++) {
        const Item *item = &event->items.items[i];
        uint64_t fields = hash_slots(item->present, item->values, item_types(), 2000);
        sum += hash_number(fields + hash_parameters(event_item_params(event, i), LEVEL_ITEM_PARAM, &event->arena),
                           (i + 8) * HASH_ODD_A);
    }
    return hash_number(sum, HASH_ODD_A);
}

char *format_occurrence(char *to, uint32_t occurrence) {
    if (occurrence == 0) return to;
    Text mark = occurrence & LATE_OCCURRENCE ? TEXT(".late") : TEXT(".");
    memcpy(to, mark.data, mark.length);
    return format_int(to + mark.length, (int64_t)(occurrence & ~LATE_OCCURRENCE) + 1);
}

static ALWAYS_INLINE char *format_base32(char *to, uint64_t number, int digits) {
    for (int i = digits; i-- > 0; number >>= 5) to[i] = "0123456789abcdefghijklmnopqrstuv"[number & 31];
    return to + digits;
}

/* Ids make up half of the flat tables' Parquet, hence the dense form. */
char *format_event_id(char *to, int64_t time, uint64_t content, uint32_t occurrence) {
    to = format_base32(to, (uint64_t)time - (uint64_t)(FIRST_DATE * MICROS_PER_DAY), ID_TIME_DIGITS);
    return format_occurrence(format_base32(to, content, ID_LENGTH - ID_TIME_DIGITS), occurrence);
}

char *format_item_position(char *to, size_t position) {
    *to = '-';
    return format_int(to + 1, (int64_t)position);
}

Text session_key(Text user, int64_t session_id, Arena *arena) {
    char *key = arena_alloc(arena, user.length + 1 + NUMBER_TEXT_MAX);
    if (!key) return NO_TEXT;
    copy_bytes(key, user.data, user.length);
    key[user.length] = '-';
    return text_between(key, format_int(key + user.length + 1, session_id));
}
