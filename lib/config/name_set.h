/* A configured list of names, matched whole and ignoring case. */
#ifndef GA4_CONFIG_NAME_SET_H
#define GA4_CONFIG_NAME_SET_H

#include "base/text_map.h"

enum { MAX_NAME_LENGTH = 500 };

typedef struct {
    TextMap names; /* in lower case; `names.count` is 0 for an empty set */
} NameSet;

/* False for null. Allocates nothing. */
bool name_set_has(const NameSet *set, Text name);

/* The same for a list of sources, in which "*.example.com" stands for example.com and every host under it. */
bool source_is_listed(const NameSet *set, Text source);

#endif
