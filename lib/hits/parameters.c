#include "hits/parameters.h"

#include "base/number.h"

#include <math.h>

#define AS_KEY(key) TEXT_CONSTANT(#key),
static const Text KEYS[] = {KNOWN_PARAMETERS(AS_KEY)};

enum { SHORTEST_KEY = 4, LONGEST_KEY = 4 * KEY_WORDS, UNKNOWN = KNOWN_PARAMETER_COUNT };

#define AS_FITTING(key) _Static_assert(sizeof #key - 1 >= SHORTEST_KEY && sizeof #key - 1 <= LONGEST_KEY, #key);
KNOWN_PARAMETERS(AS_FITTING)

static ALWAYS_INLINE uint32_t word_of(Text key, size_t number) {
    return load32(key.data + (key.length - 4) * number / (KEY_WORDS - 1));
}

static ALWAYS_INLINE uint8_t slot_of(const ParameterIndex *index, Text key) {
    uint32_t ends = word_of(key, 0) * 31 + word_of(key, KEY_WORDS - 1) + (uint32_t)key.length;
    return (uint8_t)(ends * index->multiplier >> 24);
}

static bool fill_slots(ParameterIndex *index) {
    memset(index->slots, UNKNOWN, sizeof index->slots);
    for (int known = 0; known < KNOWN_PARAMETER_COUNT; known++) {
        uint8_t *slot = &index->slots[slot_of(index, KEYS[known])];
        if (*slot != UNKNOWN) return false;
        *slot = (uint8_t)known;
    }
    return true;
}

void parameter_index_init(ParameterIndex *index) {
    *index = (ParameterIndex){.multiplier = 0x9E3779B1};
    while (!fill_slots(index)) index->multiplier += 0x3C6EF372;
    for (int known = 0; known < KNOWN_PARAMETER_COUNT; known++) {
        for (size_t i = 0; i < KEY_WORDS; i++) index->prints[known].words[i] = word_of(KEYS[known], i);
        index->prints[known].length = (uint32_t)KEYS[known].length;
    }
}

static ALWAYS_INLINE size_t place_of(const ParameterIndex *index, Text key) {
    if (key.length < SHORTEST_KEY) return UNKNOWN;
    size_t candidate = index->slots[slot_of(index, key)];
    const KeyPrint *print = &index->prints[candidate];
    uint64_t difference = key.length ^ print->length;
    for (size_t word = 0; word < KEY_WORDS; word++) difference |= word_of(key, word) ^ print->words[word];
    return UNKNOWN + ((candidate - UNKNOWN) & (0 - (size_t)(difference == 0)));
}

uint8_t number_parameter_key(const void *index, Text key) {
    return (uint8_t)(place_of(index, key) + 1);
}

void find_known_parameters(const ParameterIndex *index, const Event *event, KnownParameters *known) {
#pragma GCC unroll 64
    for (int i = 0; i < KNOWN_PARAMETER_COUNT; i++) known->all[i] = NULL;
    /* Backwards, so that the first entry of a key is the one that stays. */
    const Param *parameters = event->params.items;
    for (size_t i = event->params.count; i-- > 0;) {
        const Param *parameter = &parameters[i];
        if (parameter->key_number) {
            known->all[parameter->key_number - 1] = parameter;
        } else if (param_has(parameter, PARAM_KEY)) {
            known->all[place_of(index, parameter->values[PARAM_KEY].text)] = parameter;
        }
    }
}

const Param *find_parameter(ParamList list, Text key) {
    for (size_t i = 0; i < list.count; i++) {
        const Param *parameter = &list.items[i];
        if (param_has(parameter, PARAM_KEY) && text_equals(parameter->values[PARAM_KEY].text, key)) return parameter;
    }
    return NULL;
}

static bool fractional_slot(const Param *parameter, double *value) {
    for (int slot = PARAM_DOUBLE; slot >= PARAM_FLOAT; slot--) {
        if (!param_has(parameter, slot) || !isfinite(parameter->values[slot].real)) continue;
        *value = parameter->values[slot].real;
        return true;
    }
    return false;
}

Text parameter_number_as_text(const Param *parameter, Arena *arena) {
    int64_t whole;
    double real = 0;
    bool is_whole = parameter_int(parameter, &whole);
    char *digits = is_whole || parameter_double(parameter, &real) ? arena_alloc(arena, NUMBER_TEXT_MAX) : NULL;
    return digits ? text_between(digits, is_whole ? format_int(digits, whole) : format_double(digits, real)) : NO_TEXT;
}

bool parameter_int(const Param *parameter, int64_t *value) {
    if (!parameter) return false;
    Text string = parameter_string(parameter);
    if (string.data) return parse_int(string, value);
    double real;
    if (!param_has(parameter, PARAM_INT)) return fractional_slot(parameter, &real) && double_to_int(real, value);
    *value = parameter->values[PARAM_INT].integer;
    return true;
}

bool parameter_double(const Param *parameter, double *value) {
    if (!parameter) return false;
    Text string = parameter_string(parameter);
    if (string.data) return parse_double(string, value) && isfinite(*value);
    if (!param_has(parameter, PARAM_INT)) return fractional_slot(parameter, value);
    *value = (double)parameter->values[PARAM_INT].integer;
    return true;
}
