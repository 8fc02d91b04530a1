/* Any bytes through a whole pipeline: where they are cut and which path scans them change no table, not even `rejects`.
 * Then the same bytes as a stream. */
#include "base/hash.h"
#include "fuzz.h"

static ga4_config *config_with(const char *key, const char *value) {
    ga4_config *config = example_config();
    REQUIRE(ga4_config_set(config, "urls.strip_parameters", "email") == GA4_OK);
    REQUIRE(ga4_config_set(config, key, value) == GA4_OK);
    return config;
}

void fuzz(Text input) {
    static ga4_config *best, *portable, *stream;
    if (!best) {
        best = config_with("scanner", "auto");
        portable = config_with("scanner", "portable");
        stream = config_with("stream.max_lateness_seconds", "60");
    }
    uint64_t choice = hash_text(input, 0);
    Digest whole = digest_of_pushes(best, input, input.length),
           cut = digest_of_pushes(portable, input, 1 + input.length / 64 + choice % 40);
    REQUIRE_NO(digest_difference(&whole, &cut));
    digest_of_pushes(stream, input, input.length);
}
