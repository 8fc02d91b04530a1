/* What `arrow_reader_new` makes of an array: a plan for each column that is wanted and holds something. */
#ifndef GA4_INPUT_ARROW_ARROW_PLAN_H
#define GA4_INPUT_ARROW_ARROW_PLAN_H

#include "input/arrow/arrow_column.h"
#include "input/arrow/arrow_reader.h"

typedef enum {
    /* Leaves whose values are already of the field's type. */
    COLUMN_TEXT,
    COLUMN_LARGE_TEXT,
    COLUMN_TEXT_VIEW,
    COLUMN_NUMBER,
    COLUMN_TRUTH,
    COLUMN_ENCODED_TEXT, /* as Parquet readers give it: 32-bit indices and offsets, and no null in the dictionary */
    COLUMN_CONVERT,      /* any other leaf */
    COLUMN_JSON,         /* a record, a list or the whole row as text */
    COLUMN_RECORD,       /* only of a struct that has nulls, which hide whatever its members hold */
    COLUMN_LIST,
    COLUMN_MAP /* in place of a record; the plans of its keys and its values follow */
} ColumnKind;

typedef struct {
    uint8_t kind; /* ColumnKind */
    uint8_t slot;
    int16_t field;
    int16_t inner_plans; /* how many of the following plans belong to this record or list */
    bool is_encoded;     /* `column` holds positions in the dictionary `inner` */
    ArrowColumn column;
    ArrowColumn inner;          /* a list's elements, or a dictionary */
    int64_t first_inner;        /* the list offset of the first of those elements */
    const uint8_t *key_numbers; /* by entry, for a dictionary of clean keys; else NULL */
} ColumnPlan;

/* A map takes up to one plan more than its record would. */
enum {
    MOST_ENVELOPES = 16,
    MOST_PLANS = FIELD_COUNT + (FIELD_EVENT_PARAMS - FIELD_ROOT) + 2 * LEVEL_COUNT + MOST_ENVELOPES
};

struct ArrowReader {
    Arena arena;
    bool is_decoded;
    size_t dictionary_count;
    Text dictionaries[MOST_PLANS];
    int plan_count;
    ColumnPlan plans[MOST_PLANS];
};

#endif
