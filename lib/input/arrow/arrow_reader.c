/* Follows a plan. Several events are filled together, a column at a time: that way a column's layout is looked at
 * rarely, null values cost nothing, and the processor has few branches to guess. */
#include "input/arrow/arrow_reader.h"

#include "base/date.h"
#include "base/number.h"
#include "input/arrow/arrow_plan.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Event *event; /* the one that a converted value is for */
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
} Run;

_Static_assert((int)ARROW_ROWS_AT_ONCE <= (int)MOST_BITS, "the events must fit one run");

static ga4_status too_large(const Reading *reading) {
    return fail(reading->error, GA4_BAD_INPUT, "the row's text is larger than the limit of %zu MiB",
                MAX_RECORD_SIZE / MIB);
}

static ga4_status out_of_range(const Reading *reading, const Step *step) {
    return fail(reading->error, GA4_BAD_INPUT, "%s is not a valid Arrow array: an offset or index is out of range",
                FIELDS[step->field].path.data);
}

static ga4_status convert_text(Reading *reading, FieldId field, const ArrowColumn *column, int64_t position) {
    Text text = arrow_text(column, column->width, position);
    if (text.length > MAX_RECORD_SIZE) return too_large(reading);
    reading->text_size += text.length;
    if (reading->text_size > MAX_RECORD_SIZE) return too_large(reading);
    if (!arrow_text_is_clean(column, position)) text = utf8_mended(text, &reading->event->arena);
    return event_set_text(reading->event, field, text, reading->error);
}

/* A date reads as the export writes it. A timestamp is a date only at midnight: its time zone may not be UTC. */
static ga4_status convert_time(Reading *reading, FieldId field, const ArrowColumn *column, int64_t position) {
    int64_t micros;
    if (!arrow_micros(column, position, &micros) || micros < FIRST_DATE * MICROS_PER_DAY ||
        micros >= (LAST_DATE + 1) * MICROS_PER_DAY) {
        return fail(reading->error, GA4_BAD_INPUT, "%s must lie in the years 1 to 9999", FIELDS[field].path.data);
    }
    if (field != FIELD_EVENT_DATE) return event_set_int(reading->event, field, micros, reading->error);
    char *text = arena_alloc(&reading->event->arena, NUMBER_TEXT_MAX);
    if (!text) return fail_memory(reading->error);
    char *end = micros % MICROS_PER_DAY ? format_timestamp(text, micros) : format_compact_date(text, date_of(micros));
    return event_set_text(reading->event, field, text_between(text, end), reading->error);
}

static ga4_status convert_unsigned(Reading *reading, FieldId field, uint64_t number) {
    if (number <= INT64_MAX) return event_set_int(reading->event, field, (int64_t)number, reading->error);
    char *digits = arena_alloc(&reading->event->arena, NUMBER_TEXT_MAX);
    if (!digits) return fail_memory(reading->error);
    size_t length = (size_t)snprintf(digits, NUMBER_TEXT_MAX, "%" PRIu64, number);
    return event_set_text(reading->event, field, (Text){digits, length}, reading->error);
}

/* Any value, into the event's newest element. */
static ga4_status convert(Reading *reading, const Step *step, int64_t position) {
    const ArrowColumn *column = &step->column;
    if (step->is_encoded) {
        position = column->layout == LAYOUT_SIGNED ? arrow_signed(column, column->width, position)
                                                   : (int64_t)arrow_unsigned(column, column->width, position);
        column = &step->inner;
        if (position < 0 || position >= column->count) return out_of_range(reading, step);
        if (!arrow_is_valid(column, position)) return GA4_OK;
    }
    Event *event = reading->event;
    FieldId field = step->field;
    switch (column->layout) {
    case LAYOUT_SIGNED:
        return event_set_int(event, field, arrow_signed(column, column->width, position), reading->error);
    case LAYOUT_FLOAT:
        return event_set_double(event, field, arrow_double(column, column->width, position), reading->error);
    case LAYOUT_UNSIGNED: return convert_unsigned(reading, field, arrow_unsigned(column, column->width, position));
    case LAYOUT_BOOL: return event_set_bool(event, field, arrow_bool(column, position), reading->error);
    case LAYOUT_TIME: return convert_time(reading, field, column, position);
    default: return convert_text(reading, field, column, position);
    }
}

/* Takes values as they are: texts of this `width`, or for a width of 0 numbers of 8 bytes. */
static ALWAYS_INLINE void take_values(Reading *reading, const Step *step, const Run *run, uint64_t valid, int width) {
    /* Copies, which the stores below cannot be taken to change. */
    const ArrowColumn column = step->column;
    int64_t position = run->position;
    size_t slot = step->slot, text_size = 0;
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
static uint64_t take_encoded_texts(Reading *reading, const Step *step, const Run *run, uint64_t valid) {
    const ArrowColumn indices = step->column, texts = step->inner;
    int64_t position = run->position;
    size_t slot = step->slot, text_size = 0;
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

static ga4_status read_leaf(Reading *reading, const Step *step, const Run *run, uint64_t valid) {
    const ArrowColumn *column = &step->column;
    StepKind kind = step->kind;
    if (kind <= STEP_TEXT_VIEW &&
        !(arrow_text_is_clean(column, run->position) && arrow_text_is_clean(column, run->position + run->count - 1))) {
        kind = STEP_CONVERT;
    }
    arrow_prefetch_values(column, run->position + 2 * run->count, run->count);
    switch (kind) {
    case STEP_TEXT: take_values(reading, step, run, valid, 4); return GA4_OK;
    case STEP_LARGE_TEXT: take_values(reading, step, run, valid, 8); return GA4_OK;
    case STEP_TEXT_VIEW: take_values(reading, step, run, valid, VIEW_SIZE); return GA4_OK;
    case STEP_NUMBER: take_values(reading, step, run, valid, 0); return GA4_OK;
    case STEP_ENCODED_TEXT: valid = take_encoded_texts(reading, step, run, valid); break;
    default: break;
    }
    while (valid) {
        int element = take_lowest_bit(&valid);
        reading->event = run->owners[element];
        reading->event->newest[run->level] = run->slots[element];
        TRY(convert(reading, step, run->position + element));
    }
    return GA4_OK;
}

static ga4_status read_lists(Reading *reading, const Step *step, const Run *run, uint64_t valid);

static ga4_status read_steps(Reading *reading, const Step *steps, int count, const Run *run, uint64_t shown) {
    for (const Step *step = steps; step < steps + count; step += 1 + step->inner_steps) {
        uint64_t valid = shown & arrow_valid_bits(&step->column, run->position, run->count);
        if (!valid) continue;
        TRY(step->kind == STEP_RECORD ? read_steps(reading, step + 1, step->inner_steps, run, valid)
            : step->kind == STEP_LIST ? read_lists(reading, step, run, valid)
                                      : read_leaf(reading, step, run, valid));
    }
    return GA4_OK;
}

/* Fills the run and leaves it empty. */
static ga4_status read_run(Reading *reading, const Step *steps, int count, Run *run) {
    if (run->count) TRY(read_steps(reading, steps, count, run, ((uint64_t)1 << run->count) - 1));
    run->count = 0;
    return GA4_OK;
}

/* How many elements the event's list takes without growing. */
static size_t room_in_list(Event *event, Level level) {
    if (level == LEVEL_ITEM) return event->items.capacity - event->items.count;
    return event_param_list(event, level)->capacity - event_param_list(event, level)->count;
}

/* `event_add` for many elements, for which there is room. */
static void extend_run(Run *run, Event *event, int count) {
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
static ga4_status add_elements(Reading *reading, const Step *step, Run *run, Event *event, int64_t at, int64_t end) {
    Level level = run->level;
    while (at < end) {
        /* Growing the event's list would move the elements that the run points to. */
        size_t room = room_in_list(event, level);
        if (!room || run->count == MOST_BITS || at != run->position + run->count) {
            TRY(read_run(reading, step + 1, step->inner_steps, run));
            run->position = at;
            if (!room && arrow_is_valid(&step->inner, at)) TRY(event_grow_list(event, level, reading->error));
            room = room_in_list(event, level);
        }
        int count = (int)LESSER(LESSER(end - at, (int64_t)room), MOST_BITS - run->count);
        count = __builtin_ctzll(~arrow_valid_bits(&step->inner, at, count) | (uint64_t)1 << count);
        if (count) extend_run(run, event, count);
        at += count ? count : 1; /* a null element is no entry */
    }
    return GA4_OK;
}

static ga4_status read_lists(Reading *reading, const Step *step, const Run *run, uint64_t valid) {
    const ArrowColumn *lists = &step->column;
    Run elements;
    elements.level = FIELDS[step->field].level;
    elements.position = elements.count = 0;
    for (int i = 0; i < run->count; i++) {
        Event *event = run->owners[i];
        if (run->level == LEVEL_ITEM) ((Item *)run->slots[i].present)->first_param = event->item_params.count;
        if (!(valid >> i & 1)) continue;
        int64_t at = arrow_signed(lists, lists->width, run->position + i);
        int64_t end = arrow_signed(lists, lists->width, run->position + i + 1);
        if (at < step->first_inner || end < at || end - step->first_inner > step->inner.count) {
            return out_of_range(reading, step);
        }
        TRY(add_elements(reading, step, &elements, event, at - step->first_inner, end - step->first_inner));
    }
    return read_run(reading, step + 1, step->inner_steps, &elements);
}

ga4_status arrow_read_rows(const ArrowReader *reader, int64_t first, int count, Event *events, Error *error) {
    Reading reading = {.error = error};
    Run run;
    run.level = LEVEL_EVENT;
    run.count = count;
    run.position = first;
    for (int i = 0; i < count; i++) {
        run.owners[i] = &events[i];
        run.slots[i] = events[i].newest[LEVEL_EVENT];
    }
    TRY(read_run(&reading, reader->steps, reader->step_count, &run));
    return reading.text_size > MAX_RECORD_SIZE ? too_large(&reading) : GA4_OK;
}
