/* Damage to the contents of a snapshot, under checksums that are right. It is refused, or restored and run to the end.
 *
 * The first byte picks a real snapshot. Each five after it make an edit: a frame, an offset of two bytes, an operation
 * and a byte. So the corpus outlives changes to the format. */
#include "engine/snapshot/snapshot_format.h"
#include "fuzz.h"
#include "support/sample_table.h"

enum { SAMPLES = 8, EDIT_SIZE = 5, LONGEST_VARINT = 9 };

typedef struct {
    ga4_config *config;
    Sink snapshot;
    size_t pushed;
} Original;

static int64_t read_from(void *context, void *bytes, size_t size) {
    Reader *reader = context;
    Text part = read_bytes(reader, LESSER(size, (size_t)(reader->end - reader->at)));
    memcpy(bytes, part.data, part.length);
    return (int64_t)part.length;
}

static const Original *original(unsigned number) {
    static Original originals[SAMPLES];
    Original *made = &originals[number];
    if (made->config) return made;
    made->config = number & 1 ? example_config() : config_reading(NO_TEXT);
    if (number & 2) {
        REQUIRE(ga4_config_set(made->config, "stream.max_lateness_seconds", "60") == GA4_OK);
        REQUIRE(ga4_config_set(made->config, "sessions.hold_seconds", "1800") == GA4_OK);
    }
    made->pushed = example_events().length * (number & 4 ? 9 : 3) / 10;
    made->snapshot = sink_new();
    Digest digest = {0};
    ga4_pipeline *pipeline = digesting_pipeline(made->config, &digest, 0);
    REQUIRE(ga4_push_bytes(pipeline, example_events().data, made->pushed) == GA4_OK);
    REQUIRE(ga4_save(pipeline, "mark", 4, sink_write, &made->snapshot) == GA4_OK);
    ga4_pipeline_free(pipeline);
    return made;
}

static void insert(Buffer *payload, size_t at, uint8_t byte, size_t count) {
    REQUIRE(buffer_room(payload, count));
    memmove(payload->data + at + count, payload->data + at, payload->size - at);
    memset(payload->data + at, byte, count);
    payload->size += count;
}

static void edit(Buffer *payload, const uint8_t *how) {
    size_t at = (size_t)(how[1] | how[2] << 8) % payload->size;
    char *byte = payload->data + at;
    switch (how[3] % 8) {
    case 0: insert(payload, at, how[4], 1); break;
    case 1: insert(payload, at, how[4] | 0x80, LONGEST_VARINT); break;
    case 2: memmove(byte, byte + 1, --payload->size - at); break;
    case 3: memset(byte, how[4] | 0x80, LESSER(payload->size - at, (size_t)LONGEST_VARINT)); break;
    case 4: *byte = (char)(*byte + 1); break;
    case 5: *byte = (char)(*byte ^ 1 << how[4] % 8); break;
    default: *byte = (char)how[4];
    }
}

static Sink damaged(Text snapshot, Text edits) {
    Error error;
    Sink sink = sink_new();
    Reader reader = reader_of(snapshot);
    FrameChannel in = {.read = read_from, .context = &reader, .error = &error, .payload.memory = &MALLOC};
    FrameChannel out = {.write = sink_write, .context = &sink, .error = &error, .payload.memory = &MALLOC};
    REQUIRE(snapshot_read_start(&in) == GA4_OK && snapshot_write_start(&out) == GA4_OK);
    while (reader.at < reader.end) {
        REQUIRE(frame_read(&in) == GA4_OK);
        out.kind = in.kind;
        buffer_add_text(&out.payload, buffer_text(&in.payload));
        for (size_t at = 0; at + EDIT_SIZE <= edits.length && out.payload.size; at += EDIT_SIZE) {
            const uint8_t *how = (const uint8_t *)edits.data + at;
            if (how[0] % (FRAME_TEXTS + 1) == in.kind) edit(&out.payload, how);
        }
        REQUIRE(frame_write(&out) == GA4_OK);
    }
    buffer_free(&in.payload);
    buffer_free(&out.payload);
    return sink;
}

void fuzz(Text input) {
    if (!input.length) return;
    const Original *source = original((uint8_t)input.data[0] % SAMPLES);
    Sink snapshot = damaged(buffer_text(&source->snapshot.bytes), (Text){input.data + 1, input.length - 1});
    bool is_sound = text_equals(buffer_text(&snapshot.bytes), buffer_text(&source->snapshot.bytes));
    Digest digest = {0};
    ga4_pipeline *pipeline = digesting_pipeline(source->config, &digest, (uint8_t)input.data[input.length - 1]);
    Reader reader = reader_of(buffer_text(&snapshot.bytes));
    ga4_status status = ga4_restore(pipeline, read_from, &reader, NULL);
    REQUIRE(status == GA4_OK || (!is_sound && (status == GA4_BAD_INPUT || status == GA4_BAD_CONFIG)));
    if (status == GA4_OK) {
        Text events = example_events();
        ga4_push_bytes(pipeline, events.data + source->pushed, events.length - source->pushed);
        ga4_save(pipeline, NULL, 0, sink_write, &snapshot);
        status = ga4_finish(pipeline);
        REQUIRE(status == GA4_OK || (!is_sound && status != GA4_NO_MEMORY));
        REQUIRE(!is_sound || digest.invalid_texts == 0);
    }
    if (status != GA4_OK) require_message(ga4_pipeline_message(pipeline));
    ga4_pipeline_free(pipeline);
    buffer_free(&snapshot.bytes);
}
