#include "support/deliver.h"

#include "base/file.h"
#include "engine/calls/sources.h"

#include <stdio.h>
#include <unistd.h>

static const Memory MALLOC;

static void note(Delivery *delivery, ga4_status status) {
    if (status != GA4_BAD_INPUT) assert_ok(delivery->rows, status);
    if (status == GA4_OK || *delivery->message) return;
    snprintf(delivery->message, sizeof delivery->message, "%s", ga4_pipeline_message(delivery->rows->pipeline));
}

static void push(Delivery *delivery, Text bytes, bool in_crumbs) {
    ga4_pipeline *pipeline = delivery->rows->pipeline;
    note(delivery, ga4_begin_input(pipeline, NULL, "in"));
    for (size_t at = 0, count = 0; at < bytes.length; count++) {
        size_t size = LESSER(in_crumbs ? 1 + count % 7 + at / 256 : SIZE_MAX, bytes.length - at);
        note(delivery, ga4_push_bytes(pipeline, bytes.data + at, size));
        if (count % 97 == 3) note(delivery, ga4_flush(pipeline));
        at += size;
    }
}

static void read_from_file(Delivery *delivery, Text bytes) {
    int descriptor;
    Error error;
    assert_int_equal(file_open_temporary(NULL, &descriptor, &error), GA4_OK);
    assert_true(file_write_at(descriptor, bytes.data, bytes.length, 0));
    Source *source;
    note(delivery, source_open(delivery->rows->pipeline, 0, "in", &source));
    for (bool ended = false; !ended;) note(delivery, source_read(source, descriptor, &ended));
    note(delivery, source_close(source));
    close(descriptor);
}

Delivery deliver(Text bytes, Way way, const char *tables) {
    const char *config = way >= PUSHED_TO_THREADS ? "{'memory_limit': '16M', 'threads': 2}" : "{'memory_limit': '16M'}";
    Delivery delivery = {.rows = collect(config, tables)};
    if (way == READ_FROM_FILE || way == READ_BY_THREADS) {
        read_from_file(&delivery, bytes);
    } else {
        push(&delivery, bytes, way == PUSHED_IN_CRUMBS);
    }
    note(&delivery, ga4_finish(delivery.rows->pipeline));
    return delivery;
}

void add_quoted(Buffer *buffer, const char *json) {
    for (; *json; json++) buffer_add_byte(buffer, *json == '\'' ? '"' : *json);
}

void add_repeated(Buffer *buffer, const char *json, size_t times) {
    size_t start = buffer->size, size = strlen(json) * times;
    assert_non_null(buffer_room(buffer, size));
    if (times) add_quoted(buffer, json);
    for (size_t done; (done = buffer->size - start) < size;) {
        buffer_add(buffer, buffer->data + start, LESSER(done, size - done));
    }
}

Delivery deliver_quoted(const char *json, Way way, const char *tables) {
    Buffer bytes = {.memory = &MALLOC};
    add_quoted(&bytes, json);
    Delivery delivery = deliver(buffer_text(&bytes), way, tables);
    buffer_free(&bytes);
    return delivery;
}

void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part)) fail_msg("\"%.300s\" lacks \"%s\"", text, part);
}
