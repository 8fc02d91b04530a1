/* The work on a chunk that any thread can do. */
#include "base/utf8.h"
#include "engine/pipeline.h"
#include "hits/url_hygiene.h"
#include "input/json/records.h"

static ga4_status add_reject(Chunk *chunk, int64_t line, const char *reason, Text text) {
    Arena *arena = &chunk->reject_texts;
    const Settings *settings = chunk->pipeline->settings;
    Reject reject = {line, chunk->records, arena_copy(arena, url_strip_in_reason(settings, reason, arena)), NO_TEXT};
    if (text.data && needs_table(&chunk->pipeline->needs, TABLE_REJECTS)) {
        text = url_strip_in_json(settings, text, arena);
        reject.text = arena_copy(arena, utf8_mended(text, arena));
    }
    chunk->ends_in_reject = true;
    chunk->error.status = GA4_OK;
    return !arena->failed && ARRAY_PUSH(arena->memory, chunk->rejects, reject) ? GA4_OK : fail_memory(&chunk->error);
}

static ga4_status add_hit(Worker *worker, const EventFacts *facts, Decoded *decoded, Error *error) {
    Buffer *hits = &worker->hits;
    size_t start = hits->size;
    buffer_add(hits, "\0\0\0\0", STORED_LENGTH_SIZE);
    if (!compact_event(&worker->compactor, facts, hits) || hits->failed) return fail_memory(error);
    size_t length = hits->size - start - STORED_LENGTH_SIZE;
    store32(hits->data + start, (uint32_t)length);
    if (length) decoded->hit = (uint32_t)start;
    if (!length) hits->size = start;
    return GA4_OK;
}

static ga4_status add_event(Chunk *chunk, Worker *worker, Event *event) {
    const ga4_pipeline *pipeline = chunk->pipeline;
    const Needs *needs = &pipeline->needs;
    if (!ARRAY_RESERVE(pipeline->memory, chunk->events, chunk->events.count + 1)) return fail_memory(&chunk->error);
    EventFacts facts;
    facts.settings = pipeline->settings;
    facts.event = event;
    facts.brand = chunk->brand;
    facts.has_id = needs_id(needs, event);
    facts.content = facts.has_id ? event_content_hash(event, facts.settings->brands.items[facts.brand].name) : 0;
    establish_facts(&facts, &pipeline->parameters);
    Decoded *decoded = &chunk->events.items[chunk->events.count++];
    *decoded = (Decoded){facts.content,
                         0,
                         event->time,
                         event->date,
                         NO_HIT,
                         {0},
                         facts.has_id,
                         facts.user.data != NULL,
                         event_has(event, FIELD_EVENT_TIMESTAMP)};
    if (needs_any(needs, FLAT_TABLES)) {
        Output *out = &worker->desk.out;
        flatten_event(out, &facts);
        for (int table = 0; table < FLAT_TABLE_COUNT; table++) {
            if (out->batches[table]) decoded->end_row[table] = out->batches[table]->rows;
        }
    }
    if (needs_any(needs, DERIVED_TABLES)) TRY(add_hit(worker, &facts, decoded, &chunk->error));
    if (decoded->hit != NO_HIT || pipeline->max_lateness >= 0) {
        decoded->user_key = user_key(facts.brand, facts.user, event->time);
    }
    chunk->ends_in_reject = false;
    return event->arena.failed ? fail_memory(&chunk->error) : GA4_OK;
}

/* `status` is that of filling the event. */
static ga4_status add_record(Chunk *chunk, Worker *worker, Event *event, ga4_status status, int64_t line, Text text) {
    if (LIKELY(status == GA4_OK)) {
        status = add_event(chunk, worker, event);
    } else if (!is_fatal(status)) {
        status = add_reject(chunk, line, chunk->error.message, text);
    }
    chunk->records++;
    event_clear(event);
    return status;
}

static ga4_status decode_json(Chunk *chunk, Worker *worker, Buffer *bytes) {
    char *end = buffer_room(bytes, 1);
    if (!end) return fail_memory(&chunk->error);
    memset(end, 0, SCAN_PADDING);
    Records records = records_in(buffer_text(bytes));
    while (records_remain(&records)) {
        ga4_status status = records_read(&records, &worker->scanner, &worker->event, &chunk->error);
        TRY(add_record(chunk, worker, &worker->event, status, records.newlines_before, records.record));
    }
    chunk->lines = records.json.newlines;
    chunk->open_arrays = records.open_arrays;
    if (chunk->kind != CHUNK_ONE_JSON || chunk->records) return GA4_OK;
    ga4_status status = fail(&chunk->error, GA4_BAD_INPUT, "the text holds no event");
    return add_record(chunk, worker, &worker->event, status, 0, buffer_text(bytes));
}

static ga4_status decode_file(Chunk *chunk, Worker *worker) {
    Buffer *bytes = &worker->input;
    bytes->size = 0;
    if (!buffer_room(bytes, chunk->count + 1)) return fail_memory(&chunk->error);
    int64_t count = file_read_at(chunk->source->descriptor, bytes->data, chunk->count, chunk->first);
    if (count < 0) return fail_errno(&chunk->error, "cannot read %s", chunk->source->name);
    if ((uint64_t)count < chunk->count)
        return fail(&chunk->error, GA4_IO_ERROR, "%s shrank while it was read", chunk->source->name);
    bytes->size = chunk->count;
    return decode_json(chunk, worker, bytes);
}

static ga4_status decode_rows(Chunk *chunk, Worker *worker, uint64_t first, int count) {
    ga4_status status = arrow_read_rows(chunk->arrow, (int64_t)first, count, worker->rows, &chunk->error);
    if (UNLIKELY(status == GA4_BAD_INPUT && count > 1)) {
        chunk->error.status = GA4_OK;
        for (int i = 0; i < count; i++) event_clear(&worker->rows[i]);
        for (int i = 0; i < count; i++) TRY(decode_rows(chunk, worker, first + (uint64_t)i, 1));
        return GA4_OK;
    }
    for (Event *event = worker->rows; event < worker->rows + count; event++) {
        TRY(add_record(chunk, worker, event, status == GA4_OK ? event_complete(event, &chunk->error) : status, 0,
                       NO_TEXT));
    }
    return GA4_OK;
}

static ga4_status decode_arrow(Chunk *chunk, Worker *worker) {
    if (!worker->rows) {
        worker->rows = memory_alloc(chunk->pipeline->memory, ARROW_ROWS_AT_ONCE * sizeof *worker->rows);
        if (!worker->rows) return fail_memory(&chunk->error);
        for (int i = 0; i < ARROW_ROWS_AT_ONCE; i++) event_init(&worker->rows[i], chunk->pipeline->memory);
    }
    for (uint64_t done = 0; done < chunk->count; done += ARROW_ROWS_AT_ONCE) {
        TRY(decode_rows(chunk, worker, chunk->first + done, (int)LESSER(chunk->count - done, ARROW_ROWS_AT_ONCE)));
    }
    return GA4_OK;
}

static ga4_status decode(Chunk *chunk, Worker *worker) {
    Text text = buffer_text(&chunk->bytes);
    ga4_status status = GA4_OK;
    switch (chunk->kind) {
    case CHUNK_BYTES:
    case CHUNK_ONE_JSON: return decode_json(chunk, worker, &chunk->bytes);
    case CHUNK_FILE: return decode_file(chunk, worker);
    case CHUNK_ARROW: return decode_arrow(chunk, worker);
    case CHUNK_BUILT:
        if (chunk->built->error.status != GA4_OK) chunk->error = chunk->built->error;
        status =
            chunk->error.status != GA4_OK ? chunk->error.status : event_complete(&chunk->built->event, &chunk->error);
        return add_record(chunk, worker, &chunk->built->event, status, 0, NO_TEXT);
    case CHUNK_OVERSIZED: status = refuse_oversized_record(&text, &chunk->error); break;
    case CHUNK_UNUSABLE: status = fail(&chunk->error, GA4_BAD_INPUT, "%s", chunk->reason); break;
    case CHUNK_END: return GA4_OK;
    }
    return add_record(chunk, worker, &worker->event, status, 0, text);
}

/* The hits get an allocation of just their size, which the store of hits can take over. */
static ga4_status hand_over(Chunk *chunk, Worker *worker, int unknown_before) {
    TRY(desk_take_batches(&worker->desk, &chunk->batches, &chunk->error));
    if (worker->hits.size) buffer_add_text(&chunk->hits, buffer_text(&worker->hits));
    if (worker->scanner.unknown.count > unknown_before) {
        chunk->unknown = memory_alloc(chunk->pipeline->memory, sizeof *chunk->unknown);
        if (!chunk->unknown) return fail_memory(&chunk->error);
        *chunk->unknown = worker->scanner.unknown;
    }
    return chunk->hits.failed ? fail_memory(&chunk->error) : GA4_OK;
}

void chunk_decode(Task *task, int thread) {
    Chunk *chunk = (Chunk *)task;
    Worker *worker = worker_of(chunk->pipeline, thread);
    if (!worker || chunk->bytes.failed) {
        fail_memory(&chunk->error);
        return;
    }
    int unknown_before = worker->scanner.unknown.count;
    worker->hits.size = 0;
    if (decode(chunk, worker) == GA4_OK) hand_over(chunk, worker, unknown_before);
}
