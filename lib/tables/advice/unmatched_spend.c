/* `unmatched_spend`: campaigns that cost money on a day on which no session came from them. */
#include "tables/advice/advice.h"

#include "config/money/spend_rows.h"
#include "tables/channel_performance.h"

#include <inttypes.h>

/* Snapshots hold these numbers. A stream can close sessions before their day's spend is known. */
enum { SESSIONS, SESSIONS_BEFORE_SPEND, SUM_COUNT };
enum { CURRENCIES_JUDGED = 8, WARN_ABOVE_PERCENT = 10 };

/* The source, the medium and the campaign, with NUL between. It sorts as the rows do. */
static Text key_of(Output *out, const SpendRow *row) {
    char *key = arena_zeroed(&out->scratch, row->source.length + row->medium.length + row->campaign.length + 2, 1);
    return key ? text_between(key,
                              text_copy(text_copy(text_copy(key, row->source) + 1, row->medium) + 1, row->campaign))
               : TEXT("");
}

static size_t first_of_day(const Settings *settings, Day day) {
    return spend_after(settings, day.brand, day.date - 1);
}

void count_spend_met(Output *out, Day day, const Touch *touch) {
    const Settings *settings = out->settings;
    if (settings->spend.count == 0 || day.date == NO_DATE) return;
    const SpendRow *spend = spend_met_by(out, day, touch);
    bool has_spend = spend || first_of_day(settings, day) < spend_after(settings, day.brand, day.date);
    advice_sums(out, day, CHECK_UNMATCHED_SPEND, NO_TEXT, NO_TEXT,
                SUM_COUNT)[has_spend ? SESSIONS : SESSIONS_BEFORE_SPEND]++;
    if (spend) advice_sums(out, day, CHECK_UNMATCHED_SPEND, NO_TEXT, key_of(out, spend), SUM_COUNT)[SESSIONS]++;
}

typedef struct {
    Text currency;
    Sum all, unmatched;
    const SpendRow *dearest; /* of the unmatched */
} Costs;

static void add_cost(Costs costs[CURRENCIES_JUDGED], const SpendRow *row, bool is_met) {
    Costs *own = costs;
    while (own < costs + CURRENCIES_JUDGED && own->all && !text_equals(own->currency, row->currency)) own++;
    if (own == costs + CURRENCIES_JUDGED) return;
    own->currency = row->currency;
    own->all += sum_of_amount(row->cost);
    if (is_met) return;
    own->unmatched += sum_of_amount(row->cost);
    if (!own->dearest || row->cost > own->dearest->cost) own->dearest = row;
}

static double percent_unmatched(const Costs *costs) {
    return costs->all ? 100 * amount_of_sum(costs->unmatched) / amount_of_sum(costs->all) : 0;
}

void judge_spend(Output *out, Day day, const Total *first, TotalGroup *rest) {
    const Settings *settings = out->settings;
    Total met;
    bool has_met = next_detail(rest, &first->key, &met);
    Check check = {CHECK_UNMATCHED_SPEND, CHECK_PASS, 0, 0, 0};
    Costs costs[CURRENCIES_JUDGED] = {0}, *worst = costs;
    Text previous = NO_TEXT;
    size_t end = day.date == NO_DATE ? 0 : spend_after(settings, day.brand, day.date);
    for (size_t i = end ? first_of_day(settings, day) : 0; i < end; i++) {
        const SpendRow *row = &settings->spend.items[i];
        if (row->cost <= 0) continue;
        Text key = key_of(out, row);
        while (has_met && text_compare(met.key.detail, key) < 0) has_met = next_detail(rest, &first->key, &met);
        bool is_met = has_met && text_equals(met.key.detail, key), is_new = !text_equals(key, previous);
        check.total += is_new;
        check.found += is_new && !is_met;
        add_cost(costs, row, is_met);
        previous = key;
    }
    while (has_met) has_met = next_detail(rest, &first->key, &met);
    if (check.total == 0 || first->sums[SESSIONS_BEFORE_SPEND]) return;
    for (Costs *other = costs; other < costs + CURRENCIES_JUDGED; other++) {
        if (percent_unmatched(other) > percent_unmatched(worst)) worst = other;
    }
    check.percent = percent_unmatched(worst);
    const SpendRow *dearest = worst->dearest;
    if (!dearest || check.percent <= WARN_ABOVE_PERCENT) {
        add_check_row(out, day, check, "%" PRId64 " of %" PRId64 " campaigns with a cost met no session.", check.found,
                      check.total);
        return;
    }
    check.status = CHECK_WARN;
    add_check_row(out, day, check,
                  "%" PRId64 " of %" PRId64
                  " campaigns, with %d%% of the cost, met no session; the dearest is %s from %s / %s. "
                  "Give the entry in spend the source and medium of the ads' links, and their utm_campaign or utm_id "
                  "the campaign's name or id.",
                  check.found, check.total, (int)lround(check.percent),
                  quoted(out, text_or(dearest->campaign, NOT_SET), NAME_SHOWN),
                  quoted(out, dearest->source, NAME_SHOWN), quoted(out, dearest->medium, NAME_SHOWN));
}
