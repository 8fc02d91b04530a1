#include "input/arrow/arrow_plan.h"

#include "input/arrow/arrow_schema.h"

typedef struct {
    ArrowReader *reader;
    FieldSet wanted; /* the leaves, and every record and list above them */
    bool met[FIELD_COUNT];
    bool is_in_envelope;
    ArrowInput input;
    UnknownFields *unknown;
    Error *error;
} Planner;

static ga4_status plan_column(Planner *planner, FieldId field, const struct ArrowSchema *schema,
                              const struct ArrowArray *array, int64_t first, int64_t count);

static const char *name_of(FieldId field) {
    return field == FIELD_ROOT ? "the batch" : FIELDS[field].path.data;
}

static ga4_status malformed(const Planner *planner, FieldId field) {
    return fail(planner->error, GA4_BAD_INPUT,
                "%s is not a valid Arrow array: its lengths, buffers or children do not fit its schema",
                name_of(field));
}

static ga4_status wrong_type(const Planner *planner, FieldId field, const struct ArrowSchema *schema) {
    static const char *const kinds[] = {"a string",  "an integer", "a floating-point number",
                                        "a boolean", "a struct",   "a list of structs"};
    static const struct {
        const char *start, *name;
    } names[] = {{"+s", "struct"},    {"+l", "list"},
                 {"+L", "list"},      {"+m", "map"},
                 {"+v", "list view"}, {"+w", "fixed-size list"},
                 {"+u", "union"},     {"+r", "run-end encoded"},
                 {"d:", "decimal"},   {"ts", "timestamp"},
                 {"td", "date"},      {"u", "string"},
                 {"U", "string"},     {"vu", "string"},
                 {"l", "int64"},      {"g", "float64"},
                 {"", "another type"}};
    const char *format = schema->dictionary && schema->dictionary->format ? schema->dictionary->format : schema->format;
    size_t i = 0;
    while (!text_starts_with(text_of(format), text_of(names[i].start))) i++;
    return fail(planner->error, GA4_BAD_INPUT, "%s must be %s, not %s (Arrow format \"%.40s\"); cast it%s",
                name_of(field), kinds[FIELDS[field].type], names[i].name, format,
                field == FIELD_ROOT ? "" : " or leave it out");
}

static ga4_status plan_member(Planner *planner, FieldId field, const struct ArrowSchema *schema,
                              const ArrowColumn *record, int64_t position) {
    if (planner->met[field]) {
        return fail(planner->error, GA4_BAD_INPUT, "there are two columns named %s; leave one out", name_of(field));
    }
    planner->met[field] = field != FIELD_ROOT;
    if (!planner->wanted.has[field]) return GA4_OK;
    return plan_column(planner, field, schema->children[position], record->array->children[position], record->first,
                       record->count);
}

static ga4_status plan_members(Planner *planner, FieldId parent, const struct ArrowSchema *schema,
                               const ArrowColumn *record) {
    FieldId field = parent;
    for (int64_t i = 0; i < schema->n_children; i++) {
        if (!schema->children[i]) return malformed(planner, parent);
        Text key = arrow_name(schema->children[i]);
        field = field_child_after(parent, key, field);
        if (field != NO_FIELD) TRY(plan_member(planner, field, schema, record, i));
        if (field == NO_FIELD && planner->unknown) unknown_fields_note(planner->unknown, parent, key);
    }
    return GA4_OK;
}

/* An envelope is read after the columns beside it, and in their place if it is a struct. */
static ga4_status plan_row(Planner *planner, const struct ArrowSchema *schema, const ArrowColumn *row) {
    TopColumns top = arrow_top_columns(schema);
    int64_t envelopes[MOST_ENVELOPES];
    int count = 0;
    for (int64_t i = 0; !planner->is_in_envelope && i < schema->n_children && count < MOST_ENVELOPES; i++) {
        if (!arrow_is_envelope(&top, schema->children[i])) continue;
        envelopes[count++] = i;
        if (arrow_layout(schema->children[i]) != LAYOUT_STRUCT) continue;
        planner->is_in_envelope = true;
        TRY(plan_member(planner, FIELD_ROOT, schema, row, i));
        for (int64_t beside = 0; beside < schema->n_children; beside++) {
            FieldId field = field_child(FIELD_ROOT, arrow_name(schema->children[beside]));
            if (field != NO_FIELD && !planner->met[field]) TRY(plan_member(planner, field, schema, row, beside));
        }
        return GA4_OK;
    }
    if (!count) TRY(top_columns_check(&top, planner->error));
    TRY(plan_members(planner, FIELD_ROOT, schema, row));
    for (int i = 0; i < count; i++) {
        if (planner->unknown) unknown_fields_drop(planner->unknown, arrow_name(schema->children[envelopes[i]]));
        TRY(plan_member(planner, FIELD_ROOT, schema, row, envelopes[i]));
    }
    return GA4_OK;
}

static bool can_fill(const ArrowColumn *values, FieldId field) {
    if (!field_is_leaf(field)) return is_text_layout(values->layout);
    if (values->layout == LAYOUT_TIME) return field_takes_time(field);
    if (values->layout == LAYOUT_DECIMAL) return field_takes_decimal(field);
    return values->layout >= LAYOUT_TEXT;
}

static ColumnKind kind_of_leaf(const ArrowColumn *column, ValueType type) {
    if (type == VALUE_TEXT && column->layout == LAYOUT_TEXT)
        return column->width == 4 ? COLUMN_TEXT : COLUMN_LARGE_TEXT;
    if (type == VALUE_TEXT && column->layout == LAYOUT_TEXT_VIEW) return COLUMN_TEXT_VIEW;
    if (type == VALUE_BOOL && column->layout == LAYOUT_BOOL) return COLUMN_TRUTH;
    bool same = (type == VALUE_INT && column->layout == LAYOUT_SIGNED) ||
                (type == VALUE_DOUBLE && column->layout == LAYOUT_FLOAT);
    return same && column->width == 8 ? COLUMN_NUMBER : COLUMN_CONVERT;
}

/* The column, or its dictionary. */
static ga4_status find_values(Planner *planner, ColumnPlan *plan, const struct ArrowSchema *schema,
                              ArrowColumn **values) {
    *values = &plan->column;
    if (schema->dictionary && plan->column.layout != LAYOUT_NULL) {
        const struct ArrowArray *dictionary = plan->column.array->dictionary;
        if ((plan->column.layout != LAYOUT_SIGNED && plan->column.layout != LAYOUT_UNSIGNED) ||
            !arrow_column_init(&plan->inner, schema->dictionary, dictionary, 0, dictionary->length)) {
            return malformed(planner, plan->field);
        }
        *values = &plan->inner;
        plan->is_encoded = true;
        if (dictionary->dictionary) return wrong_type(planner, plan->field, schema);
    }
    return arrow_column_prepare_text(*values, planner->input.is_decoded, &planner->reader->arena)
               ? GA4_OK
               : fail_memory(planner->error);
}

/* What is done once for each entry of a dictionary, and not for each row. */
static ga4_status plan_entries(Planner *planner, ColumnPlan *plan) {
    ArrowReader *reader = planner->reader;
    const ArrowColumn *entries = &plan->inner;
    const char *start = entries->characters + arrow_unsigned(entries, 4, 0);
    const char *end = entries->characters + arrow_unsigned(entries, 4, entries->count);
    if (start < end) reader->dictionaries[reader->dictionary_count++] = text_between(start, end);
    if (plan->field != PARAM_FIELD(FIELD_EVENT_PARAMS, PARAM_KEY) || !planner->input.number_key ||
        entries->count > plan->column.count / 2)
        return GA4_OK;
    uint8_t *numbers = arena_alloc(&reader->arena, (size_t)entries->count);
    if (!numbers) return fail_memory(planner->error);
    for (int64_t i = 0; i < entries->count; i++) {
        if (!arrow_text_is_clean(entries, i)) return GA4_OK;
        numbers[i] = planner->input.number_key(planner->input.context, arrow_text(entries, 4, i));
    }
    plan->key_numbers = numbers;
    return GA4_OK;
}

static ga4_status plan_values(Planner *planner, ColumnPlan *plan, const struct ArrowSchema *schema) {
    ArrowColumn *values;
    TRY(find_values(planner, plan, schema, &values));
    if (values->layout == LAYOUT_NULL) return GA4_OK;
    if (!can_fill(values, plan->field)) return wrong_type(planner, plan->field, schema);
    plan->kind = field_is_leaf(plan->field) ? kind_of_leaf(values, FIELDS[plan->field].type) : COLUMN_JSON;
    if (plan->is_encoded && plan->kind != COLUMN_JSON) {
        bool is_usual =
            plan->kind == COLUMN_TEXT && plan->column.width == 4 && !values->validity && values->count <= INT32_MAX;
        plan->kind = is_usual ? COLUMN_ENCODED_TEXT : COLUMN_CONVERT;
    }
    planner->reader->plan_count++;
    return plan->kind == COLUMN_ENCODED_TEXT ? plan_entries(planner, plan) : GA4_OK;
}

/* Which field a value is for shows only when its key is read. */
static ga4_status plan_keys_and_values(Planner *planner, const ColumnPlan *map, const struct ArrowSchema *schema) {
    const ArrowColumn *entries = &map->inner;
    for (int i = 0; i < 2; i++) {
        ColumnPlan *plan = &planner->reader->plans[planner->reader->plan_count++];
        *plan = (ColumnPlan){.kind = COLUMN_CONVERT, .field = map->field};
        if (!arrow_column_init(&plan->column, schema->children[i], entries->array->children[i], entries->first,
                               entries->count))
            return malformed(planner, map->field);
        ArrowColumn *values;
        TRY(find_values(planner, plan, schema->children[i], &values));
        if (values->layout != LAYOUT_NULL &&
            (i == 0 ? !is_text_layout(values->layout) : values->layout < LAYOUT_TEXT)) {
            return fail(planner->error, GA4_BAD_INPUT,
                        "%s is a map, whose keys must be strings and whose values strings or numbers; cast it to a "
                        "struct or to JSON",
                        name_of(map->field));
        }
    }
    return GA4_OK;
}

static ga4_status plan_list(Planner *planner, ColumnPlan *plan, const struct ArrowSchema *schema) {
    const ArrowColumn *list = &plan->column;
    const struct ArrowSchema *element = schema->children[0];
    int64_t first = arrow_signed(list, list->width, 0), end = arrow_signed(list, list->width, list->count);
    if (first < 0 || end < first ||
        !arrow_column_init(&plan->inner, element, list->array->children[0], first, end - first))
        return malformed(planner, plan->field);
    plan->kind = FIELDS[plan->field].type == VALUE_LIST ? COLUMN_LIST : COLUMN_MAP;
    plan->first_inner = first;
    if (arrow_column_is_blank(&plan->inner, true)) return GA4_OK;
    if (plan->inner.layout != LAYOUT_STRUCT) return wrong_type(planner, plan->field, element);
    planner->reader->plan_count++;
    if (list->layout == LAYOUT_LIST) return plan_members(planner, plan->field, element, &plan->inner);
    if (element->n_children != 2) return malformed(planner, plan->field);
    if (plan->kind == COLUMN_MAP) return plan_keys_and_values(planner, plan, element);
    TRY(plan_member(planner, PARAM_FIELD(plan->field, PARAM_KEY), element, &plan->inner, 0));
    return plan_member(planner, PARAM_VALUE(plan->field), element, &plan->inner, 1);
}

static bool can_hold_members(ArrowLayout layout, FieldId field) {
    if (layout == LAYOUT_MAP) return field != FIELD_ROOT && field != FIELD_ITEMS;
    return layout == (FIELDS[field].type == VALUE_LIST ? LAYOUT_LIST : LAYOUT_STRUCT);
}

static ga4_status plan_column(Planner *planner, FieldId field, const struct ArrowSchema *schema,
                              const struct ArrowArray *array, int64_t first, int64_t count) {
    ArrowReader *reader = planner->reader;
    ArrowColumn column;
    if (!arrow_column_init(&column, schema, array, first, count)) return malformed(planner, field);
    /* NaN is a value only in a leaf that holds doubles. Elsewhere it is how pandas writes null. */
    if (arrow_column_is_blank(&column, FIELDS[field].type != VALUE_DOUBLE)) return GA4_OK;

    int place = reader->plan_count;
    ColumnPlan *plan = &reader->plans[place];
    *plan = (ColumnPlan){.kind = COLUMN_RECORD, .slot = FIELDS[field].slot, .field = (int16_t)field, .column = column};
    if (field_is_leaf(field) || is_text_layout(column.layout) || schema->dictionary)
        return plan_values(planner, plan, schema);
    if (!can_hold_members(column.layout, field)) return wrong_type(planner, field, schema);
    if (column.layout != LAYOUT_STRUCT) {
        TRY(plan_list(planner, plan, schema));
    } else {
        reader->plan_count += column.validity != NULL;
        TRY(field == FIELD_ROOT ? plan_row(planner, schema, &column) : plan_members(planner, field, schema, &column));
        if (!column.validity) return GA4_OK;
    }
    plan->inner_plans = (int16_t)(reader->plan_count - place - 1);
    return GA4_OK;
}

ga4_status arrow_reader_new(const Memory *memory, ArrowInput input, const FieldSet *wanted, UnknownFields *unknown,
                            ArrowReader **reader, Error *error) {
    const struct ArrowSchema *schema = input.schema;
    const struct ArrowArray *array = input.array;
    *reader = NULL;
    if (!schema->release || !array->release) {
        return fail(error, GA4_BAD_INPUT, "the Arrow schema or array has been released");
    }
    Planner planner = {.reader = memory_alloc(memory, sizeof(ArrowReader)),
                       .wanted = field_set_with_parents(wanted),
                       .input = input,
                       .unknown = unknown,
                       .error = error};
    if (!planner.reader) return fail_memory(error);
    planner.reader->arena = (Arena){.memory = memory};
    planner.reader->is_decoded = input.is_decoded;
    planner.reader->dictionary_count = planner.reader->plan_count = 0;
    ga4_status status = schema->format && arrow_layout(schema) != LAYOUT_STRUCT && arrow_layout(schema) != LAYOUT_NULL
                            ? wrong_type(&planner, FIELD_ROOT, schema)
                            : plan_column(&planner, FIELD_ROOT, schema, array, 0, array->length);
    if (status == GA4_OK) {
        *reader = planner.reader;
    } else {
        arrow_reader_free(planner.reader);
    }
    return status;
}

const Text *arrow_reader_dictionaries(const ArrowReader *reader, size_t *count) {
    *count = reader->dictionary_count;
    return reader->dictionaries;
}

void arrow_reader_free(ArrowReader *reader) {
    if (!reader) return;
    const Memory *memory = reader->arena.memory;
    arena_free(&reader->arena);
    memory_free(memory, reader);
}
