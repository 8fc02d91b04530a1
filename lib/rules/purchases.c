#include "rules/purchases.h"

/* The column, else the parameter. */
static void read_amount(const Event *event, FieldId column, const Param *parameter, Values *fields, HitField field) {
    double value;
    if (event_has(event, column) && isfinite(event->values[column].real)) {
        put_double(fields, field, event->values[column].real);
    } else if (parameter_double(parameter, &value)) {
        put_double(fields, field, value);
    }
}

static bool has_oversized_amount(const Values *fields) {
    static const HitField amounts[] = {HIT_REVENUE, HIT_REFUND, HIT_AMOUNT_USD, HIT_SHIPPING, HIT_TAX};
    for (size_t i = 0; i < COUNT_OF(amounts); i++) {
        if (!amount_is_summable(get_double(fields, amounts[i]))) return true;
    }
    return false;
}

void read_order(const EventFacts *facts, Hit *hit, Values *fields) {
    const Event *event = facts->event;
    const KnownParameters *sent = &facts->parameters;
    Text id = fact_field(facts, FIELD_ECOMMERCE_TRANSACTION_ID);
    put_text(fields, HIT_TRANSACTION_ID, id.data ? id : fact_text(facts, sent->transaction_id));
    if (hit->kind == KIND_PURCHASE) {
        read_amount(event, FIELD_ECOMMERCE_PURCHASE_REVENUE, sent->value, fields, HIT_REVENUE);
        read_amount(event, FIELD_ECOMMERCE_PURCHASE_REVENUE_IN_USD, NULL, fields, HIT_AMOUNT_USD);
    } else if (hit->kind == KIND_REFUND) {
        read_amount(event, FIELD_ECOMMERCE_REFUND_VALUE, sent->value, fields, HIT_REFUND);
        read_amount(event, FIELD_ECOMMERCE_REFUND_VALUE_IN_USD, NULL, fields, HIT_AMOUNT_USD);
    } else {
        return;
    }
    put_text(fields, HIT_CURRENCY, fact_text(facts, sent->currency));
    hit_mark(hit, HAS_OVERSIZED_AMOUNT, has_oversized_amount(fields));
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

bool has_oversized_item(const Event *event, EventKind kind) {
    (void)kind;
    for (size_t i = 0; i < event->items.count; i++) {
        const Item *item = &event->items.items[i];
        if (is_oversized(item, ITEM_REVENUE) || is_oversized(item, ITEM_REVENUE_IN_USD)) return true;
        if (item_has(item, ITEM_QUANTITY) && !count_is_summable(item->values[ITEM_QUANTITY].integer)) return true;
    }
    return false;
}

void revenue_add(Revenue *revenue, const PendingHit *purchase) {
    Values fields;
    read_fields(purchase, &fields);
    Text currency = get_text(&fields, HIT_CURRENCY);
    revenue->transactions++;
    revenue->amount += sum_of_amount(get_double(&fields, HIT_REVENUE));
    revenue->amount_usd += sum_of_amount(get_double(&fields, HIT_AMOUNT_USD));
    revenue->is_mixed |= currency.data && revenue->currency.data && !text_equals(currency, revenue->currency);
    revenue->currency = text_or(revenue->currency, currency);
}
