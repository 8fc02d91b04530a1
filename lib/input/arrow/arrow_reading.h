/* Between the files that follow a plan: arrow_reader.c, arrow_lists.c and arrow_convert.c. */
#ifndef GA4_INPUT_ARROW_ARROW_READING_H
#define GA4_INPUT_ARROW_ARROW_READING_H

#include "input/arrow/arrow_plan.h"

typedef struct {
    Event *event; /* the one that a converted value is for */
    UnknownFields *unknown;
    Error *error;
    size_t text_size;
    bool is_in_cache;
} Reading;

/* What is being filled: events, or elements of their lists, that are neighbours in the columns. */
typedef struct {
    Level level;
    int count;
    int64_t position;          /* of the first */
    char *elements[MOST_BITS]; /* each an Event, an Item or a Param */
    Event *owners[MOST_BITS];
} ElementRun;

_Static_assert((int)ARROW_ROWS_AT_ONCE <= (int)MOST_BITS, "the events must fit one run");
_Static_assert(!offsetof(Event, present) && !offsetof(Item, present) && !offsetof(Param, present), "bits come first");

static inline size_t values_offset(Level level) {
    return level == LEVEL_EVENT  ? offsetof(Event, values)
           : level == LEVEL_ITEM ? offsetof(Item, values)
                                 : offsetof(Param, values);
}

/* Makes an element of the run the one that converted values are for. */
static inline void turn_to(Reading *reading, const ElementRun *run, int element) {
    char *start = run->elements[element];
    reading->event = run->owners[element];
    reading->event->newest[run->level] = (Slots){(uint64_t *)start, (Value *)(start + values_offset(run->level))};
}

/* An item's parameters start where those of the items before it end, whether or not it has any. */
static inline void begin_item_params(const ElementRun *run, int element) {
    ((Item *)run->elements[element])->first_param = run->owners[element]->item_params.count;
}

ga4_status arrow_too_large(const Reading *reading);
ga4_status arrow_out_of_range(const Reading *reading, const ColumnPlan *plan);

/* Where the elements of a list or map start and end in `inner`. */
static ALWAYS_INLINE ga4_status find_elements(const Reading *reading, const ColumnPlan *plan, int64_t position,
                                              int64_t *at, int64_t *end) {
    bool is_narrow = plan->column.width == 4;
    *at = is_narrow ? arrow_signed(&plan->column, 4, position) : arrow_signed(&plan->column, 8, position);
    *end = is_narrow ? arrow_signed(&plan->column, 4, position + 1) : arrow_signed(&plan->column, 8, position + 1);
    if (*at < plan->first_inner || *end < *at || *end - plan->first_inner > plan->inner.count) {
        arrow_out_of_range(reading, plan);
        return GA4_BAD_INPUT;
    }
    *at -= plan->first_inner;
    *end -= plan->first_inner;
    return GA4_OK;
}

/* Each fills the run's elements that have a bit in its last argument. */
ga4_status arrow_read_columns(Reading *reading, const ColumnPlan *plans, int count, const ElementRun *run,
                              uint64_t shown);
ga4_status arrow_read_lists(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid);
ga4_status arrow_read_maps(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid);
ga4_status arrow_read_json_texts(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid);
ga4_status arrow_convert_leaves(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid);

#endif
