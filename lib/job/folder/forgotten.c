/* The file holds a mark with the version, the salt, the hashes, and a checksum of all that. */
#include "job/folder/forgotten.h"

#include "base/file.h"
#include "base/hash.h"

#include <stdlib.h>

#define MARK TEXT("GA4GONE2")
#define LARGEST_FILE (1024 * MIB)

static ga4_status parse(Text bytes, const Memory *memory, Forgotten *forgotten, Error *error) {
    Reader reader = reader_of(bytes);
    if (bytes.length < 24 || bytes.length % 8 || !text_equals(read_bytes(&reader, 8), MARK) ||
        hash_text((Text){bytes.data, bytes.length - 8}, 0) != load64(text_end(bytes) - 8))
        return fail(error, GA4_BAD_INPUT, "it is damaged");
    forgotten->salt = read_fixed64(&reader);
    while (reader.end - reader.at > 8) {
        if (!ARRAY_PUSH(memory, forgotten->hashes, read_fixed64(&reader))) return fail_memory(error);
    }
    return GA4_OK;
}

ga4_status forgotten_load(Job *job, Forgotten *forgotten) {
    const char *path = job_printf(job, "%s/" STATE_NAME "/" FORGOTTEN_NAME, job->out);
    if (!path) return fail_memory(&job->error);
    Buffer bytes = {.memory = &job->memory};
    ga4_status status = file_load(path, LARGEST_FILE, &bytes, &job->error);
    if (status == GA4_OK) status = parse(buffer_text(&bytes), &job->memory, forgotten, &job->error);
    buffer_free(&bytes);
    if (status == GA4_OK || status == GA4_NO_MEMORY) return status;
    return fail(&job->error, status, "cannot use %s: %s; restore it, since without it erased users would come back",
                path, job->error.message);
}

ga4_status forgotten_save(const OutFolder *out, const Forgotten *forgotten) {
    Buffer bytes = {.memory = &out->job->memory};
    buffer_add_text(&bytes, MARK);
    buffer_add(&bytes, &forgotten->salt, sizeof forgotten->salt);
    buffer_add(&bytes, forgotten->hashes.items, forgotten->hashes.count * sizeof(uint64_t));
    uint64_t checksum = hash_text(buffer_text(&bytes), 0);
    buffer_add(&bytes, &checksum, sizeof checksum);
    ga4_status status = draft_save(out, FORGOTTEN_NAME, STATE_NAME, &bytes);
    buffer_free(&bytes);
    return status;
}

static int compare_hashes(const void *left, const void *right) {
    return COMPARE(load64(left), load64(right));
}

bool forgotten_add(const Memory *memory, Forgotten *forgotten, const Text *ids, size_t count) {
    if (count == 0) return true;
    if (forgotten->hashes.count == 0) forgotten->salt = hash_random_seed();
    size_t all = forgotten->hashes.count + count, kept = 0;
    if (!ARRAY_RESERVE(memory, forgotten->hashes, all)) return false;
    uint64_t *hashes = forgotten->hashes.items;
    for (size_t i = 0; i < count; i++) hashes[forgotten->hashes.count + i] = hash_sturdy(ids[i], forgotten->salt);
    qsort(hashes, all, sizeof *hashes, compare_hashes);
    for (size_t i = 0; i < all; i++) {
        if (kept == 0 || hashes[kept - 1] != hashes[i]) hashes[kept++] = hashes[i];
    }
    forgotten->hashes.count = kept;
    return true;
}

bool is_forgotten(const Forgotten *forgotten, Text id) {
    if (id.length == 0 || forgotten->hashes.count == 0) return false;
    uint64_t hash = hash_sturdy(id, forgotten->salt);
    return bsearch(&hash, forgotten->hashes.items, forgotten->hashes.count, sizeof hash, compare_hashes) != NULL;
}

bool is_forgotten_user(const void *forgotten, Text user_pseudo_id, Text user_id) {
    return is_forgotten(forgotten, user_pseudo_id) || is_forgotten(forgotten, user_id);
}

static bool has_forgotten_between(const Forgotten *forgotten, Text text, const char *marks) {
    for (size_t start = 0, at = 0; at <= text.length; at++) {
        if (at < text.length && !strchr(marks, text.data[at])) continue;
        if (is_forgotten(forgotten, (Text){text.data + start, at - start})) return true;
        start = at + 1;
    }
    return false;
}

bool mentions_forgotten(const Forgotten *forgotten, Text text) {
    return text.data && forgotten->hashes.count &&
           (has_forgotten_between(forgotten, text, "\"") ||
            has_forgotten_between(forgotten, text, "\"'\\{}[]:, \t\r\n"));
}
