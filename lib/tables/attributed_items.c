/* `attributed_items`: each item with the list and the promotion credited to it. */
#include "tables/model.h"

static void set_event_columns(Output *out, Row row, ItemEvent *event) {
    if (event->id_length == 0) {
        event->id_length = hit_event_id(event->hit, event->id).length;
        event->session_key = hit_session_key(event->hit, &out->scratch);
    }
    set_text(row, ATTRIBUTED_EVENT_ID, (Text){event->id, event->id_length});
    char *end = format_item_position(event->id + event->id_length, event->position);
    set_text(row, ATTRIBUTED_UNIQUE_ITEM_ID, text_between(event->id, end));
    set_hit_time(row, ATTRIBUTED_EVENT_TIMESTAMP, ATTRIBUTED_EVENT_TIME, event->hit);
    set_text(row, ATTRIBUTED_EVENT_NAME, get_text(&event->fields, HIT_NAME));
    set_text(row, ATTRIBUTED_USER_PSEUDO_ID, event->hit->user);
    set_text(row, ATTRIBUTED_SESSION_KEY, event->session_key);
    set_text(row, ATTRIBUTED_PAGE_LOCATION, get_text(&event->fields, HIT_URL));
    set_text(row, ATTRIBUTED_TRANSACTION_ID, get_text(&event->fields, HIT_TRANSACTION_ID));
    set_text(row, ATTRIBUTED_CURRENCY, event->currency);
    set_custom_columns(out->settings, row, get_text(&event->fields, HIT_CUSTOM), false);
}

static Text list_origin(const Values *item) {
    return has(item, HIT_ITEM_LIST_CLICK_ID) ? TEXT("click") : has_list(item) ? TEXT("own") : TEXT("none");
}

static Text promotion_origin(const Values *item) {
    if (!has(item, HIT_ITEM_PROMOTION_CLICK_ID)) return has_promotion(item) ? TEXT("own") : TEXT("none");
    return has(item, HIT_ITEM_PROMOTION_IS_GENERAL) ? TEXT("event_click") : TEXT("item_click");
}

static void add_attributed_item(Output *out, ItemEvent *event, const Values *item) {
    Row row;
    if (!start_row(out, TABLE_ATTRIBUTED_ITEMS, event->hit->day, &row)) return;
    set_event_columns(out, row, event);
    set_text(row, ATTRIBUTED_ITEM_ID, get_text(item, HIT_ITEM_ID));
    set_text(row, ATTRIBUTED_ITEM_NAME, get_text(item, HIT_ITEM_NAME));
    set_text(row, ATTRIBUTED_ITEM_BRAND, get_text(item, HIT_ITEM_BRAND));
    set_text(row, ATTRIBUTED_ITEM_CATEGORY, get_text(item, HIT_ITEM_CATEGORY));
    set_double_field(row, ATTRIBUTED_PRICE, item, HIT_ITEM_PRICE);
    set_int(row, ATTRIBUTED_QUANTITY, item_quantity(item));
    set_double_field(row, ATTRIBUTED_ITEM_REVENUE, item, HIT_ITEM_REVENUE);
    set_double_field(row, ATTRIBUTED_ITEM_REVENUE_USD, item, HIT_ITEM_REVENUE_USD);
    set_text(row, ATTRIBUTED_ITEM_LIST_ID, item_label(item, HIT_ITEM_LIST_ID));
    set_text(row, ATTRIBUTED_ITEM_LIST_NAME, item_label(item, HIT_ITEM_LIST_NAME));
    set_text(row, ATTRIBUTED_ITEM_LIST_INDEX, item_label(item, HIT_ITEM_LIST_INDEX));
    set_text(row, ATTRIBUTED_LIST_ORIGIN, list_origin(item));
    set_text(row, ATTRIBUTED_CLICK_EVENT_ID, get_text(item, HIT_ITEM_LIST_CLICK_ID));
    for (int i = 0; i < 4; i++) set_text(row, ATTRIBUTED_PROMOTION_ID + i, item_label(item, HIT_ITEM_PROMOTION_ID + i));
    set_text(row, ATTRIBUTED_PROMOTION_ORIGIN, promotion_origin(item));
    set_text(row, ATTRIBUTED_PROMOTION_EVENT_ID, get_text(item, HIT_ITEM_PROMOTION_CLICK_ID));
    set_custom_columns(out->settings, row, get_text(item, HIT_ITEM_CUSTOM), true);
}

const TableModel ATTRIBUTED_ITEMS_MODEL = {.item = add_attributed_item};
