#include "fuzz.h"

#include "base/file.h"
#include "base/utf8.h"
#include "config/config.h"

#include <stdio.h>
#include <stdlib.h>

#define EXAMPLE SOURCE_DIR "/examples/multi-brand/"

const Memory MALLOC;

void fuzz_fail(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: %s\n", file, line, what);
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz((Text){(const char *)bytes, size});
    return 0;
}

void require_message(const char *message) {
    REQUIRE(*message && utf8_is_valid(text_of(message)));
    for (; *message; message++) REQUIRE((unsigned char)*message >= ' ' && *message != 0x7F);
}

Text take_until(Text *input, char separator) {
    const char *end = input->data + input->length, *found = memchr(input->data, separator, input->length);
    Text taken = text_between(input->data, found ? found : end);
    *input = text_between(found ? found + 1 : end, end);
    return taken;
}

static ga4_config *new_config(void) {
    ga4_config *config;
    REQUIRE(ga4_config_new(NULL, NULL, &config) == GA4_OK);
    return config;
}

ga4_config *example_config(void) {
    ga4_config *config = new_config();
    REQUIRE(ga4_config_load_file(config, EXAMPLE "ga4.json") == GA4_OK);
    return config;
}

Text example_events(void) {
    static Buffer events = {.memory = &MALLOC};
    Error error;
    if (!events.size)
        REQUIRE(file_load(EXAMPLE "exports/fernhill/events_20260302.json", MIB, &events, &error) == GA4_OK);
    return buffer_text(&events);
}

static Text every_file;

static ga4_status read_every_file(const char *path, size_t limit, Buffer *contents, Error *error) {
    if (every_file.length > limit) return fail(error, GA4_BAD_INPUT, "%s is too large", path);
    buffer_add_text(contents, every_file);
    return GA4_OK;
}

ga4_config *config_reading(Text contents) {
    ga4_config *config = new_config();
    every_file = contents;
    config_read_files_with(config, read_every_file);
    return config;
}

static int discard(void *context, const void *bytes, size_t size) {
    (void)context, (void)bytes, (void)size;
    return 0;
}

ga4_pipeline *digesting_pipeline(const ga4_config *config, Digest *digest, size_t choice) {
    static const char *const formats[] = {"parquet", "ndjson", "csv"};
    size_t format = choice / TABLE_COUNT % COUNT_OF(formats);
    ga4_pipeline *pipeline;
    REQUIRE(ga4_pipeline_new(config, &pipeline) == GA4_OK);
    REQUIRE(digest_rows(pipeline, digest) == GA4_OK);
    REQUIRE(ga4_on_bytes(pipeline, BUILT_IN_TABLES[choice % TABLE_COUNT].name, formats[format], discard, NULL) ==
            GA4_OK);
    return pipeline;
}

void run_example_with(const ga4_config *config) {
    Digest digest = {0};
    ga4_pipeline *pipeline = digesting_pipeline(config, &digest, TABLE_CHANNELS);
    ga4_status status = ga4_push_bytes(pipeline, example_events().data, example_events().length);
    /* GA4_BAD_CONFIG is for a scanner path that this processor lacks. */
    REQUIRE(status == GA4_OK || status == GA4_WINDOWS_FULL || status == GA4_BAD_CONFIG);
    REQUIRE(!is_fatal(ga4_finish(pipeline)));
    REQUIRE(digest.invalid_texts == 0);
    ga4_pipeline_free(pipeline);
}

static void require_recoverable(const ga4_pipeline *pipeline, ga4_status status) {
    REQUIRE(status == GA4_OK || status == GA4_BAD_INPUT);
    if (status != GA4_OK) require_message(ga4_pipeline_message(pipeline));
}

Digest digest_of_pushes(const ga4_config *config, Text input, size_t step) {
    Digest digest = {0};
    ga4_pipeline *pipeline = digesting_pipeline(config, &digest, input.length + step);
    for (size_t at = 0; at < input.length; at += step) {
        require_recoverable(pipeline, ga4_push_bytes(pipeline, input.data + at, LESSER(step, input.length - at)));
        if (step < input.length) require_recoverable(pipeline, ga4_flush(pipeline));
    }
    require_recoverable(pipeline, ga4_finish(pipeline));
    REQUIRE(ga4_counter(pipeline, "records_read") ==
            ga4_counter(pipeline, "events") + ga4_counter(pipeline, "rejected"));
    REQUIRE(digest.invalid_texts == 0);
    ga4_pipeline_free(pipeline);
    return digest;
}
