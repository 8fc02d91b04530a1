/* Any bytes after Avro's magic, through a whole pipeline: where they are cut changes no table. */
#include "fuzz.h"

void fuzz(Text input) {
    static ga4_config *config;
    if (!config) config = example_config();
    Buffer file = {.memory = &MALLOC};
    if (!text_starts_with(input, TEXT("Obj\x01"))) buffer_add_text(&file, TEXT("Obj\x01"));
    buffer_add_text(&file, input);
    Digest whole = digest_of_pushes(config, buffer_text(&file), file.size);
    Digest cut = digest_of_pushes(config, buffer_text(&file), 1 + file.size / 7);
    REQUIRE_NO(digest_difference(&whole, &cut));
    buffer_free(&file);
}
