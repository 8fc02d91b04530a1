/* `urls.strip_parameters`: taking private values out of URLs. */
#ifndef GA4_HITS_URL_HYGIENE_H
#define GA4_HITS_URL_HYGIENE_H

#include "config/settings.h"
#include "formats/url.h"

static inline bool strips_urls(const Settings *settings) {
    return settings->urls.strip_all || settings->urls.strip.names.count;
}

/* Without the parameters in `urls.strip_parameters`. */
Text url_strip(const Settings *settings, Text url, Arena *arena);

/* The same for every URL that stands in the raw JSON of a rejected record. */
Text url_strip_in_json(const Settings *settings, Text json, Arena *arena);

/* And for the reason. Its excerpt of the record goes whole, since that can start in the middle of a value. */
Text url_strip_in_reason(const Settings *settings, const char *reason, Arena *arena);

#endif
