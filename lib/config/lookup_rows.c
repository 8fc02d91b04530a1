/* Finding a look-up's rows. */
#include "base/fold.h"
#include "config/lookups.h"

Text lookup_key(const Lookup *lookup, const Cell *key, Spaces spaces, Arena *arena) {
    size_t size = 0;
    for (size_t i = 0; i < lookup->key_count; i++) {
        if (!key[i].text.data) return NO_TEXT;
        size += key[i].text.length + sizeof(uint64_t);
    }
    char *bytes = arena_alloc(arena, size), *to = bytes;
    if (!bytes) return NO_TEXT;
    for (size_t i = 0; i < lookup->key_count; i++) {
        if (lookup->key[i].type != GA4_TYPE_TEXT) {
            store64(to, (uint64_t)key[i].whole);
            to += sizeof(uint64_t);
            continue;
        }
        Text text = cell_trim(key[i].text);
        char *end = lookup->key[i].ignores_case ? fold_into(to, text) : text_copy(to, text);
        to = spaces == SPACES_PLAIN ? with_plain_spaces(to, text_between(to, end)) : end;
        *to++ = '\0'; /* no text holds one */
    }
    return text_between(bytes, to);
}

const LookupRow *lookup_find(const Lookup *lookup, const Cell *key, Arena *scratch) {
    return text_map_get(&lookup->rows, lookup_key(lookup, key, SPACES_PLAIN, scratch));
}

void lookups_free(const Memory *memory, Lookups *lookups) {
    for (size_t i = 0; i < lookups->count; i++) text_map_free(memory, &lookups->items[i].rows);
}
