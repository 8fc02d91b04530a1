/* Any bytes as the manifest of `ga4 update`: what is taken names no path outside the folder, and prints and reads back
 * the same. */
#include "job/folder/manifest.h"

#include "fuzz.h"

static void require_tame_paths(const Manifest *manifest) {
    for (const BrandRecord *brand = manifest->brands.items;
         brand && brand < manifest->brands.items + manifest->brands.count; brand++) {
        FileName path = partition_path(manifest, brand->name, TABLE_SESSIONS, 0);
        REQUIRE(!strchr(brand->name, '/') && !strstr(path.text, "/../") && !strstr(path.text, "//"));
    }
}

static bool reprint(Text json, Buffer *printed) {
    Arena arena = {.memory = &MALLOC};
    Manifest manifest = {0};
    Error error;
    ga4_status status = manifest_parse(json, &arena, &manifest, &error);
    REQUIRE(status == GA4_OK || status == GA4_BAD_INPUT);
    if (status == GA4_OK) {
        require_tame_paths(&manifest);
        manifest_print(&manifest, printed);
    } else {
        require_message(error.message);
    }
    manifest_free(&manifest, &MALLOC);
    arena_free(&arena);
    return status == GA4_OK;
}

void fuzz(Text input) {
    Buffer once = {.memory = &MALLOC}, twice = {.memory = &MALLOC};
    if (reprint(input, &once)) {
        REQUIRE(reprint(buffer_text(&once), &twice));
        REQUIRE(text_equals(buffer_text(&once), buffer_text(&twice)));
    }
    buffer_free(&once);
    buffer_free(&twice);
}
