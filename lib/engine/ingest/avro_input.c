#include "engine/ingest/avro_input.h"

#include "engine/ingest/ingest.h"

#define CUT_SHORT "the Avro data is cut short, so the file is truncated or corrupt: copy it again"
#define NO_MARKER "an Avro block does not end in the file's marker, so the file is corrupt: copy it again"

/* A row holds about what this many bytes of JSON do, however well it is compressed. */
enum { BYTES_PER_ROW = 1024, HEADER_STEP = 32 * KIB };

static AvroInput *state_of(Source *source) {
    const Memory *memory = source->context->memory;
    if (source->format_state) return source->format_state;
    AvroInput *avro = source->format_state = memory_zeroed(memory, 1, sizeof *avro);
    if (avro) avro->types.memory = avro->pending.memory = memory;
    return avro;
}

static void free_state(Source *source) {
    AvroInput *avro = source->format_state;
    if (!avro) return;
    avro_plan_free(&avro->plan, source->context->memory);
    arena_free(&avro->types);
    buffer_free(&avro->pending);
    memory_free(source->context->memory, avro);
}

static void drop_pending(AvroInput *avro, size_t size) {
    avro->pending.size -= size;
    memmove(avro->pending.data, avro->pending.data + size, avro->pending.size);
}

static ga4_status send_gathered(Source *source) {
    AvroInput *avro = source->format_state;
    if (!avro || !avro->size) return GA4_OK;
    Chunk *chunk = chunk_new(source, &AVRO_BLOCKS);
    if (!chunk) return GA4_NO_MEMORY;
    chunk->first = source->offset - avro->size;
    chunk->count = avro->size;
    if (source->descriptor < 0) {
        buffer_add(&chunk->bytes, avro->pending.data, avro->size);
        drop_pending(avro, avro->size);
    }
    /* Or every chunk under way could hold the rows of a block of the largest size. */
    bool is_large = GREATER(avro->size, avro->rows * BYTES_PER_ROW) > 4 * source->context->budget.chunk;
    avro->size = avro->rows = 0;
    TRY(chunk_submit(chunk));
    return is_large ? chunks_wait(source->ingest) : GA4_OK;
}

static bool has_gathered_enough(const Source *source, const AvroInput *avro) {
    return GREATER(avro->size, avro->rows * BYTES_PER_ROW) >= source->context->budget.chunk;
}

static ga4_status give_up(Source *source, const char *reason) {
    TRY(send_gathered(source));
    return source_refuse(source, reason);
}

/* Makes the plan, if the pending bytes hold the whole header. */
static ga4_status read_header(Source *source, AvroInput *avro) {
    const Context *context = source->context;
    Error error;
    const AvroType *row;
    ga4_status status = avro_read_header(buffer_text(&avro->pending), &avro->header, &error);
    if (status == GA4_OK && !avro->header.size) return GA4_OK;
    if (status == GA4_OK) status = avro_schema_parse(avro->header.schema, &avro->types, &row, &error);
    if (status == GA4_OK)
        status =
            avro_plan_make(&avro->plan, context->memory, row, &context->needs.fields, &source->ingest->unknown, &error);
    if (status != GA4_OK) return is_fatal(status) ? fail_as(context, &error) : source_refuse(source, error.message);
    drop_pending(avro, avro->header.size);
    return GA4_OK;
}

static ga4_status gather_pending(Source *source, AvroInput *avro) {
    for (;;) {
        Text rest = {buffer_text(&avro->pending).data + avro->size, avro->pending.size - avro->size};
        AvroBlock block;
        Error error;
        if (avro_read_block_head(rest, &block, &error) != GA4_OK) return give_up(source, error.message);
        if (!block.size || block.size > rest.length) return GA4_OK;
        if (!same_bytes(rest.data + block.size - AVRO_MARKER_SIZE, avro->header.marker, AVRO_MARKER_SIZE))
            return give_up(source, NO_MARKER);
        avro->size += block.size;
        avro->rows += block.rows;
        if (has_gathered_enough(source, avro)) TRY(send_gathered(source));
    }
}

static ga4_status take(Source *source, Text bytes) {
    AvroInput *avro = state_of(source);
    size_t step = source->context->budget.chunk / 8;
    for (size_t done = 0; done < bytes.length && !source->is_refused; done += step) {
        if (avro) buffer_add(&avro->pending, bytes.data + done, LESSER(step, bytes.length - done));
        if (!avro || avro->pending.failed) return fail_memory(source->context->error);
        if (!avro->plan.row) TRY(read_header(source, avro));
        if (avro->plan.row) TRY(gather_pending(source, avro));
    }
    return GA4_OK;
}

/* Appends to the pending bytes, which for a file are the header, or what stands between two blocks. */
static ga4_status read_pending(Source *source, AvroInput *avro, uint64_t offset, size_t size) {
    char *to = buffer_room(&avro->pending, size);
    if (!to) return fail_memory(source->context->error);
    int64_t count = file_read_at(source->descriptor, to, size, offset);
    if (count < 0) return fail_errno(source->context->error, "cannot read %s", source->name);
    avro->pending.size += (size_t)count;
    return GA4_OK;
}

static void move_on(Source *source, size_t size) {
    source->offset += size;
    source->context->counters->bytes += (int64_t)size;
}

static ga4_status read_file_header(Source *source, AvroInput *avro) {
    size_t before = avro->pending.size;
    TRY(read_pending(source, avro, before, HEADER_STEP));
    if (avro->pending.size == before) return give_up(source, CUT_SHORT);
    TRY(read_header(source, avro));
    if (!avro->plan.row) return GA4_OK;
    move_on(source, avro->header.size);
    avro->pending.size = 0;
    return read_pending(source, avro, source->offset, AVRO_LONGEST_HEAD);
}

/* One small read takes a block's marker and the next one's head. */
static ga4_status gather_from_file(Source *source, AvroInput *avro) {
    AvroBlock block;
    Error error;
    if (avro_read_block_head(buffer_text(&avro->pending), &block, &error) != GA4_OK)
        return give_up(source, error.message);
    if (!block.size) return give_up(source, CUT_SHORT);
    avro->pending.size = 0;
    TRY(read_pending(source, avro, source->offset + block.size - AVRO_MARKER_SIZE,
                     AVRO_MARKER_SIZE + AVRO_LONGEST_HEAD));
    if (avro->pending.size < AVRO_MARKER_SIZE) return give_up(source, CUT_SHORT);
    if (!same_bytes(avro->pending.data, avro->header.marker, AVRO_MARKER_SIZE)) return give_up(source, NO_MARKER);
    drop_pending(avro, AVRO_MARKER_SIZE);
    move_on(source, block.size);
    avro->size += block.size;
    avro->rows += block.rows;
    return GA4_OK;
}

static ga4_status read_file(Source *source, bool *ended) {
    AvroInput *avro = state_of(source);
    if (!avro) return fail_memory(source->context->error);
    while (!avro->plan.row && !source->is_refused) TRY(read_file_header(source, avro));
    while (avro->pending.size && !source->is_refused && !has_gathered_enough(source, avro))
        TRY(gather_from_file(source, avro));
    *ended = !avro->pending.size;
    return send_gathered(source);
}

static ga4_status end(Source *source) {
    const AvroInput *avro = source->format_state;
    return avro->pending.size > avro->size ? give_up(source, CUT_SHORT) : send_gathered(source);
}

const InputFormat AVRO_FORMAT = {TEXT_CONSTANT(AVRO_MAGIC), take, read_file, send_gathered, end, free_state};
