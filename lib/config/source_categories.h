/* Which sources are search engines, social networks, video sites, shops and AI assistants: Google's list, our own
 * of assistants, and the user's additions. */
#ifndef GA4_CONFIG_SOURCE_CATEGORIES_H
#define GA4_CONFIG_SOURCE_CATEGORIES_H

#include "config/name_set.h"

typedef enum { SEARCH_SOURCE, SOCIAL_SOURCE, VIDEO_SOURCE, SHOPPING_SOURCE, AI_SOURCE, OTHER_SOURCE } SourceCategory;

enum { SOURCE_INDEX_SIZE = 4096 };

typedef struct {
    NameSet added[OTHER_SOURCE];
    uint16_t index[SOURCE_INDEX_SIZE]; /* a hash table of positions in Google's list, from 1 */
} SourceCategories;

void index_source_categories(SourceCategories *categories);

/* Of a source in lower case. An addition overrides Google's list. */
SourceCategory source_category(const SourceCategories *categories, Text source);

#endif
