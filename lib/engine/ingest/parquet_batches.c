/* Decoding the batches of a row group. A column can only be read in order, so each batch follows the one before it from
 * column to column: all threads work within one row group, each on rows that stay in its own cache. */
#include "engine/ingest/arrow_rows.h"
#include "engine/ingest/parquet_input.h"
#include "input/parquet/parquet_arrow.h"

typedef struct {
    ParquetBatch batch;
    Arena arrays;
} BatchRoom;

static void init_room(void *scratch, const Context *context) {
    *(BatchRoom *)scratch = (BatchRoom){.batch.memory = context->memory, .arrays.memory = context->memory};
}

static void free_room(void *scratch) {
    BatchRoom *room = scratch;
    parquet_batch_free(&room->batch);
    arena_free(&room->arrays);
}

RowGroup *row_group_new(ParquetGroup *columns, const struct ArrowSchema *schema) {
    size_t count = columns->column_count;
    RowGroup *group = memory_zeroed(columns->memory, 1, sizeof *group + (count + 1) * sizeof(Stage));
    if (!group) {
        parquet_group_free(columns);
        return NULL;
    }
    *group = (RowGroup){columns, schema, .holders = 1};
    for (size_t i = 0; i <= count; i++) turns_init(&group->stages[i].turns);
    turn_pass(&group->stages[count].turns);
    return group;
}

void row_group_release(RowGroup *group) {
    if (!group || --group->holders) return;
    const Memory *memory = group->columns->memory;
    for (size_t i = 0; i <= group->columns->column_count; i++) turns_free(&group->stages[i].turns);
    parquet_group_free(group->columns);
    memory_free(memory, group);
}

/* Turn 0. The threads share it, or all would wait while the first batch decompresses a page of every column. */
static void open_columns(RowGroup *group) {
    for (size_t i; (i = atomic_fetch_add(&group->columns_opened, 1)) < group->columns->column_count;) {
        parquet_column_open(&group->columns->columns[i]);
        turn_pass(&group->stages[i].turns);
    }
}

/* False if this batch or one before it has failed. It takes every turn all the same. */
static bool read_columns(Chunk *chunk, ParquetBatch *batch) {
    RowGroup *group = chunk->input;
    bool is_whole = batch != NULL;
    open_columns(group);
    for (size_t i = 0; i < group->columns->column_count; i++) {
        Stage *stage = &group->stages[i];
        turn_await(&stage->turns, chunk->first);
        is_whole = is_whole && !stage->is_broken &&
                   parquet_column_read(&group->columns->columns[i], batch, &chunk->error) == GA4_OK;
        stage->is_broken = !is_whole;
        turn_pass(&stage->turns);
    }
    return is_whole;
}

/* The first batch that fails reports it, and the rest of its row group is lost. */
static bool follows_failure(Chunk *chunk, bool has_failed) {
    RowGroup *group = chunk->input;
    Stage *last = &group->stages[group->columns->column_count];
    turn_await(&last->turns, chunk->first);
    bool follows = last->is_broken;
    last->is_broken |= has_failed;
    turn_pass(&last->turns);
    return follows;
}

static void forgo(Chunk *chunk) {
    follows_failure(chunk, !read_columns(chunk, NULL));
}

static ArrowReader *plan_batch(Chunk *chunk, Worker *worker, BatchRoom *room, const ParquetSchema *schema) {
    const RowGroup *group = chunk->input;
    const Context *context = worker->context;
    const struct ArrowArray *rows = parquet_arrow_array(schema, &room->batch, &room->arrays);
    ArrowReader *reader = NULL;
    if (rows) {
        ArrowInput input = {group->schema, rows, true, number_parameter_key, &chunk->ingest->parameters};
        arrow_reader_new(context->memory, input, &context->needs.fields, &worker->scanner.unknown, &reader,
                         &chunk->error);
    } else {
        fail_memory(&chunk->error);
    }
    return reader;
}

/* Leaves the chunk's `count` 0 if its one reject is for the row group. */
static ga4_status decode(Chunk *chunk, Worker *worker) {
    static const ScratchKind ROOM = {sizeof(BatchRoom), init_room, free_room};
    const ParquetSchema *schema = ((RowGroup *)chunk->input)->columns->columns[0].schema;
    BatchRoom *room = worker_scratch(worker, &ROOM);
    if (!room || !parquet_batch_start(&room->batch, schema, chunk->count)) {
        forgo(chunk);
        return fail_memory(&chunk->error);
    }
    ArrowReader *reader = read_columns(chunk, &room->batch) ? plan_batch(chunk, worker, room, schema) : NULL;
    ga4_status status = chunk->error.status;
    if (follows_failure(chunk, !reader)) {
        status = chunk->error.status = is_fatal(status) ? status : GA4_OK;
    } else if (reader) {
        status = decode_arrow_rows(chunk, worker, reader, 0, chunk->count);
    } else if (!is_fatal(status)) {
        chunk->count = 0;
        status = chunk_add_reject(chunk, 0, chunk->error.message, NO_TEXT);
    }
    arrow_reader_free(reader);
    parquet_batch_clear(&room->batch);
    arena_reset(&room->arrays);
    return status;
}

static ga4_status note_loss(Chunk *chunk) {
    if (chunk->count) return GA4_OK;
    ((RowGroup *)chunk->input)->is_lost = true;
    source_note_unreadable(chunk->source, chunk->rejects.items[0].reason.data);
    return GA4_OK;
}

static void release(Chunk *chunk) {
    row_group_release(chunk->input);
}

const ChunkKind PARQUET_BATCH = {decode, BY_RECORD, note_loss, release, forgo};
