#include "rules/purchases.h"

#include "hits/hit_item.h"
#include "rules/events.h"

/* Leaves the field alone if it is filled already. */
static void read_amount(const Event *event, FieldId column, Values *fields, HitField field) {
    if (has(fields, field) || !event_has(event, column) || !isfinite(event->values[column].real)) return;
    put_double(fields, field, event->values[column].real);
}

/* Tags send these when they have no id. */
static Text order_id(const Settings *settings, Text id) {
    if (!id.data) return id;
    Text bare = text_trim(id);
    bool is_blank = bare.length == 0 || text_equals(bare, TEXT("0")) ||
                    text_equals_ignoring_case(bare, TEXT("undefined")) || text_equals_ignoring_case(bare, TEXT("null"));
    return is_blank || name_set_has(&settings->placeholder_ids, bare) ? NO_TEXT : id;
}

static Text in_upper_case(Text currency, Arena *arena) {
    char *upper = currency.data ? arena_alloc(arena, currency.length) : NULL;
    for (size_t i = 0; upper && i < currency.length; i++) {
        char c = currency.data[i];
        upper[i] = (char)(c >= 'a' && c <= 'z' ? c - ('a' - 'A') : c);
    }
    return upper ? (Text){upper, currency.length} : NO_TEXT;
}

static bool is_in_dollars(const Values *order) {
    return text_equals(get_text(order, HIT_CURRENCY), TEXT("USD"));
}

static void read_amounts(const EventFacts *facts, FieldId column, FieldId column_in_usd, Values *fields,
                         HitField field) {
    const Event *event = facts->event;
    double value;
    read_amount(event, column, fields, field);
    if (!has(fields, field) && parameter_double(facts->parameters.value, &value))
        put_double(fields, field, is_store_event(get_text(fields, HIT_NAME)) ? value / 1e6 : value);
    read_amount(event, column_in_usd, fields, HIT_AMOUNT_USD);
    read_amount(event, FIELD_EVENT_VALUE_IN_USD, fields, HIT_AMOUNT_USD);
    if (!has(fields, HIT_AMOUNT_USD) && has(fields, field) && is_in_dollars(fields))
        put_double(fields, HIT_AMOUNT_USD, get_double(fields, field));
}

/* A store may write its refund as negative revenue; here it is the amount given back. */
static void drop_sign(Values *fields, HitField field) {
    if (has(fields, field)) put_double(fields, field, fabs(get_double(fields, field)));
}

static bool has_oversized_amount(const Values *fields) {
    static const HitField amounts[] = {HIT_REVENUE, HIT_REFUND, HIT_AMOUNT_USD, HIT_SHIPPING, HIT_TAX};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        if (!amount_is_summable(get_double(fields, amounts[i]))) return true;
    }
    return false;
}

void read_order(const EventFacts *facts, Hit *hit, Values *fields) {
    const KnownParameters *sent = &facts->parameters;
    Text id = order_id(facts->settings, fact_field(facts, FIELD_ECOMMERCE_TRANSACTION_ID));
    put_text(fields, HIT_TRANSACTION_ID,
             id.data ? id : order_id(facts->settings, fact_text(facts, sent->transaction_id)));
    if (hit->kind == KIND_PURCHASE || hit->kind == KIND_REFUND)
        put_text(fields, HIT_CURRENCY, in_upper_case(fact_text(facts, sent->currency), &facts->event->arena));
    switch (hit->kind) {
    case KIND_PURCHASE:
        read_amounts(facts, FIELD_ECOMMERCE_PURCHASE_REVENUE, FIELD_ECOMMERCE_PURCHASE_REVENUE_IN_USD, fields,
                     HIT_REVENUE);
        break;
    case KIND_REFUND:
        read_amounts(facts, FIELD_ECOMMERCE_REFUND_VALUE, FIELD_ECOMMERCE_REFUND_VALUE_IN_USD, fields, HIT_REFUND);
        if (!is_store_event(get_text(fields, HIT_NAME))) break;
        drop_sign(fields, HIT_REFUND);
        drop_sign(fields, HIT_AMOUNT_USD);
        break;
    case KIND_AD_IMPRESSION:
        read_amount(facts->event, FIELD_PUBLISHER_AD_REVENUE_IN_USD, fields, HIT_AMOUNT_USD);
        read_amount(facts->event, FIELD_EVENT_VALUE_IN_USD, fields, HIT_AMOUNT_USD);
        break;
    default: return;
    }
    hit_mark(hit, HAS_OVERSIZED_AMOUNT, has_oversized_amount(fields));
}

void read_item_dollars(const Values *order, Values *item) {
    if (has(item, HIT_ITEM_REVENUE) && !has(item, HIT_ITEM_REVENUE_USD) && is_in_dollars(order))
        put_double(item, HIT_ITEM_REVENUE_USD, get_double(item, HIT_ITEM_REVENUE));
}

void read_revenue_of_items(const Event *event, Values *fields) {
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

static bool is_oversized(const Item *item, ItemSlot amount) {
    return item_has(item, amount) && isfinite(item->values[amount].real) &&
           !amount_is_summable(item->values[amount].real);
}

void mark_oversized_items(const Event *event, Hit *hit) {
    for (size_t i = 0; i < event->items.count; i++) {
        const Item *item = &event->items.items[i];
        hit_mark(hit, HAS_OVERSIZED_AMOUNT,
                 is_oversized(item, ITEM_REVENUE) || is_oversized(item, ITEM_REVENUE_IN_USD));
        int64_t quantity = item_has(item, ITEM_QUANTITY) ? item->values[ITEM_QUANTITY].integer : 1;
        if (is_typed_quantity(hit->kind, quantity)) {
            hit_mark(hit, HAS_TYPED_QUANTITY, true);
        } else {
            hit_mark(hit, HAS_OVERSIZED_AMOUNT, !count_is_summable(quantity));
        }
    }
}

Sum ad_revenue_of(const PendingHit *impression) {
    Values fields;
    hit_read(&impression->hit, BIT(HIT_AMOUNT_USD), impression->dictionary, &fields);
    return sum_of_amount(get_double(&fields, HIT_AMOUNT_USD));
}

void revenue_add(Revenue *revenue, const PendingHit *purchase) {
    Values fields;
    read_fields(purchase, &fields);
    Text currency = get_text(&fields, HIT_CURRENCY);
    revenue->transactions++;
    revenue->amount += sum_of_amount(get_double(&fields, HIT_REVENUE));
    revenue->amount_usd += sum_of_amount(get_double(&fields, HIT_AMOUNT_USD));
    revenue->has_usd |= has(&fields, HIT_AMOUNT_USD);
    revenue->is_mixed |= currency.data && revenue->currency.data && !text_equals(currency, revenue->currency);
    revenue->currency = text_or(revenue->currency, currency);
}
