/* A pattern, a line break and a text. Brackets around the pattern change nothing. */
#include "formats/regex/regex.h"

#include "base/utf8.h"
#include "fuzz.h"

void fuzz(Text input) {
    Arena arena = {.memory = &MALLOC};
    Text text = utf8_mended(input, &arena), pattern = take_until(&text, '\n');
    const Regex *regex, *grouped;
    Error error;
    ga4_status status = regex_compile(pattern, &arena, &regex, &error);
    if (status == GA4_OK) {
        bool matches = regex_matches(regex, text);
        Buffer group = {.memory = &MALLOC};
        buffer_printf(&group, "(%.*s)", TEXT_ARGS(pattern));
        if (regex_compile(buffer_text(&group), &arena, &grouped, &error) == GA4_OK)
            REQUIRE(regex_matches(grouped, text) == matches);
        buffer_free(&group);
    } else {
        REQUIRE(status == GA4_BAD_CONFIG);
        require_message(error.message);
    }
    arena_free(&arena);
}
