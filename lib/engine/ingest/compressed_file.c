/* Reading a regular file of compressed JSON. Each chunk takes its turn at the decompressor, has the next megabyte
 * written into its own thread's buffer, and decodes it from the cache while the next chunk has its turn. */
#include "engine/ingest/compressed_json.h"
#include "engine/ingest/ingest.h"

enum { READ_SIZE = 128 * KIB };

static ga4_status read_input(const Source *source, CompressedJson *state, Error *error) {
    Buffer *input = decompressor_input(state->decompressor);
    size_t size = LESSER((size_t)READ_SIZE, source->context->budget.chunk);
    char *to = buffer_room(input, size);
    if (!to) return fail_memory(error);
    int64_t count = file_read_at(source->descriptor, to, size, state->offset);
    if (count < 0) return fail_errno(error, "cannot read %s", source->name);
    input->size += (size_t)count;
    state->offset += (uint64_t)count;
    state->is_read = count == 0;
    if (state->is_read) compressed_json_check_end(state, &state->damage);
    return GA4_OK;
}

/* Adds about a chunk to the text, or takes as much input. The chunk's `count` is of the bytes that it added. */
static ga4_status decompress_more(Chunk *chunk, CompressedJson *state) {
    Source *source = chunk->source;
    Buffer *text = json_text_inlet(&source->json);
    size_t before = text->size, size = source->context->budget.chunk;
    for (uint64_t start = state->offset; chunk->count < size && state->offset - start <= size;) {
        if (decompressor_is_drained(state->decompressor)) TRY(read_input(source, state, &chunk->error));
        if (state->is_read) break;
        ga4_status status = decompressor_read(state->decompressor, size - chunk->count, text, &state->damage);
        chunk->count = text->size - before;
        if (is_fatal(status)) return fail_memory(&chunk->error);
        if ((state->is_read = status != GA4_OK)) break;
    }
    return GA4_OK;
}

/* Has the text go on in `buffer`, which this thread used last. */
static void move_pending(JsonText *json, Buffer *buffer) {
    buffer_add_text(buffer, buffer_text(&json->pending));
    Buffer other = json->pending;
    json->pending = *buffer;
    *buffer = other;
    buffer->size = 0;
}

static ga4_status cut_piece(Chunk *chunk, CompressedJson *state, Buffer *bytes, JsonPiece *piece) {
    Source *source = chunk->source;
    if (!state->is_read) {
        if (source->json.pending.size < source->context->budget.chunk) move_pending(&source->json, bytes);
        TRY(decompress_more(chunk, state));
    }
    Cut cut = !state->is_read ? CUT_WHEN_FULL : state->damage.status == GA4_OK ? CUT_AT_END : CUT_NOW;
    TRY(json_find_piece(source, cut, piece, &chunk->error));
    if (piece->kind == PIECE_RECORDS || piece->kind == PIECE_OVERSIZED) {
        chunk->lines_skipped = json_text_remove_piece(&source->json, *piece, bytes);
    } else if (piece->kind == PIECE_NOT_JSON || state->is_read) {
        state->why_not_json = piece->reason;
        state->is_over = true;
        chunk->input = state;
    }
    return bytes->failed ? fail_memory(&chunk->error) : GA4_OK;
}

/* The chunk's `first` is the number of its turn, and afterwards how far the file has been read. */
static ga4_status decode_turn(Chunk *chunk, Worker *worker) {
    CompressedJson *state = chunk->source->format_state;
    Buffer *bytes = &worker->input;
    bytes->size = 0;
    JsonPiece piece = {.kind = PIECE_NONE};
    turn_await(&state->turns, chunk->first);
    ga4_status status = state->is_over ? GA4_OK : cut_piece(chunk, state, bytes, &piece);
    state->is_over |= status != GA4_OK;
    chunk->first = state->offset;
    /* Or every thread could come to hold a record of the largest size. */
    bool is_large = bytes->capacity > 4 * worker->context->budget.chunk + MIB;
    if (!is_large) turn_pass(&state->turns);
    if (status == GA4_OK && piece.kind == PIECE_RECORDS) status = decode_json_records(chunk, worker, bytes);
    if (status == GA4_OK && piece.kind == PIECE_OVERSIZED)
        status = reject_oversized_json(chunk, worker, buffer_text(bytes));
    if (is_large) {
        buffer_free(bytes);
        turn_pass(&state->turns);
    }
    return status;
}

static void forgo_turn(Chunk *chunk) {
    CompressedJson *state = chunk->source->format_state;
    turn_await(&state->turns, chunk->first);
    state->is_over = true;
    turn_pass(&state->turns);
}

/* The last chunk has an `input`. */
static ga4_status note_progress(Chunk *chunk) {
    Ingest *ingest = chunk->ingest;
    CompressedJson *state = chunk->input;
    ingest->context->counters->bytes += (int64_t)chunk->count;
    chunk->source->offset = chunk->first;
    if (state) state->last_chunk = ingest->chunks_submitted - (uint64_t)ingest->chunks.count;
    return GA4_OK;
}

ga4_status compressed_file_read(Source *source, bool *ended) {
    static const ChunkKind TURN = {
        .decode = decode_turn, .placing = BY_LINE, .prepare = note_progress, .forgo = forgo_turn};
    if (!source->format_state) {
        char magic[4] = {0};
        if (file_read_at(source->descriptor, magic, sizeof magic, 0) < 0)
            return fail_errno(source->context->error, "cannot read %s", source->name);
        TRY(compressed_json_start(source, compression_of((Text){magic, sizeof magic})));
    }
    CompressedJson *state = source->format_state;
    Chunk *chunk = chunk_new(source, &TURN);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->first = state->turns_given++;
    chunk->count = 0;
    TRY(chunk_submit(chunk));
    /* The end is told only when it must be known, not when it happens to be. So what is submitted next, and with that
     * the order of the rows, does not depend on which thread was quicker. */
    uint64_t most_under_way = (uint64_t)source->context->budget.tasks;
    *ended = state->last_chunk && state->last_chunk + most_under_way <= source->ingest->chunks_submitted;
    if (!*ended) return GA4_OK;
    if (state->why_not_json) return source_reject(source, state->why_not_json);
    return state->damage.status == GA4_OK ? GA4_OK : compressed_json_refuse(source, &state->damage);
}
