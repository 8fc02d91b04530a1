#include "engine/deliver/table_file.h"

struct Encoding {
    Task task;
    TableFile *file;
    Batch *batches;
    size_t size;
    ARRAY(const Batch *) listed;
    Piece piece;
    bool succeeded;
    Encoding *next_spare;
};

ga4_status table_file_init(TableFile *file, Files *files, const Table *table, Format format, ga4_write_fn write,
                           void *context) {
    *file = (TableFile){.files = files, .table = table, .format = format};
    file->writer = writer_new(table, format, files->context->settings->temp_folder, write, context);
    return file->writer ? GA4_OK : fail_memory(files->context->error);
}

static void encode(Task *task, int thread) {
    Encoding *encoding = (Encoding *)task;
    const Context *context = encoding->file->files->context;
    Encoder **encoder = &encoding->file->files->encoders[thread];
    if (!*encoder) *encoder = encoder_new(context->memory);
    bool ready = *encoder != NULL;
    encoding->listed.count = 0;
    for (Batch *batch = encoding->batches; ready && batch; batch = batch->next) {
        ready = (batch->is_sealed || batch_seal(batch)) && ARRAY_PUSH(context->memory, encoding->listed, batch);
    }
    encoding->succeeded = ready && encode_piece(*encoder, encoding->file->format, encoding->listed.items,
                                                encoding->listed.count, &encoding->piece);
    batch_stock_give(context->stock, encoding->batches);
    encoding->batches = NULL;
}

static ga4_status write_piece(Files *files, Encoding *encoding) {
    const Context *context = files->context;
    files->encoding_size -= encoding->size;
    encoding->next_spare = files->spare;
    files->spare = encoding;
    if (!encoding->succeeded) return fail_memory(context->error);
    return writer_add(encoding->file->writer, &encoding->piece, context->error);
}

/* Writes the pieces that are ready, and waits for more while too much is under way. */
static ga4_status write_pieces(Files *files, int most_pieces) {
    const Context *context = files->context;
    for (;;) {
        bool wait = files->line.count > most_pieces || files->encoding_size > context->budget.encoding;
        Task *task = threads_collect(context->threads, &files->line, wait);
        if (!task) return GA4_OK;
        TRY(write_piece(files, (Encoding *)task));
    }
}

ga4_status files_wait(Files *files) {
    return write_pieces(files, 0);
}

static Batch *stop_gathering(TableFile *file) {
    Files *files = file->files;
    TableFile **link = &files->gathering;
    while (*link != file) link = &(*link)->next_gathering;
    *link = file->next_gathering;
    files->gathered_size -= file->size;
    Batch *batches = file->first;
    file->first = NULL;
    file->size = 0;
    return batches;
}

ga4_status table_file_flush(TableFile *file) {
    if (!file->first) return GA4_OK;
    Files *files = file->files;
    const Context *context = files->context;
    Encoding *encoding = files->spare ? files->spare : memory_zeroed(context->memory, 1, sizeof *encoding);
    if (!encoding) return fail_memory(context->error);
    files->spare = encoding->next_spare;
    encoding->piece.bytes.memory = encoding->piece.layout.memory = context->memory;
    encoding->task.run = encode;
    encoding->file = file;
    encoding->size = file->size;
    encoding->batches = stop_gathering(file);
    files->encoding_size += encoding->size;
    threads_submit(context->threads, &files->line, &encoding->task);
    return write_pieces(files, context->budget.tasks);
}

/* Parquet gains from large row groups, the wide `events` most of all. Lines of text gain from staying in cache. */
static size_t piece_size(const TableFile *file) {
    size_t largest = file->files->context->budget.row_group;
    if (file->format != FORMAT_PARQUET) return 64 * KIB;
    return file->table->id == TABLE_EVENTS ? largest : largest / (TABLE_BIT(file->table->id) & FLAT_TABLES ? 3 : 5);
}

ga4_status table_file_add(TableFile *file, Batch *batch) {
    Files *files = file->files;
    const Context *context = files->context;
    /* Each batch costs its columns' buffers, so the few rows that a stream gives at a time are joined. */
    size_t size = batch_size(batch);
    if (file->first && batch->rows < 64 && file->last->rows < 1024) {
        batch_append(file->last, batch, 0, batch->rows);
        file->last->is_joined = true;
        batch_stock_give(context->stock, batch);
    } else {
        if (!file->first) {
            file->next_gathering = files->gathering;
            files->gathering = file;
        }
        *(file->first ? &file->last->next : &file->first) = batch;
        file->last = batch;
    }
    file->size += size;
    files->gathered_size += size;
    if (file->size >= piece_size(file)) return table_file_flush(file);
    if (files->gathered_size <= context->budget.gathering) return write_pieces(files, context->budget.tasks);
    TableFile *fullest = file;
    for (TableFile *other = files->gathering; other; other = other->next_gathering) {
        if (other->size > fullest->size) fullest = other;
    }
    return table_file_flush(fullest);
}

ga4_status table_file_end(TableFile *file) {
    TRY(table_file_flush(file));
    TRY(files_wait(file->files));
    return writer_end(file->writer, file->files->context->error);
}

void table_file_free(TableFile *file) {
    if (file->first) batch_stock_give(file->files->context->stock, stop_gathering(file));
    writer_free(file->writer);
    file->writer = NULL;
}

static void free_encoding(const Context *context, Encoding *encoding) {
    batch_stock_give(context->stock, encoding->batches);
    ARRAY_FREE(context->memory, encoding->listed);
    buffer_free(&encoding->piece.bytes);
    buffer_free(&encoding->piece.layout);
    memory_free(context->memory, encoding);
}

void files_free(Files *files) {
    const Context *context = files->context;
    for (Task *task = files->line.first, *next; task; task = next) {
        next = task->next_in_line;
        free_encoding(context, (Encoding *)task);
    }
    for (Encoding *encoding = files->spare, *next; encoding; encoding = next) {
        next = encoding->next_spare;
        free_encoding(context, encoding);
    }
    for (int thread = 0; thread < context->settings->threads; thread++) encoder_free(files->encoders[thread]);
}
