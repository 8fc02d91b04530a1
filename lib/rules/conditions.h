/* Tests the conditions of channel rules against one session, and those of a funnel's step against one page. */
#ifndef GA4_RULES_CONDITIONS_H
#define GA4_RULES_CONDITIONS_H

#include "config/channel_rules.h"
#include "rules/custom_channels.h"

/* What the rules can see. Each subject is worked out, in lower case, when a rule first looks at it. */
typedef struct {
    const Settings *settings;
    const TrafficSource *arrival;
    const Labels *labels;
    const struct EventPage *page;
    Arena *scratch;
    uint64_t known; /* a bit for each subject; start with 0 */
    Text subjects[SUBJECT_COUNT];
} RuleSubjects;

/* For a condition that tests one subject. */
bool passes_test(const Condition *condition, RuleSubjects *facts);

/* NULL if none matches. */
const Rule *first_match(RuleList rules, RuleSubjects *facts);

/* Where an event happened. Any part may be null. */
typedef struct EventPage {
    Text location, title, screen;
} EventPage;

/* For the condition of a funnel's step. */
bool page_meets(const Condition *condition, const EventPage *page, Arena *scratch);

/* False for a missing value, and for the words that GA4 reports in place of one. */
bool is_present(Text value);

#endif
