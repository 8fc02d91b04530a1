/* A table on its way into one file. Batches are gathered into pieces, encoded on the worker threads, and written in
 * order on the caller's. Errors go in the context's `error`. */
#ifndef GA4_ENGINE_DELIVER_TABLE_FILE_H
#define GA4_ENGINE_DELIVER_TABLE_FILE_H

#include "engine/context.h"
#include "output/writer.h"

typedef struct Files Files;

typedef struct TableFile {
    Files *files;
    const Table *table;
    Format format;
    Writer *writer;
    Batch *first, *last; /* gathered */
    size_t size;
    struct TableFile *next_gathering;
} TableFile;

typedef struct Encoding Encoding;

/* What all of a pipeline's files share. */
struct Files {
    const Context *context;
    Encoder *encoders[MAX_THREADS];
    TaskLine line;
    Encoding *spare;
    TableFile *gathering; /* those that hold batches */
    size_t gathered_size, encoding_size;
};

ga4_status table_file_init(TableFile *file, Files *files, const Table *table, Format format, ga4_write_fn write,
                           void *context);
/* Takes over a sealed batch. */
ga4_status table_file_add(TableFile *file, Batch *batch);
/* Sends what is gathered to be encoded; `files_wait` then sees it written. */
ga4_status table_file_flush(TableFile *file);
/* Writes all that is left, and the file's end. */
ga4_status table_file_end(TableFile *file);
/* After `table_file_end`, or once the threads have stopped. */
void table_file_free(TableFile *file);

ga4_status files_wait(Files *files);
/* Once the threads have stopped. */
void files_free(Files *files);

#endif
