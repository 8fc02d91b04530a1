#include "input/arrow/arrow_plan.h"

typedef struct {
    ArrowReader *reader;
    bool wanted[FIELD_COUNT]; /* the leaves, and every record and list above them */
    bool met[FIELD_COUNT];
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
    const char *format = schema->dictionary ? schema->dictionary->format : schema->format;
    size_t i = 0;
    while (!text_starts_with(text_of(format), text_of(names[i].start))) i++;
    return fail(planner->error, GA4_BAD_INPUT, "%s must be %s, not %s (Arrow format \"%.40s\"); cast it%s",
                name_of(field), kinds[FIELDS[field].type], names[i].name, format,
                field == FIELD_ROOT ? "" : " or leave it out");
}

static ga4_status plan_members(Planner *planner, FieldId parent, const struct ArrowSchema *schema,
                               const ArrowColumn *record) {
    for (int64_t i = 0; i < schema->n_children; i++) {
        const struct ArrowSchema *member = schema->children[i];
        if (!member) return malformed(planner, parent);
        Text key = text_of(member->name ? member->name : "");
        FieldId field = field_child(parent, key);
        if (field == NO_FIELD) {
            if (planner->unknown) unknown_fields_note(planner->unknown, parent, key);
            continue;
        }
        if (planner->met[field]) {
            return fail(planner->error, GA4_BAD_INPUT, "there are two columns named %s; leave one out", name_of(field));
        }
        planner->met[field] = true;
        if (!planner->wanted[field]) continue;
        TRY(plan_column(planner, field, member, record->array->children[i], record->first, record->count));
    }
    return GA4_OK;
}

static ga4_status plan_list(Planner *planner, Step *step, const struct ArrowSchema *schema) {
    const ArrowColumn *list = &step->column;
    int64_t first = arrow_signed(list, list->width, 0), end = arrow_signed(list, list->width, list->count);
    if (first < 0 || end < first ||
        !arrow_column_init(&step->inner, schema->children[0], list->array->children[0], first, end - first)) {
        return malformed(planner, step->field);
    }
    step->kind = STEP_LIST;
    step->first_inner = first;
    if (arrow_column_is_blank(&step->inner, true)) return GA4_OK;
    if (step->inner.layout != LAYOUT_STRUCT) return wrong_type(planner, step->field, schema->children[0]);
    planner->reader->step_count++;
    return plan_members(planner, step->field, schema->children[0], &step->inner);
}

static bool can_fill(const ArrowColumn *values, FieldId field) {
    if (values->layout == LAYOUT_TIME) return field == FIELD_EVENT_DATE || FIELDS[field].type == VALUE_INT;
    return values->layout >= LAYOUT_TEXT;
}

static StepKind kind_of_leaf(const ArrowColumn *column, ValueType type) {
    if (type == VALUE_TEXT && column->layout == LAYOUT_TEXT) return column->width == 4 ? STEP_TEXT : STEP_LARGE_TEXT;
    if (type == VALUE_TEXT && column->layout == LAYOUT_TEXT_VIEW) return STEP_TEXT_VIEW;
    bool same = (type == VALUE_INT && column->layout == LAYOUT_SIGNED) ||
                (type == VALUE_DOUBLE && column->layout == LAYOUT_FLOAT);
    return same && column->width == 8 ? STEP_NUMBER : STEP_CONVERT;
}

static ga4_status plan_leaf(Planner *planner, Step *step, const struct ArrowSchema *schema) {
    ArrowColumn *values = &step->column;
    step->kind = kind_of_leaf(values, FIELDS[step->field].type);
    if (schema->dictionary) {
        const struct ArrowArray *dictionary = values->array->dictionary;
        if ((values->layout != LAYOUT_SIGNED && values->layout != LAYOUT_UNSIGNED) ||
            !arrow_column_init(&step->inner, schema->dictionary, dictionary, 0, dictionary->length)) {
            return malformed(planner, step->field);
        }
        values = &step->inner;
        if (values->layout == LAYOUT_NULL) return GA4_OK;
        if (dictionary->dictionary) return wrong_type(planner, step->field, schema);
        bool is_usual = step->column.width == 4 && !values->validity;
        step->kind =
            is_usual && kind_of_leaf(values, FIELDS[step->field].type) == STEP_TEXT ? STEP_ENCODED_TEXT : STEP_CONVERT;
        step->is_encoded = true;
    }
    if (!can_fill(values, step->field)) return wrong_type(planner, step->field, schema);
    planner->reader->step_count++;
    return arrow_column_prepare_text(values, &planner->reader->arena) ? GA4_OK : fail_memory(planner->error);
}

static ga4_status plan_column(Planner *planner, FieldId field, const struct ArrowSchema *schema,
                              const struct ArrowArray *array, int64_t first, int64_t count) {
    ArrowReader *reader = planner->reader;
    ArrowColumn column;
    if (!arrow_column_init(&column, schema, array, first, count)) return malformed(planner, field);
    /* NaN is a value only in a leaf that holds doubles. Elsewhere it is how pandas writes null. */
    if (arrow_column_is_blank(&column, FIELDS[field].type != VALUE_DOUBLE)) return GA4_OK;

    int place = reader->step_count;
    Step *step = &reader->steps[place];
    *step = (Step){.kind = STEP_RECORD, .slot = FIELDS[field].slot, .field = (int16_t)field, .column = column};
    if (field_is_leaf(field)) return plan_leaf(planner, step, schema);
    bool is_list = FIELDS[field].type == VALUE_LIST;
    if (column.layout != (is_list ? LAYOUT_LIST : LAYOUT_STRUCT)) return wrong_type(planner, field, schema);
    if (!is_list && !column.validity) return plan_members(planner, field, schema, &column);
    reader->step_count += !is_list;
    TRY(is_list ? plan_list(planner, step, schema) : plan_members(planner, field, schema, &column));
    step->inner_steps = (int16_t)(reader->step_count - place - 1);
    return GA4_OK;
}

ga4_status arrow_reader_new(const Memory *memory, const struct ArrowSchema *schema, const struct ArrowArray *array,
                            const FieldSet *wanted, UnknownFields *unknown, ArrowReader **reader, Error *error) {
    *reader = NULL;
    if (!schema->release || !array->release) {
        return fail(error, GA4_BAD_INPUT, "the Arrow schema or array has been released");
    }
    Planner planner = {.reader = memory_alloc(memory, sizeof(ArrowReader)), .unknown = unknown, .error = error};
    if (!planner.reader) return fail_memory(error);
    planner.reader->arena = (Arena){.memory = memory};
    planner.reader->step_count = 0;
    for (int leaf = 0; leaf < FIELD_COUNT; leaf++) {
        if (!wanted->has[leaf]) continue;
        for (int field = leaf; field != NO_FIELD; field = FIELDS[field].parent) planner.wanted[field] = true;
    }
    ga4_status status = plan_column(&planner, FIELD_ROOT, schema, array, 0, array->length);
    if (status == GA4_OK) {
        *reader = planner.reader;
    } else {
        arrow_reader_free(planner.reader);
    }
    return status;
}

void arrow_reader_free(ArrowReader *reader) {
    if (!reader) return;
    const Memory *memory = reader->arena.memory;
    arena_free(&reader->arena);
    memory_free(memory, reader);
}
