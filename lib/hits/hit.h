/* A hit: what the derived tables need of an event, in the compact form in which it waits for its turn.
 * Snapshots hold this form, so its numbers are frozen. */
#ifndef GA4_HITS_HIT_H
#define GA4_HITS_HIT_H

#include "base/date.h"
#include "config/settings.h"
#include "hits/hit_fields.h"
#include "hits/identity.h"
#include "hits/touch.h"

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
    KIND_SELECT_PROMOTION,
    KIND_FIRST_VISIT, /* or first_open */
    KIND_AD_IMPRESSION,
    KIND_CAMPAIGN, /* firebase_campaign or campaign_details */
    KIND_COUNT
} EventKind;

enum {
    HAS_SESSION = 1 << 0,
    IS_ENGAGED = 1 << 1,
    IS_KEY_EVENT = 1 << 2,
    IS_LIST_CLICK = 1 << 3, /* its name is among item_attribution.click_events */
    HAS_ITEMS = 1 << 4,     /* or names a promotion */
    LACKS_TIMESTAMP = 1 << 5,
    HAS_OVERSIZED_AMOUNT = 1 << 6,
    HAS_ID = 1 << 7,
    IGNORES_REFERRER = 1 << 8,
    HAS_CLICK_ID = 1 << 9,       /* which gave its touch */
    HAS_PAID_CLICK_ID = 1 << 10, /* and proves payment */
    HAS_TYPED_QUANTITY = 1 << 11 /* one too large to sum, outside a purchase */
};

typedef uint32_t HitFlags;
_Static_assert(sizeof(HitFlags) >= sizeof HAS_TYPED_QUANTITY, "every flag fits");

/* What every row starts with. */
typedef struct {
    int brand;
    int32_t date;
} Day;

/* The part that is read at once. Its texts lie in the packed form. */
typedef struct {
    int64_t time, session_id, engagement_msec;
    uint64_t content;
    uint32_t occurrence;
    Day day;
    HitFlags flags;
    EventKind kind;
    Text user;
    Text fields; /* packed */
} Hit;

static inline bool hit_is(const Hit *hit, HitFlags flag) {
    return (hit->flags & flag) != 0;
}

static inline void hit_mark(Hit *hit, HitFlags flag, bool holds) {
    if (holds) hit->flags |= flag;
}

/* Where the occurrence stands in a packed hit with HAS_ID: it is known only after packing. */
enum { HIT_OCCURRENCE_OFFSET = 10 };

void hit_pack(Buffer *buffer, const Hit *hit, const Values *fields, const Dictionary *dictionary);

static inline int64_t packed_hit_time(Text packed) {
    return (int64_t)load64(packed.data);
}

EventKind packed_hit_kind(Text packed);

/* False if it is damaged. */
bool hit_unpack(Text packed, const Settings *settings, Hit *hit);

/* For packed bytes that may be written to. False if they are damaged. */
bool hit_renumber(Text packed, const Settings *settings, Excerpt *excerpt);
bool items_renumber(Text packed, Excerpt *excerpt);

static inline void hit_read(const Hit *hit, uint64_t fields, const Dictionary *dictionary, Values *values) {
    Reader reader = reader_of(hit->fields);
    unpack_values(&reader, values, fields, HIT_LAYOUT, dictionary);
}

/* The set of fields that it has. */
static inline uint64_t hit_field_set(const Hit *hit) {
    Reader reader = reader_of(hit->fields);
    return read_varint(&reader);
}

static inline bool hit_has(const Hit *hit, HitField field) {
    return hit_field_set(hit) >> field & 1;
}

/* A null part of a touch stays null. */
static inline Touch touch_in(const Values *fields) {
    return (Touch){get_text(fields, HIT_SOURCE),  get_text(fields, HIT_MEDIUM), get_text(fields, HIT_CAMPAIGN),
                   get_text(fields, HIT_CONTENT), get_text(fields, HIT_TERM),   get_text(fields, HIT_CAMPAIGN_ID)};
}

static inline void put_touch(Values *fields, const Touch *touch) {
    put_text(fields, HIT_SOURCE, touch->source);
    put_text(fields, HIT_MEDIUM, touch->medium);
    put_text(fields, HIT_CAMPAIGN, touch->campaign);
    put_text(fields, HIT_CONTENT, touch->content);
    put_text(fields, HIT_TERM, touch->term);
    put_text(fields, HIT_CAMPAIGN_ID, touch->campaign_id);
}

/* The device's own time where that is plausible, else event_timestamp. */
int64_t hit_ordering_time(const Hit *hit);

/* Event order as the tables define it, which can tie. */
int hit_compare_order(const Hit *a, const Hit *b, const Dictionary *dictionary);

/* The same with every tie broken by content, never by arrival or by the choice of tables. */
int hit_compare_fully(const Hit *a, const Hit *b, const Dictionary *dictionary);

static inline Text hit_event_id(const Hit *hit, char text[ID_TEXT_MAX]) {
    return text_between(text, format_event_id(text, hit->time, hit->content, hit->occurrence));
}

/* What all of one user's hits are gathered by. Hits without a user are spread by their time. */
uint64_t user_key(int brand, Text user, int64_t time);

#endif
