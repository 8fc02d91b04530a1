#include "config/json.h"

#include "formats/csv/saved_text.h"

#include <pthread.h>

/* cJSON's allocator and its record of the last error are globals, so one parse runs at a time. */
static pthread_mutex_t parse_lock = PTHREAD_MUTEX_INITIALIZER;
static Arena *parse_arena;

static void *allocate_node(size_t size) {
    return arena_alloc(parse_arena, size);
}

static void leave_node(void *node) {
    (void)node;
}

static const cJSON *parse_locked(Text json, Arena *arena, const char **stop) {
    pthread_mutex_lock(&parse_lock);
    parse_arena = arena;
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, leave_node});
    const cJSON *root = cJSON_ParseWithLengthOpts(json.data, json.length, stop, false);
    cJSON_InitHooks(NULL);
    parse_arena = NULL;
    pthread_mutex_unlock(&parse_lock);
    return root;
}

/* The slips of a hand-written file. cJSON stops at the offending character or just after it. */
static const char *likely_cause(Text json, const char *stop) {
    const char *end = json.data + json.length;
    for (const char *at = stop > json.data ? stop - 1 : stop; at <= stop && at < end; at++) {
        Text rest = text_between(at, end), before = text_trim(text_between(json.data, at));
        if (*at == '/' || *at == '#') return "JSON has no comments; remove this one";
        if (*at == '\\') return "a backslash must be doubled in JSON, as in \"\\\\d\"";
        if ((*at == '}' || *at == ']') && text_ends_with(before, TEXT(","))) return "remove the trailing comma";
        if (*at == '\'' || text_starts_with(rest, TEXT("“")) || text_starts_with(rest, TEXT("”"))) {
            return "JSON needs straight double quotes";
        }
        if (text_starts_with(rest, TEXT("\xC2\xA0"))) return "replace the no-break space with a plain one";
    }
    return stop + 1 >= end ? "it ends early; look for a missing quote or bracket"
                           : "look for a missing comma, colon, quote or bracket";
}

/* cJSON would silently cut the string there. */
static const char *find_nul_escape(Text json) {
    for (size_t at = 0; at < json.length; at++) {
        if (json.data[at] != '\\') continue;
        if (text_starts_with((Text){json.data + at, json.length - at}, TEXT("\\u0000"))) return json.data + at;
        at++;
    }
    return NULL;
}

static ga4_status refuse_at(Text json, const char *at, const char *cause, Error *error) {
    Text near = {at, 0};
    while (near.length < 24 && at + near.length < json.data + json.length && (uint8_t)at[near.length] >= ' ') {
        near.length++;
    }
    return fail(error, GA4_BAD_CONFIG, "line %zu: not valid JSON near '%.*s': %s", line_at(json, at), TEXT_ARGS(near),
                cause);
}

ga4_status json_parse(Text json, Arena *arena, const cJSON **root, Error *error) {
    if (text_trim(json).length == 0) return fail(error, GA4_BAD_CONFIG, "it is empty; the least is {}");
    const char *stop = json.data, *nul = find_nul_escape(json);
    if (nul) return refuse_at(json, nul, "a text cannot hold NUL", error);
    *root = parse_locked(json, arena, &stop);
    if (arena->failed) return fail_memory(error);
    if (!*root) return refuse_at(json, stop, likely_cause(json, stop), error);
    Text rest = text_trim(text_between(stop, json.data + json.length));
    return rest.length ? refuse_at(json, rest.data, "remove what follows the closing bracket", error) : GA4_OK;
}
