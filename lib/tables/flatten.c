#include "tables/flatten.h"

#include "event/slot_types.h"
#include "formats/url.h"
#include "hits/identity.h"
#include "tables/cells.h"

enum { KEY_COLUMN = FLAT_ID_COLUMN + 1, COLUMN_BITS = 8 };

_Static_assert(EVENTS_PAGE_REFERRER < 1 << COLUMN_BITS && FLAT_TABLE_COUNT << COLUMN_BITS <= 1 << MEMO_PURPOSE_BITS,
               "each coded column is a purpose of the memo");

typedef struct {
    Output *out;
    const EventFacts *facts;
    Day day;
    TextMemo *codes; /* the Output's, as a constant for the compiler where it is NULL */
} Flattening;

static __attribute__((noinline)) uint32_t new_code(TextMemo *codes, const Event *event, Batch *batch, int column,
                                                   size_t purpose, Text text) {
    uint32_t code = add_entry(batch, column, text);
    if (!arena_holds(&event->arena, text.data)) text_memo_note(codes, text, purpose, code);
    return code;
}

/* For text that is likely to be an entry of one of the input's dictionaries. Not null. */
static ALWAYS_INLINE void set_repeating(Flattening flat, TableId table, Row row, int column, Text text) {
    if (!flat.codes) {
        set_text(row, column, text);
        return;
    }
    size_t purpose = (size_t)(flat_place(table) << COLUMN_BITS | column);
    uint32_t code;
    if (UNLIKELY(!text_memo_find(flat.codes, text, purpose, &code)))
        code = new_code(flat.codes, flat.facts->event, row.batch, column, purpose, text);
    set_code(row, column, code);
}

static ALWAYS_INLINE void set_page(Flattening flat, Row row, int column, Text text) {
    if (text.data) set_repeating(flat, TABLE_EVENTS, row, column, text);
}

static ALWAYS_INLINE void set_leaves(Flattening flat, TableId table, Row row, int first_column, uint64_t present,
                                     const Value *values, SlotTypes types) {
    for (uint64_t texts = present & types.texts; texts;) {
        int slot = take_lowest_bit(&texts);
        set_repeating(flat, table, row, first_column + slot, values[slot].text);
    }
    for (uint64_t numbers = present & ~(types.texts | types.truths); numbers;) {
        int slot = take_lowest_bit(&numbers);
        set_int(row, first_column + slot, values[slot].integer); /* a double by its bits */
    }
    for (uint64_t truths = present & types.truths; truths;) {
        int slot = take_lowest_bit(&truths);
        set_bool(row, first_column + slot, values[slot].integer);
    }
}

static void set_run(const Output *out, Row row, uint32_t count, int column, Text text) {
    if (out->takes_codes) {
        set_code_run(row, count, column, add_entry(row.batch, column, text));
    } else {
        set_text_run(row, count, column, text);
    }
}

static ALWAYS_INLINE void add_parameters(Flattening flat, TableId table, Text id, ParamList list) {
    Output *out = flat.out;
    Row row;
    uint32_t count = (uint32_t)list.count;
    if (count == 0 || !add_rows(out, table, count, &row)) return;
    /* A chunk's events are of one brand, whose entry is then the first. */
    if (out->takes_codes && row.index) {
        set_code_run(row, count, COLUMN_BRAND, 0);
    } else {
        set_run(out, row, count, COLUMN_BRAND, out->settings->brands.items[flat.day.brand].name);
    }
    if (flat.day.date != NO_DATE) set_date_run(row, count, COLUMN_DATE, flat.day.date);
    set_run(out, row, count, FLAT_ID_COLUMN, id);
    for (const Param *parameter = list.items; parameter < list.items + count; parameter++, row.index++) {
        const Value *values = parameter->values;
        if (param_has(parameter, PARAM_KEY)) set_repeating(flat, table, row, KEY_COLUMN, values[PARAM_KEY].text);
        if (param_has(parameter, PARAM_STRING))
            set_repeating(flat, table, row, KEY_COLUMN + PARAM_STRING, values[PARAM_STRING].text);
        for (uint64_t numbers = parameter->present >> PARAM_INT << PARAM_INT; numbers;) {
            int slot = take_lowest_bit(&numbers);
            set_int(row, KEY_COLUMN + slot, values[slot].integer); /* a double by its bits */
        }
    }
}

static void set_promoted(const EventFacts *facts, Row row, size_t position) {
    for (size_t i = 0; i < facts->settings->columns.count; i++) {
        const CustomColumn *column = &facts->settings->columns.items[i];
        int number = column->column[row.batch->table->id];
        if (number) set_custom(row, number, custom_value(facts, column, position));
    }
}

static void set_int_parameter(Row row, int column, const Param *parameter) {
    int64_t value;
    if (parameter_int(parameter, &value)) set_int(row, column, value);
}

static ALWAYS_INLINE void add_event(Flattening flat, Text id) {
    Row row;
    if (!start_row(flat.out, TABLE_EVENTS, flat.day, &row)) return;
    const EventFacts *facts = flat.facts;
    Event *event = facts->event;
    const KnownParameters *parameters = &facts->parameters;
    set_text(row, EVENTS_EVENT_ID, id);
#pragma GCC unroll 4
    for (int first = 0; first < EVENT_SLOT_COUNT; first += 64) {
        set_leaves(flat, TABLE_EVENTS, row, EVENTS_LEAVES + first, event_leaves_but_date(event, first),
                   event->values + first, event_types(first / 64));
    }
    if (facts->has_session_id) set_int(row, EVENTS_GA_SESSION_ID, facts->session_id);
    if (facts->has_session_id && facts->user.data) {
        set_text(row, EVENTS_SESSION_KEY, session_key(facts->user, facts->session_id, &event->arena));
    }
    set_int_parameter(row, EVENTS_GA_SESSION_NUMBER, parameters->ga_session_number);
    set_page(flat, row, EVENTS_PAGE_LOCATION, facts->url);
    set_page(flat, row, EVENTS_PAGE_HOSTNAME, url_host(facts->url));
    set_page(flat, row, EVENTS_PAGE_PATH, url_path(facts->url));
    set_page(flat, row, EVENTS_PAGE_TITLE, fact_text(facts, parameters->page_title));
    set_page(flat, row, EVENTS_PAGE_REFERRER, fact_text(facts, parameters->page_referrer));
    set_int_parameter(row, EVENTS_ENGAGEMENT_TIME_MSEC, parameters->engagement_time_msec);
    set_int_parameter(row, EVENTS_SESSION_ENGAGED, parameters->session_engaged);
    set_int_parameter(row, EVENTS_ENTRANCES, parameters->entrances);
    if (event_has(event, FIELD_EVENT_TIMESTAMP)) set_int(row, EVENTS_EVENT_TIME, event->time);
    set_promoted(facts, row, 0);
}

static ALWAYS_INLINE void flatten(Flattening flat) {
    const EventFacts *facts = flat.facts;
    const Event *event = facts->event;
    char id_text[ID_TEXT_MAX], *id_end = format_event_id(id_text, event->time, facts->content, 0);
    Text id = text_between(id_text, id_end);
    add_event(flat, id);
    add_parameters(flat, TABLE_EVENT_PARAMS, id, event->params);
    add_parameters(flat, TABLE_USER_PROPERTIES, id, event->properties);
    for (size_t position = 0; position < event->items.count; position++) {
        const Item *item = &event->items.items[position];
        Text item_id = text_between(id_text, format_item_position(id_end, position));
        Row row;
        if (start_row(flat.out, TABLE_ITEMS, flat.day, &row)) {
            set_text(row, ITEMS_EVENT_ID, id);
            set_text(row, ITEMS_UNIQUE_ITEM_ID, item_id);
            set_leaves(flat, TABLE_ITEMS, row, ITEMS_LEAVES, item->present, item->values, item_types());
            set_promoted(facts, row, position);
        }
        add_parameters(flat, TABLE_ITEM_PARAMS, item_id, event_item_params(event, position));
    }
}

void flatten_event(Output *out, const EventFacts *facts) {
    Day day = {facts->brand, facts->event->date};
    if (out->codes) {
        flatten((Flattening){out, facts, day, out->codes});
    } else {
        flatten((Flattening){out, facts, day, NULL});
    }
}
