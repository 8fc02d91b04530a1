/* The one table of a hit's fields. It drives what is read from the export, what is packed, how a session folds its
 * events and how ties are broken.
 *
 *   number    Snapshots hold it: take the next free one, and never reuse one.
 *   from      FIELD or PARAMETER copy it, EITHER takes the first of the two that is filled, and RULE leaves it to
 *             lib/rules, naming the export's fields that the rule reads.
 *   on        The events that carry it. What is ON_SESSION describes the session, and an event can leave it out if an
 *             earlier one has said as much.
 *   session   FIRST or LAST filled, or whole from the first event with any field of its GROUP; and the column of
 *             `sessions` that shows it.
 *   ties      Whether it orders events that are otherwise alike, in the order of this table. A table that needs such a
 *             field gets all those above it too, so that the choice of tables cannot change the order. A field that is
 *             shown only beside an event id need not: the id's hash comes last. ON_SESSION fields stay at the bottom.
 *   tables    Those that need it, besides `sessions` where a column is named. */
#ifndef GA4_HITS_HIT_FIELDS_H
#define GA4_HITS_HIT_FIELDS_H

#include "hits/packing.h"
#include "hits/parameters.h"
#include "output/table.h"

// clang-format off
#define HIT_FIELDS(X) \
    /* Event order, most significant first. The first is the ordering time less event_timestamp, and always present. */ \
    X(HIT_DEVICE_DELAY, 0, INT, RULE(0), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_PAGE_ID, 1, INT, EITHER(BATCH_PAGE_ID, batch_page_id), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_ORDERING_ID, 2, INT, EITHER(BATCH_ORDERING_ID, batch_ordering_id), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_EVENT_INDEX, 3, INT, FIELD(BATCH_EVENT_INDEX), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_BUNDLE, 4, INT, FIELD(EVENT_BUNDLE_SEQUENCE_ID), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_NAME, 5, TEXT, RULE(FIELD_EVENT_NAME), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_URL, 6, TEXT, RULE(0), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_SOURCE, 7, TEXT, RULE(FIELD_COLLECTED_MANUAL_SOURCE, FIELD_COLLECTED_GCLID, FIELD_COLLECTED_DCLID), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_MEDIUM, 8, TEXT, RULE(FIELD_COLLECTED_MANUAL_MEDIUM), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_CAMPAIGN, 9, TEXT, RULE(FIELD_COLLECTED_MANUAL_CAMPAIGN_NAME, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_NAME), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_REVENUE, 10, DOUBLE, RULE(FIELD_ECOMMERCE_PURCHASE_REVENUE), ON_ORDERS, UNFOLDED, TIES, ALL_TABLES) \
    /* The rest of the event. */ \
    X(HIT_CONTENT, 11, TEXT, RULE(FIELD_COLLECTED_MANUAL_CONTENT), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_TERM, 12, TEXT, RULE(FIELD_COLLECTED_MANUAL_TERM), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_CAMPAIGN_ID, 44, TEXT, RULE(FIELD_COLLECTED_MANUAL_CAMPAIGN_ID, FIELD_LAST_CLICK_GOOGLE_ADS_CAMPAIGN_CAMPAIGN_ID), ON_ALL, GROUP(TOUCH, 0), TIES, ALL_TABLES) \
    X(HIT_TRANSACTION_ID, 13, UNIQUE, RULE(FIELD_ECOMMERCE_TRANSACTION_ID), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_CURRENCY, 14, TEXT, RULE(0), ON_ORDERS, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_REFUND, 38, DOUBLE, RULE(FIELD_ECOMMERCE_REFUND_VALUE), ON_ORDERS, UNFOLDED, TIES, ALL_TABLES) \
    /* Of a purchase, a refund or an ad impression. */ \
    X(HIT_AMOUNT_USD, 39, DOUBLE, RULE(FIELD_ECOMMERCE_PURCHASE_REVENUE_IN_USD, FIELD_ECOMMERCE_REFUND_VALUE_IN_USD, FIELD_PUBLISHER_AD_REVENUE_IN_USD, FIELD_EVENT_VALUE_IN_USD), ON_ORDERS, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_CUSTOM, 37, UNIQUE, RULE(0), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_GATE_RULE, 34, TEXT, RULE(0), ON_ALL, GROUP(GATE, 0), TIES, ALL_TABLES) \
    X(HIT_GATE_VALUE, 35, UNIQUE, RULE(0), ON_ALL, GROUP(GATE, 0), TIES, ALL_TABLES) \
    /* Only where stripping changed the URL and custom channels may read it. */ \
    X(HIT_URL_AS_SENT, 33, UNIQUE, RULE(0), ON_ALL, UNFOLDED, TIES, ALL_TABLES) \
    X(HIT_USER_ID, 16, UNIQUE, FIELD(USER_ID), ON_ALL, LAST(SESSIONS_USER_ID), TIES, SESSION_TABLES | WHOLE_HISTORY_TABLES) \
    X(HIT_REFERRER, 32, TEXT, PARAMETER(page_referrer), ON_PAGE_VIEWS, UNFOLDED, TIES, SESSION_TABLES) \
    X(HIT_SCREEN, 45, TEXT, RULE(0), ON_ALL, UNFOLDED, TIES, SESSION_TABLES) \
    /* Packed items, one after another; and the promotion of a promotion event without items, as one. */ \
    X(HIT_ITEMS, 15, UNIQUE, RULE(0), ON_ALL, UNFOLDED, NO_TIES, ITEM_TABLES) \
    X(HIT_PROMOTION, 36, UNIQUE, RULE(0), ON_ALL, UNFOLDED, NO_TIES, ITEM_TABLES) \
    X(HIT_TITLE, 31, TEXT, PARAMETER(page_title), ON_PAGE_VIEWS, UNFOLDED, NO_TIES, FOR(PAGE_VIEWS)) \
    /* A bit for each step of the funnels whose condition on the page it meets. */ \
    X(HIT_FUNNEL_PAGES, 46, INT, RULE(0), ON_ALL, UNFOLDED, NO_TIES, FOR(FUNNELS)) \
    X(HIT_SHIPPING, 40, DOUBLE, FIELD(ECOMMERCE_SHIPPING_VALUE), ON_PURCHASES, UNFOLDED, NO_TIES, FOR(TRANSACTIONS) | FOR(CHECKS)) \
    X(HIT_TAX, 41, DOUBLE, FIELD(ECOMMERCE_TAX_VALUE), ON_PURCHASES, UNFOLDED, NO_TIES, FOR(TRANSACTIONS) | FOR(CHECKS)) \
    X(HIT_REVENUE_OF_ITEMS, 42, DOUBLE, RULE(ITEM_FIELD(ITEM_REVENUE)), ON_PURCHASES, UNFOLDED, NO_TIES, FOR(TRANSACTIONS) | FOR(CHECKS)) \
    X(HIT_TOTAL_QUANTITY, 43, INT, FIELD(ECOMMERCE_TOTAL_ITEM_QUANTITY), ON_PURCHASES, UNFOLDED, NO_TIES, FOR(TRANSACTIONS)) \
    /* The session's description. */ \
    X(HIT_GA4_SOURCE, 27, TEXT, RULE(FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_SOURCE, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_SOURCE), ON_SESSION, GROUP(GA4, SESSIONS_GA4_SOURCE), TIES, SESSION_TABLES) \
    X(HIT_GA4_MEDIUM, 28, TEXT, RULE(FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_MEDIUM, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_MEDIUM), ON_SESSION, GROUP(GA4, SESSIONS_GA4_MEDIUM), TIES, SESSION_TABLES) \
    X(HIT_GA4_CAMPAIGN, 29, TEXT, RULE(FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_NAME, FIELD_LAST_CLICK_MANUAL_CAMPAIGN_CAMPAIGN_NAME), ON_SESSION, GROUP(GA4, SESSIONS_GA4_CAMPAIGN), TIES, SESSION_TABLES) \
    X(HIT_GA4_CHANNEL, 30, TEXT, RULE(FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_DEFAULT_CHANNEL_GROUP), ON_SESSION, GROUP(GA4, SESSIONS_GA4_CHANNEL), TIES, SESSION_TABLES) \
    X(HIT_GA4_CAMPAIGN_ID, 47, TEXT, RULE(FIELD_LAST_CLICK_CROSS_CHANNEL_CAMPAIGN_CAMPAIGN_ID), ON_SESSION, GROUP(GA4, 0), TIES, SESSION_TABLES) \
    /* Present when those five are the cross-channel record, and not one of its stand-ins. */ \
    X(HIT_GA4_IS_ANSWER, 48, INT, RULE(0), ON_SESSION, FIRST(0), TIES, SESSION_TABLES) \
    X(HIT_FIRST_USER_SOURCE, 24, TEXT, FIELD(TRAFFIC_SOURCE_SOURCE), ON_SESSION, FIRST(SESSIONS_FIRST_USER_SOURCE), TIES, SESSION_TABLES) \
    X(HIT_FIRST_USER_MEDIUM, 25, TEXT, FIELD(TRAFFIC_SOURCE_MEDIUM), ON_SESSION, FIRST(SESSIONS_FIRST_USER_MEDIUM), TIES, SESSION_TABLES) \
    X(HIT_FIRST_USER_CAMPAIGN, 26, TEXT, FIELD(TRAFFIC_SOURCE_NAME), ON_SESSION, FIRST(SESSIONS_FIRST_USER_CAMPAIGN), TIES, SESSION_TABLES) \
    X(HIT_DEVICE_CATEGORY, 20, TEXT, FIELD(DEVICE_CATEGORY), ON_SESSION, FIRST(SESSIONS_DEVICE_CATEGORY), TIES, FOR(PAGE_VIEWS) | FOR(SCREEN_VIEWS) | FOR(TRAFFIC) | FOR(FUNNELS)) \
    X(HIT_COUNTRY, 19, TEXT, FIELD(GEO_COUNTRY), ON_SESSION, FIRST(SESSIONS_COUNTRY), TIES, FOR(PAGE_VIEWS) | FOR(SCREEN_VIEWS) | FOR(TRAFFIC)) \
    X(HIT_PLATFORM, 49, TEXT, FIELD(PLATFORM), ON_SESSION, FIRST(SESSIONS_PLATFORM), TIES, FOR(SCREEN_VIEWS) | FOR(TRAFFIC)) \
    X(HIT_HOSTNAME, 18, TEXT, RULE(FIELD_DEVICE_WEB_INFO_HOSTNAME), ON_SESSION, FIRST(SESSIONS_HOSTNAME), TIES, 0) \
    X(HIT_SESSION_NUMBER, 17, INT, PARAMETER(ga_session_number), ON_SESSION, FIRST(SESSIONS_GA_SESSION_NUMBER), TIES, 0) \
    X(HIT_OPERATING_SYSTEM, 21, TEXT, FIELD(DEVICE_OPERATING_SYSTEM), ON_SESSION, FIRST(SESSIONS_OPERATING_SYSTEM), TIES, 0) \
    X(HIT_BROWSER, 22, TEXT, FIELD(DEVICE_WEB_INFO_BROWSER), ON_SESSION, FIRST(SESSIONS_BROWSER), TIES, 0) \
    X(HIT_CITY, 23, TEXT, FIELD(GEO_CITY), ON_SESSION, FIRST(SESSIONS_CITY), TIES, 0) \
    X(HIT_REGION, 50, TEXT, FIELD(GEO_REGION), ON_SESSION, FIRST(SESSIONS_REGION), TIES, 0) \
    X(HIT_LANGUAGE, 51, TEXT, FIELD(DEVICE_LANGUAGE), ON_SESSION, FIRST(SESSIONS_LANGUAGE), TIES, 0) \
    X(HIT_STREAM_ID, 52, TEXT, FIELD(STREAM_ID), ON_SESSION, FIRST(SESSIONS_STREAM_ID), TIES, 0) \
    X(HIT_APP_VERSION, 53, TEXT, FIELD(APP_INFO_VERSION), ON_SESSION, FIRST(SESSIONS_APP_VERSION), TIES, 0)
// clang-format on

#define ITEM_TABLES TABLES_WITH(TRAIT_OF_ITEMS)
#define SESSION_TABLES TABLES_WITH(TRAIT_OF_SESSIONS)

#define AS_HIT_FIELD(name, number, ...) name = (number),
#define AS_HIT_FIELD_BYTE(name, ...) char name##_byte;
typedef enum { HIT_FIELDS(AS_HIT_FIELD) } HitField;
enum { HIT_FIELD_COUNT = sizeof(struct {HIT_FIELDS(AS_HIT_FIELD_BYTE)}) };

#define AS_HIT_FIELD_BIT(name, ...) | BIT(name)
_Static_assert((int)HIT_FIELD_COUNT <= (int)MAX_VALUES, "a hit is packed as one set of values");
_Static_assert((0 HIT_FIELDS(AS_HIT_FIELD_BIT)) == BITS(0, HIT_FIELD_COUNT - 1), "numbers run from 0, each used once");

/* UNIQUE is text that seldom repeats, and so stays out of the dictionary. */
typedef enum { HIT_TYPE_TEXT, HIT_TYPE_UNIQUE, HIT_TYPE_INT, HIT_TYPE_DOUBLE } HitFieldType;
typedef enum { ON_ALL, ON_PAGE_VIEWS, ON_ORDERS, ON_PURCHASES, ON_SESSION } HitCarrier;
typedef enum { FOLD_NONE, FOLD_FIRST, FOLD_LAST, FOLD_TOUCH, FOLD_GATE, FOLD_GA4 } HitFold;

typedef struct {
    FieldId column;      /* or NO_FIELD */
    int parameter;       /* its place among the known ones, or -1 */
    FieldId for_rule[4]; /* the places left over name event_date, which is always read */
} HitOrigin;

typedef struct {
    HitFold fold;
    int column; /* of `sessions`, or 0 */
} HitFolding;

typedef struct {
    HitField field;
    HitFieldType type;
    HitOrigin from;
    HitCarrier on;
    HitFolding session;
    bool breaks_ties;
    TableSet tables;
} HitFieldSpec;

extern const HitFieldSpec HIT_FIELD_SPECS[HIT_FIELD_COUNT];

// clang-format off
#define PLACE_OF_PARAMETER(key) (int)(offsetof(KnownParameters, key) / sizeof(const Param *))
#define HIT_FROM_FIELD(name) {FIELD_##name, -1, {0}}
#define HIT_FROM_PARAMETER(key) {NO_FIELD, PLACE_OF_PARAMETER(key), {0}}
#define HIT_FROM_EITHER(name, key) {FIELD_##name, PLACE_OF_PARAMETER(key), {0}}
#define HIT_FROM_RULE(...) {NO_FIELD, -1, {__VA_ARGS__}}
#define HIT_FOLD_OF_UNFOLDED FOLD_NONE
#define HIT_FOLD_OF_FIRST(column) FOLD_FIRST
#define HIT_FOLD_OF_LAST(column) FOLD_LAST
#define HIT_FOLD_OF_GROUP(group, column) FOLD_##group
// clang-format on

/* Sets of fields, known when compiling. */
#define BIT_IF_OF_TYPE(name, number, type, ...) | (uint64_t)(HIT_TYPE_##type == wanted) << (number)
#define BIT_IF_CARRIED(name, number, type, from, on, ...) | (uint64_t)((on) == wanted) << (number)
#define BIT_IF_FOLDED(name, number, type, from, on, session, ...) \
    | (uint64_t)(HIT_FOLD_OF_##session == wanted) << (number)

static ALWAYS_INLINE uint64_t hit_fields_of_type(HitFieldType wanted) {
    return 0 HIT_FIELDS(BIT_IF_OF_TYPE);
}

static ALWAYS_INLINE uint64_t hit_fields_on(HitCarrier wanted) {
    return 0 HIT_FIELDS(BIT_IF_CARRIED);
}

static ALWAYS_INLINE uint64_t hit_fields_folded(HitFold wanted) {
    return 0 HIT_FIELDS(BIT_IF_FOLDED);
}

/* With the whole of each group that they have a part of. */
static ALWAYS_INLINE uint64_t with_whole_groups(uint64_t fields) {
    if (fields & hit_fields_folded(FOLD_TOUCH)) fields |= hit_fields_folded(FOLD_TOUCH);
    if (fields & hit_fields_folded(FOLD_GATE)) fields |= hit_fields_folded(FOLD_GATE);
    return fields & hit_fields_folded(FOLD_GA4) ? fields | hit_fields_folded(FOLD_GA4) : fields;
}

#define HIT_LAYOUT ((Layout){hit_fields_of_type(HIT_TYPE_INT), hit_fields_of_type(HIT_TYPE_DOUBLE)})
#define ALL_FIELDS UINT64_MAX

#endif
