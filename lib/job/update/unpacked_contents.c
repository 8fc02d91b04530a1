#include "job/update/unpacked_contents.h"

#include "base/file.h"
#include "base/hash.h"
#include "formats/codecs/decompressor.h"
#include "job/inputs/contents.h"

#include <fcntl.h>
#include <unistd.h>

#define BLOCK (32 * KIB) /* as in `hash_contents` */

static void hash_blocks(Buffer *bytes, size_t least, uint64_t *hash) {
    size_t done = 0;
    for (size_t size; (size = LESSER(bytes->size - done, BLOCK)) >= least; done += size)
        *hash = hash_text((Text){bytes->data + done, size}, *hash);
    bytes->size -= done;
    if (bytes->size) memmove(bytes->data, bytes->data + done, bytes->size);
}

/* Damage only ends it: whoever reads the events says what is wrong. */
static ga4_status unpack(Job *job, const char *path, int descriptor, Decompressor *decompressor, Buffer *bytes,
                         uint64_t *hash) {
    for (Error error = {0}; error.status == GA4_OK;) {
        if (decompressor_is_drained(decompressor)) {
            Buffer *input = decompressor_input(decompressor);
            char *to = buffer_room(input, MIB);
            if (!to) return fail_memory(&job->error);
            int64_t count = file_read(descriptor, to, MIB);
            if (count < 0) return cannot_read(job, path);
            if (count == 0) break;
            input->size += (size_t)count;
            TRY(job_progress(job));
        }
        if (decompressor_read(decompressor, MIB, bytes, &error) == GA4_NO_MEMORY) return fail_memory(&job->error);
        hash_blocks(bytes, BLOCK, hash);
    }
    hash_blocks(bytes, 1, hash);
    return GA4_OK;
}

ga4_status hash_unpacked_contents(Job *job, const char *path, uint64_t *hash) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return cannot_read(job, path);
    char start[4] = {0};
    file_read_at(descriptor, start, sizeof start, 0);
    Compression compression = compression_of((Text){start, sizeof start});
    Decompressor *decompressor = compression == COMPRESSION_NONE ? NULL : decompressor_new(&job->memory, compression);
    Buffer bytes = {.memory = &job->memory};
    *hash = 0;
    ga4_status status = decompressor                      ? unpack(job, path, descriptor, decompressor, &bytes, hash)
                        : compression == COMPRESSION_NONE ? hash_contents(job, path, INT64_MAX, hash)
                                                          : fail_memory(&job->error);
    if (decompressor) decompressor_free(decompressor);
    buffer_free(&bytes);
    close(descriptor);
    return status;
}
