/* What `arrow_reader_new` makes of an array: a step for each column that is wanted and holds something. */
#ifndef GA4_INPUT_ARROW_ARROW_PLAN_H
#define GA4_INPUT_ARROW_ARROW_PLAN_H

#include "input/arrow/arrow_column.h"
#include "input/arrow/arrow_reader.h"

typedef enum {
    /* Leaves whose values are already of the field's type. */
    STEP_TEXT,
    STEP_LARGE_TEXT,
    STEP_TEXT_VIEW,
    STEP_NUMBER,
    STEP_ENCODED_TEXT, /* as Parquet readers give it: 32-bit indices and offsets, and no null in the dictionary */
    STEP_CONVERT,      /* any other leaf */
    STEP_RECORD,       /* only of a struct that has nulls, which hide whatever its members hold */
    STEP_LIST
} StepKind;

typedef struct {
    uint8_t kind; /* StepKind */
    uint8_t slot;
    int16_t field;
    int16_t inner_steps; /* how many of the following steps belong to this record or list */
    bool is_encoded;     /* `column` holds positions in the dictionary `inner` */
    ArrowColumn column;
    ArrowColumn inner;   /* a list's elements, or a dictionary */
    int64_t first_inner; /* the list offset of the first of those elements */
} Step;

struct ArrowReader {
    Arena arena;
    int step_count;
    Step steps[FIELD_COUNT];
};

#endif
