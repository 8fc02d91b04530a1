/* `payment_referral`: a payment or sign-in page that sends buyers back, and so takes the credit for their purchases. */
#include "tables/advice/advice.h"

#include "base/fold.h"

#include <inttypes.h>

/* Snapshots hold these numbers. */
enum { SESSIONS, TRANSACTIONS, BUYERS_ON_ARRIVAL, SUM_COUNT };

/* Any label of a host but its last. Labels that also name shops' marketplaces or mail are left out. */
static const char *const TELLING_LABELS[] = {"3ds",         "3dsecure",
                                             "accounts",    "acs",
                                             "adyen",       "affirm",
                                             "afterpay",    "alipay",
                                             "appleid",     "arcot",
                                             "auth",        "auth0",
                                             "b2clogin",    "braintreegateway",
                                             "buckaroo",    "cardinalcommerce",
                                             "checkout",    "clearpay",
                                             "giropay",     "ideal",
                                             "klarna",      "login",
                                             "mercadopago", "microsoftonline",
                                             "mollie",      "multisafepay",
                                             "oauth",       "okta",
                                             "opayo",       "pagseguro",
                                             "pay",         "payment",
                                             "payments",    "payone",
                                             "paypal",      "paytrail",
                                             "payu",        "przelewy24",
                                             "razorpay",    "redsys",
                                             "sagepay",     "saferpay",
                                             "securesuite", "sezzle",
                                             "signin",      "sofort",
                                             "sso",         "stripe",
                                             "trustly",     "twint",
                                             "vipps",       "worldpay"};

static bool is_known_for_it(Text host) {
    for (const char *dot; (dot = memchr(host.data, '.', host.length)); host = text_between(dot + 1, text_end(host))) {
        for (size_t i = 0; i < COUNT_OF(TELLING_LABELS); i++) {
            if (text_equals(text_between(host.data, dot), text_of(TELLING_LABELS[i]))) return true;
        }
    }
    return false;
}

/* Nothing in such a name means anything to a shell. */
static bool is_host(Text source) {
    bool is_plain = source.length && source.length <= NAME_PASTED && memchr(source.data, '.', source.length);
    for (size_t i = 0; is_plain && i < source.length; i++) {
        char c = ascii_lower(source.data[i]);
        is_plain = (c >= 'a' && c <= 'z') || is_digit(c) || c == '.' || c == '-';
    }
    return is_plain;
}

/* The purchase comes on the session's first page, with no step of the funnel before it. */
static bool buys_on_arrival(const Output *out, const List *hits) {
    int views = 0;
    for (uint32_t i = 0; i < hits->count && views <= 1; i++) {
        EventKind kind = hit_at(out, hits, i)->hit.kind;
        if (kind >= KIND_VIEW_ITEM_LIST && kind <= KIND_PURCHASE) return kind == KIND_PURCHASE;
        views += kind == KIND_PAGE_VIEW;
    }
    return false;
}

void count_referred_session(Output *out, const SessionSummary *summary) {
    const Touch *touch = &summary->source.last_non_direct.touch;
    if (!text_equals(touch->medium, TEXT("referral")) || !is_host(touch->source)) return;
    if (source_is_listed(&out->settings->sessions.ignore_referrals, touch->source)) return;
    bool is_buyer_on_arrival = summary->revenue.transactions && buys_on_arrival(out, &summary->session->hits);
    Sum *sums = advice_sums(out, summary->day, CHECK_PAYMENT_REFERRAL, folded(touch->source, &out->scratch), NO_TEXT,
                            SUM_COUNT);
    sums[SESSIONS]++;
    sums[TRANSACTIONS] += summary->revenue.transactions;
    sums[BUYERS_ON_ARRIVAL] += is_buyer_on_arrival;
}

void judge_referrer(Output *out, Day day, const Total *first, TotalGroup *rest) {
    (void)rest;
    const Sum *sums = first->sums;
    Text host = advice_subject(first);
    bool behaves_so = sums[BUYERS_ON_ARRIVAL] >= 3 && 2 * sums[BUYERS_ON_ARRIVAL] > sums[SESSIONS];
    if (!sums[TRANSACTIONS] || !is_host(host) || (!behaves_so && !is_known_for_it(host))) return;
    Check check = {CHECK_PAYMENT_REFERRAL, CHECK_WARN, (int64_t)sums[TRANSACTIONS], (int64_t)sums[SESSIONS], NAN};
    if (text_starts_with(host, TEXT("www."))) host = text_between(host.data + strlen("www."), text_end(host));
    /* The setting is a whole list, which a paste must not replace. */
    bool has_list = out->settings->sessions.ignore_referrals.names.count > 0;
    add_check_row(out, day, check,
                  "%.*s looks like a payment or sign-in page, yet takes the credit for %" PRId64
                  " purchases in %" PRId64 " sessions. To pass it to what brought the buyers%s%.*s%s",
                  TEXT_ARGS(host), check.found, check.total,
                  has_list ? ", add to sessions.ignore_referrals: \"" : ": --set sessions.ignore_referrals=",
                  TEXT_ARGS(host), has_list ? "\"" : "");
}
