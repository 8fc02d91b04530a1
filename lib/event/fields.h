/* The export's schema as a tree of numbered fields. */
#ifndef GA4_EVENT_FIELDS_H
#define GA4_EVENT_FIELDS_H

#include "base/text.h"
#include "event/field_list.h"

typedef enum { VALUE_TEXT, VALUE_INT, VALUE_DOUBLE, VALUE_BOOL, VALUE_RECORD, VALUE_LIST } ValueType;

/* Where a leaf is stored: in the event, or in the newest element of one of its lists. */
typedef enum { LEVEL_EVENT, LEVEL_PARAM, LEVEL_PROPERTY, LEVEL_ITEM, LEVEL_ITEM_PARAM, LEVEL_COUNT } Level;

/* The slots of an event parameter, a user property and an item parameter. */
enum { PARAM_KEY, PARAM_STRING, PARAM_INT, PARAM_FLOAT, PARAM_DOUBLE, PARAM_SET_TIMESTAMP, PARAM_SLOT_COUNT };

#define AS_NAME(name, ...) name,
#define AS_FIELD(name, ...) FIELD_##name,

typedef enum { ITEM_LEAVES(AS_NAME) ITEM_SLOT_COUNT } ItemSlot;

/* The event's own leaves come first: their numbers are also their slots. A list of parameters is followed by its
 * `value` record and then by its slots. */
typedef enum {
    EVENT_LEAVES(AS_FIELD) FIELD_ROOT,
    EVENT_RECORDS(AS_FIELD) FIELD_EVENT_PARAMS,
    FIELD_USER_PROPERTIES = FIELD_EVENT_PARAMS + 2 + PARAM_SET_TIMESTAMP,
    FIELD_ITEM_PARAMS = FIELD_USER_PROPERTIES + 2 + PARAM_SLOT_COUNT,
    FIELD_ITEMS = FIELD_ITEM_PARAMS + 2 + PARAM_SET_TIMESTAMP,
    FIELD_COUNT = FIELD_ITEMS + 1 + ITEM_SLOT_COUNT,
    NO_FIELD = -1
} FieldId;

enum { EVENT_SLOT_COUNT = FIELD_ROOT };

#define PARAM_VALUE(list) ((FieldId)((list) + 1))
#define PARAM_FIELD(list, slot) ((FieldId)((list) + 2 + (slot)))
#define ITEM_FIELD(slot) ((FieldId)(FIELD_ITEMS + 1 + (slot)))

typedef struct {
    Text path; /* dotted, NUL-terminated */
    int16_t parent;
    uint8_t type;  /* ValueType */
    uint8_t level; /* Level; of a list, that of its elements */
    uint8_t slot;
} Field;

extern const Field FIELDS[FIELD_COUNT];

/* The member of a record, or of a list's elements, with this key in any case; NO_FIELD if the schema has none. */
FieldId field_child(FieldId parent, Text key);
/* The same, found sooner if it comes shortly after `previous`, which may be NO_FIELD. */
FieldId field_child_after(FieldId parent, Text key, FieldId previous);
FieldId field_by_path(Text path);

static inline bool field_is_leaf(FieldId field) {
    return FIELDS[field].type < VALUE_RECORD;
}

static inline bool field_names_a_user(FieldId field) {
    return field == FIELD_USER_PSEUDO_ID || field == FIELD_USER_ID;
}

/* The leaves that something reads. */
typedef struct {
    bool has[FIELD_COUNT];
} FieldSet;

/* Adds a leaf, or every leaf below a record or list. */
void field_set_add(FieldSet *set, FieldId field);

/* The set, and every record and list above its leaves. */
FieldSet field_set_with_parents(const FieldSet *leaves);

#endif
