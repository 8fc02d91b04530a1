/* A hit: what the derived tables need of an event, in the compact form in which it waits for its turn.
 * Snapshots hold this form, so its numbers are frozen. */
#ifndef GA4_HITS_HIT_H
#define GA4_HITS_HIT_H

#include "hits/identity.h"
#include "hits/packing.h"
#include "rows/output.h"

/* The events that the rules name. The eight of the funnel are in the order of their columns. */
typedef enum {
    KIND_OTHER,
    KIND_VIEW_ITEM_LIST,
    KIND_SELECT_ITEM,
    KIND_VIEW_ITEM,
    KIND_ADD_TO_CART,
    KIND_BEGIN_CHECKOUT,
    KIND_ADD_SHIPPING_INFO,
    KIND_ADD_PAYMENT_INFO,
    KIND_PURCHASE,
    KIND_REFUND,
    KIND_PAGE_VIEW,
    KIND_SCREEN_VIEW,
    KIND_SESSION_START,
    KIND_VIEW_PROMOTION,
    KIND_SELECT_PROMOTION
} EventKind;

enum {
    HAS_SESSION = 1 << 0,
    IS_ENGAGED = 1 << 1,
    IS_KEY_EVENT = 1 << 2,
    IS_LIST_CLICK = 1 << 3, /* its name is among item_attribution.click_events */
    HAS_ITEMS = 1 << 4,     /* or names a promotion */
    LACKS_TIMESTAMP = 1 << 5,
    HAS_OVERSIZED_AMOUNT = 1 << 6,
    HAS_ID = 1 << 7
};

/* The fields up to HIT_REVENUE define event order, most significant first. The rest only break ties. */
typedef enum {
    HIT_DEVICE_DELAY, /* the ordering time less event_timestamp; always present */
    HIT_PAGE_ID,
    HIT_ORDERING_ID,
    HIT_EVENT_INDEX,
    HIT_BUNDLE,
    HIT_NAME,
    HIT_URL,
    HIT_SOURCE,
    HIT_MEDIUM,
    HIT_CAMPAIGN,
    HIT_REVENUE,
    HIT_CONTENT,
    HIT_TERM,
    HIT_TRANSACTION_ID,
    HIT_CURRENCY,
    HIT_ITEMS, /* packed lines, one after another */
    HIT_USER_ID,
    HIT_SESSION_NUMBER,
    HIT_HOSTNAME,
    HIT_COUNTRY,
    HIT_DEVICE_CATEGORY,
    HIT_OPERATING_SYSTEM,
    HIT_BROWSER,
    HIT_CITY,
    HIT_FIRST_USER_SOURCE,
    HIT_FIRST_USER_MEDIUM,
    HIT_FIRST_USER_CAMPAIGN,
    HIT_GA4_SOURCE,
    HIT_GA4_MEDIUM,
    HIT_GA4_CAMPAIGN,
    HIT_GA4_CHANNEL,
    HIT_TITLE,
    HIT_REFERRER,
    HIT_URL_AS_SENT, /* only where stripping changed it and custom channels may read it */
    HIT_GATE_RULE,
    HIT_GATE_VALUE,
    HIT_PROMOTION, /* a packed line: the promotion of a promotion event without items */
    HIT_CUSTOM,
    HIT_REFUND,
    HIT_AMOUNT_USD,
    HIT_SHIPPING,
    HIT_TAX,
    HIT_REVENUE_OF_ITEMS,
    HIT_TOTAL_QUANTITY,
    HIT_LAST_FIELD = HIT_TOTAL_QUANTITY
} HitField;

#define HIT_LAYOUT                                                                                    \
    ((Layout){BITS(HIT_DEVICE_DELAY, HIT_BUNDLE) | BIT(HIT_SESSION_NUMBER) | BIT(HIT_TOTAL_QUANTITY), \
              BIT(HIT_REVENUE) | BITS(HIT_REFUND, HIT_REVENUE_OF_ITEMS)})
#define HIT_TOUCH (BITS(HIT_SOURCE, HIT_CAMPAIGN) | BITS(HIT_CONTENT, HIT_TERM))
#define HIT_DESCRIPTION BITS(HIT_SESSION_NUMBER, HIT_GA4_CHANNEL)
#define ALL_FIELDS UINT64_MAX

/* The part that is read at once. Its texts lie in the packed form. */
typedef struct {
    int64_t time, session_id, engagement_msec;
    uint64_t content;
    uint32_t occurrence;
    Day day;
    uint8_t kind, flags;
    Text user;
    Text fields; /* packed */
} Hit;

/* Where the occurrence stands in a packed hit with HAS_ID: it is known only after packing. */
enum { HIT_OCCURRENCE_OFFSET = 10 };

void hit_pack(Buffer *buffer, const Hit *hit, const Values *fields, const Dictionary *dictionary);

static inline int64_t packed_hit_time(Text packed) {
    return (int64_t)load64(packed.data);
}

/* False if it is damaged. */
bool hit_unpack(Text packed, const Settings *settings, Hit *hit);

static inline void hit_read(const Hit *hit, uint64_t fields, const Dictionary *dictionary, Values *values) {
    Reader reader = reader_of(hit->fields);
    unpack_values(&reader, values, fields, HIT_LAYOUT, dictionary);
}

/* The set of fields that it has. */
static inline uint64_t hit_field_set(const Hit *hit) {
    Reader reader = reader_of(hit->fields);
    return read_varint(&reader);
}

/* The device's own time where that is plausible, else event_timestamp. */
int64_t hit_ordering_time(const Hit *hit);

/* Event order as the tables define it, which can tie. */
int hit_compare_order(const Hit *a, const Hit *b, const Dictionary *dictionary);

/* The same with every tie broken by content, never by arrival. */
int hit_compare_fully(const Hit *a, const Hit *b, const Dictionary *dictionary);

static inline Text hit_event_id(const Hit *hit, char text[ID_TEXT_MAX]) {
    return text_between(text, format_event_id(text, hit->time, hit->content, hit->occurrence));
}

/* What all of one user's hits are gathered by. Hits without a user are spread by their time. */
uint64_t user_key(int brand, Text user, int64_t time);

#endif
