#include "job/inputs/contents.h"

#include "base/file.h"
#include "base/hash.h"

#include <fcntl.h>
#include <unistd.h>

ga4_status cannot_read(Job *job, const char *path) {
    fail_errno(&job->error, "cannot read %s", path);
    job->error.status = GA4_BAD_INPUT;
    return GA4_BAD_INPUT;
}

ga4_status hash_contents(Job *job, const char *path, int64_t limit, uint64_t *hash) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return cannot_read(job, path);
    char block[32 * KIB];
    ga4_status status = GA4_OK;
    *hash = 0;
    for (int64_t done = 0, count = 1; status == GA4_OK && count > 0 && done < limit; done += count) {
        count = file_read(descriptor, block, (size_t)LESSER(limit - done, (int64_t)sizeof block));
        if (count < 0) status = cannot_read(job, path);
        if (count > 0) *hash = hash_text((Text){block, (size_t)count}, *hash);
        if (count > 0 && done > 0 && done % (int64_t)(16 * MIB) == 0) status = job_progress(job);
    }
    close(descriptor);
    return status;
}
