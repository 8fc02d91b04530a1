#include "base/date.h"
#include "base/hash.h"
#include "config/money/rates.h"

/* Banks publish nothing at weekends and on holidays. */
enum { DAYS_A_RATE_LASTS = 7 };

int rates_column(const Rates *rates, Text currency) {
    for (size_t i = 0; i < rates->currencies.count; i++) {
        if (text_equals(rates->currencies.items[i], currency)) return (int)i;
    }
    return -1;
}

static size_t days_through(const Rates *rates, int32_t date) {
    size_t low = 0, high = rates->days.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (rates->days.items[middle].date <= date) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* 0 if there is none. */
static double rate_in_column(const Rates *rates, int column, int32_t date) {
    for (size_t i = days_through(rates, date); column >= 0 && i--;) {
        const RatesOfDay *day = &rates->days.items[i];
        if (day->date + DAYS_A_RATE_LASTS < date) break;
        if (day->per_base[column] > 0) return day->per_base[column];
    }
    return 0;
}

static ga4_status find_rate(const Rates *rates, Text currency, int32_t date, double *rate, Error *error) {
    *rate = !rates                               ? 0
            : text_equals(currency, rates->base) ? 1
                                                 : rate_in_column(rates, rates_column(rates, currency), date);
    if (*rate > 0) return GA4_OK;
    char day[sizeof "2026-03-02"];
    *format_date(day, date) = '\0';
    if (!rates)
        return fail(error, GA4_BAD_CONFIG, "%.*s on %s needs a rate; set currency.rates", TEXT_ARGS(currency), day);
    return fail(error, GA4_BAD_CONFIG,
                "%s has no rate for %.*s on %s or in the week before; add one, or download it again", rates->path,
                TEXT_ARGS(currency), day);
}

ga4_status to_report_currency(const Settings *settings, int32_t date, Money *money, Error *error) {
    Text report = settings->currency.report;
    if (!report.data || !is_currency_code(money->currency) || text_equals(money->currency, report)) return GA4_OK;
    if (money->amount != 0) {
        double from, to;
        TRY(find_rate(settings->currency.rates, money->currency, date, &from, error));
        TRY(find_rate(settings->currency.rates, report, date, &to, error));
        money->amount = money->amount / from * to;
    }
    money->currency = report;
    return GA4_OK;
}

uint64_t rates_digest(const Settings *settings, int32_t date) {
    const Rates *rates = settings->currency.rates;
    uint64_t digest = 0;
    for (size_t i = 0; rates && i < rates->currencies.count; i++) {
        double rate = rate_in_column(rates, (int)i, date);
        if (rate > 0) digest += hash_sturdy(rates->currencies.items[i], hash_sturdy(rates->base, load64(&rate)));
    }
    return digest;
}
