#include "config/json.h"

#include "formats/csv/saved_text.h"
#include "formats/json_tree.h"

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
    *root = json_tree_parse(json, arena, &stop);
    if (arena->failed) return fail_memory(error);
    if (!*root) return refuse_at(json, stop, likely_cause(json, stop), error);
    Text rest = text_trim(text_between(stop, json.data + json.length));
    return rest.length ? refuse_at(json, rest.data, "remove what follows the closing bracket", error) : GA4_OK;
}
