/* A pipeline's place among several that divide the work, and the parts in which they pass records on.
 *
 * A part is the address that it goes to, a seal, the address that it comes from, and then records, each with its kind.
 * None refers to a dictionary. */
#ifndef GA4_ENGINE_CALLS_DIVISION_H
#define GA4_ENGINE_CALLS_DIVISION_H

#include "engine/deliver/row_buffer.h"

#include <ga4/pipeline.h>

enum { NO_ROUND = -1 }; /* undivided or, with a callback, divided by `ga4_on_part` */

typedef struct {
    int round;
    uint32_t address, addresses;
    ga4_write_fn callback; /* null if it makes no parts */
    void *context;
    bool has_first_address; /* it has taken a part for address 0, as only one pipeline of a round does */
} Division;

typedef enum { PART_SUM, PART_CHAINS, PART_ORDER, PART_PERSON } PartRecordKind;
enum { PART_SEAL_AT = 4, PART_SENDER_AT = 12, PART_HEADER_SIZE = 16 };

/* Covers the rest of the part and all that gives it its meaning. */
uint64_t part_seal(const Context *context, int round, Text part);

/* Hands over what the next round needs of the results. */
ga4_status send_parts(const Division *division, Results *results);

#endif
