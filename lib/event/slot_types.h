/* Which of 64 slots hold each type, as constants: a loop over the slots of one type needs no branch on it. */
#ifndef GA4_EVENT_SLOT_TYPES_H
#define GA4_EVENT_SLOT_TYPES_H

#include "event/fields.h"

typedef struct {
    uint64_t texts, doubles, truths;
} SlotTypes;

#define SLOT_IF(slot, type) | (VALUE_##type == wanted && (slot) / 64 == word ? (uint64_t)1 << (slot) % 64 : 0)
#define EVENT_SLOT_IF(name, record, type, ...) SLOT_IF(FIELD_##name, type)
#define ITEM_SLOT_IF(name, type, ...) SLOT_IF(name, type)

static ALWAYS_INLINE uint64_t event_slots_of(ValueType wanted, int word) {
    return 0 EVENT_LEAVES(EVENT_SLOT_IF);
}

static ALWAYS_INLINE uint64_t item_slots_of(ValueType wanted, int word) {
    return 0 ITEM_LEAVES(ITEM_SLOT_IF);
}

/* Of the slots from 64 times `word` on. */
static ALWAYS_INLINE SlotTypes event_types(int word) {
    return (SlotTypes){event_slots_of(VALUE_TEXT, word), event_slots_of(VALUE_DOUBLE, word),
                       event_slots_of(VALUE_BOOL, word)};
}

static ALWAYS_INLINE SlotTypes item_types(void) {
    return (SlotTypes){item_slots_of(VALUE_TEXT, 0), item_slots_of(VALUE_DOUBLE, 0), item_slots_of(VALUE_BOOL, 0)};
}

#endif
