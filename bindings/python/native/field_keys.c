#include "field_keys.h"

#include <string.h>

enum { PATH_SIZE = 8 * sizeof(FieldKey) };

FieldKeys *field_keys_of_thread(void) {
    static _Thread_local FieldKeys keys;
    if (!keys.is_ready) {
        keys.date = ga4_field("event_date");
        keys.timestamp = ga4_field("event_timestamp");
        keys.parameters = ga4_field("event_params");
        keys.is_ready = true;
    }
    return &keys;
}

/* Gives the end of the path. */
static char *write_path(char *path, const FieldKey *parent, ga4_text name) {
    if (parent) {
        path = write_path(path, parent->parent, (ga4_text){parent->name, parent->length});
        *path++ = '.';
    }
    memcpy(path, name.data, name.length);
    path[name.length] = '\0';
    return path + name.length;
}

static bool can_be_key(ga4_text name) {
    return name.length && name.length <= sizeof((FieldKey *)0)->name;
}

const FieldKey *field_key(FieldKeys *keys, const FieldKey *parent, ga4_text name) {
    if (!can_be_key(name)) return NULL;
    uint32_t ends = (uint8_t)name.data[0] | (uint8_t)name.data[name.length - 1] << 8 | (uint32_t)name.length << 16;
    size_t slot = (ends + (parent ? (uint32_t)parent->field << 22 : 0)) * 0x9E3779B1U >> 22;
    FieldKey *key;
    while ((key = &keys->slots[slot++ % FIELD_KEY_SLOTS])->length) {
        if (key->parent == parent && key->length == name.length && !memcmp(key->name, name.data, name.length))
            return key;
    }
    char path[PATH_SIZE];
    write_path(path, parent, name);
    /* A dot or a NUL would spell another field's path. */
    int field = strcspn(name.data, ".") == name.length ? ga4_field(path) : -1;
    if (field < 0) return NULL;
    *key = (FieldKey){parent, field, (unsigned)name.length, {0}};
    memcpy(key->name, name.data, name.length);
    return key;
}

bool is_reported_unknown(const ga4_pipeline *pipeline, const FieldKey *parent, ga4_text name) {
    if (!can_be_key(name)) return false;
    char path[PATH_SIZE];
    write_path(path, parent, name);
    const char *reported;
    for (int i = 0; (reported = ga4_unknown_field(pipeline, i)); i++) {
        if (strcmp(reported, path) == 0) return true;
    }
    return false;
}
