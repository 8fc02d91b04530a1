/* The one way into cJSON, which keeps global state and would otherwise allocate for itself. */
#ifndef GA4_FORMATS_JSON_TREE_H
#define GA4_FORMATS_JSON_TREE_H

#include "base/arena.h"
#include "vendor/cjson/cJSON.h"

/* Parses the first value, or gives NULL, and sets where it stopped. The tree belongs to the arena: never give it to
 * cJSON_Delete. */
const cJSON *json_tree_parse(Text json, Arena *arena, const char **stop);

#endif
