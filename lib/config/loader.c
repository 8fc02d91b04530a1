#include "config/loader.h"

#include "base/fold.h"
#include "base/hash.h"
#include "base/number.h"
#include "config/nearest.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void refuse(Loader *loader, const Node *node, const char *format, ...) {
    if (!loader_ok(loader)) return;
    char cause[sizeof loader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    NodePath path = node_path(node);
    fail(loader->error, GA4_BAD_CONFIG, "%.*s%s%s%s%s", TEXT_ARGS(loader->origin.file),
         loader->origin.file.data ? ": " : "", path.text, path.text[0] ? ": " : "", cause);
}

void refuse_with(Loader *loader, const Node *node, const Error *cause) {
    if (cause->status == GA4_NO_MEMORY) loader->arena->failed = true;
    if (cause->status != GA4_OK) refuse(loader, node, "%s", cause->message);
}

void note_text(Loader *loader, Text text) {
    loader->digest = hash_sturdy(text_or(text, TEXT("")), loader->digest);
}

void note_number(Loader *loader, uint64_t number) {
    note_text(loader, (Text){(const char *)&number, sizeof number});
}

Text keep_folded(Loader *loader, Text text) {
    return text.data ? text_or(arena_copy(loader->arena, folded(text, loader->arena)), TEXT("")) : NO_TEXT;
}

Text keep_printed(Loader *loader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Text text = arena_vprintf(loader->arena, format, arguments);
    va_end(arguments);
    return text_or(text, TEXT(""));
}

/* Takes what stands before the next comma. False at the end. */
static bool next_part(Text *rest, Text *part) {
    if (!rest->data) return false;
    const char *end = rest->data + rest->length, *comma = memchr(rest->data, ',', rest->length);
    *part = text_trim(text_between(rest->data, comma ? comma : end));
    *rest = comma ? text_between(comma + 1, end) : NO_TEXT;
    return true;
}

int choice_position(const char *choices, Text name) {
    int position = 0;
    for (Text rest = text_of(choices), choice; next_part(&rest, &choice); position++) {
        if (text_equals(choice, name)) return position;
    }
    return -1;
}

static Nearest nearest_choice(const char *choices, Text typed) {
    Nearest nearest = {.typed = typed};
    for (Text rest = text_of(choices), choice; next_part(&rest, &choice);) nearest_consider(&nearest, choice, choice);
    return nearest;
}

bool expect_object(Loader *loader, const Node *node, const char *keys) {
    if (!node) return false;
    if (node->kind != NODE_OBJECT) refuse(loader, node, "must be an object {...}; its keys are %s", keys);
    for (size_t i = 0; i < node->count && loader_ok(loader); i++) {
        const Node *member = &node->items[i];
        if (choice_position(keys, member->key) >= 0) continue;
        Nearest nearest = nearest_choice(keys, member->key);
        if (!nearest_is_close(&nearest)) refuse(loader, member, "unknown key; the keys here are %s", keys);
        refuse(loader, member, "unknown key; did you mean '%.*s'? The keys here are %s", TEXT_ARGS(nearest.best), keys);
    }
    return loader_ok(loader);
}

const Node *required_member(Loader *loader, const Node *object, const char *key) {
    const Node *member = node_member(object, key);
    if (!member) refuse(loader, object, "needs the key '%s'", key);
    return member;
}

void *expect_list(Loader *loader, const Node *node, size_t most, size_t spare, size_t element_size, size_t *count) {
    size_t given = node ? node->count : 0;
    if (node && node->kind != NODE_LIST) refuse(loader, node, "must be a list of objects: [{...}, {...}]");
    if (given > most) refuse(loader, node, "has %zu entries; the limit is %zu", given, most);
    void *elements = loader_ok(loader) ? arena_zeroed(loader->arena, given + spare, element_size) : NULL;
    *count = elements ? given : 0;
    return elements;
}

Nodes one_or_many(const Node *node) {
    return node && node->kind == NODE_LIST ? (Nodes){node->items, node->count} : (Nodes){node, node != NULL};
}

Nodes comma_separated(Loader *loader, const Node *node) {
    if (!node || node->kind != NODE_SCALAR) return one_or_many(node);
    size_t count = 0;
    for (Text rest = node->text, part; next_part(&rest, &part);) count += part.length > 0;
    Node *parts = arena_zeroed(loader->arena, count + 1, sizeof *parts), *next = parts;
    if (!parts) return (Nodes){NULL, 0};
    Node *list = &parts[count];
    *list = (Node){NODE_LIST, node->key, NO_TEXT, node->parent, parts, count};
    for (Text rest = node->text, part; next_part(&rest, &part);) {
        if (part.length) *next++ = (Node){NODE_SCALAR, NO_TEXT, arena_copy(loader->arena, part), list, NULL, 0};
    }
    return (Nodes){parts, loader_ok(loader) ? count : 0};
}

Text read_text(Loader *loader, const Node *node) {
    if (!node) return loader_ok(loader) ? NO_TEXT : TEXT("");
    if (node->kind != NODE_SCALAR) {
        refuse(loader, node, "must be a single value, not %s", node->kind == NODE_NULL ? "null" : "a list or object");
    } else if (node->text.length == 0) {
        refuse(loader, node, "is empty; give a value or remove it");
    }
    return loader_ok(loader) ? node->text : TEXT("");
}

Text read_name(Loader *loader, const Node *node) {
    Text text = read_text(loader, node), name = text_trim(text);
    if (text.length == 0) return text;
    if (name.length == 0) refuse(loader, node, "is only spaces; give a value or remove it");
    if (name.length > MAX_NAME_LENGTH) refuse(loader, node, "is longer than %d bytes", MAX_NAME_LENGTH);
    if (name.length < text.length) name = arena_copy(loader->arena, name);
    return loader_ok(loader) ? name : TEXT("");
}

const char *read_path(Loader *loader, const Node *node) {
    Text path = read_text(loader, node);
    if (path.length == 0 || path.data[0] == '/') return path.data;
    return keep_printed(loader, "%.*s%s", TEXT_ARGS(loader->origin.folder), path.data).data;
}

double read_real(Loader *loader, const Node *node, double fallback) {
    Text text = read_name(loader, node);
    double value;
    if (text.length == 0) return fallback;
    if (parse_double(text, &value) && isfinite(value)) return value;
    refuse(loader, node, "'%.60s' is not a number; write digits only, as in 24 or 0.5", text.data);
    return fallback;
}

int64_t read_whole(Loader *loader, const Node *node, int64_t least, int64_t most) {
    Text text = read_name(loader, node);
    int64_t value;
    if (text.length == 0) return least;
    if (parse_int(text, &value) && value >= least && value <= most) return value;
    refuse(loader, node, "must be a whole number from %" PRId64 " to %" PRId64 ", not '%.60s'", least, most, text.data);
    return least;
}

int read_choice(Loader *loader, const Node *node, const char *choices) {
    Text text = read_name(loader, node);
    if (text.length == 0) return 0;
    int position = choice_position(choices, folded(text, loader->arena));
    if (position >= 0) return position;
    Text nearest = nearest_choice(choices, text).best;
    refuse(loader, node, "unknown value '%.60s'; did you mean '%.*s'? The choices are %s", text.data,
           TEXT_ARGS(nearest), choices);
    return 0;
}

bool read_flag(Loader *loader, const Node *node, bool fallback) {
    return node ? read_choice(loader, node, "false, true") == 1 : fallback;
}

/* Serves a TextMap, which never resizes a block, from an arena. */
static void *allocate_in_arena(void *arena, void *pointer, size_t size) {
    return pointer ? NULL : arena_alloc(arena, size);
}

/* False if the name was there before. */
static bool add_name(Loader *loader, TextMap *names, Text name, uint64_t *sum) {
    if (!loader_ok(loader) || text_map_get(names, name)) return false;
    *sum += hash_sturdy(name, 0);
    return text_map_put(&(Memory){allocate_in_arena, loader->arena}, names, name, name.data);
}

void add_to_set(Loader *loader, NameSet *set, Text name) {
    add_name(loader, &set->names, name, &(uint64_t){0});
}

NameSet read_name_set(Loader *loader, Nodes nodes) {
    NameSet set = {0};
    uint64_t sum = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        add_name(loader, &set.names, keep_folded(loader, read_name(loader, &nodes.items[i])), &sum);
    }
    if (set.names.count) note_number(loader, sum);
    return set;
}

TextList read_name_list(Loader *loader, const Node *node, size_t most) {
    Nodes nodes = comma_separated(loader, node);
    if (nodes.count > most) refuse(loader, node, "has %zu entries; the limit is %zu", nodes.count, most);
    Text *names = arena_zeroed(loader->arena, nodes.count, sizeof *names);
    TextMap seen = {0};
    uint64_t sum = 0;
    for (size_t i = 0; names && i < nodes.count; i++) {
        Text name = read_name(loader, &nodes.items[i]);
        if (add_name(loader, &seen, name, &sum)) names[seen.count - 1] = name;
    }
    if (seen.count) note_number(loader, sum);
    return (TextList){names, seen.count};
}
