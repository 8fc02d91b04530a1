/* An event as a binary message of the builder calls that make it, so that decoding can be left out of the time. */
#ifndef BENCH_BUILDER_CALLS_H
#define BENCH_BUILDER_CALLS_H

#include <ga4/event.h>

/* Writes the message for an export row, which is never more than 4 times as long, and gives its end. */
char *builder_calls_write(char *to, const char *json, size_t length);
void builder_calls_make(const char *message, const char *end, ga4_event *event);

#endif
