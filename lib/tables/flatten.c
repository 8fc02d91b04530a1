#include "tables/flatten.h"

#include "formats/url.h"
#include "hits/identity.h"
#include "tables/cells.h"

/* Every flat table has an id right after its date; `items` has two. */
enum { ID_COLUMN = COLUMN_DATE + 1, KEY_COLUMN };

static ALWAYS_INLINE void set_leaves(Row row, int first_column, uint64_t present, const Value *values, FieldId first) {
    while (present) {
        int slot = take_lowest_bit(&present);
        ValueType type = FIELDS[first + slot].type;
        if (type == VALUE_TEXT) {
            set_text(row, first_column + slot, values[slot].text);
        } else if (type == VALUE_BOOL) {
            set_bool(row, first_column + slot, values[slot].integer);
        } else {
            set_int(row, first_column + slot, values[slot].integer); /* a double by its bits */
        }
    }
}

static void add_parameters(Output *out, TableId table, Day day, Text id, ParamList list) {
    Row row;
    uint32_t count = (uint32_t)list.count;
    if (count == 0 || !add_rows(out, table, count, &row)) return;
    set_text_run(row, count, COLUMN_BRAND, out->settings->brands.items[day.brand].name);
    if (day.date != NO_DATE) set_date_run(row, count, COLUMN_DATE, day.date);
    set_text_run(row, count, ID_COLUMN, id);
    for (const Param *parameter = list.items; parameter < list.items + count; parameter++, row.index++) {
        const Value *values = parameter->values;
        if (param_has(parameter, PARAM_KEY)) set_text(row, KEY_COLUMN, values[PARAM_KEY].text);
        if (param_has(parameter, PARAM_STRING)) set_text(row, KEY_COLUMN + PARAM_STRING, values[PARAM_STRING].text);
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

static void add_event(Output *out, const EventFacts *facts, Day day, Text id) {
    Row row;
    if (!start_row(out, TABLE_EVENTS, day, &row)) return;
    Event *event = facts->event;
    const KnownParameters *parameters = &facts->parameters;
    set_text(row, EVENTS_EVENT_ID, id);
    for (int first = 0; first < EVENT_SLOT_COUNT; first += 64) {
        set_leaves(row, EVENTS_LEAVES + first, event_leaves_but_date(event, first), event->values + first, first);
    }
    if (facts->has_session_id) set_int(row, EVENTS_GA_SESSION_ID, facts->session_id);
    if (facts->has_session_id && facts->user.data) {
        set_text(row, EVENTS_SESSION_KEY, session_key(facts->user, facts->session_id, &event->arena));
    }
    set_int_parameter(row, EVENTS_GA_SESSION_NUMBER, parameters->ga_session_number);
    set_text(row, EVENTS_PAGE_LOCATION, facts->url);
    set_text(row, EVENTS_PAGE_HOSTNAME, url_host(facts->url));
    set_text(row, EVENTS_PAGE_PATH, url_path(facts->url));
    set_text(row, EVENTS_PAGE_TITLE, fact_text(facts, parameters->page_title));
    set_text(row, EVENTS_PAGE_REFERRER, fact_text(facts, parameters->page_referrer));
    set_int_parameter(row, EVENTS_ENGAGEMENT_TIME_MSEC, parameters->engagement_time_msec);
    set_int_parameter(row, EVENTS_SESSION_ENGAGED, parameters->session_engaged);
    set_int_parameter(row, EVENTS_ENTRANCES, parameters->entrances);
    if (event_has(event, FIELD_EVENT_TIMESTAMP)) set_int(row, EVENTS_EVENT_TIME, event->time);
    set_promoted(facts, row, 0);
}

void flatten_event(Output *out, const EventFacts *facts) {
    const Event *event = facts->event;
    Day day = {facts->brand, event->date};
    char id_text[ID_TEXT_MAX], *id_end = format_event_id(id_text, event->time, facts->content, 0);
    Text id = text_between(id_text, id_end);
    add_event(out, facts, day, id);
    add_parameters(out, TABLE_EVENT_PARAMS, day, id, event->params);
    add_parameters(out, TABLE_USER_PROPERTIES, day, id, event->properties);
    for (size_t position = 0; position < event->items.count; position++) {
        const Item *item = &event->items.items[position];
        Text item_id = text_between(id_text, format_item_position(id_end, position));
        Row row;
        if (start_row(out, TABLE_ITEMS, day, &row)) {
            set_text(row, ITEMS_EVENT_ID, id);
            set_text(row, ITEMS_UNIQUE_ITEM_ID, item_id);
            set_leaves(row, ITEMS_LEAVES, item->present, item->values, ITEM_FIELD(0));
            set_promoted(facts, row, position);
        }
        add_parameters(out, TABLE_ITEM_PARAMS, day, item_id, event_item_params(event, position));
    }
}

/* Works from the last row back, so that each stretch of text moves once, within its buffer. */
static bool renumber_column(Batch *batch, int number, const Renumbering *events, size_t count) {
    int table = flat_place(batch->table->id);
    Column *column = &batch->columns[number];
    char mark[ID_TEXT_MAX];
    size_t shift = 0;
    for (size_t i = 0; i < count; i++) {
        size_t rows = events[i].end_row[table] - events[i].first_row[table];
        shift += rows * (size_t)(format_occurrence(mark, events[i].occurrence) - mark);
    }
    if (!buffer_room(&column->text, shift)) return false;
    uint32_t *offsets = column->values, shifted_from = batch->rows + 1;
    char *text = column->text.data;
    size_t unmoved_end = column->text.size;
    column->text.size += shift;
    for (size_t i = count; i-- > 0;) {
        size_t mark_length = (size_t)(format_occurrence(mark, events[i].occurrence) - mark);
        for (uint32_t row = events[i].end_row[table]; row-- > events[i].first_row[table];) {
            size_t gap = offsets[row] + ID_LENGTH;
            memmove(text + gap + shift, text + gap, unmoved_end - gap);
            while (shifted_from > row + 1) offsets[--shifted_from] += (uint32_t)shift;
            shift -= mark_length;
            memcpy(text + gap + shift, mark, mark_length);
            unmoved_end = gap;
        }
    }
    return true;
}

bool renumber_ids(Batch *batch, const Renumbering *events, size_t count) {
    return renumber_column(batch, ID_COLUMN, events, count) &&
           (batch->table->id != TABLE_ITEMS || renumber_column(batch, ITEMS_UNIQUE_ITEM_ID, events, count));
}
