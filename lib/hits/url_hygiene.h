/* `urls.strip_parameters`: taking private values out of URLs, wherever and however they are written. */
#ifndef GA4_HITS_URL_HYGIENE_H
#define GA4_HITS_URL_HYGIENE_H

#include "config/settings.h"
#include "formats/url.h"

static inline bool strips_urls(const Settings *settings) {
    return settings->urls.strip_all || settings->urls.strip.names.count;
}

/* These give the text itself if there is nothing to strip. Check the arena afterwards. */

/* Of a text that is one URL: those in its query, in its fragment, and in any URL that a parameter holds. */
Text url_strip(const Settings *settings, Text url, Arena *arena);

/* Of any text that may have URLs in it, such as a title or the raw JSON of a rejected record. */
Text url_strip_in_text(const Settings *settings, Text text, Arena *arena);

/* Keeps the query's own parameters, from which tags are read, but nothing that lies inside their values. */
Text url_strip_inside_values(const Settings *settings, Text url, Arena *arena);

/* Of a reject's reason. Its excerpt of the record goes whole, since that can start in the middle of a value. */
Text url_strip_in_reason(const Settings *settings, const char *reason, Arena *arena);

#endif
