/* How the rows of one Avro schema fill events: a step for each field, in the order of the bytes. */
#ifndef GA4_INPUT_AVRO_AVRO_PLAN_H
#define GA4_INPUT_AVRO_AVRO_PLAN_H

#include "formats/avro/avro_schema.h"
#include "input/unknown_fields.h"

typedef enum {
    /* Leaves in the export's own types. */
    STEP_TEXT,
    STEP_INTEGER,
    STEP_REAL,
    STEP_RECORD,  /* its members follow */
    STEP_LIST,    /* STEP_ELEMENT, the members and STEP_END follow */
    STEP_ELEMENT, /* a record that is one of a list */
    STEP_END,
    STEP_CONVERT, /* any other value that is wanted */
    STEP_SKIP
} AvroAction;

typedef struct {
    uint8_t action; /* AvroAction */
    uint8_t level, slot;
    bool is_wanted;
    bool is_optional; /* in a union with null, whose first byte is 0 or 2 */
    /* Most fields are null, so up to seven of them are passed at once: so many follow from here with no inner steps,
     * and these would be their bytes. The first byte is its own even if there are none. */
    uint8_t null_run;
    uint64_t null_bytes;
    int16_t field;
    uint32_t inner_steps;
    const AvroType *type;
} AvroStep;

/* All zeros is empty. */
typedef struct {
    const AvroType *row;
    ARRAY(AvroStep) steps;
} AvroPlan;

/* GA4_BAD_INPUT for a table that is no export, or was flattened. */
ga4_status avro_plan_make(AvroPlan *plan, const Memory *memory, const AvroType *row, const FieldSet *wanted,
                          UnknownFields *unknown, Error *error);
void avro_plan_free(AvroPlan *plan, const Memory *memory);

#endif
