#include "engine/ingest/make_hit.h"

#include "base/fold.h"
#include "hits/custom_values.h"
#include "rules/events.h"
#include "rules/funnels.h"
#include "rules/gate.h"
#include "rules/item_attribution.h"
#include "rules/landing_record.h"
#include "rules/promotions.h"
#include "rules/purchases.h"
#include "rules/sessions.h"
#include "rules/touch.h"

static bool is_of_promotion(EventKind kind) {
    return kind == KIND_VIEW_PROMOTION || kind == KIND_SELECT_PROMOTION;
}

bool needs_id(const Needs *needs, const Event *event) {
    if (needs->ids != IDS_OF_TRADE) return needs->ids == IDS_OF_ALL;
    if (event->items.count) return true;
    EventKind kind = kind_of_event(event_text(event, FIELD_EVENT_NAME));
    return kind == KIND_PURCHASE || kind == KIND_REFUND || is_of_promotion(kind);
}

static void apply_lower_case(const EventFacts *facts, NameKind kind, Values *values, int field) {
    if (UNLIKELY(facts->settings->lower_case[kind]) && has(values, field))
        put_text(values, field, folded(get_text(values, field), &facts->event->arena));
}

static void put_items(Compactor *compactor, const EventFacts *facts, Hit *hit, Values *fields) {
    const Event *event = facts->event;
    const Needs *needs = compactor->needs;
    Values item;
    compactor->items.size = compactor->promotion.size = 0;
    for (size_t position = 0; position < event->items.count; position++) {
        item.present = 0;
        copy_item_fields(compactor, facts, position, &item);
        if (hit->kind == KIND_PURCHASE) read_item_dollars(fields, &item);
        read_own_list(facts, &event->items.items[position], &item);
        if (needs->promotions) read_own_promotion(facts, &event->items.items[position], &item);
        apply_lower_case(facts, NAMES_OF_ITEM_LISTS, &item, HIT_ITEM_LIST_NAME);
        apply_lower_case(facts, NAMES_OF_PROMOTIONS, &item, HIT_ITEM_PROMOTION_NAME);
        compact_item(compactor, &item);
    }
    if (event->items.count) {
        put_text(fields, HIT_ITEMS, buffer_text(&compactor->items));
    } else if (is_of_promotion(hit->kind) && needs->promotions) {
        static const Dictionary none; /* so that equal promotions pack to equal bytes */
        item.present = 0;
        read_own_promotion(facts, NULL, &item);
        apply_lower_case(facts, NAMES_OF_PROMOTIONS, &item, HIT_ITEM_PROMOTION_NAME);
        pack_values(&compactor->promotion, &item, HIT_ITEM_PROMOTION, HIT_ITEM_LAYOUT, &none);
        if (has_promotion(&item)) put_text(fields, HIT_PROMOTION, buffer_text(&compactor->promotion));
    }
    hit_mark(hit, HAS_ITEMS, has(fields, HIT_ITEMS) || has(fields, HIT_PROMOTION));
}

static void read_description(const EventFacts *facts, uint64_t wanted, Values *fields) {
    copy_description(facts, wanted, fields);
    if (wanted & BIT(HIT_HOSTNAME)) put_text(fields, HIT_HOSTNAME, event_hostname(facts));
    if (wanted & BIT(HIT_GA4_IS_ANSWER)) read_ga4_answer(facts, fields);
    apply_lower_case(facts, NAMES_OF_CAMPAIGNS, fields, HIT_GA4_CAMPAIGN);
    apply_lower_case(facts, NAMES_OF_CAMPAIGNS, fields, HIT_FIRST_USER_CAMPAIGN);
}

static void put_description(Compactor *compactor, const EventFacts *facts, uint64_t session, const Hit *hit,
                            uint64_t wanted, Values *fields) {
    uint64_t lacking = 0, before = fields->present;
    bool follows = follows_description(compactor, session, hit, fields, &lacking);
    if (follows) {
        if (lacking) read_description(facts, lacking, fields);
        if (!(fields->present & lacking)) {
            fields->present = before;
            return;
        }
    }
    read_description(facts, wanted, fields);
    if (!follows) note_description(compactor, session, hit, fields, wanted);
}

static void put_configured(Compactor *compactor, const EventFacts *facts, Values *fields) {
    const Settings *settings = facts->settings;
    if (settings->columns.count) put_text(fields, HIT_CUSTOM, pack_custom_values(facts, false, 0, &compactor->custom));
    if (settings->has_custom_channels && facts->url.length != facts->raw_url.length)
        put_text(fields, HIT_URL_AS_SENT, make_landing_record(facts));
    if (!settings->gate.is_configured) return;
    Exclusion mark = gate_mark_event(facts);
    put_text(fields, HIT_GATE_RULE, mark.rule);
    put_text(fields, HIT_GATE_VALUE, mark.value);
}

bool compact_event(Compactor *compactor, const EventFacts *facts, Buffer *hits) {
    const Needs *needs = compactor->needs;
    const Event *event = facts->event;
    Hit hit = {.time = event->time, .day = {facts->brand, event->date}, .user = facts->user, .content = facts->content};
    Values fields;
    fields.present = 0;
    hit_mark(&hit, HAS_ID, facts->has_id);
    read_event(facts, &hit, &fields);
    read_session_marks(facts, &hit);
    uint64_t session = expect_description(compactor, &hit);

    bool is_order = hit.kind == KIND_PURCHASE || hit.kind == KIND_REFUND;
    uint64_t wanted = is_order || facts->has_id ? needs->hit_fields_in_full : needs->hit_fields;
    copy_event_fields(facts, hit.kind, wanted, &fields);
    read_order(facts, &hit, &fields);
    if (needs_table(needs, TABLE_CHECKS)) mark_oversized_items(event, &hit);
    if (needs_any(needs, ITEM_TABLES | TABLE_BIT(TABLE_CHECKS)) || (needs->items && hit.kind == KIND_PURCHASE))
        put_items(compactor, facts, &hit, &fields);
    if (!needs->sessions && !hit_is(&hit, HAS_ITEMS) && !is_order) {
        /* All that matters of it is when its session began. */
        fields.present &= BIT(HIT_DEVICE_DELAY);
        return !hit_is(&hit, HAS_SESSION) || compact_hit(compactor, &hit, &fields, hits);
    }

    read_touch(facts, &hit, &fields);
    apply_lower_case(facts, NAMES_OF_CAMPAIGNS, &fields, HIT_CAMPAIGN);
    if (wanted & BIT(HIT_FUNNEL_PAGES)) read_funnel_pages(facts, &hit, &fields);
    if (hit.kind == KIND_PURCHASE && wanted & BIT(HIT_REVENUE_OF_ITEMS)) read_revenue_of_items(event, &fields);
    put_configured(compactor, facts, &fields);
    if (wanted & hit_fields_on(ON_SESSION)) put_description(compactor, facts, session, &hit, wanted, &fields);
    return compact_hit(compactor, &hit, &fields, hits);
}
