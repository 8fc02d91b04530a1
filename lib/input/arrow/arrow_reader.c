/* Follows a plan. Several events are filled together, a column at a time: that way a column's layout is looked at
 * rarely, null values cost nothing, and the processor has few branches to guess. */
#include "input/arrow/arrow_reader.h"

#include "base/number.h"
#include "input/arrow/arrow_plan.h"
#include "input/json/reshaped.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Event *event; /* the one that a converted value is for */
    UnknownFields *unknown;
    Error *error;
    size_t text_size;
} Reading;

/* What is being filled: events, or elements of their lists, that are neighbours in the columns. */
typedef struct {
    Level level;
    int count;
    int64_t position; /* of the first */
    Slots slots[MOST_BITS];
    Event *owners[MOST_BITS];
} ElementRun;

_Static_assert((int)ARROW_ROWS_AT_ONCE <= (int)MOST_BITS, "the events must fit one run");

static ga4_status too_large(const Reading *reading) {
    return fail(reading->error, GA4_BAD_INPUT, "the row's text is larger than the limit of %zu MiB",
                MAX_RECORD_SIZE / MIB);
}

static ga4_status out_of_range(const Reading *reading, const ColumnPlan *plan) {
    return fail(reading->error, GA4_BAD_INPUT, "%s is not a valid Arrow array: an offset or index is out of range",
                FIELDS[plan->field].path.data);
}

static ga4_status take_text(Reading *reading, const ColumnPlan *plan, const ArrowColumn *column, int64_t position,
                            Text *text) {
    *text = arrow_text(column, column->width, position);
    if (text->length >= BROKEN_TEXT_LENGTH) return out_of_range(reading, plan);
    reading->text_size += text->length;
    if (reading->text_size > MAX_RECORD_SIZE) return too_large(reading);
    if (!arrow_text_is_clean(column, position)) *text = utf8_mended(*text, &reading->event->arena);
    return GA4_OK;
}

static ga4_status convert_decimal(Reading *reading, FieldId field, const ArrowColumn *column, int64_t position) {
    __int128_t units;
    memcpy(&units, column->values + (column->first + position) * column->width, sizeof units);
    return event_set_decimal(reading->event, field, units, column->scale, reading->error);
}

static ga4_status convert_unsigned(Reading *reading, FieldId field, uint64_t number) {
    if (number <= INT64_MAX) return event_set_int(reading->event, field, (int64_t)number, reading->error);
    char *digits = arena_alloc(&reading->event->arena, NUMBER_TEXT_MAX);
    if (!digits) return fail_memory(reading->error);
    size_t length = (size_t)snprintf(digits, NUMBER_TEXT_MAX, "%" PRIu64, number);
    return event_set_text(reading->event, field, (Text){digits, length}, reading->error);
}

/* Follows the dictionary, if there is one. `column` is NULL for a null. */
static ga4_status locate(const Reading *reading, const ColumnPlan *plan, const ArrowColumn **column,
                         int64_t *position) {
    const ArrowColumn *found = &plan->column;
    if (plan->is_encoded) {
        *position = found->layout == LAYOUT_SIGNED ? arrow_signed(found, found->width, *position)
                                                   : (int64_t)arrow_unsigned(found, found->width, *position);
        found = &plan->inner;
        if (*position < 0 || *position >= found->count) return out_of_range(reading, plan);
    }
    *column = found->layout != LAYOUT_NULL && arrow_is_valid(found, *position) ? found : NULL;
    return GA4_OK;
}

/* Any value, into the event's newest element. `field` is the plan's own, or a member of the map that it is in. */
static ga4_status convert(Reading *reading, const ColumnPlan *plan, FieldId field, int64_t position) {
    const ArrowColumn *column = NULL;
    TRY(locate(reading, plan, &column, &position));
    if (!column) return GA4_OK;
    Event *event = reading->event;
    Error *error = reading->error;
    int64_t micros;
    Text text;
    switch (column->layout) {
    case LAYOUT_SIGNED: return event_set_int(event, field, arrow_signed(column, column->width, position), error);
    case LAYOUT_FLOAT: return event_set_double(event, field, arrow_double(column, column->width, position), error);
    case LAYOUT_UNSIGNED: return convert_unsigned(reading, field, arrow_unsigned(column, column->width, position));
    case LAYOUT_BOOL: return event_set_bool(event, field, arrow_bool(column, position), error);
    case LAYOUT_DECIMAL: return convert_decimal(reading, field, column, position);
    case LAYOUT_TIME:
        return event_set_time(event, field, arrow_micros(column, position, &micros) ? micros : INT64_MAX, error);
    default: break;
    }
    TRY(take_text(reading, plan, column, position, &text));
    if (field != plan->field) return event_set_map_text(event, field, text, reading->unknown, error);
    return plan->kind == COLUMN_JSON ? event_set_json(event, field, text, reading->unknown, error)
                                     : event_set_text(event, field, text, error);
}

/* Takes values as they are: texts of this `width`, or for a width of 0 numbers of 8 bytes. */
static ALWAYS_INLINE void take_values(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid,
                                      int width) {
    /* Copies, which the stores below cannot be taken to change. */
    const ArrowColumn column = plan->column;
    int64_t position = run->position;
    size_t slot = plan->slot, text_size = 0;
    while (valid) {
        int element = take_lowest_bit(&valid);
        Slots slots = run->slots[element];
        if (width) {
            Text text = arrow_text(&column, width, position + element);
            slots.values[slot].text = text;
            text_size += text.length;
        } else {
            slots.values[slot].integer = arrow_signed(&column, 8, position + element);
        }
        slots.present[slot / 64] |= (uint64_t)1 << (slot % 64);
    }
    reading->text_size += text_size;
}

/* The same for texts in a dictionary. Returns those that need a closer look. */
static uint64_t take_encoded_texts(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    const ArrowColumn indices = plan->column, texts = plan->inner;
    int64_t position = run->position;
    size_t slot = plan->slot, text_size = 0;
    uint64_t left = 0;
    while (valid) {
        int element = take_lowest_bit(&valid);
        int64_t index = arrow_signed(&indices, 4, position + element);
        if (UNLIKELY((uint64_t)index >= (uint64_t)texts.count || !arrow_text_is_clean(&texts, index))) {
            left |= (uint64_t)1 << element;
            continue;
        }
        Slots slots = run->slots[element];
        Text text = arrow_text(&texts, 4, index);
        slots.values[slot].text = text;
        slots.present[slot / 64] |= (uint64_t)1 << (slot % 64);
        text_size += text.length;
    }
    reading->text_size += text_size;
    return left;
}

static void turn_to(Reading *reading, const ElementRun *run, int element) {
    reading->event = run->owners[element];
    reading->event->newest[run->level] = run->slots[element];
}

static ga4_status read_leaf(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    const ArrowColumn *column = &plan->column;
    ColumnKind kind = plan->kind;
    if (kind <= COLUMN_TEXT_VIEW &&
        !(arrow_text_is_clean(column, run->position) && arrow_text_is_clean(column, run->position + run->count - 1))) {
        kind = COLUMN_CONVERT;
    }
    arrow_prefetch_values(column, run->position + 2 * run->count, run->count);
    switch (kind) {
    case COLUMN_TEXT: take_values(reading, plan, run, valid, 4); return GA4_OK;
    case COLUMN_LARGE_TEXT: take_values(reading, plan, run, valid, 8); return GA4_OK;
    case COLUMN_TEXT_VIEW: take_values(reading, plan, run, valid, VIEW_SIZE); return GA4_OK;
    case COLUMN_NUMBER: take_values(reading, plan, run, valid, 0); return GA4_OK;
    case COLUMN_ENCODED_TEXT: valid = take_encoded_texts(reading, plan, run, valid); break;
    default: break;
    }
    while (valid) {
        int element = take_lowest_bit(&valid);
        turn_to(reading, run, element);
        TRY(convert(reading, plan, plan->field, run->position + element));
    }
    return GA4_OK;
}

/* An item's parameters start where those of the items before it end, whether or not it has any. */
static void begin_item_params(const ElementRun *run, int element) {
    ((Item *)run->slots[element].present)->first_param = run->owners[element]->item_params.count;
}

static ga4_status read_json_texts(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    for (int i = 0; i < run->count; i++) {
        if (run->level == LEVEL_ITEM) begin_item_params(run, i);
        turn_to(reading, run, i);
        if (valid >> i & 1) TRY(convert(reading, plan, plan->field, run->position + i));
    }
    return GA4_OK;
}

/* Where the list's elements start and end in `inner`. */
static ALWAYS_INLINE ga4_status find_elements(const Reading *reading, const ColumnPlan *plan, int64_t position,
                                              int64_t *at, int64_t *end) {
    *at = arrow_signed(&plan->column, plan->column.width, position);
    *end = arrow_signed(&plan->column, plan->column.width, position + 1);
    if (*at < plan->first_inner || *end < *at || *end - plan->first_inner > plan->inner.count)
        return out_of_range(reading, plan);
    *at -= plan->first_inner;
    *end -= plan->first_inner;
    return GA4_OK;
}

static ga4_status read_map_entry(Reading *reading, const ColumnPlan *map, int64_t entry) {
    const ColumnPlan *keys = map + 1, *values = map + 2;
    if (keys->column.layout == LAYOUT_NULL || !arrow_is_valid(&map->inner, entry) ||
        !arrow_is_valid(&keys->column, entry) || !arrow_is_valid(&values->column, entry)) {
        return GA4_OK;
    }
    const ArrowColumn *texts = NULL;
    int64_t position = entry;
    Text key;
    TRY(locate(reading, keys, &texts, &position));
    if (!texts) return GA4_OK;
    TRY(take_text(reading, keys, texts, position, &key));
    FieldId field = field_child(map->field, key);
    if (field != NO_FIELD) return convert(reading, values, field, entry);
    if (reading->unknown) unknown_fields_note(reading->unknown, map->field, key);
    return GA4_OK;
}

static ga4_status read_maps(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    while (valid) {
        int element = take_lowest_bit(&valid);
        int64_t at, end;
        TRY(find_elements(reading, plan, run->position + element, &at, &end));
        turn_to(reading, run, element);
        for (; at < end; at++) TRY(read_map_entry(reading, plan, at));
    }
    return GA4_OK;
}

static ga4_status read_lists(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid);

static ga4_status read_columns(Reading *reading, const ColumnPlan *plans, int count, const ElementRun *run,
                               uint64_t shown) {
    for (const ColumnPlan *plan = plans; plan < plans + count; plan += 1 + plan->inner_plans) {
        uint64_t valid = shown & arrow_valid_bits(&plan->column, run->position, run->count);
        if (!valid) continue;
        switch (plan->kind) {
        case COLUMN_RECORD: TRY(read_columns(reading, plan + 1, plan->inner_plans, run, valid)); break;
        case COLUMN_LIST: TRY(read_lists(reading, plan, run, valid)); break;
        case COLUMN_MAP: TRY(read_maps(reading, plan, run, valid)); break;
        case COLUMN_JSON: TRY(read_json_texts(reading, plan, run, valid)); break;
        default: TRY(read_leaf(reading, plan, run, valid)); break;
        }
    }
    return GA4_OK;
}

/* Fills the run and leaves it empty. */
static ga4_status read_run(Reading *reading, const ColumnPlan *plans, int count, ElementRun *run) {
    if (run->count) TRY(read_columns(reading, plans, count, run, ((uint64_t)1 << run->count) - 1));
    run->count = 0;
    return GA4_OK;
}

/* How many elements the event's list takes without growing. */
static size_t room_in_list(Event *event, Level level) {
    if (level == LEVEL_ITEM) return event->items.capacity - event->items.count;
    return event_param_list(event, level)->capacity - event_param_list(event, level)->count;
}

/* `event_add` for many elements, for which there is room. */
static void extend_run(ElementRun *run, Event *event, int count) {
    Slots *slots = run->slots + run->count;
    if (run->level == LEVEL_ITEM) {
        Item *items = event->items.items + event->items.count;
        event->items.count += count;
        for (int i = 0; i < count; i++) {
            items[i].present = 0;
            items[i].first_param = event->item_params.count;
            slots[i] = (Slots){&items[i].present, items[i].values};
        }
    } else {
        ParamList *list = event_param_list(event, run->level);
        Param *params = list->items + list->count;
        list->count += count;
        for (int i = 0; i < count; i++) {
            params[i].present = 0;
            slots[i] = (Slots){&params[i].present, params[i].values};
        }
    }
    for (int i = 0; i < count; i++) run->owners[run->count + i] = event;
    run->count += count;
}

/* Adds the list's elements from `at` to `end` to the event and to the run, which is filled whenever it cannot grow. */
static ga4_status add_elements(Reading *reading, const ColumnPlan *plan, ElementRun *run, Event *event, int64_t at,
                               int64_t end) {
    Level level = run->level;
    while (at < end) {
        /* Growing the event's list would move the elements that the run points to. */
        size_t room = room_in_list(event, level);
        if (!room || run->count == MOST_BITS || at != run->position + run->count) {
            TRY(read_run(reading, plan + 1, plan->inner_plans, run));
            run->position = at;
            if (!room && arrow_is_valid(&plan->inner, at)) TRY(event_grow_list(event, level, reading->error));
            room = room_in_list(event, level);
        }
        int count = (int)LESSER(LESSER(end - at, (int64_t)room), MOST_BITS - run->count);
        count = __builtin_ctzll(~arrow_valid_bits(&plan->inner, at, count) | (uint64_t)1 << count);
        if (count) extend_run(run, event, count);
        at += count ? count : 1; /* a null element is no entry */
    }
    return GA4_OK;
}

static ga4_status read_lists(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    ElementRun elements;
    elements.level = FIELDS[plan->field].level;
    elements.position = elements.count = 0;
    for (int i = 0; i < run->count; i++) {
        if (run->level == LEVEL_ITEM) begin_item_params(run, i);
        if (!(valid >> i & 1)) continue;
        int64_t at, end;
        TRY(find_elements(reading, plan, run->position + i, &at, &end));
        TRY(add_elements(reading, plan, &elements, run->owners[i], at, end));
    }
    return read_run(reading, plan + 1, plan->inner_plans, &elements);
}

ga4_status arrow_read_rows(const ArrowReader *reader, int64_t first, int count, Event *events, Error *error) {
    Reading reading = {.error = error};
    ElementRun run;
    run.level = LEVEL_EVENT;
    run.count = count;
    run.position = first;
    for (int i = 0; i < count; i++) {
        run.owners[i] = &events[i];
        run.slots[i] = events[i].newest[LEVEL_EVENT];
    }
    TRY(read_run(&reading, reader->plans, reader->plan_count, &run));
    return reading.text_size > MAX_RECORD_SIZE ? too_large(&reading) : GA4_OK;
}
