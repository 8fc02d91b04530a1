/* Decoding chunks of JSON. */
#include "engine/ingest/json_chunks.h"
#include "input/json/records.h"

ga4_status decode_json_records(Chunk *chunk, Worker *worker, Buffer *bytes) {
    char *end = buffer_room(bytes, 1);
    if (!end) return fail_memory(&chunk->error);
    memset(end, 0, SCAN_PADDING);
    Records records = records_in(buffer_text(bytes));
    while (records_remain(&records)) {
        ga4_status status = records_read(&records, &worker->scanner, &worker->event, &chunk->error);
        TRY(chunk_add_record(chunk, worker, &worker->event, status, records.newlines_before, records.record));
    }
    chunk->lines = records.json.newlines;
    chunk->open_arrays = records.open_arrays;
    return GA4_OK;
}

static ga4_status decode_bytes(Chunk *chunk, Worker *worker) {
    return decode_json_records(chunk, worker, &chunk->bytes);
}

static ga4_status decode_one(Chunk *chunk, Worker *worker) {
    TRY(decode_bytes(chunk, worker));
    return chunk->records ? GA4_OK : chunk_add_reject(chunk, 0, "the text holds no event", buffer_text(&chunk->bytes));
}

ga4_status reject_oversized_json(Chunk *chunk, Worker *worker, Text start) {
    ga4_status status = refuse_oversized_record(&start, &chunk->error);
    return chunk_add_record(chunk, worker, &worker->event, status, 0, start);
}

static ga4_status reject_oversized(Chunk *chunk, Worker *worker) {
    return reject_oversized_json(chunk, worker, buffer_text(&chunk->bytes));
}

const ChunkKind JSON_RECORDS = {.decode = decode_bytes, .placing = BY_LINE};
const ChunkKind ONE_JSON_RECORD = {.decode = decode_one, .placing = BY_RECORD};
const ChunkKind OVERSIZED_JSON_RECORD = {.decode = reject_oversized, .placing = BY_LINE};
