/* Reading a URL through whatever it has been wrapped in: percent signs any number of times, HTML's &amp; and JSON. */
#ifndef GA4_FORMATS_URL_SYMBOLS_H
#define GA4_FORMATS_URL_SYMBOLS_H

#include "base/text.h"

typedef struct {
    char byte;    /* what it stands for. A quote is only ever a bare one; NUL is the end of the text */
    size_t depth; /* how many times it is percent-encoded */
    const char *start, *end;
} UrlSymbol;

UrlSymbol url_symbol_at(const char *at, const char *end);

#endif
