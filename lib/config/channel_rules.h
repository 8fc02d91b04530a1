/* `channels`, compiled: the ordered rules that give a custom channel and a marketing group. */
#ifndef GA4_CONFIG_CHANNEL_RULES_H
#define GA4_CONFIG_CHANNEL_RULES_H

#include "config/settings.h"
#include "config/source_categories.h"
#include "formats/regex/regex.h"

enum { MAX_RULES = 1000, MAX_REGEXES = 1000, MAX_TESTED_PARAMETERS = 32 };

/* What a condition looks at. The URL parameters that conditions name follow from SUBJECT_PARAMETERS on. */
typedef enum {
    SUBJECT_SOURCE,
    SUBJECT_MEDIUM,
    SUBJECT_SOURCE_MEDIUM,
    SUBJECT_CAMPAIGN,
    SUBJECT_TERM,
    SUBJECT_CONTENT,
    SUBJECT_LANDING_PAGE,
    SUBJECT_LANDING_PATH,
    SUBJECT_CLICK_ID,
    SUBJECT_RESPONSE_CODE,
    SUBJECT_DEFAULT_CHANNEL,
    SUBJECT_CUSTOM_CHANNEL,
    SUBJECT_PAGE_LOCATION, /* these five are for a funnel's step */
    SUBJECT_PAGE_PATH,
    SUBJECT_HOSTNAME,
    SUBJECT_PAGE_TITLE,
    SUBJECT_SCREEN,
    SUBJECT_PARAMETERS,
    SUBJECT_COUNT = SUBJECT_PARAMETERS + MAX_TESTED_PARAMETERS
} Subject;

static inline bool looks_at_landing_url(Subject subject) {
    return (subject >= SUBJECT_LANDING_PAGE && subject <= SUBJECT_CLICK_ID) || subject >= SUBJECT_PARAMETERS;
}

typedef enum {
    TEST_EQUALS,
    TEST_ONE_OF, /* of many: through `set` */
    TEST_CONTAINS,
    TEST_PREFIX,
    TEST_SUFFIX,
    TEST_REGEX,
    TEST_PRESENT,
    TEST_ABSENT,
    TEST_ALL,
    TEST_ANY,
    TEST_NONE
} Test;

/* A test of one subject passes if it does for any of its values. The last three combine `parts`. */
typedef struct Condition {
    Test test;
    Subject subject;
    size_t count;
    union {
        const Text *values; /* in lower case */
        const NameSet *set;
        const Regex *const *patterns;
        const struct Condition *parts;
    };
    uint64_t digest; /* of a test of one subject: the same wherever it stands */
} Condition;

typedef struct {
    Condition when;
    Text name, label;
} Rule;

typedef LIST_OF(Rule) RuleList;

struct ChannelRules {
    RuleList rules, groups;
    bool sees_own_touch, falls_back_on_default;
    Text default_group;
    TextList code_parameters;
    Text parameters[MAX_TESTED_PARAMETERS];
    size_t parameter_count;
    SourceCategories sources;
};

#endif
