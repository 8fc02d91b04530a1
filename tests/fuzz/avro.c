/* Any bytes after Avro's magic: reading a row ends where skipping it does. Some also go through a whole pipeline, where
 * the cuts between pushes change no table. */
#include "base/hash.h"
#include "formats/avro/avro_container.h"
#include "formats/avro/avro_values.h"
#include "fuzz.h"
#include "input/avro/avro_reader.h"

static void read_rows(const AvroPlan *plan, Text rows, size_t count, UnknownFields *unknown) {
    Event event;
    event_init(&event, &MALLOC);
    Error error;
    AvroReading reading = {reader_of(rows), &event, unknown, &error};
    for (; count && !reading.bytes.failed; count--) {
        Reader skipping = reading.bytes;
        avro_skip(&skipping, plan->row);
        ga4_status status = avro_read_row(&reading, plan);
        REQUIRE(reading.bytes.failed || (!skipping.failed && skipping.at == reading.bytes.at));
        if (status != GA4_OK) require_message(error.message);
        REQUIRE(utf8_is_valid(event_text(&event, FIELD_EVENT_NAME)));
        event_clear(&event);
    }
    event_free(&event);
}

static ga4_status read_file(Text file, Arena *types, AvroPlan *plan, Buffer *room, Error *error) {
    static FieldSet all;
    static UnknownFields unknown;
    if (!all.has[FIELD_EVENT_NAME]) field_set_add(&all, FIELD_ROOT);
    unknown.count = 0;
    AvroHeader header;
    const AvroType *row;
    TRY(avro_read_header(file, &header, error));
    if (!header.size) return GA4_OK;
    TRY(avro_schema_parse(header.schema, types, &row, error));
    TRY(avro_plan_make(plan, &MALLOC, row, &all, &unknown, error));
    AvroBlock block;
    for (size_t at = header.size;; at += block.size) {
        TRY(avro_read_block_head((Text){file.data + at, file.length - at}, &block, error));
        if (!block.size || block.size > file.length - at) return GA4_OK;
        Text rows;
        TRY(avro_open_block(&header, file.data + at, &block, room, &rows, error));
        read_rows(plan, rows, block.rows, &unknown);
    }
}

static void push_whole_and_cut(Text file) {
    static ga4_config *config;
    if (!config) config = example_config();
    Digest whole = digest_of_pushes(config, file, file.length),
           cut = digest_of_pushes(config, file, 1 + file.length / 7);
    REQUIRE_NO(digest_difference(&whole, &cut));
}

void fuzz(Text input) {
    Buffer file = {.memory = &MALLOC}, room = {.memory = &MALLOC};
    if (!text_starts_with(input, TEXT(AVRO_MAGIC))) buffer_add_text(&file, TEXT(AVRO_MAGIC));
    buffer_add_text(&file, input);
    Arena types = {.memory = &MALLOC};
    AvroPlan plan = {0};
    Error error;
    if (read_file(buffer_text(&file), &types, &plan, &room, &error) != GA4_OK) require_message(error.message);
    /* A pipeline takes a hundred times as long. */
    if (hash_text(input, 0) % 64 == 0) push_whole_and_cut(buffer_text(&file));
    avro_plan_free(&plan, &MALLOC);
    arena_free(&types);
    buffer_free(&room);
    buffer_free(&file);
}
