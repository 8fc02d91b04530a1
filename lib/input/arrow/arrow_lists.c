/* Adds the elements of lists to their events, and has them filled a run at a time. */
#include "input/arrow/arrow_reading.h"

/* Fills the run and leaves it empty. */
static ga4_status read_run(Reading *reading, const ColumnPlan *list, ElementRun *run) {
    if (run->count) TRY(arrow_read_columns(reading, list + 1, list->inner_plans, run, ((uint64_t)1 << run->count) - 1));
    run->position += run->count;
    run->count = 0;
    return GA4_OK;
}

/* How many elements the event's list takes without growing. */
static ALWAYS_INLINE size_t room_in_list(Event *event, Level level) {
    if (level == LEVEL_ITEM) return event->items.capacity - event->items.count;
    return event_param_list(event, level)->capacity - event_param_list(event, level)->count;
}

/* `event_add` for many elements, for which there is room. */
static ALWAYS_INLINE void extend_run(ElementRun *run, Level level, Event *event, size_t count) {
    char **elements = run->elements + run->count;
    Event **owners = run->owners + run->count;
    if (level == LEVEL_ITEM) {
        Item *items = event->items.items + event->items.count;
        event->items.count += count;
        for (size_t i = 0, first_param = event->item_params.count; i < count; i++) {
            items[i].present = 0;
            items[i].first_param = first_param;
            elements[i] = (char *)&items[i];
            owners[i] = event;
        }
    } else {
        ParamList *list = event_param_list(event, level);
        Param *params = list->items + list->count;
        list->count += count;
        for (size_t i = 0; i < count; i++) {
            params[i].present = params[i].key_number = 0;
            elements[i] = (char *)&params[i];
            owners[i] = event;
        }
    }
    run->count += (int)count;
}

/* Adds the list's elements from `at` to `end` to the event and to the run, which is filled whenever it cannot grow. */
static ALWAYS_INLINE ga4_status add_elements(Reading *reading, const ColumnPlan *plan, ElementRun *run, Level level,
                                             Event *event, int64_t at, int64_t end) {
    while (at < end) {
        /* Growing the event's list would move the elements that the run points to. */
        size_t room = room_in_list(event, level);
        if (!room || run->count == MOST_BITS || at != run->position + run->count) {
            TRY(read_run(reading, plan, run));
            run->position = at;
            if (!room && arrow_is_valid(&plan->inner, at)) TRY(event_grow_list(event, level, reading->error));
            room = room_in_list(event, level);
        }
        int count = (int)LESSER(LESSER(end - at, (int64_t)room), MOST_BITS - run->count);
        if (plan->inner.validity)
            count = __builtin_ctzll(~arrow_valid_bits(&plan->inner, at, count) | (uint64_t)1 << count);
        if (count) extend_run(run, level, event, (size_t)count);
        at += count ? count : 1; /* a null element is no entry */
    }
    return GA4_OK;
}

static ALWAYS_INLINE ga4_status read_lists(Reading *reading, const ColumnPlan *plan, const ElementRun *run,
                                           uint64_t valid, Level level) {
    ElementRun elements;
    elements.level = level;
    elements.position = elements.count = 0;
    for (int i = 0; i < run->count; i++) {
        if (level == LEVEL_ITEM_PARAM) begin_item_params(run, i);
        if (!(valid >> i & 1)) continue;
        int64_t at, end;
        TRY(find_elements(reading, plan, run->position + i, &at, &end));
        TRY(add_elements(reading, plan, &elements, level, run->owners[i], at, end));
    }
    return read_run(reading, plan, &elements);
}

ga4_status arrow_read_lists(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    Level level = FIELDS[plan->field].level;
    if (level == LEVEL_PARAM) return read_lists(reading, plan, run, valid, LEVEL_PARAM);
    if (level == LEVEL_ITEM) return read_lists(reading, plan, run, valid, LEVEL_ITEM);
    return read_lists(reading, plan, run, valid, level);
}
