/* A parameter is the first entry with its key. Its value is the first filled slot of string, int, double and float,
 * converted to the type wanted; what does not convert exactly is missing. */
#ifndef GA4_HITS_PARAMETERS_H
#define GA4_HITS_PARAMETERS_H

#include "event/event.h"

// clang-format off
/* The event parameters that the rules read. */
#define KNOWN_PARAMETERS(X) \
    X(ga_session_id) X(ga_session_number) X(session_engaged) X(engagement_time_msec) X(entrances) \
    X(page_location) X(page_title) X(page_referrer) X(ignore_referrer) X(traffic_type) \
    X(actual_timestamp) X(batch_page_id) X(batch_ordering_id) \
    X(source) X(medium) X(campaign) X(content) X(term) X(gclid) X(dclid) \
    X(transaction_id) X(currency) X(value) X(item_list_id) X(item_list_name) \
    X(firebase_screen) X(firebase_screen_class) X(campaign_id) \
    X(promotion_id) X(promotion_name) X(creative_name) X(creative_slot)
// clang-format on

#define AS_MEMBER(key) const Param *key; // NOLINT(bugprone-macro-parentheses): a declaration
#define AS_ONE_BYTE(key) char key;       // NOLINT(bugprone-macro-parentheses): a declaration

enum { KNOWN_PARAMETER_COUNT = sizeof(struct {KNOWN_PARAMETERS(AS_ONE_BYTE)}) };

/* Null where the event lacks one. */
typedef union {
    struct {
        KNOWN_PARAMETERS(AS_MEMBER)
    };
    const Param *all[KNOWN_PARAMETER_COUNT + 1]; /* the last takes the unknown ones */
} KnownParameters;

enum { KEY_WORDS = 6 };

/* A key of 4 to 24 bytes, as overlapping words. */
typedef struct {
    uint32_t words[KEY_WORDS];
    uint32_t length;
} KeyPrint;

/* A perfect hash of the known keys. Parameters come in any order, so it is searched without a branch on the key. */
typedef struct {
    uint32_t multiplier;
    uint8_t slots[256];
    KeyPrint prints[KNOWN_PARAMETER_COUNT + 1];
} ParameterIndex;

void parameter_index_init(ParameterIndex *index);
/* A `key_number`, by a ParameterIndex. */
uint8_t number_parameter_key(const void *index, Text key);
void find_known_parameters(const ParameterIndex *index, const Event *event, KnownParameters *known);

/* NULL if absent. */
const Param *find_parameter(ParamList list, Text key);

/* All of these take NULL for a missing parameter. */
Text parameter_number_as_text(const Param *parameter, Arena *arena);
bool parameter_int(const Param *parameter, int64_t *value);
bool parameter_double(const Param *parameter, double *value);

static inline Text parameter_string(const Param *parameter) {
    return parameter && param_has(parameter, PARAM_STRING) ? filled(parameter->values[PARAM_STRING].text) : NO_TEXT;
}

static inline Text parameter_text(const Param *parameter, Arena *arena) {
    Text string = parameter_string(parameter);
    return string.data || !parameter ? string : parameter_number_as_text(parameter, arena);
}

#endif
