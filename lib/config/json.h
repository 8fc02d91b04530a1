/* JSON that people write, with messages about their slips. */
#ifndef GA4_CONFIG_JSON_H
#define GA4_CONFIG_JSON_H

#include "base/arena.h"
#include "base/error.h"
#include "vendor/cjson/cJSON.h"

/* Parses exactly one value. The tree belongs to the arena: never give it to cJSON_Delete.
 * GA4_BAD_CONFIG comes with the line and the cause. */
ga4_status json_parse(Text json, Arena *arena, const cJSON **root, Error *error);

#endif
