/* Decoding chunks of Avro. Blocks stand alone, so a damaged one costs no other. */
#include "engine/ingest/avro_input.h"
#include "input/avro/avro_reader.h"

static void init_room(void *scratch, const Context *context) {
    ((Buffer *)scratch)->memory = context->memory;
}

static void free_room(void *scratch) {
    buffer_free(scratch);
}

/* Only damage gives GA4_BAD_INPUT. */
static ga4_status decode_rows(Chunk *chunk, Worker *worker, Text bytes, size_t count) {
    const AvroInput *avro = chunk->source->format_state;
    AvroReading reading = {reader_of(bytes), &worker->event, &worker->scanner.unknown, &chunk->error};
    while (count--) {
        ga4_status status = avro_read_row(&reading, &avro->plan);
        if (UNLIKELY(reading.bytes.failed) && !is_fatal(status)) break;
        TRY(chunk_add_record(chunk, worker, &worker->event, status, 0, NO_TEXT));
    }
    if (!reading.bytes.failed && reading.bytes.at == reading.bytes.end) return GA4_OK;
    event_clear(&worker->event);
    return fail(&chunk->error, GA4_BAD_INPUT, "its rows do not fit the schema");
}

/* The chunk's `input` is the reason of the first. */
static ga4_status reject_block(Chunk *chunk) {
    fail(&chunk->error, GA4_BAD_INPUT, "an Avro block cannot be read: %s", chunk->error.message);
    TRY(chunk_add_reject(chunk, 0, chunk->error.message, NO_TEXT));
    if (!chunk->input) chunk->input = (void *)chunk->rejects.items[chunk->rejects.count - 1].reason.data;
    return GA4_OK;
}

static ga4_status decode_blocks(Chunk *chunk, Worker *worker, Text bytes, Buffer *room) {
    const AvroInput *avro = chunk->source->format_state;
    for (AvroBlock block; bytes.length; bytes = (Text){bytes.data + block.size, bytes.length - block.size}) {
        if (avro_read_block_head(bytes, &block, &chunk->error) != GA4_OK || block.size - 1 >= bytes.length)
            return fail(&chunk->error, GA4_IO_ERROR, "%s changed while it was read", chunk->source->name);
        Text rows;
        ga4_status status = avro_open_block(&avro->header, bytes.data, &block, room, &rows, &chunk->error);
        if (status == GA4_OK) status = decode_rows(chunk, worker, rows, block.rows);
        TRY(status == GA4_BAD_INPUT ? reject_block(chunk) : status);
    }
    return GA4_OK;
}

static ga4_status decode(Chunk *chunk, Worker *worker) {
    static const ScratchKind ROOM = {sizeof(Buffer), init_room, free_room};
    Buffer *room = worker_scratch(worker, &ROOM);
    if (!room) return fail_memory(&chunk->error);
    if (!chunk->bytes.size) TRY(chunk_read_stretch(chunk, &worker->input));
    ga4_status status =
        decode_blocks(chunk, worker, buffer_text(chunk->bytes.size ? &chunk->bytes : &worker->input), room);
    size_t usual = 4 * worker->context->budget.chunk;
    if (room->capacity > usual) buffer_free(room);
    if (worker->input.capacity > usual) buffer_free(&worker->input);
    return status;
}

static ga4_status note_damage(Chunk *chunk) {
    if (chunk->input) source_note_unreadable(chunk->source, chunk->input);
    return GA4_OK;
}

const ChunkKind AVRO_BLOCKS = {.decode = decode, .placing = BY_RECORD, .prepare = note_damage};
