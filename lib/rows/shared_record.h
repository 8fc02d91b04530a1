/* Records about something that several users share, such as a transaction id or a person. Any thread adds them, and
 * they come back together by subject, in the order of these members. They refer to no dictionary. */
#ifndef GA4_ROWS_SHARED_RECORD_H
#define GA4_ROWS_SHARED_RECORD_H

#include "base/buffer.h"

typedef enum {
    SHARED_ORDERS,  /* transactions and refunds, by transaction id */
    SHARED_DEVICES, /* sessions, by device, until its latest user_id is known */
    SHARED_PERSONS, /* the same, by person */
    SHARED_KINDS
} SharedKind;

typedef struct {
    int brand;
    Text subject;
    int64_t rank;
    Text user_id, device; /* whom it tells of */
    Text details;
} SharedRecord;

/* Replaces what the buffer holds, and gives the key that all records of the subject have. */
uint64_t shared_record_pack(const SharedRecord *record, Buffer *buffer);

/* False if it is damaged. */
bool shared_record_unpack(Text packed, size_t brand_count, SharedRecord *record);

#endif
