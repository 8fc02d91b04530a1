/* What a schema alone says about where the export's fields are. */
#ifndef GA4_INPUT_ARROW_ARROW_SCHEMA_H
#define GA4_INPUT_ARROW_ARROW_SCHEMA_H

#include "input/top_columns.h"

#include <ga4/arrow.h>

static inline Text arrow_name(const struct ArrowSchema *schema) {
    return text_of(schema && schema->name ? schema->name : "");
}

TopColumns arrow_top_columns(const struct ArrowSchema *row);

/* Whether a column that the export lacks holds whole rows: a struct that does, or text that may. */
bool arrow_is_envelope(const TopColumns *top, const struct ArrowSchema *column);

/* Calls `choose` for each column that `arrow_reader_new` would look into for `wanted`: a leaf, or a struct, list or
 * map with all that is below it. The others need only their names. */
typedef void (*ChooseColumn)(void *context, const struct ArrowSchema *column);
void arrow_choose_columns(const struct ArrowSchema *schema, const FieldSet *wanted, ChooseColumn choose, void *context);

#endif
