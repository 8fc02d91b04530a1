#include "base/utf8.h"
#include "engine/ingest/ingest.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_MAGIC = 16 };

Source *source_new(Ingest *ingest, int brand, Text name) {
    const Context *context = ingest->context;
    Source *source = memory_zeroed(context->memory, 1, sizeof *source + name.length + 1);
    if (!source) {
        fail_memory(context->error);
        return NULL;
    }
    source->ingest = ingest;
    source->context = context;
    source->brand = brand;
    source->descriptor = -1;
    source->start.memory = source->json.undecoded.memory = source->json.pending.memory = context->memory;
    utf8_printable(source->name, name.length + 1, name);
    source->next = ingest->sources;
    return ingest->sources = source;
}

void source_free(Source *source) {
    Source **link = &source->ingest->sources;
    while (*link != source) link = &(*link)->next;
    *link = source->next;
    if (source->format && source->format->free) source->format->free(source);
    if (source->descriptor >= 0) close(source->descriptor);
    json_text_free(&source->json);
    buffer_free(&source->start);
    memory_free(source->context->memory, source);
}

static ga4_status reject_input(Chunk *chunk, Worker *worker) {
    (void)worker;
    return chunk_add_reject(chunk, 0, chunk->bytes.data, TEXT(""));
}

ga4_status source_reject(Source *source, const char *reason) {
    static const ChunkKind REFUSAL = {.decode = reject_input, .placing = BY_INPUT_ALONE};
    source->is_refused = true;
    Chunk *chunk = chunk_new(source, &REFUSAL);
    if (!chunk) return GA4_NO_MEMORY;
    buffer_add(&chunk->bytes, reason, strlen(reason) + 1);
    return chunk_submit(chunk);
}

void source_note_unreadable(Source *source, const char *reason) {
    Error *first = &source->ingest->first_unreadable;
    if (first->status == GA4_OK) fail(first, GA4_BAD_INPUT, "%s: %s", source->name, reason);
}

ga4_status source_refuse(Source *source, const char *reason) {
    source_note_unreadable(source, reason);
    return source_reject(source, reason);
}

/* Keeps the first bytes until they tell the format, which then gets them. */
static ga4_status take_start(Source *source, Text *bytes, bool is_whole) {
    size_t count = LESSER(bytes->length, LONGEST_MAGIC - source->start.size);
    buffer_add(&source->start, bytes->data, count);
    *bytes = (Text){bytes->data + count, bytes->length - count};
    if (source->start.failed) return fail_memory(source->context->error);
    source->format = recognise_format(buffer_text(&source->start), is_whole);
    if (!source->format) return GA4_OK;
    ga4_status status = source->format->take(source, buffer_text(&source->start));
    buffer_free(&source->start);
    return status;
}

ga4_status source_take(Source *source, Text bytes) {
    source->context->counters->bytes += (int64_t)bytes.length;
    if (!source->format && bytes.length) TRY(take_start(source, &bytes, false));
    return bytes.length && !source->is_refused ? source->format->take(source, bytes) : GA4_OK;
}

static ga4_status fail_to_read(Source *source) {
    return fail_errno(source->context->error, "cannot read %s", source->name);
}

static ga4_status adopt_if_regular(Source *source, int descriptor) {
    struct stat about;
    if (fstat(descriptor, &about) != 0) return fail_to_read(source);
    if (!S_ISREG(about.st_mode) || about.st_size == 0) return GA4_OK;
    source->size = (uint64_t)about.st_size;
    source->descriptor = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    char start[LONGEST_MAGIC];
    int64_t count = source->descriptor >= 0 ? file_read_at(descriptor, start, sizeof start, 0) : -1;
    if (count < 0) return fail_to_read(source);
    source->format = recognise_format((Text){start, (size_t)count}, true);
    return GA4_OK;
}

static ga4_status read_and_take(Source *source, int descriptor, bool *ended) {
    size_t size = source->context->budget.chunk;
    char *bytes = memory_alloc(source->context->memory, size);
    if (!bytes) return fail_memory(source->context->error);
    int64_t count = source->descriptor >= 0 ? file_read_at(descriptor, bytes, size, source->offset)
                                            : file_read(descriptor, bytes, size);
    ga4_status status = count < 0 ? fail_to_read(source) : source_take(source, (Text){bytes, (size_t)count});
    memory_free(source->context->memory, bytes);
    source->offset += (uint64_t)GREATER(count, 0);
    *ended = (uint64_t)count < size;
    return status;
}

ga4_status source_read_on(Source *source, int descriptor, bool *ended) {
    if (!source->format && !source->start.size) TRY(adopt_if_regular(source, descriptor));
    bool reads_itself = source->descriptor >= 0 && source->format && source->format->read;
    TRY(reads_itself ? source->format->read(source, ended) : read_and_take(source, descriptor, ended));
    *ended |= source->is_refused;
    return GA4_OK;
}

ga4_status source_flush(Source *source) {
    return source->format && source->format->flush && !source->is_refused ? source->format->flush(source) : GA4_OK;
}

static ga4_status check_for_open_array(Chunk *chunk) {
    const Source *source = chunk->source;
    if (source->open_arrays <= 0 || source->ends_in_reject) return GA4_OK;
    ga4_status status = chunk_add_reject(chunk, 0, "the input is cut short: its array has no closing ']'", NO_TEXT);
    return status == GA4_OK ? GA4_OK : fail_as(source->context, &chunk->error);
}

static void free_source_of(Chunk *chunk) {
    source_free(chunk->source);
}

ga4_status source_end(Source *source) {
    static const ChunkKind END = {.placing = BY_LAST_LINE, .prepare = check_for_open_array, .release = free_source_of};
    if (source->start.size) TRY(take_start(source, &(Text){"", 0}, true));
    if (source->format && !source->is_refused) TRY(source->format->end(source));
    Chunk *chunk = chunk_new(source, &END);
    return chunk ? chunk_submit(chunk) : GA4_NO_MEMORY;
}
