/* Records and lists in the shapes that copies of the export give them: as JSON text, as maps, inside an envelope.
 * These take the plain way down the JSON. The scanner hands over to them, and so do the readers of other formats.
 *
 * A field's values go to the newest element of the list that it is in. `unknown` may be NULL. */
#ifndef GA4_INPUT_JSON_RESHAPED_H
#define GA4_INPUT_JSON_RESHAPED_H

#include "event/event.h"
#include "input/json/json.h"
#include "input/unknown_fields.h"

/* Fills a record or list from JSON text, which is copied. For FIELD_ROOT, text that is no export row is ignored. */
ga4_status event_set_json(Event *event, FieldId field, Text text, UnknownFields *unknown, Error *error);

/* Fills any field from a map's text, which may be plain or, as DuckDB has it, JSON. */
ga4_status event_set_map_text(Event *event, FieldId field, Text text, UnknownFields *unknown, Error *error);

/* ---- For the scanner, over its padded input. The first three fail as its `scan` does. */

/* Reads a field's value of any shape. */
ga4_status json_read_field(Json *json, FieldId field, Event *event, UnknownFields *unknown, Error *error);

/* Passes the value of a member that the record `within` lacks. */
ga4_status json_skip_member(Json *json, FieldId within);

/* Refuses the value at the cursor. */
ga4_status json_wrong_shape(Json *json, FieldId field, Error *error);

/* Looks again at a valid row that has columns which the export lacks: reads its envelope, or refuses it as flattened.
 */
ga4_status json_examine_row(const char *row, Event *event, UnknownFields *unknown, Error *error);

/* Sets a leaf from a number or a truth value, as `json_bare` gives it. */
ga4_status event_set_bare(Event *event, FieldId field, Text token, Error *error);

#endif
