/* Turns JSON text into events, one record at a time, and says what is wrong with the records that fail. */
#ifndef GA4_INPUT_JSON_RECORDS_H
#define GA4_INPUT_JSON_RECORDS_H

#include "input/json/scanner.h"

/* Over whole records, padded and NUL-terminated as the scanner's input is. */
typedef struct {
    Json json;
    Marks marks;
    int64_t open_arrays;
    Text record;             /* the last one read; only its start if it is too large */
    int64_t newlines_before; /* that record */
} Records;

static inline Records records_in(Text bytes) {
    return (Records){.json = {.at = bytes.data}, .marks = {.end = bytes.data + bytes.length, .from = bytes.data}};
}

/* Moves to the next record. False at the end. */
bool records_remain(Records *records);

/* Reads it into a cleared event and completes that. After GA4_BAD_INPUT it stands at the next record all the same. */
ga4_status records_read(Records *records, Scanner *scanner, Event *event, Error *error);

/* The error of a record past MAX_RECORD_SIZE, whose text it shortens. */
ga4_status refuse_oversized_record(Text *record, Error *error);

#endif
