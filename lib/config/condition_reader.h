/* Compiles conditions. */
#ifndef GA4_CONFIG_CONDITION_READER_H
#define GA4_CONFIG_CONDITION_READER_H

#include "config/loader.h"

/* It decides which subjects can be tested. */
typedef enum { CONDITION_OF_CHANNEL, CONDITION_OF_GROUP, CONDITION_OF_STEP } ConditionUse;

Condition read_condition(Loader *loader, const Node *node, ConditionUse use);

#endif
