/* One item of a hit, with the list and promotion credited to it. Snapshots hold its packed form. */
#ifndef GA4_HITS_HIT_ITEM_H
#define GA4_HITS_HIT_ITEM_H

#include "hits/packing.h"

typedef enum {
    HIT_ITEM_ID,
    HIT_ITEM_NAME,
    HIT_ITEM_CATEGORY,
    HIT_ITEM_QUANTITY,
    /* A click is remembered as an item with these. They rank clicks of one instant, most significant first. */
    HIT_ITEM_CLICK_RANK,
    HIT_ITEM_CLICK_POSITION,
    HIT_ITEM_LIST_NAME, /* its own list until it is credited another */
    HIT_ITEM_LIST_INDEX,
    HIT_ITEM_LIST_ID,
    HIT_ITEM_PROMOTION_ID, /* likewise */
    HIT_ITEM_PROMOTION_NAME,
    HIT_ITEM_CREATIVE_NAME,
    HIT_ITEM_CREATIVE_SLOT,
    HIT_ITEM_BRAND,
    HIT_ITEM_PRICE,
    HIT_ITEM_REVENUE,
    HIT_ITEM_REVENUE_USD,
    HIT_ITEM_CUSTOM,
    HIT_ITEM_LIST_CLICK_ID, /* present, if only as "", when a click gave the list */
    HIT_ITEM_PROMOTION_CLICK_ID,
    HIT_ITEM_PROMOTION_IS_GENERAL, /* that click named no items */
    HIT_ITEM_OWN_LIST_NAME,        /* of a click that was credited an earlier one */
    HIT_ITEM_OWN_LIST_ID,
    HIT_ITEM_FIELD_COUNT
} HitItemField;

_Static_assert((int)HIT_ITEM_FIELD_COUNT <= (int)MAX_VALUES, "an item is packed as one set of values");

#define HIT_ITEM_LAYOUT                                                                              \
    ((Layout){BITS(HIT_ITEM_QUANTITY, HIT_ITEM_CLICK_POSITION) | BIT(HIT_ITEM_PROMOTION_IS_GENERAL), \
              BITS(HIT_ITEM_PRICE, HIT_ITEM_REVENUE_USD)})
#define HIT_ITEM_LIST BITS(HIT_ITEM_LIST_NAME, HIT_ITEM_LIST_ID)
#define HIT_ITEM_PROMOTION BITS(HIT_ITEM_PROMOTION_ID, HIT_ITEM_CREATIVE_SLOT)

/* What every table of items has, and so may break ties between purchases. */
#define HIT_ITEM_BASICS (BITS(HIT_ITEM_ID, HIT_ITEM_QUANTITY) | HIT_ITEM_LIST | BITS(HIT_ITEM_REVENUE, HIT_ITEM_CUSTOM))

static inline bool items_remain(const Reader *items) {
    return items->at != items->end && !items->failed;
}

/* False at the end. */
static inline bool next_item(Reader *items, const Dictionary *dictionary, Values *item) {
    if (!items_remain(items)) return false;
    unpack_values(items, item, UINT64_MAX, HIT_ITEM_LAYOUT, dictionary);
    return !items->failed;
}

static inline bool has_list(const Values *item) {
    return (item->present & (BIT(HIT_ITEM_LIST_ID) | BIT(HIT_ITEM_LIST_NAME))) != 0;
}

static inline bool has_promotion(const Values *item) {
    return (item->present & (BIT(HIT_ITEM_PROMOTION_ID) | BIT(HIT_ITEM_PROMOTION_NAME))) != 0;
}

/* These take the whole of it from another item, absent parts included. */
static inline void copy_list(Values *item, const Values *from) {
    copy_values(item, from, HIT_ITEM_LIST | BIT(HIT_ITEM_LIST_CLICK_ID));
}

static inline void copy_promotion(Values *item, const Values *from) {
    copy_values(item, from, HIT_ITEM_PROMOTION | BIT(HIT_ITEM_PROMOTION_CLICK_ID));
}

/* A null quantity is 1, as in GA4. */
static inline int64_t item_quantity(const Values *item) {
    return has(item, HIT_ITEM_QUANTITY) ? item->at[HIT_ITEM_QUANTITY].integer : 1;
}

static inline Text item_label(const Values *item, HitItemField field) {
    return text_or(get_text(item, field), NOT_SET);
}

#endif
