/* Fills events from Avro rows. */
#ifndef GA4_INPUT_AVRO_AVRO_READER_H
#define GA4_INPUT_AVRO_AVRO_READER_H

#include "base/buffer.h"
#include "event/event.h"
#include "input/avro/avro_plan.h"

typedef struct {
    Reader bytes; /* BUFFER_PADDING more must be readable */
    Event *event;
    UnknownFields *unknown;
    Error *error;
} AvroReading;

/* Reads a row into the cleared event and completes that. After GA4_BAD_INPUT it stands at the next row all the same.
 * If `bytes.failed` is set, the row is damaged, and neither the event nor a recoverable status means anything. */
ga4_status avro_read_row(AvroReading *reading, const AvroPlan *plan);

/* avro_convert.c: the plain way down a value of any type, into the newest element of the list that the field is in. */
ga4_status avro_convert(AvroReading *reading, const AvroType *type, FieldId field);

#endif
