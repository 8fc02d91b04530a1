/* The decoded event. The readers of every format, and the builder, all fill this one form. */
#ifndef GA4_EVENT_EVENT_H
#define GA4_EVENT_EVENT_H

#include "base/arena.h"
#include "base/error.h"
#include "base/utf8.h"
#include "event/fields.h"

/* GA4 itself allows 200 items an event and 27 parameters an item. */
enum { MAX_PARAMS = 10000, MAX_ITEMS = 10000, MAX_ITEM_PARAMS = 100000, MAX_RECORD_SIZE = 8 * MIB };

/* Text is valid UTF-8 without NUL, borrowed from the input or held in the event's arena. BOOL is an integer. */
typedef union {
    Text text;
    int64_t integer;
    double real;
} Value;

/* In each of these a value means something only if its bit in `present` is set. */
typedef struct {
    uint64_t present;
    uint64_t key_number; /* 0, unless the reader has had the key looked up, once for its whole dictionary */
    Value values[PARAM_SLOT_COUNT];
} Param;

typedef ARRAY(Param) ParamList;

typedef struct {
    uint64_t present;
    size_t first_param; /* in the event's `item_params` */
    Value values[ITEM_SLOT_COUNT];
} Item;

typedef struct {
    uint64_t *present;
    Value *values;
} Slots;

/* It points into itself, so it must not be moved after `event_init`. */
typedef struct {
    uint64_t present[(EVENT_SLOT_COUNT + 63) / 64];
    Value values[EVENT_SLOT_COUNT];
    ParamList params, properties, item_params;
    ARRAY(Item) items;
    Slots newest[LEVEL_COUNT];
    int32_t date; /* these two are set by `event_complete` */
    int64_t time; /* event_timestamp; without one, the start of the date, or 0 */
    Arena arena;
} Event;

void event_init(Event *event, const Memory *memory);
void event_clear(Event *event);
void event_free(Event *event);

/* ---- Filling. Errors are GA4_BAD_INPUT, with a message that names the field, or GA4_NO_MEMORY. */

ga4_status event_grow_list(Event *event, Level level, Error *error);

static inline ParamList *event_param_list(Event *event, Level level) {
    return level == LEVEL_PARAM ? &event->params : level == LEVEL_PROPERTY ? &event->properties : &event->item_params;
}

/* Starts an element of the list at `level`. */
static ALWAYS_INLINE ga4_status event_add(Event *event, Level level, Error *error) {
    if (level == LEVEL_ITEM) {
        if (UNLIKELY(event->items.count == event->items.capacity)) TRY(event_grow_list(event, level, error));
        Item *item = &event->items.items[event->items.count++];
        item->present = 0;
        item->first_param = event->item_params.count;
        event->newest[level] = (Slots){&item->present, item->values};
    } else {
        ParamList *list = event_param_list(event, level);
        if (UNLIKELY(list->count == list->capacity)) TRY(event_grow_list(event, level, error));
        Param *param = &list->items[list->count++];
        param->present = param->key_number = 0;
        event->newest[level] = (Slots){&param->present, param->values};
    }
    return GA4_OK;
}

/* Marks a leaf as present and returns where its value, of the leaf's own type, goes. */
static ALWAYS_INLINE Value *event_slot(Event *event, Level level, unsigned slot) {
    Slots slots = event->newest[level];
    slots.present[slot / 64] |= (uint64_t)1 << (slot % 64);
    return &slots.values[slot];
}

/* These convert the value to the leaf's type. Text is borrowed and must be valid (see `utf8_mended`). NaN in
 * a leaf that is not a double is null: pandas writes missing values so. */
ga4_status event_set_text(Event *event, FieldId field, Text text, Error *error);
ga4_status event_set_int(Event *event, FieldId field, int64_t number, Error *error);
ga4_status event_set_double(Event *event, FieldId field, double number, Error *error);
ga4_status event_set_bool(Event *event, FieldId field, bool truth, Error *error);
/* For a date or a timestamp, in a leaf that `field_takes_time`. */
ga4_status event_set_time(Event *event, FieldId field, int64_t micros, Error *error);

/* For `units` times ten to the minus `scale`, in a leaf that `field_takes_decimal`. */
ga4_status event_set_decimal(Event *event, FieldId field, __int128_t units, int scale, Error *error);

static inline bool field_takes_decimal(FieldId field) {
    return FIELDS[field].type == VALUE_INT || FIELDS[field].type == VALUE_DOUBLE;
}

static inline bool field_takes_time(FieldId field) {
    return field == FIELD_EVENT_DATE || FIELDS[field].type == VALUE_INT;
}

/* Checks that the filled fields make an event, and sets its date and time. */
ga4_status event_complete(Event *event, Error *error);

/* ---- Reading */

static inline bool event_has(const Event *event, FieldId field) {
    return event->present[field / 64] >> (field % 64) & 1;
}

/* The `present` bits of 64 leaves from `first` on, less event_date, which is read as `date`. */
static inline uint64_t event_leaves_but_date(const Event *event, int first) {
    return event->present[first / 64] & ~(uint64_t)(first == 0 ? 1 << FIELD_EVENT_DATE : 0);
}

static inline Text event_text(const Event *event, FieldId field) {
    return event_has(event, field) ? event->values[field].text : NO_TEXT;
}

static inline bool param_has(const Param *param, int slot) {
    return param->present >> slot & 1;
}

static inline bool item_has(const Item *item, ItemSlot slot) {
    return item->present >> slot & 1;
}

static inline Text item_text(const Item *item, ItemSlot slot) {
    return item_has(item, slot) ? item->values[slot].text : NO_TEXT;
}

/* The parameters of the item at `position`, as a list that must not be changed. */
static inline ParamList event_item_params(const Event *event, size_t position) {
    size_t first = event->items.items[position].first_param;
    size_t end =
        position + 1 < event->items.count ? event->items.items[position + 1].first_param : event->item_params.count;
    return end > first ? (ParamList){event->item_params.items + first, end - first, 0} : (ParamList){0};
}

/* Takes the lowest bit out of a non-zero set and returns its number. */
static inline int take_lowest_bit(uint64_t *bits) {
    int lowest = __builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return lowest;
}

#endif
