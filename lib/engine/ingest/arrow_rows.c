#include "engine/ingest/arrow_rows.h"

#include "engine/ingest/ingest.h"

/* An Arrow row holds about what this many bytes of JSON do. */
enum { BYTES_PER_ROW = 1024 };

typedef struct {
    Event events[ARROW_ROWS_AT_ONCE];
    TextMemo codes;
} ArrowRoom;

static void init_room(void *scratch, const Context *context) {
    for (int i = 0; i < ARROW_ROWS_AT_ONCE; i++) event_init(&((ArrowRoom *)scratch)->events[i], context->memory);
}

static void free_room(void *scratch) {
    for (int i = 0; i < ARROW_ROWS_AT_ONCE; i++) event_free(&((ArrowRoom *)scratch)->events[i]);
}

/* Has what is found out about the texts of dictionaries remembered, or with a `count` of 0 no longer. */
static void expect_dictionaries(Worker *worker, ArrowRoom *room, const Text *dictionaries, size_t count) {
    Output *out = &worker->rows->out;
    if (needs_any(out->needs, DERIVED_TABLES)) compactor_expect(&worker->compactor, dictionaries, count);
    out->codes = count && out->takes_codes ? &room->codes : NULL;
    if (out->codes) text_memo_clear(out->codes);
}

static ga4_status decode_rows(Chunk *chunk, Worker *worker, const ArrowReader *reader, Event *events, uint64_t first,
                              int count) {
    ga4_status status = arrow_read_rows(reader, (int64_t)first, count, events, &chunk->error);
    if (UNLIKELY(status == GA4_BAD_INPUT && count > 1)) {
        chunk->error.status = GA4_OK;
        for (int i = 0; i < count; i++) event_clear(&events[i]);
        for (int i = 0; i < count; i++) TRY(decode_rows(chunk, worker, reader, events, first + (uint64_t)i, 1));
        return GA4_OK;
    }
    for (Event *event = events; event < events + count; event++) {
        TRY(chunk_add_record(chunk, worker, event, status == GA4_OK ? event_complete(event, &chunk->error) : status, 0,
                             NO_TEXT));
    }
    return GA4_OK;
}

ga4_status decode_arrow_rows(Chunk *chunk, Worker *worker, const ArrowReader *reader, uint64_t first, uint64_t count) {
    static const ScratchKind ROOM = {sizeof(ArrowRoom), init_room, free_room};
    ArrowRoom *room = worker_scratch(worker, &ROOM);
    if (!room) return fail_memory(&chunk->error);
    size_t dictionary_count;
    const Text *dictionaries = arrow_reader_dictionaries(reader, &dictionary_count);
    expect_dictionaries(worker, room, dictionaries, dictionary_count);
    ga4_status status = GA4_OK;
    for (uint64_t done = 0; status == GA4_OK && done < count; done += ARROW_ROWS_AT_ONCE)
        status = decode_rows(chunk, worker, reader, room->events, first + done,
                             (int)LESSER(count - done, ARROW_ROWS_AT_ONCE));
    expect_dictionaries(worker, room, NULL, 0);
    return status;
}

static ga4_status decode_arrow(Chunk *chunk, Worker *worker) {
    return decode_arrow_rows(chunk, worker, chunk->input, chunk->first, chunk->count);
}

static ga4_status submit_rows(Source *source, ArrowReader *reader, uint64_t rows) {
    static const ChunkKind ROWS = {.decode = decode_arrow, .placing = BY_RECORD};
    const Context *context = source->context;
    uint64_t most = context->budget.chunk / BYTES_PER_ROW, threads = (uint64_t)context->settings->threads;
    uint64_t step = LESSER(most, GREATER(rows / threads / 4, most / 4));
    for (uint64_t first = 0; first < rows; first += step) {
        Chunk *chunk = chunk_new(source, &ROWS);
        if (!chunk) return GA4_NO_MEMORY;
        chunk->input = reader;
        chunk->first = first;
        chunk->count = LESSER(step, rows - first);
        TRY(chunk_submit(chunk));
    }
    return chunks_wait(source->ingest);
}

ga4_status take_arrow_rows(Source *source, const struct ArrowSchema *schema, const struct ArrowArray *array) {
    const Context *context = source->context;
    Error *error = context->error;
    ArrowReader *reader;
    ArrowInput input = {schema, array, false, number_parameter_key, &source->ingest->parameters};
    ga4_status status =
        arrow_reader_new(context->memory, input, &context->needs.fields, &source->ingest->unknown, &reader, error);
    if (status != GA4_OK) return fail(error, status, "%s: %s", source->name, error->message);
    status = submit_rows(source, reader, (uint64_t)array->length);
    chunks_abandon(source->ingest);
    arrow_reader_free(reader);
    return status;
}
