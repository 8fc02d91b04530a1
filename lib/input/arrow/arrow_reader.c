/* Follows a plan. Several events are filled together, a column at a time: that way a column's layout is looked at
 * rarely, null values cost nothing, and the processor has few branches to guess. */
#include "input/arrow/arrow_reading.h"

/* How a leaf's values are taken as they are. */
typedef enum { AS_NUMBER, AS_TRUTH, AS_TEXT, AS_LARGE_TEXT, AS_VIEW, AS_ENTRY, AS_DOUBTFUL_ENTRY, AS_KEY } Taking;

/* Gives those that need a closer look. */
static ALWAYS_INLINE uint64_t take_values(Reading *reading, const ColumnPlan *plan, const ElementRun *run,
                                          uint64_t valid, Taking taking) {
    /* Copies, which the stores below cannot be taken to change. */
    const int width = taking == AS_NUMBER || taking == AS_LARGE_TEXT ? 8 : taking == AS_VIEW ? VIEW_SIZE : 4;
    const ArrowColumn column = arrow_column_from(&plan->column, taking == AS_TRUTH ? 0 : width, run->position);
    const ArrowColumn entries = taking >= AS_ENTRY ? arrow_column_from(&plan->inner, 4, 0) : column;
    const uint8_t *key_numbers = plan->key_numbers;
    const size_t value_offset = values_offset(run->level) + plan->slot * sizeof(Value), word = plan->slot / 64;
    const uint64_t bit = (uint64_t)1 << plan->slot % 64;
    uint64_t left = 0;
    size_t text_size = 0;
    for (; valid; valid &= valid - 1) {
        int64_t element = (uint32_t)__builtin_ctzll(valid);
        char *start = run->elements[element];
        Value *value = (Value *)(start + value_offset);
        if (taking <= AS_TRUTH) {
            value->integer = taking == AS_NUMBER ? arrow_signed(&column, 8, element) : arrow_bool(&column, element);
        } else if (taking < AS_ENTRY) {
            text_size += (value->text = arrow_text(&column, width, element)).length;
        } else {
            int64_t index = (int64_t)arrow_unsigned(&column, 4, element);
            if (taking != AS_ENTRY &&
                UNLIKELY(index >= entries.count || (taking != AS_KEY && !arrow_text_is_clean(&plan->inner, index)))) {
                left |= (uint64_t)1 << element;
                continue;
            }
            text_size += (value->text = arrow_text(&entries, 4, index)).length;
            if (taking == AS_KEY) ((Param *)start)->key_number = key_numbers[index];
        }
        ((uint64_t *)start)[word] |= bit;
    }
    reading->text_size += text_size;
    return left;
}

/* A function each, so that every loop has its values in registers. */
#define TAKER(name, taking)                                                                                         \
    static __attribute__((noinline)) uint64_t name(Reading *reading, const ColumnPlan *plan, const ElementRun *run, \
                                                   uint64_t valid) {                                                \
        return take_values(reading, plan, run, valid, taking);                                                      \
    }
TAKER(take_numbers, AS_NUMBER)
TAKER(take_truths, AS_TRUTH)
TAKER(take_texts, AS_TEXT)
TAKER(take_large_texts, AS_LARGE_TEXT)
TAKER(take_views, AS_VIEW)
TAKER(take_entries, AS_ENTRY)
TAKER(take_doubtful_entries, AS_DOUBTFUL_ENTRY)
TAKER(take_keys, AS_KEY)

/* Gives those that it could not take. */
static uint64_t take_leaves(Reading *reading, const ColumnPlan *plan, const ElementRun *run, uint64_t valid) {
    const ArrowColumn *column = &plan->column;
    if (plan->kind <= COLUMN_TEXT_VIEW &&
        !(arrow_text_is_clean(column, run->position) && arrow_text_is_clean(column, run->position + run->count - 1)))
        return valid;
    if (!reading->is_in_cache) arrow_prefetch_values(column, run->position + 2 * (int64_t)run->count, run->count);
    switch (plan->kind) {
    case COLUMN_TEXT: return take_texts(reading, plan, run, valid);
    case COLUMN_LARGE_TEXT: return take_large_texts(reading, plan, run, valid);
    case COLUMN_TEXT_VIEW: return take_views(reading, plan, run, valid);
    case COLUMN_NUMBER: return take_numbers(reading, plan, run, valid);
    case COLUMN_TRUTH: return take_truths(reading, plan, run, valid);
    case COLUMN_ENCODED_TEXT:
        if (plan->key_numbers) return take_keys(reading, plan, run, valid);
        return plan->inner.blocks ? take_doubtful_entries(reading, plan, run, valid)
                                  : take_entries(reading, plan, run, valid);
    default: return valid;
    }
}

ga4_status arrow_read_columns(Reading *reading, const ColumnPlan *plans, int count, const ElementRun *run,
                              uint64_t shown) {
    for (const ColumnPlan *plan = plans; plan < plans + count; plan += 1 + plan->inner_plans) {
        uint64_t valid = shown & arrow_valid_bits(&plan->column, run->position, run->count);
        if (valid && plan->kind < COLUMN_CONVERT) valid = take_leaves(reading, plan, run, valid);
        if (!valid) continue;
        switch (plan->kind) {
        case COLUMN_RECORD: TRY(arrow_read_columns(reading, plan + 1, plan->inner_plans, run, valid)); break;
        case COLUMN_LIST: TRY(arrow_read_lists(reading, plan, run, valid)); break;
        case COLUMN_MAP: TRY(arrow_read_maps(reading, plan, run, valid)); break;
        case COLUMN_JSON: TRY(arrow_read_json_texts(reading, plan, run, valid)); break;
        default: TRY(arrow_convert_leaves(reading, plan, run, valid)); break;
        }
    }
    return GA4_OK;
}

ga4_status arrow_read_rows(const ArrowReader *reader, int64_t first, int count, Event *events, Error *error) {
    Reading reading = {.error = error, .is_in_cache = reader->is_decoded};
    ElementRun run;
    run.level = LEVEL_EVENT;
    run.count = count;
    run.position = first;
    for (int i = 0; i < count; i++) run.elements[i] = (char *)(run.owners[i] = &events[i]);
    TRY(arrow_read_columns(&reading, reader->plans, reader->plan_count, &run, ((uint64_t)1 << count) - 1));
    return reading.text_size > MAX_RECORD_SIZE ? arrow_too_large(&reading) : GA4_OK;
}
