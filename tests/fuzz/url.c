/* Any text as a URL: its parts lie inside it, and a stripped parameter is gone. */
#include "hits/url_hygiene.h"

#include "base/fold.h"
#include "base/utf8.h"
#include "fuzz.h"
#include "support/configs.h"

static bool lies_in(Text part, Text whole) {
    return !part.data || (part.data >= whole.data && part.data + part.length <= whole.data + whole.length);
}

void fuzz(Text input) {
    static const Settings *settings;
    if (!settings) settings = settings_from("{'urls': {'strip_parameters': ['email']}}");
    Arena arena = {.memory = &MALLOC};
    const Text url = input;
    Text path = url_path(url);
    REQUIRE(lies_in(url_host(url), url_without_query(url)) && lies_in(url_query(url), url));
    REQUIRE(path.length && (lies_in(path, url_without_query(url)) || text_equals(path, TEXT("/"))));
    Text stripped = url_strip(settings, url, &arena), in_json = url_strip_in_text(settings, url, &arena);
    REQUIRE(stripped.length <= url.length && in_json.length <= url.length);
    REQUIRE(!url_parameter(stripped, TEXT("email"), &arena).data);
    Text source = url_parameter(url, TEXT("utm_source"), &arena);
    bool may_name_it = memchr(url.data, '%', url.length) || memchr(url.data, '\\', url.length) ||
                       text_contains(folded(url, &arena), TEXT("email"));
    REQUIRE(may_name_it || (text_equals(stripped, url) && text_equals(in_json, url)));
    REQUIRE(url_strip_inside_values(settings, url, &arena).length <= url.length);
    REQUIRE(!utf8_is_valid(url) || (utf8_is_valid(stripped) && utf8_is_valid(source) && utf8_is_valid(in_json)));
    arena_free(&arena);
}
