#include "hits/compact.h"

#include "rules/gate.h"
#include "rules/touch.h"
#include "tables/custom_columns.h"

#define DEVICE_CLOCK_TOLERANCE (48 * MICROS_PER_HOUR)

void add_compacted_fields(const Settings *settings, const Needs *needs, FieldSet *fields) {
    static const FieldId always[] = {FIELD_EVENT_DATE,
                                     FIELD_EVENT_TIMESTAMP,
                                     FIELD_EVENT_NAME,
                                     FIELD_USER_PSEUDO_ID,
                                     FIELD_EVENT_PARAMS,
                                     FIELD_BATCH_PAGE_ID,
                                     FIELD_BATCH_ORDERING_ID,
                                     FIELD_BATCH_EVENT_INDEX,
                                     FIELD_EVENT_BUNDLE_SEQUENCE_ID,
                                     FIELD_COLLECTED_MANUAL_SOURCE,
                                     FIELD_COLLECTED_MANUAL_MEDIUM,
                                     FIELD_COLLECTED_MANUAL_CAMPAIGN_NAME,
                                     FIELD_COLLECTED_MANUAL_CONTENT,
                                     FIELD_COLLECTED_MANUAL_TERM,
                                     FIELD_COLLECTED_GCLID,
                                     FIELD_COLLECTED_DCLID,
                                     FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_NAME,
                                     FIELD_ECOMMERCE_TRANSACTION_ID,
                                     FIELD_ECOMMERCE_PURCHASE_REVENUE,
                                     FIELD_ECOMMERCE_PURCHASE_REVENUE_IN_USD,
                                     FIELD_ECOMMERCE_REFUND_VALUE};
    for (size_t i = 0; i < COUNT_OF(always); i++) field_set_add(fields, always[i]);
    if (needs_any(needs, SESSIONS)) field_set_add(fields, FIELD_USER_ID);
    for (size_t i = 0; i < settings->columns.count; i++) {
        const CustomColumn *column = &settings->columns.items[i];
        if (!needs_custom_column(needs, column)) continue;
        if (column->origin == FROM_USER_PROPERTY) field_set_add(fields, FIELD_USER_PROPERTIES);
        if (column->origin == FROM_ITEM_PARAM) field_set_add(fields, FIELD_ITEM_PARAMS);
        if (column->origin == FROM_ITEM_FIELD) field_set_add(fields, ITEM_FIELD(column->item_slot));
    }
    add_described_fields(settings, needs, fields);
    add_compacted_item_fields(needs, fields);
}

void compactor_init(Compactor *compactor, const Memory *memory, const Settings *settings, const Needs *needs,
                    Dictionary *dictionary) {
    memset(compactor, 0, needs->ids == IDS_OF_ALL ? offsetof(Compactor, described) : sizeof *compactor);
    compactor->needs = needs;
    compactor->dictionary = dictionary;
    compactor->description = description_needed(settings, needs);
    compactor->seed = hash_random_seed();
    compactor->lines.memory = compactor->promotion.memory = compactor->custom.memory = memory;
}

void compactor_free(Compactor *compactor) {
    buffer_free(&compactor->lines);
    buffer_free(&compactor->promotion);
    buffer_free(&compactor->custom);
}

static ALWAYS_INLINE EventKind kind_of(Text name) {
    static const Text names[] = {
        [KIND_VIEW_ITEM_LIST] = TEXT_CONSTANT("view_item_list"),
        [KIND_SELECT_ITEM] = TEXT_CONSTANT("select_item"),
        [KIND_VIEW_ITEM] = TEXT_CONSTANT("view_item"),
        [KIND_ADD_TO_CART] = TEXT_CONSTANT("add_to_cart"),
        [KIND_BEGIN_CHECKOUT] = TEXT_CONSTANT("begin_checkout"),
        [KIND_ADD_SHIPPING_INFO] = TEXT_CONSTANT("add_shipping_info"),
        [KIND_ADD_PAYMENT_INFO] = TEXT_CONSTANT("add_payment_info"),
        [KIND_PURCHASE] = TEXT_CONSTANT("purchase"),
        [KIND_REFUND] = TEXT_CONSTANT("refund"),
        [KIND_PAGE_VIEW] = TEXT_CONSTANT("page_view"),
        [KIND_SCREEN_VIEW] = TEXT_CONSTANT("screen_view"),
        [KIND_SESSION_START] = TEXT_CONSTANT("session_start"),
        [KIND_VIEW_PROMOTION] = TEXT_CONSTANT("view_promotion"),
        [KIND_SELECT_PROMOTION] = TEXT_CONSTANT("select_promotion"),
    };
#pragma GCC unroll 16
    for (int kind = KIND_OTHER + 1; kind < (int)COUNT_OF(names); kind++) {
        if (text_equals(names[kind], name)) return kind;
    }
    return KIND_OTHER;
}

bool needs_id(const Needs *needs, const Event *event) {
    if (needs->ids != IDS_OF_TRADE) return needs->ids == IDS_OF_ALL;
    if (event->items.count) return true;
    EventKind kind = kind_of(event_text(event, FIELD_EVENT_NAME));
    return kind == KIND_PURCHASE || kind == KIND_REFUND || kind == KIND_VIEW_PROMOTION || kind == KIND_SELECT_PROMOTION;
}

static bool is_listed(TextList names, Text name) {
    for (size_t i = 0; i < names.count; i++) {
        if (text_equals(names.items[i], name)) return true;
    }
    return false;
}

/* The column, else the parameter. */
static void put_int_field(Values *fields, HitField field, const Event *event, FieldId column, const Param *parameter) {
    int64_t value;
    if (column != NO_FIELD && event_has(event, column)) {
        put_int(fields, field, event->values[column].integer);
    } else if (parameter_int(parameter, &value)) {
        put_int(fields, field, value);
    }
}

static void put_amount(Hit *hit, Values *fields, HitField field, const Event *event, FieldId column,
                       const Param *parameter) {
    double value;
    if (event_has(event, column) && isfinite(event->values[column].real)) {
        put_double(fields, field, event->values[column].real);
    } else if (parameter_double(parameter, &value)) {
        put_double(fields, field, value);
    }
    if (!amount_is_summable(get_double(fields, field))) hit->flags |= HAS_OVERSIZED_AMOUNT;
}

static int64_t device_delay(const EventFacts *facts) {
    int64_t milliseconds;
    if (!parameter_int(facts->parameters.actual_timestamp, &milliseconds)) return 0;
    Sum delay = (Sum)milliseconds * 1000 - facts->event->time;
    return delay >= -DEVICE_CLOCK_TOLERANCE && delay <= DEVICE_CLOCK_TOLERANCE ? (int64_t)delay : 0;
}

/* All that event order looks at, and the rest of the touch. */
static void put_order(Compactor *compactor, const EventFacts *facts, Values *fields) {
    const Event *event = facts->event;
    put_int(fields, HIT_DEVICE_DELAY, device_delay(facts));
    put_int_field(fields, HIT_PAGE_ID, event, FIELD_BATCH_PAGE_ID, facts->parameters.batch_page_id);
    put_int_field(fields, HIT_ORDERING_ID, event, FIELD_BATCH_ORDERING_ID, facts->parameters.batch_ordering_id);
    put_int_field(fields, HIT_EVENT_INDEX, event, FIELD_BATCH_EVENT_INDEX, NULL);
    put_int_field(fields, HIT_BUNDLE, event, FIELD_EVENT_BUNDLE_SEQUENCE_ID, NULL);
    put_shared(compactor, fields, HIT_NAME, event_text(event, FIELD_EVENT_NAME));
    put_shared(compactor, fields, HIT_URL, facts->url);
    Touch touch = event_touch(facts);
    put_shared(compactor, fields, HIT_SOURCE, touch.source);
    put_shared(compactor, fields, HIT_MEDIUM, touch.medium);
    put_shared(compactor, fields, HIT_CAMPAIGN, touch.campaign);
    put_shared(compactor, fields, HIT_CONTENT, touch.content);
    put_shared(compactor, fields, HIT_TERM, touch.term);
}

static void put_item_revenue(const Event *event, Values *fields) {
    Sum sum = 0;
    bool any = false;
    for (size_t i = 0; i < event->items.count; i++) {
        const Item *item = &event->items.items[i];
        if (!item_has(item, ITEM_REVENUE) || !isfinite(item->values[ITEM_REVENUE].real)) continue;
        sum += sum_of_amount(item->values[ITEM_REVENUE].real);
        any = true;
    }
    if (any) put_double(fields, HIT_REVENUE_OF_ITEMS, amount_of_sum(sum));
}

static void put_order_value(Compactor *compactor, const EventFacts *facts, Hit *hit, Values *fields) {
    const Event *event = facts->event;
    put_shared(compactor, fields, HIT_CURRENCY, fact_text(facts, facts->parameters.currency));
    if (hit->kind == KIND_REFUND) {
        put_amount(hit, fields, HIT_REFUND, event, FIELD_ECOMMERCE_REFUND_VALUE, facts->parameters.value);
        put_amount(hit, fields, HIT_AMOUNT_USD, event, FIELD_ECOMMERCE_REFUND_VALUE_IN_USD, NULL);
        return;
    }
    put_amount(hit, fields, HIT_REVENUE, event, FIELD_ECOMMERCE_PURCHASE_REVENUE, facts->parameters.value);
    put_amount(hit, fields, HIT_AMOUNT_USD, event, FIELD_ECOMMERCE_PURCHASE_REVENUE_IN_USD, NULL);
    if (!needs_any(compactor->needs, TABLE_BIT(TABLE_TRANSACTIONS) | TABLE_BIT(TABLE_CHECKS))) return;
    put_amount(hit, fields, HIT_SHIPPING, event, FIELD_ECOMMERCE_SHIPPING_VALUE, NULL);
    put_amount(hit, fields, HIT_TAX, event, FIELD_ECOMMERCE_TAX_VALUE, NULL);
    put_int_field(fields, HIT_TOTAL_QUANTITY, event, FIELD_ECOMMERCE_TOTAL_ITEM_QUANTITY, NULL);
    put_item_revenue(event, fields);
}

static void put_session_details(Compactor *compactor, const EventFacts *facts, uint64_t session, Hit *hit,
                                Values *fields) {
    const Settings *settings = facts->settings;
    const Needs *needs = compactor->needs;
    int64_t engaged;
    if (parameter_int(facts->parameters.session_engaged, &engaged) && engaged == 1) hit->flags |= IS_ENGAGED;
    put_description(compactor, facts, session, fields);
    if (needs_any(needs, SESSIONS_AND_PAGES | TABLE_BIT(TABLE_CHECKS))) {
        int64_t msec;
        if (parameter_int(facts->parameters.engagement_time_msec, &msec)) hit->engagement_msec = msec;
        if (!count_is_summable(hit->engagement_msec)) hit->flags |= HAS_OVERSIZED_AMOUNT;
    }
    if (needs_any(needs, SESSIONS)) put_text(fields, HIT_USER_ID, fact_field(facts, FIELD_USER_ID));
    if (hit->kind == KIND_PAGE_VIEW && needs_table(needs, TABLE_PAGE_VIEWS)) {
        put_shared(compactor, fields, HIT_TITLE, fact_text(facts, facts->parameters.page_title));
        put_shared(compactor, fields, HIT_REFERRER, fact_text(facts, facts->parameters.page_referrer));
    }
    if (settings->has_custom_channels && facts->url.length != facts->url_as_sent.length) {
        put_text(fields, HIT_URL_AS_SENT, facts->url_as_sent);
    }
    if (!settings->gate.is_configured) return;
    Exclusion mark = gate_mark_event(facts);
    put_shared(compactor, fields, HIT_GATE_RULE, mark.rule);
    put_text(fields, HIT_GATE_VALUE, mark.value);
}

bool compact_event(Compactor *compactor, const EventFacts *facts, Buffer *hits) {
    const Settings *settings = facts->settings;
    const Needs *needs = compactor->needs;
    const Event *event = facts->event;
    Text name = event_text(event, FIELD_EVENT_NAME);
    Hit hit = {.time = event->time, .day = {facts->brand, event->date}, .kind = kind_of(name), .user = facts->user};
    if (facts->user.data && facts->has_session_id) {
        hit.flags |= HAS_SESSION;
        hit.session_id = facts->session_id;
    }
    if (facts->has_id) {
        hit.flags |= HAS_ID;
        hit.content = facts->content;
    }
    uint64_t session = expect_description(compactor, &hit);
    if (!event_has(event, FIELD_EVENT_TIMESTAMP)) hit.flags |= LACKS_TIMESTAMP;
    if (hit.kind == KIND_PURCHASE || is_listed(settings->key_events, name)) hit.flags |= IS_KEY_EVENT;
    if (event->items.count && is_listed(settings->item_attribution.click_events, name)) hit.flags |= IS_LIST_CLICK;

    Values fields;
    fields.present = 0;
    compact_items(compactor, facts, &hit, &fields);
    bool is_order = hit.kind == KIND_PURCHASE || hit.kind == KIND_REFUND;
    if (!needs->sessions && !(hit.flags & HAS_ITEMS) && !is_order) return true;
    put_order(compactor, facts, &fields);
    if (is_order || hit.flags & HAS_ITEMS) {
        Text id = fact_field(facts, FIELD_ECOMMERCE_TRANSACTION_ID);
        put_text(&fields, HIT_TRANSACTION_ID, id.data ? id : fact_text(facts, facts->parameters.transaction_id));
    }
    if (is_order) put_order_value(compactor, facts, &hit, &fields);
    if (needs->sessions) put_session_details(compactor, facts, session, &hit, &fields);
    if (settings->columns.count)
        put_text(&fields, HIT_CUSTOM, pack_custom_values(facts, needs, false, 0, &compactor->custom));
    hit_pack(hits, &hit, &fields, compactor->dictionary);
    return !(hits->failed || compactor->lines.failed || compactor->promotion.failed || compactor->custom.failed);
}
