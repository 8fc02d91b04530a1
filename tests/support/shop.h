/* A seeded generator of the GA4 export of a shop with a site, an app and a server, in the 2026 schema.
 *
 *     shop_options options = shop_defaults();
 *     options.events = 5000;
 *     shop *store = shop_new(&options);
 *     for (shop_event event; shop_next(store, &event);) use(event.json, event.length);
 *     shop_free(store);
 *
 * The seed, the number of events, the dates and the extras decide which events there are. Order and dialect only
 * present them. The property's time zone is UTC-5. No session lasts over four hours. Memory does not grow with the
 * days. Rare cases are commoner than in life, so that some thousands of events meet every rule. */
#ifndef SHOP_H
#define SHOP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    SHOP_SHUFFLED,  /* day after day, each shuffled (in runs of a million events), as in export files */
    SHOP_TIME_ORDER /* no event is more than disorder_seconds behind the newest before it, as in a stream */
} shop_order;

/* Departures from what `bq extract` writes; combine them with |. */
enum {
    SHOP_BQ_EXTRACT = 0,
    SHOP_NULLS = 1,
    SHOP_SORTED_KEYS = 2,
    SHOP_SPACES = 4,
    SHOP_PRETTY = 8,
    SHOP_QUOTED = 16, /* every scalar */
    SHOP_BARE_INTEGERS = 32,
    SHOP_ARRAY = 64, /* shows only in shop_framing_of */
    SHOP_CONSOLE = SHOP_ARRAY | SHOP_QUOTED | SHOP_NULLS
};

/* Behaviour that is left out unless asked for; combine them with |. */
enum {
    /* Orders charged over 7 days later, and an app's background events days later, still carry their session's id. A
     * stream gives a batch's rows only if it remembers a session for 11 days. */
    SHOP_STALE_SESSION_IDS = 1,
    /* An app's campaign event comes without a session id, up to 36 seconds before its session. The reference SQL leaves
     * that rule out. */
    SHOP_SESSIONLESS_CAMPAIGNS = 2,
    SHOP_PAYMENT_REFERRALS = 4, /* a payment page is not listed as an unwanted referral, and takes credit */
    SHOP_PASSERS_BY = 8         /* nearly every visit is one page view by a new user */
};

typedef struct {
    uint64_t seed;
    uint64_t events; /* exactly this many come out */
    int days;        /* 1 to SHOP_MAX_DAYS */
    int start_date;  /* YYYYMMDD, in 2000 to 2099 */
    shop_order order;
    int disorder_seconds;
    unsigned dialect;
    unsigned extras;
} shop_options;

enum { SHOP_MAX_DAYS = 3660 };

typedef struct {
    const char *json; /* one object, NUL-terminated, with no newline after it; valid until the next call */
    size_t length;
    int64_t timestamp; /* event_timestamp */
    int date;          /* event_date as YYYYMMDD */
    int day;           /* days since start_date */
} shop_event;

/* What a file has before the first event, between two, and after the last. */
typedef struct {
    const char *opening, *separator, *closing;
} shop_framing;

typedef struct shop shop;

/* Seed 1, 10,000 events over 7 days from 2026-03-02, shuffled, as `bq extract` writes them. */
shop_options shop_defaults(void);

/* NULL if an option is out of range or memory runs out. */
shop *shop_new(const shop_options *options);

/* False after the last event. */
bool shop_next(shop *store, shop_event *event);

void shop_free(shop *store);

shop_framing shop_framing_of(unsigned dialect);

#endif
