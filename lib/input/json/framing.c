#include "input/json/framing.h"

/* Several times the largest event seen in real exports. */
enum { SEARCHED_TAIL = 64 * KIB };

/* An error this near the end may be a word or an escape that is not whole yet. */
enum { LONGEST_TOKEN = sizeof "-Infinity" };

void skip_to_record(Json *json, int64_t *open_arrays) {
    for (;;) {
        char next = json_peek(json);
        if (next == '[') {
            Json inside = {.at = json->at + 1};
            char first = json_peek(&inside);
            if (first != '{' && first != ']' && first != '\0') return;
        } else if (next != ',' && next != ']') {
            if (LIKELY(next != '\xEF') || !same_bytes(json->at, "\xEF\xBB\xBF", 3)) return;
            json->at += 2;
        }
        *open_arrays += (next == '[') - (next == ']');
        json->at++;
    }
}

/* The last byte before `at` that is not white space, or an empty string. */
static const char *mark_before(const char *start, const char *at) {
    while (at > start && is_json_space(at[-1])) at--;
    return at > start ? at - 1 : "";
}

/* Its first key is a column of the export, and it is no key's value. */
static bool opens_export_row(const char *start, const char *brace) {
    if (*mark_before(start, brace) == ':') return false;
    Json json = {.at = brace + 1};
    if (json_peek(&json) != '"') return false;
    const char *name = json.at + 1, *end = name;
    while ((ascii_lower(*end) >= 'a' && ascii_lower(*end) <= 'z') || *end == '_') end++;
    return *end == '"' && field_child(FIELD_ROOT, text_between(name, end)) != NO_FIELD;
}

static bool is_sure_boundary(const char *start, const char *brace) {
    const char *mark = mark_before(start, brace);
    return *mark == '}' && memchr(mark, '\n', (size_t)(brace - mark));
}

/* An opening bracket stays with what comes after it, without which it could not be judged. */
static bool continues_record(const char *start, const char *line) {
    if (is_json_space(*line) || *line == '}' || *line == ']' || *line == ',') return true;
    char mark = *mark_before(start, line);
    return *line != '{' && (mark == '{' || mark == '[');
}

const char *next_likely_record(Text bytes) {
    for (size_t offset = 1; offset < bytes.length; offset++) {
        const char *at = bytes.data + offset;
        if (at[-1] == '\n' && !continues_record(bytes.data, at)) return at;
        if (*at == '{' && (is_sure_boundary(bytes.data, at) || opens_export_row(bytes.data, at))) return at;
    }
    return NULL;
}

const char *record_end(Text bytes) {
    Json json = {.at = bytes.data};
    bool is_object = *json.at == '{';
    if (is_object && json_skip_value(&json)) return json.at;
    if (is_object && (size_t)(json.at - bytes.data) + LONGEST_TOKEN > bytes.length) return NULL;
    return next_likely_record(bytes);
}

size_t first_sure_boundary(Text bytes) {
    const char *end = bytes.data + bytes.length;
    for (const char *at = bytes.data; (at = memchr(at, '\n', (size_t)(end - at)));) {
        Json after = {.at = at};
        if (json_peek(&after) == '{' && is_sure_boundary(bytes.data, after.at)) return (size_t)(after.at - bytes.data);
        at = after.at;
    }
    return 0;
}

/* The start of a record near the end, or 0. In an array that takes a count of the braces before it. */
static size_t late_boundary(const ScanPath *path, Text bytes) {
    const char *floor = bytes.data + (bytes.length - LESSER(bytes.length, (size_t)SEARCHED_TAIL));
    for (const char *at = bytes.data + bytes.length; (at = text_find_last(text_between(floor, at), '{'));) {
        size_t offset = (size_t)(at - bytes.data);
        if (is_sure_boundary(bytes.data, at)) return offset;
        if (opens_export_row(bytes.data, at)) return path->is_balanced((Text){bytes.data, offset}) ? offset : 0;
    }
    return 0;
}

size_t whole_records_length(const ScanPath *path, Text bytes) {
    const char *end = bytes.data + bytes.length, *whole = bytes.data + late_boundary(path, bytes);
    for (int64_t open_arrays = 0;;) {
        Json json = {.at = whole};
        skip_to_record(&json, &open_arrays);
        /* Whether a last '[' opens an array of records depends on what comes after it. */
        if (json.at == end && !memchr(whole, '[', (size_t)(end - whole))) return bytes.length;
        const char *next = json.at < end ? record_end(text_between(json.at, end)) : NULL;
        if (!next) return (size_t)(whole - bytes.data);
        whole = next;
    }
}

int64_t count_newlines(Text bytes) {
    int64_t count = 0;
    for (size_t i = 0; i < bytes.length; i++) count += bytes.data[i] == '\n';
    return count;
}
