#include "input/unknown_fields.h"

#include "base/utf8.h"

#include <stdio.h>

void unknown_fields_note(UnknownFields *unknown, FieldId parent, Text key) {
    if (unknown->count == MAX_UNKNOWN_FIELDS) return;
    char *name = unknown->names[unknown->count];
    size_t used = parent == FIELD_ROOT ? 0 : (size_t)snprintf(name, UNKNOWN_NAME_SIZE, "%s.", FIELDS[parent].path.data);
    utf8_printable(name + used, UNKNOWN_NAME_SIZE - used, key);
    for (int i = 0; i < unknown->count; i++) {
        if (strcmp(unknown->names[i], name) == 0) return;
    }
    unknown->count++;
}

void unknown_fields_drop(UnknownFields *unknown, Text key) {
    for (int i = 0; i < unknown->count; i++) {
        if (!text_equals(text_of(unknown->names[i]), key)) continue;
        unknown->count--;
        memmove(unknown->names[i], unknown->names[i + 1], (size_t)(unknown->count - i) * UNKNOWN_NAME_SIZE);
        return;
    }
}
