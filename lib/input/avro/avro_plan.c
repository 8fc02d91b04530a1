#include "input/avro/avro_plan.h"

#include "input/top_columns.h"

typedef struct {
    AvroPlan *plan;
    const Memory *memory;
    FieldSet wanted; /* the leaves, and every record and list above them */
    bool met[FIELD_COUNT];
    UnknownFields *unknown;
    Error *error;
} Planner;

static ga4_status plan_value(Planner *planner, FieldId field, const AvroType *type);

static ga4_status add_step(Planner *planner, AvroStep step) {
    return ARRAY_PUSH(planner->memory, planner->plan->steps, step) ? GA4_OK : fail_memory(planner->error);
}

/* A step that passes over a value, with any union with null taken off its type. */
static AvroStep step_for(const AvroType *type) {
    for (size_t null = 0; type->kind == AVRO_UNION && type->count == 2 && null < 2; null++) {
        if (type->members[null].type->kind != AVRO_NULL) continue;
        return (AvroStep){
            .action = STEP_SKIP, .is_optional = true, .null_bytes = 2 * null, .type = type->members[1 - null].type};
    }
    return (AvroStep){.action = STEP_SKIP, .type = type};
}

static void close_step(Planner *planner, size_t place) {
    planner->plan->steps.items[place].inner_steps = (uint32_t)(planner->plan->steps.count - place - 1);
}

static ga4_status plan_members(Planner *planner, FieldId parent, const AvroType *record) {
    FieldId field = parent;
    for (const AvroMember *member = record->members; member < record->members + record->count; member++) {
        field = field_child_after(parent, member->name, field);
        if (field == NO_FIELD) unknown_fields_note(planner->unknown, parent, member->name);
        TRY(field == NO_FIELD ? add_step(planner, step_for(member->type)) : plan_value(planner, field, member->type));
    }
    return GA4_OK;
}

static ga4_status plan_record(Planner *planner, AvroStep step) {
    size_t place = planner->plan->steps.count;
    if (step.is_optional || step.action == STEP_ELEMENT) TRY(add_step(planner, step));
    TRY(plan_members(planner, step.field, step.type));
    if (step.is_optional) close_step(planner, place);
    return GA4_OK;
}

static ga4_status plan_list(Planner *planner, AvroStep list) {
    size_t place = planner->plan->steps.count;
    TRY(add_step(planner, list));
    AvroStep element = step_for(list.type->element);
    element.action = STEP_ELEMENT;
    element.field = list.field, element.level = list.level, element.is_wanted = list.is_wanted;
    TRY(plan_record(planner, element));
    TRY(add_step(planner, (AvroStep){.action = STEP_END}));
    close_step(planner, place);
    return GA4_OK;
}

static bool is_record_with_fields(const AvroType *type) {
    return type->kind == AVRO_RECORD && type->count;
}

static AvroAction action_for(ValueType wanted, const AvroType *type) {
    if (wanted == VALUE_TEXT && type->kind == AVRO_STRING) return STEP_TEXT;
    if (wanted == VALUE_INT && type->kind == AVRO_LONG && type->meaning == AVRO_PLAIN) return STEP_INTEGER;
    if (wanted == VALUE_DOUBLE && type->kind == AVRO_DOUBLE) return STEP_REAL;
    if (wanted == VALUE_RECORD && type->kind == AVRO_RECORD) return STEP_RECORD;
    bool holds_records = type->kind == AVRO_ARRAY && is_record_with_fields(step_for(type->element).type);
    return wanted == VALUE_LIST && holds_records ? STEP_LIST : STEP_CONVERT;
}

static ga4_status plan_value(Planner *planner, FieldId field, const AvroType *type) {
    AvroStep step = step_for(type);
    step.field = (int16_t)field, step.level = FIELDS[field].level, step.slot = FIELDS[field].slot;
    step.is_wanted = planner->wanted.has[field];
    /* Planning a field anew each time that it is named could take steps without end. */
    step.action = planner->met[field] ? STEP_CONVERT : action_for(FIELDS[field].type, step.type);
    planner->met[field] = true;
    if (step.action == STEP_CONVERT && !step.is_wanted) step.action = STEP_SKIP;
    if (step.action == STEP_RECORD) return plan_record(planner, step);
    return step.action == STEP_LIST ? plan_list(planner, step) : add_step(planner, step);
}

static TopColumns top_columns_of(const AvroType *record) {
    TopColumns top = {0};
    for (size_t i = 0; record->kind == AVRO_RECORD && i < record->count; i++)
        top_columns_add(&top, record->members[i].name, field_child(FIELD_ROOT, record->members[i].name));
    return top;
}

/* The record that holds the whole row, or NULL. */
static const AvroMember *find_envelope_record(const TopColumns *top, const AvroType *row) {
    enum { MOST_TRIED = 16 };
    int tried = 0;
    for (const AvroMember *column = row->members; column < row->members + row->count; column++) {
        const AvroType *type = step_for(column->type).type;
        if (type->kind != AVRO_RECORD || !may_be_envelope(top, column->name)) continue;
        if (field_child(FIELD_ROOT, column->name) != NO_FIELD || tried++ >= MOST_TRIED) continue;
        if (top_columns_of(type).holds_events) return column;
    }
    return NULL;
}

static ga4_status plan_row(Planner *planner, const AvroType *row) {
    TopColumns top = top_columns_of(row);
    const AvroMember *envelope = find_envelope_record(&top, row);
    TopColumns inner = envelope ? top_columns_of(step_for(envelope->type).type) : top;
    bool has_envelope_text = false;
    for (const AvroMember *column = row->members; column < row->members + row->count; column++) {
        FieldId field = field_child(FIELD_ROOT, column->name);
        bool is_text = step_for(column->type).type->kind == AVRO_STRING;
        bool is_envelope_text = !envelope && field == NO_FIELD && is_text && may_be_envelope(&top, column->name);
        has_envelope_text |= is_envelope_text;
        if (column == envelope || is_envelope_text) field = FIELD_ROOT;
        if (field == NO_FIELD && !envelope) unknown_fields_note(planner->unknown, FIELD_ROOT, column->name);
        TRY(field == NO_FIELD ? add_step(planner, step_for(column->type)) : plan_value(planner, field, column->type));
    }
    return has_envelope_text ? GA4_OK : top_columns_check(&inner, planner->error);
}

static void count_null_runs(AvroPlan *plan) {
    enum { LONGEST_RUN = 7 };
    for (size_t i = plan->steps.count - 1; i-- > 0;) {
        AvroStep *step = &plan->steps.items[i];
        if (!step->is_optional || step->inner_steps) continue;
        step->null_run = (uint8_t)LESSER(step[1].null_run + 1, LONGEST_RUN);
        step->null_bytes |= step[1].null_bytes << 8;
    }
}

ga4_status avro_plan_make(AvroPlan *plan, const Memory *memory, const AvroType *row, const FieldSet *wanted,
                          UnknownFields *unknown, Error *error) {
    AvroStep step = step_for(row);
    if (!is_record_with_fields(step.type))
        return fail(error, GA4_BAD_INPUT, "not a GA4 export: the Avro rows are no records with fields");
    Planner planner = {plan, memory, field_set_with_parents(wanted), {0}, unknown, error};
    step.action = STEP_RECORD;
    TRY(add_step(&planner, step));
    TRY(plan_row(&planner, step.type));
    close_step(&planner, 0);
    TRY(add_step(&planner, (AvroStep){.action = STEP_END}));
    count_null_runs(plan);
    plan->row = row;
    return GA4_OK;
}

void avro_plan_free(AvroPlan *plan, const Memory *memory) {
    ARRAY_FREE(memory, plan->steps);
}
