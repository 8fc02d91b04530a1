#include "hits/url_hygiene.h"

#include "formats/url_symbols.h"

typedef struct {
    const Settings *settings;
    const char *end;
    bool is_one_url;       /* else prose or JSON, where "Why? Q & A" has no parameter */
    bool in_url, in_query; /* so far as the current word shows */
    bool has_kept_mark;    /* a '?' of this query was copied */
} Stripper;

typedef struct {
    char bytes[MAX_NAME_LENGTH];
    size_t length;
    bool has_space, has_slash;
    UrlSymbol after;
} Name;

static bool opens_parameter(char byte) {
    return byte == '?' || byte == '&' || byte == '#' || byte == ';' || byte == '=';
}

static void read_name(const Stripper *stripper, const char *at, Name *name) {
    name->length = 0;
    name->has_space = name->has_slash = false;
    for (;; at = name->after.end) {
        name->after = url_symbol_at(at, stripper->end);
        char byte = name->after.byte;
        if (!byte || opens_parameter(byte) || (byte == '"' && !stripper->is_one_url)) return;
        name->has_space |= byte == ' ' && name->after.depth == 0;
        name->has_slash |= byte == '/';
        if (name->length < sizeof name->bytes) name->bytes[name->length++] = byte == '+' ? ' ' : byte;
    }
}

/* `email` stands for email[], email[0] and user[email] too. */
static bool is_listed(const Stripper *stripper, const Name *name) {
    const NameSet *listed = &stripper->settings->urls.strip;
    const char *start = name->bytes, *end = start + name->length;
    for (const char *at = start; at < end; at++) {
        if (*at != '[' && *at != ']') continue;
        if (name_set_has(listed, text_between(start, at))) return true;
        start = at + 1;
    }
    return name_set_has(listed, text_trim(text_between(name->bytes, end)));
}

static bool is_stripped(const Stripper *stripper, UrlSymbol opener, const Name *name) {
    bool has_value = name->after.byte == '=';
    bool is_in_query = opener.byte == '?' || (opener.byte == '&' && stripper->in_query);
    if (opener.byte == '=' && name->after.depth <= opener.depth) return false;
    if (!has_value && (!is_in_query || opener.depth)) return false;
    if (!has_value && !stripper->is_one_url && (name->has_space || name->length == 0)) return false;
    if (!stripper->settings->urls.strip_all) return is_listed(stripper, name);
    if (!opener.byte || (!is_in_query && name->has_slash)) return false;
    return stripper->in_url || (is_in_query && has_value);
}

/* A quote that nobody escaped may be what broke a record, so one ends a value only where a string can end. */
static bool ends_string(const char *after_quote, const char *end) {
    while (after_quote < end && (unsigned char)*after_quote <= ' ') after_quote++;
    return after_quote == end || *after_quote == ',' || *after_quote == '}' || *after_quote == ']';
}

/* What is encoded more often than the parameter itself belongs to its value. */
static UrlSymbol after_value(const Stripper *stripper, UrlSymbol opener, const Name *name) {
    size_t depth = opener.byte && opener.byte != '=' ? LESSER(opener.depth, name->after.depth) : name->after.depth;
    for (UrlSymbol symbol = name->after;; symbol = url_symbol_at(symbol.end, stripper->end)) {
        bool ends_path_parameter = opener.byte == ';' && !stripper->in_query && symbol.byte == '?';
        if (symbol.depth <= depth && (!symbol.byte || symbol.byte == '&' || symbol.byte == '#' || ends_path_parameter))
            return symbol;
        if (symbol.byte == '"' && !stripper->is_one_url && ends_string(symbol.end, stripper->end)) return symbol;
    }
}

static void follow(Stripper *stripper, UrlSymbol symbol, bool is_kept) {
    bool ends_word = !stripper->is_one_url && symbol.depth == 0 && (symbol.byte == ' ' || symbol.byte == '"');
    if (ends_word || (symbol.byte == '#' && symbol.depth == 0)) stripper->in_query = stripper->has_kept_mark = false;
    stripper->in_url = !ends_word && (stripper->in_url || symbol.byte == '/' || !is_kept);
    stripper->in_query |= symbol.byte == '#' && !is_kept;
    if (symbol.byte != '?' || symbol.depth) return;
    stripper->in_query = true;
    stripper->has_kept_mark |= is_kept;
}

/* Writes what stays to `to`, and returns its end. The text starts as if after a separator. */
static char *strip_into(char *to, Stripper *stripper, const char *start) {
    UrlSymbol symbol = {'\0', 0, start, start}, lost_mark = {0};
    do {
        Name name;
        bool may_open = !symbol.byte || opens_parameter(symbol.byte);
        if (may_open) read_name(stripper, symbol.end, &name);
        bool is_kept = !may_open || !is_stripped(stripper, symbol, &name);
        /* The parameter that becomes the first takes over the '?' or '#'. */
        if (symbol.byte == '&' && lost_mark.byte && lost_mark.depth == symbol.depth) {
            symbol.byte = lost_mark.byte;
        } else {
            lost_mark = symbol;
        }
        if (is_kept || symbol.byte == '=') to = text_copy(to, text_between(lost_mark.start, lost_mark.end));
        bool is_mark = symbol.byte == '#' || (symbol.byte == '?' && (symbol.depth || !stripper->has_kept_mark));
        if (is_kept || !is_mark) lost_mark.byte = '\0';
        follow(stripper, symbol, is_kept);
        symbol = is_kept ? url_symbol_at(symbol.end, stripper->end) : after_value(stripper, symbol, &name);
    } while (symbol.byte);
    return to;
}

static bool may_have_parameters(Text text) {
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '=' || text.data[i] == '?' || text.data[i] == '%' || text.data[i] == '\\') return true;
    }
    return false;
}

static Text strip(const Settings *settings, Text text, bool is_one_url, Arena *arena) {
    if (!strips_urls(settings) || !may_have_parameters(text)) return text;
    char *stripped = arena_alloc(arena, text.length);
    if (!stripped) return TEXT("");
    Stripper stripper = {settings, text_end(text), is_one_url, .in_url = is_one_url};
    Text result = text_between(stripped, strip_into(stripped, &stripper, text.data));
    return result.length == text.length ? text : result;
}

Text url_strip(const Settings *settings, Text url, Arena *arena) {
    return strip(settings, url, true, arena);
}

Text url_strip_in_text(const Settings *settings, Text text, Arena *arena) {
    return strip(settings, text, false, arena);
}

Text url_strip_inside_values(const Settings *settings, Text url, Arena *arena) {
    Text query = url_query(url);
    if (!query.data) return url;
    char *kept = arena_alloc(arena, url.length);
    if (!kept) return TEXT("");
    char *to = text_copy(kept, text_between(url.data, query.data));
    for (Text name, value; query_next(&query, &name, &value);) {
        to = text_copy(to, text_between(name.data, value.data));
        to = text_copy(to, url_strip_in_text(settings, value, arena));
        if (query.data) *to++ = '&';
    }
    return text_between(kept, to);
}

Text url_strip_in_reason(const Settings *settings, const char *reason, Arena *arena) {
    const char *excerpt = strips_urls(settings) ? strstr(reason, ", found `") : NULL;
    return url_strip_in_text(settings, excerpt ? text_between(reason, excerpt) : text_of(reason), arena);
}
