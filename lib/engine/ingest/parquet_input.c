/* Parquet as input. A file is read from its end, so one that is pushed or piped goes to a temporary file first. */
#include "engine/ingest/parquet_input.h"

#include "input/arrow/arrow_schema.h"
#include "input/parquet/parquet_arrow.h"

#include <unistd.h>

typedef struct {
    int spool; /* or -1 */
    ParquetReader reader;
    Arena arena;
    const struct ArrowSchema *schema; /* NULL until the footer is read */
    RowGroup *group;
    uint64_t group_start; /* the source's offset before it */
} ParquetInput;

static ParquetInput *state_of(Source *source) {
    const Memory *memory = source->context->memory;
    if (source->format_state) return source->format_state;
    ParquetInput *parquet = source->format_state = memory_alloc(memory, sizeof *parquet);
    if (parquet) *parquet = (ParquetInput){.spool = -1, .reader.memory = memory, .arena.memory = memory};
    return parquet;
}

static void free_state(Source *source) {
    ParquetInput *parquet = source->format_state;
    if (!parquet) return;
    if (parquet->spool >= 0) close(parquet->spool);
    row_group_release(parquet->group);
    parquet_reader_free(&parquet->reader);
    arena_free(&parquet->arena);
    memory_free(source->context->memory, parquet);
}

static void choose(void *context, const struct ArrowSchema *column) {
    ParquetInput *parquet = context;
    parquet_choose(&parquet->reader, (int)(column - parquet->schema));
}

static ga4_status read_footer(Source *source, ParquetInput *parquet, Error *error) {
    const Context *context = source->context;
    int descriptor = parquet->spool >= 0 ? parquet->spool : source->descriptor;
    TRY(parquet_reader_open(&parquet->reader, context->memory, descriptor, error));
    parquet->schema = parquet_arrow_schema(&parquet->reader.footer.schema, &parquet->arena);
    if (!parquet->schema) return fail_memory(error);
    arrow_choose_columns(parquet->schema, &context->needs.fields, choose, parquet);
    return GA4_OK;
}

/* Leaves none after the last. */
static ga4_status next_group(Source *source, ParquetInput *parquet, Error *error) {
    if (!parquet->schema) TRY(read_footer(source, parquet, error));
    row_group_release(parquet->group);
    parquet->group = NULL;
    ParquetGroup *columns;
    TRY(parquet_open_group(&parquet->reader, source->context->budget.chunk, &columns, error));
    if (!columns) return GA4_OK;
    if (!(parquet->group = row_group_new(columns, parquet->schema))) return fail_memory(error);
    parquet->group_start = source->offset;
    if (columns->column_count) return GA4_OK;
    return fail(error, GA4_BAD_INPUT, "not a GA4 export: the Parquet file has none of an event's columns");
}

static void move_on(Source *source, uint64_t offset) {
    if (offset <= source->offset || source->descriptor < 0) return;
    source->context->counters->bytes += (int64_t)(offset - source->offset);
    source->offset = offset;
}

static ga4_status send_batch(Source *source, ParquetInput *parquet) {
    RowGroup *group = parquet->group;
    const ParquetGroup *columns = group->columns;
    Chunk *chunk = chunk_new(source, &PARQUET_BATCH);
    if (!chunk) return GA4_NO_MEMORY;
    group->holders++;
    chunk->input = group;
    chunk->first = ++group->batches_sent;
    chunk->count = LESSER(columns->batch_rows, (uint64_t)(columns->rows - group->rows_sent));
    group->rows_sent += (int64_t)chunk->count;
    double start = (double)parquet->group_start, share = (double)group->rows_sent / (double)columns->rows;
    move_on(source, (uint64_t)(start + share * ((double)columns->end - start)));
    return chunk_submit(chunk);
}

static ga4_status read_on(Source *source, bool *ended) {
    ParquetInput *parquet = state_of(source);
    if (!parquet) return fail_memory(source->context->error);
    const RowGroup *group = parquet->group;
    if (!group || group->is_lost || group->rows_sent == group->columns->rows) {
        Error error;
        ga4_status status = next_group(source, parquet, &error);
        if (is_fatal(status)) return fail(source->context->error, status, "%s: %s", source->name, error.message);
        if (status != GA4_OK) return source_refuse(source, error.message);
    }
    if (parquet->group) return send_batch(source, parquet);
    move_on(source, source->size);
    *ended = true;
    return GA4_OK;
}

static ga4_status spool(Source *source, Text bytes) {
    const Context *context = source->context;
    ParquetInput *parquet = state_of(source);
    if (!parquet) return fail_memory(context->error);
    if (parquet->spool < 0) TRY(file_open_temporary(context->settings->temp_folder, &parquet->spool, context->error));
    if (file_write(parquet->spool, bytes.data, bytes.length)) return GA4_OK;
    return fail_errno(context->error, "cannot copy %s to a temporary file", source->name);
}

static ga4_status read_spooled(Source *source) {
    for (bool ended = source->descriptor >= 0; !ended && !source->is_refused;) TRY(read_on(source, &ended));
    return GA4_OK;
}

const InputFormat PARQUET_FORMAT = {TEXT_CONSTANT("PAR1"), spool, read_on, NULL, read_spooled, free_state};
