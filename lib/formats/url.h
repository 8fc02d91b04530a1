/* The parts of a page's URL. */
#ifndef GA4_FORMATS_URL_H
#define GA4_FORMATS_URL_H

#include "base/arena.h"

/* Each of these gives null for a null URL. */

/* Null unless the URL has a scheme and a host. */
Text url_host(Text url);
/* "/" if empty. */
Text url_path(Text url);
/* Between '?' and the fragment; null without a '?'. */
Text url_query(Text url);
Text url_without_query(Text url);

/* Takes the next parameter off the front of a query, undecoded. False at the end. */
bool query_next(Text *query, Text *name, Text *value);

/* '+' and %XX decoded once; as typed if that is not UTF-8. */
Text url_decode(Text value, Arena *arena);

/* The first parameter named `wanted`, ignoring case, decoded. Null if absent or blank. */
Text url_parameter(Text url, Text wanted, Arena *arena);

#endif
