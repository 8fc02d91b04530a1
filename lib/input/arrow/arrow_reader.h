/* Reads nested export rows from an Arrow struct array, in place. */
#ifndef GA4_INPUT_ARROW_ARROW_READER_H
#define GA4_INPUT_ARROW_ARROW_READER_H

#include "event/event.h"
#include "input/unknown_fields.h"

#include <ga4/arrow.h>

/* A plan for one array. It borrows the array and never changes, so threads can share it. */
typedef struct ArrowReader ArrowReader;

typedef struct {
    const struct ArrowSchema *schema;
    const struct ArrowArray *array;
    /* By our own reader, just now: its offsets and indices are sound and its text is UTF-8 without NUL. */
    bool is_decoded;
    /* Gives an event parameter's `key_number`. May be NULL. */
    uint8_t (*number_key)(const void *context, Text key);
    const void *context;
} ArrowInput;

/* Only the `wanted` leaves are read. GA4_BAD_INPUT names a column whose type cannot be read. */
ga4_status arrow_reader_new(const Memory *memory, ArrowInput input, const FieldSet *wanted, UnknownFields *unknown,
                            ArrowReader **reader, Error *error);
void arrow_reader_free(ArrowReader *reader);

/* The bytes of its dictionaries, into which the events' texts point. */
const Text *arrow_reader_dictionaries(const ArrowReader *reader, size_t *count);

enum { ARROW_ROWS_AT_ONCE = 32 };

/* Fills `count` cleared events from as many rows, counted from 0. The caller completes them. A failure spoils all of
 * them: to learn which rows are at fault, if any is, clear them and read one at a time. */
ga4_status arrow_read_rows(const ArrowReader *reader, int64_t first, int count, Event *events, Error *error);

#endif
