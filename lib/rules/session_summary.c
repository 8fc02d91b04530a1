#include "rules/session_summary.h"

/* Each is the first filled. */
#define SINGLE_FIELDS BITS(HIT_SESSION_NUMBER, HIT_FIRST_USER_CAMPAIGN)

/* Each group is taken whole, from the first event that has any of its `telling` fields. */
static const struct {
    uint64_t telling, fields;
} GROUPS[] = {
    {HIT_TOUCH, HIT_TOUCH},
    {BIT(HIT_URL), BIT(HIT_URL) | BIT(HIT_URL_AS_SENT)},
    {BITS(HIT_GA4_SOURCE, HIT_GA4_CAMPAIGN), BITS(HIT_GA4_SOURCE, HIT_GA4_CHANNEL)},
    {BIT(HIT_GATE_RULE), BITS(HIT_GATE_RULE, HIT_GATE_VALUE)},
};

void revenue_add(Revenue *revenue, const PendingHit *purchase) {
    Values fields;
    hit_read(&purchase->hit, BIT(HIT_REVENUE) | BIT(HIT_CURRENCY) | BIT(HIT_AMOUNT_USD), purchase->dictionary, &fields);
    Text currency = get_text(&fields, HIT_CURRENCY);
    revenue->transactions++;
    revenue->amount += sum_of_amount(get_double(&fields, HIT_REVENUE));
    revenue->amount_usd += sum_of_amount(get_double(&fields, HIT_AMOUNT_USD));
    revenue->is_mixed |= currency.data && revenue->currency.data && !text_equals(currency, revenue->currency);
    revenue->currency = text_or(revenue->currency, currency);
}

void set_revenue(Row row, int currency_column, const Revenue *revenue) {
    if (revenue->is_mixed) return;
    set_text(row, currency_column, revenue->currency);
    set_amount(row, currency_column + 1, revenue->amount);
}

static void count_hit(SessionSummary *summary, const PendingHit *pending) {
    const Hit *hit = &pending->hit;
    if (hit->day.date != NO_DATE && (summary->day.date == NO_DATE || hit->day.date < summary->day.date)) {
        summary->day.date = hit->day.date;
    }
    if (!(hit->flags & LACKS_TIMESTAMP)) {
        summary->started_at = summary->has_times ? LESSER(summary->started_at, hit->time) : hit->time;
        summary->ended_at = summary->has_times ? GREATER(summary->ended_at, hit->time) : hit->time;
        summary->has_times = true;
    }
    summary->events++;
    summary->engagement_msec += sum_of_count(hit->engagement_msec);
    summary->page_views += hit->kind == KIND_PAGE_VIEW;
    summary->screen_views += hit->kind == KIND_SCREEN_VIEW;
    summary->key_events += hit->flags & IS_KEY_EVENT && !pending->is_repeat;
    summary->is_engaged |= (hit->flags & IS_ENGAGED) != 0;
    if (hit->kind == KIND_PURCHASE && !pending->is_repeat) revenue_add(&summary->revenue, pending);
}

static void read_hit(SessionSummary *summary, const PendingHit *pending) {
    uint64_t present = hit_field_set(&pending->hit), news = present & SINGLE_FIELDS & ~summary->first.present;
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        if (present & GROUPS[i].telling && !(summary->first.present & GROUPS[i].telling)) news |= GROUPS[i].fields;
    }
    bool starts = pending->hit.kind == KIND_SESSION_START && !summary->has_session_start;
    if (!news && !starts) return;
    Values fields;
    hit_read(&pending->hit, present & (news | (starts ? HIT_TOUCH : 0)), pending->dictionary, &fields);
    copy_values(&summary->first, &fields, news);
    if (starts) summary->start_touch = touch_in(&fields);
    summary->has_session_start |= starts;
}

static Text last_filled(const Output *out, const List *hits, HitField field) {
    for (uint32_t i = hits->count; i-- > 0;) {
        const PendingHit *pending = hit_at(out, hits, i);
        if (!(hit_field_set(&pending->hit) & BIT(field))) continue;
        Values fields;
        hit_read(&pending->hit, BIT(field), pending->dictionary, &fields);
        return get_text(&fields, field);
    }
    return NO_TEXT;
}

void summarise_session(const Output *out, const List *hits, SessionSummary *summary) {
    memset(summary, 0, offsetof(SessionSummary, first.at));
    summary->day.date = NO_DATE;
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *pending = hit_at(out, hits, i);
        summary->day.brand = pending->hit.day.brand;
        count_hit(summary, pending);
        read_hit(summary, pending);
    }
    summary->first_touch = touch_in(&summary->first);
    summary->exit_page = last_filled(out, hits, HIT_URL);
    summary->user_id = last_filled(out, hits, HIT_USER_ID);
}
