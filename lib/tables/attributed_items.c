#include "tables/attributed_items.h"

#include "tables/custom_columns.h"
#include "tables/ecommerce.h"
#include "tables/item_lists.h"
#include "tables/transactions.h"

void item_event_begin(const Output *out, const PendingHit *pending, ItemEvent *event) {
    event->hit = &pending->hit;
    hit_read(event->hit, BITS(HIT_NAME, HIT_ITEMS) | BITS(HIT_PROMOTION, HIT_CUSTOM), pending->dictionary,
             &event->fields);
    event->currency = event->hit->kind == KIND_PURCHASE ? get_text(&event->fields, HIT_CURRENCY) : NO_TEXT;
    event->funnel_step = funnel_step_of(out->settings, event->hit->kind, get_text(&event->fields, HIT_NAME));
    event->position = event->id_length = 0;
}

static void set_event_columns(Output *out, Row row, ItemEvent *event) {
    if (event->id_length == 0) {
        event->id_length = hit_event_id(event->hit, event->id).length;
        event->session_key = hit_session_key(event->hit, &out->scratch);
    }
    set_text(row, ATTRIBUTED_EVENT_ID, (Text){event->id, event->id_length});
    char *end = format_item_position(event->id + event->id_length, event->position);
    set_text(row, ATTRIBUTED_UNIQUE_ITEM_ID, text_between(event->id, end));
    set_hit_time(row, ATTRIBUTED_EVENT_TIMESTAMP, event->hit);
    set_text(row, ATTRIBUTED_EVENT_NAME, get_text(&event->fields, HIT_NAME));
    set_text(row, ATTRIBUTED_USER_PSEUDO_ID, event->hit->user);
    set_text(row, ATTRIBUTED_SESSION_KEY, event->session_key);
    set_text(row, ATTRIBUTED_PAGE_LOCATION, get_text(&event->fields, HIT_URL));
    set_text(row, ATTRIBUTED_TRANSACTION_ID, get_text(&event->fields, HIT_TRANSACTION_ID));
    set_text(row, ATTRIBUTED_CURRENCY, event->currency);
    set_custom_columns(out->settings, row, get_text(&event->fields, HIT_CUSTOM), false);
}

static Text list_origin(const Values *line) {
    return has(line, HIT_ITEM_LIST_CLICK_ID) ? TEXT("click") : has_list(line) ? TEXT("own") : TEXT("none");
}

static Text promotion_origin(const Values *line) {
    if (!has(line, HIT_ITEM_PROMOTION_CLICK_ID)) return has_promotion(line) ? TEXT("own") : TEXT("none");
    return has(line, HIT_ITEM_PROMOTION_IS_GENERAL) ? TEXT("event_click") : TEXT("item_click");
}

static void add_attributed_item(Output *out, ItemEvent *event, const Values *line) {
    Row row;
    if (!start_row(out, TABLE_ATTRIBUTED_ITEMS, event->hit->day, &row)) return;
    set_event_columns(out, row, event);
    set_text(row, ATTRIBUTED_ITEM_ID, get_text(line, HIT_ITEM_ID));
    set_text(row, ATTRIBUTED_ITEM_NAME, get_text(line, HIT_ITEM_NAME));
    set_text(row, ATTRIBUTED_ITEM_BRAND, get_text(line, HIT_ITEM_BRAND));
    set_text(row, ATTRIBUTED_ITEM_CATEGORY, get_text(line, HIT_ITEM_CATEGORY));
    set_double_field(row, ATTRIBUTED_PRICE, line, HIT_ITEM_PRICE);
    set_int(row, ATTRIBUTED_QUANTITY, line_quantity(line));
    set_double_field(row, ATTRIBUTED_ITEM_REVENUE, line, HIT_ITEM_REVENUE);
    set_double_field(row, ATTRIBUTED_ITEM_REVENUE_USD, line, HIT_ITEM_REVENUE_USD);
    set_text(row, ATTRIBUTED_ITEM_LIST_ID, line_label(line, HIT_ITEM_LIST_ID));
    set_text(row, ATTRIBUTED_ITEM_LIST_NAME, line_label(line, HIT_ITEM_LIST_NAME));
    set_text(row, ATTRIBUTED_ITEM_LIST_INDEX, line_label(line, HIT_ITEM_LIST_INDEX));
    set_text(row, ATTRIBUTED_LIST_ORIGIN, list_origin(line));
    set_text(row, ATTRIBUTED_CLICK_EVENT_ID, get_text(line, HIT_ITEM_LIST_CLICK_ID));
    for (int i = 0; i < 4; i++) set_text(row, ATTRIBUTED_PROMOTION_ID + i, line_label(line, HIT_ITEM_PROMOTION_ID + i));
    set_text(row, ATTRIBUTED_PROMOTION_ORIGIN, promotion_origin(line));
    set_text(row, ATTRIBUTED_PROMOTION_EVENT_ID, get_text(line, HIT_ITEM_PROMOTION_CLICK_ID));
    set_custom_columns(out->settings, row, get_text(line, HIT_ITEM_CUSTOM), true);
}

void report_line(Output *out, ItemEvent *event, const Values *line) {
    add_attributed_item(out, event, line);
    count_in_ecommerce(out, event, line);
    count_in_funnels(out, event, line);
    event->position++;
}

void report_credited_lines(Output *out, const PendingHit *pending) {
    ItemEvent event;
    item_event_begin(out, pending, &event);
    Values line;
    for (Reader lines = reader_of(pending->credited_items); next_item(&lines, pending->dictionary, &line);) {
        report_line(out, &event, &line);
    }
    count_promotions_named(out, pending, &event.fields);
}
