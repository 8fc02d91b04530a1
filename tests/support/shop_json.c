#include "shop_json.h"

#include <stdlib.h>

char *shop_append_number(char *end, int64_t number) {
    char digits[48] = {0};
    char *const stop = digits + 24;
    char *first = stop;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    for (; rest >= 100; rest /= 100) {
        unsigned pair = (unsigned)(rest % 100);
        *--first = (char)('0' + pair % 10);
        *--first = (char)('0' + pair / 10);
    }
    *--first = (char)('0' + rest % 10);
    if (rest >= 10) *--first = (char)('0' + rest / 10);
    if (number < 0) *--first = '-';
    memcpy(end, first, (size_t)(stop - first) + 1);
    return end + (stop - first);
}

void shop_json_begin(shop_json *json, unsigned dialect) {
    json->dialect = dialect;
    json->end = shop_append(json->text, "{");
    json->depth = 1;
    json->levels[1].count = 0;
    json->is_empty = true;
}

size_t shop_json_finish(shop_json *json) {
    shop_json_close(json, '}');
    *json->end = '\0';
    return (size_t)(json->end - json->text);
}

static char *new_line(char *end, int depth) {
    *end++ = '\n';
    memset(end, ' ', 2 * (size_t)depth);
    return end + 2 * depth;
}

static char *separate(const shop_json *json, char *end, bool is_first) {
    if (!is_first) *end++ = ',';
    if (json->dialect & SHOP_PRETTY) return new_line(end, json->depth);
    if (!is_first && (json->dialect & SHOP_SPACES)) *end++ = ' ';
    return end;
}

void shop_json_styled_key(shop_json *json, const char *key) {
    struct shop_json_level *level = &json->levels[json->depth];
    if (level->count) level->members[level->count - 1].stop = json->end;
    json->end = separate(json, json->end, json->is_empty);
    json->is_empty = false;
    if (!key) return;
    level->members[level->count++].start = json->end;
    json->end = shop_append(shop_append(shop_append(json->end, "\""), key), "\":");
    if (json->dialect & (SHOP_SPACES | SHOP_PRETTY)) *json->end++ = ' ';
}

/* Keys differ, and the quote that ends one sorts before any letter. */
static int by_key(const void *left, const void *right) {
    return strcmp(((const struct shop_json_member *)left)->start, ((const struct shop_json_member *)right)->start);
}

static void sort_members(shop_json *json) {
    struct shop_json_level *level = &json->levels[json->depth];
    if (level->count < 2) return;
    char *first = level->members[0].start;
    level->members[level->count - 1].stop = json->end;
    *json->end = '\0';
    qsort(level->members, (size_t)level->count, sizeof level->members[0], by_key);
    char *end = json->scratch;
    for (int i = 0; i < level->count; i++) {
        size_t length = (size_t)(level->members[i].stop - level->members[i].start);
        if (i) end = separate(json, end, false);
        memcpy(end, level->members[i].start, length);
        end += length;
    }
    memcpy(first, json->scratch, (size_t)(end - json->scratch));
}

void shop_json_styled_close(shop_json *json, char bracket) {
    if (bracket == '}' && (json->dialect & SHOP_SORTED_KEYS)) sort_members(json);
    if (!json->is_empty && (json->dialect & SHOP_PRETTY)) json->end = new_line(json->end, json->depth - 1);
}

static char *quote_if(char *end, bool is_quoted) {
    *end = '"';
    return end + is_quoted;
}

void shop_json_integer_value(shop_json *json, int64_t number) {
    bool is_quoted = !(json->dialect & SHOP_BARE_INTEGERS);
    json->end = quote_if(shop_append_number(quote_if(json->end, is_quoted), number), is_quoted);
}

void shop_json_cents_value(shop_json *json, int64_t cents) {
    bool is_quoted = json->dialect & SHOP_QUOTED;
    char *end = shop_append_number(quote_if(json->end, is_quoted), cents / 100);
    if (cents % 100 || is_quoted) {
        *end++ = '.';
        *end++ = (char)('0' + cents / 10 % 10);
        if (cents % 10) *end++ = (char)('0' + cents % 10);
    }
    json->end = quote_if(end, is_quoted);
}

void shop_json_boolean(shop_json *json, const char *key, bool value) {
    bool is_quoted = json->dialect & SHOP_QUOTED;
    shop_json_key(json, key);
    json->end = quote_if(shop_append(quote_if(json->end, is_quoted), value ? "true" : "false"), is_quoted);
}

void shop_json_entries(shop_json *json, const char *key, const shop_entry *entries, size_t count) {
    shop_json_open(json, key, '[');
    for (size_t i = 0; i < count; i++) {
        const shop_entry *entry = &entries[i];
        shop_json_open(json, NULL, '{');
        shop_json_text(json, "key", entry->key);
        shop_json_open(json, "value", '{');
        shop_json_text(json, "string_value", entry->text);
        shop_json_integer(json, "int_value", shop_number_if(entry->slot == SHOP_INT, entry->number));
        shop_json_cents(json, "float_value", shop_number_if(entry->slot == SHOP_FLOAT, entry->number));
        shop_json_cents(json, "double_value", shop_number_if(entry->slot == SHOP_DOUBLE, entry->number));
        if (entry->set_at) shop_json_integer(json, "set_timestamp_micros", entry->set_at);
        shop_json_close(json, '}');
        shop_json_close(json, '}');
    }
    shop_json_close(json, ']');
}
