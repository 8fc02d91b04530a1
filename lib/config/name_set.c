#include "config/name_set.h"

#include "base/fold.h"

bool name_set_has(const NameSet *set, Text name) {
    char lower[2 * MAX_NAME_LENGTH]; /* folding at most halves a text */
    if (set->names.count == 0 || !name.data || name.length > sizeof lower) return false;
    return text_map_get(&set->names, text_between(lower, fold_into(lower, name))) != NULL;
}

bool source_is_listed(const NameSet *set, Text source) {
    char room[2 + 2 * MAX_NAME_LENGTH], *host = room + 2;
    if (set->names.count == 0 || !source.data || source.length > sizeof room - 2) return false;
    char *end = fold_into(host, source);
    if (text_map_get(&set->names, text_between(host, end))) return true;
    host[-1] = '.';
    if (end[-1] == '.') end--;
    for (char *dot = host - 1; dot && dot < end; dot = memchr(dot + 1, '.', (size_t)(end - dot - 1))) {
        dot[-1] = '*';
        if (text_map_get(&set->names, text_between(dot - 1, end))) return true;
    }
    return false;
}
