/* What the names of a table's top-level columns say: that it is an export, holds one in a column, or was flattened. */
#ifndef GA4_INPUT_TOP_COLUMNS_H
#define GA4_INPUT_TOP_COLUMNS_H

#include "base/error.h"
#include "event/fields.h"

/* Start one as all zeros. It borrows the names. */
typedef struct {
    bool holds_events, has_params, has_key, has_value, has_brand;
    Text flattened; /* a column that was lifted out of a record or list */
    Text unnested;  /* one that only a join with the items brings up */
} TopColumns;

/* `field` is the export's column of that name, or NO_FIELD. */
void top_columns_add(TopColumns *top, Text name, FieldId field);

/* Refuses a table that has lost its parameters, or has a row for each entry of a list. */
ga4_status top_columns_check(const TopColumns *top, Error *error);

/* Whether a column that the export lacks should be looked into for whole rows. */
bool may_be_envelope(const TopColumns *top, Text name);

/* Whether a column that the export lacks can make `top_columns_check` fail although event_params is there. */
bool hints_at_unnesting(Text name);

/* A column that hardly any other table has. */
static inline bool tells_of_events(FieldId field) {
    return field == FIELD_EVENT_NAME || field == FIELD_EVENT_TIMESTAMP || field == FIELD_USER_PSEUDO_ID ||
           field == FIELD_EVENT_PARAMS;
}

#endif
