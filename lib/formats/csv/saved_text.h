/* The text of a file that a person saved. */
#ifndef GA4_FORMATS_CSV_SAVED_TEXT_H
#define GA4_FORMATS_CSV_SAVED_TEXT_H

#include "base/arena.h"
#include "base/error.h"

/* Gives valid UTF-8 without a byte order mark, in `bytes` or in the arena. UTF-16 needs its mark. */
ga4_status saved_text(Text bytes, Arena *arena, Text *text, Error *error);

/* The line, from 1, on which `at` stands. */
size_t line_at(Text text, const char *at);

#endif
