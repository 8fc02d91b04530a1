#include "job/inputs/pipe.h"

#include "job/inputs/contents.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 100 };

void widen_pipe(int descriptor, size_t size) {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, (int)size);
#else
    (void)descriptor, (void)size;
#endif
}

ga4_status read_pipe(Job *job, int descriptor, const char *path, char *bytes, size_t size, size_t *count) {
    for (*count = 0; *count < size;) {
        int ready = poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, PATIENCE_MILLISECONDS);
        ssize_t more = ready > 0 ? read(descriptor, bytes + *count, size - *count) : -1;
        if (more == 0) break;
        if (more < 0 && ready != 0 && errno != EINTR && errno != EAGAIN) return cannot_read(job, path);
        if (more < 0) TRY(job_progress(job));
        if (more > 0) *count += (size_t)more;
    }
    return GA4_OK;
}
