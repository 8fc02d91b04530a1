#include "event/fields.h"

#include <ga4/event.h>

#define EVENT_LEAF(name, parent, type, path, column) \
    [FIELD_##name] = {TEXT_CONSTANT(path), FIELD_##parent, VALUE_##type, LEVEL_EVENT, FIELD_##name},
#define EVENT_RECORD(name, parent, path) \
    [FIELD_##name] = {TEXT_CONSTANT(path), FIELD_##parent, VALUE_RECORD, LEVEL_EVENT, 0},
#define ITEM_LEAF(slot, type, key) \
    [ITEM_FIELD(slot)] = {TEXT_CONSTANT("items." key), FIELD_ITEMS, VALUE_##type, LEVEL_ITEM, slot},
#define VALUE_LEAF(list, level, slot, type, path) \
    [PARAM_FIELD(list, slot)] = {TEXT_CONSTANT(path), (list) + 1, type, level, slot}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): string literals are joined
#define PARAMETER_LIST(list, parent, level, path) \
    [list] = {TEXT_CONSTANT(path), parent, VALUE_LIST, level, 0}, \
    [(list) + 1] = {TEXT_CONSTANT(path ".value"), list, VALUE_RECORD, level, 0}, \
    [PARAM_FIELD(list, PARAM_KEY)] = {TEXT_CONSTANT(path ".key"), list, VALUE_TEXT, level, PARAM_KEY}, \
    VALUE_LEAF(list, level, PARAM_STRING, VALUE_TEXT, path ".value.string_value"), \
    VALUE_LEAF(list, level, PARAM_INT, VALUE_INT, path ".value.int_value"), \
    VALUE_LEAF(list, level, PARAM_FLOAT, VALUE_DOUBLE, path ".value.float_value"), \
    VALUE_LEAF(list, level, PARAM_DOUBLE, VALUE_DOUBLE, path ".value.double_value")
// NOLINTEND(bugprone-macro-parentheses)

const Field FIELDS[FIELD_COUNT] = {
    [FIELD_ROOT] = {TEXT_CONSTANT(""), NO_FIELD, VALUE_RECORD, LEVEL_EVENT, 0},
    EVENT_LEAVES(EVENT_LEAF)
    EVENT_RECORDS(EVENT_RECORD)
    PARAMETER_LIST(FIELD_EVENT_PARAMS, FIELD_ROOT, LEVEL_PARAM, "event_params"),
    PARAMETER_LIST(FIELD_USER_PROPERTIES, FIELD_ROOT, LEVEL_PROPERTY, "user_properties"),
    VALUE_LEAF(FIELD_USER_PROPERTIES, LEVEL_PROPERTY, PARAM_SET_TIMESTAMP, VALUE_INT,
               "user_properties.value.set_timestamp_micros"),
    PARAMETER_LIST(FIELD_ITEM_PARAMS, FIELD_ITEMS, LEVEL_ITEM_PARAM, "items.item_params"),
    [FIELD_ITEMS] = {TEXT_CONSTANT("items"), FIELD_ROOT, VALUE_LIST, LEVEL_ITEM, 0},
    ITEM_LEAVES(ITEM_LEAF)
};
// clang-format on

FieldId field_child_after(FieldId parent, Text key, FieldId previous) {
    size_t start = FIELDS[parent].path.length + (parent != FIELD_ROOT);
    for (int tried = 0, field = previous; tried < FIELD_COUNT; tried++) {
        if (++field == FIELD_COUNT) field = 0;
        const Field *child = &FIELDS[field];
        if (child->parent != parent || child->path.length != start + key.length) continue;
        Text name = {child->path.data + start, key.length};
        if (text_equals(name, key) || text_equals_ignoring_case(name, key)) return field;
    }
    return NO_FIELD;
}

FieldId field_child(FieldId parent, Text key) {
    return field_child_after(parent, key, parent >= FIELD_EVENT_PARAMS ? parent : NO_FIELD);
}

FieldId field_by_path(Text path) {
    for (int field = 0; field < FIELD_COUNT; field++) {
        if (field != FIELD_ROOT && text_equals(FIELDS[field].path, path)) return field;
    }
    return NO_FIELD;
}

int ga4_field(const char *path) {
    return field_by_path(text_of(path));
}

void field_set_add(FieldSet *set, FieldId field) {
    if (field_is_leaf(field)) {
        set->has[field] = true;
        return;
    }
    for (int child = 0; child < FIELD_COUNT; child++) {
        if (FIELDS[child].parent == field) field_set_add(set, child);
    }
}

FieldSet field_set_with_parents(const FieldSet *leaves) {
    FieldSet set = {0};
    for (int leaf = 0; leaf < FIELD_COUNT; leaf++) {
        if (!leaves->has[leaf]) continue;
        for (int field = leaf; field != NO_FIELD; field = FIELDS[field].parent) set.has[field] = true;
    }
    return set;
}
