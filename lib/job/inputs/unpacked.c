#include "job/inputs/unpacked.h"

#include "base/file.h"
#include "job/inputs/contents.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAGIC_SIZE = 4, PATIENCE_MILLISECONDS = 100 };

static bool should_retry(void) {
    return errno == EINTR || errno == EAGAIN;
}

static ga4_status await(Job *job, const Unpacked *stream, struct pollfd *watched, nfds_t count) {
    for (;;) {
        int ready = poll(watched, count, PATIENCE_MILLISECONDS);
        if (ready > 0) return GA4_OK;
        if (ready < 0 && !should_retry()) return cannot_read(job, stream->input->path);
        TRY(job_progress(job));
    }
}

static void end_relay(Unpacked *stream) {
    if (stream->relay >= 0) close(stream->relay);
    stream->relay = -1;
}

static ga4_status relay_some(Job *job, Unpacked *stream) {
    if (stream->held_from == stream->held_to) {
        ssize_t count = read(stream->descriptor, stream->held, sizeof stream->held);
        if (count < 0) return should_retry() ? GA4_OK : cannot_read(job, stream->input->path);
        if (count == 0) end_relay(stream);
        stream->held_from = 0;
        stream->held_to = (size_t)count;
        return GA4_OK;
    }
    ssize_t sent = send(stream->relay, stream->held + stream->held_from, stream->held_to - stream->held_from,
                        MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) stream->held_from += (size_t)sent;
    if (sent < 0 && !should_retry()) end_relay(stream); /* the child has gone, and its status says why */
    return GA4_OK;
}

static ga4_status fill(Job *job, Unpacked *stream, int from, char *bytes, size_t size, size_t *count) {
    while (*count < size) {
        struct pollfd watched[2] = {{from, POLLIN, 0}, {stream->descriptor, POLLIN, 0}};
        if (stream->held_from != stream->held_to) watched[1] = (struct pollfd){stream->relay, POLLOUT, 0};
        TRY(await(job, stream, watched, stream->relay >= 0 ? 2 : 1));
        if (watched[1].revents) TRY(relay_some(job, stream));
        if (!watched[0].revents) continue;
        ssize_t more = read(from, bytes + *count, size - *count);
        if (more == 0) break;
        if (more < 0 && !should_retry()) return cannot_read(job, stream->input->path);
        if (more > 0) *count += (size_t)more;
    }
    return GA4_OK;
}

/* A pipe cannot take its first bytes back, so we pass everything on. A socket can be written without SIGPIPE. */
static ga4_status start_relay(Job *job, Unpacked *stream, const char *program) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail_errno(&job->error, "cannot unpack %s", stream->input->path);
    }
    stream->relay = ends[0];
    ga4_status status = decompressor_start(&stream->child, program, ends[1], stream->input->path, &job->error);
    close(ends[1]);
    return status;
}

ga4_status unpacked_open(Job *job, const Input *input, Unpacked *stream) {
    *stream = (Unpacked){.input = input, .relay = -1};
    stream->descriptor = input->kind == INPUT_STANDARD ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                                       : open(input->path, O_RDONLY | O_CLOEXEC);
    struct stat about;
    if (stream->descriptor < 0 || fstat(stream->descriptor, &about) != 0) return cannot_read(job, input->path);
    stream->is_regular = S_ISREG(about.st_mode) && lseek(stream->descriptor, 0, SEEK_CUR) == 0;
    Text head = {stream->held, 0};
    if (stream->is_regular) {
        int64_t count = file_read_at(stream->descriptor, stream->held, MAGIC_SIZE, 0);
        if (count < 0) return cannot_read(job, input->path);
        head.length = (size_t)count;
    } else {
        widen_pipe(stream->descriptor);
        TRY(fill(job, stream, stream->descriptor, stream->held, MAGIC_SIZE, &head.length));
        stream->held_to = head.length;
    }
    stream->is_parquet = text_equals(head, TEXT("PAR1"));
    const char *program = decompressor_for(head);
    if (!program) return GA4_OK;
    if (!stream->is_regular) return start_relay(job, stream, program);
    return decompressor_start(&stream->child, program, stream->descriptor, input->path, &job->error);
}

ga4_status unpacked_read(Job *job, Unpacked *stream, char *bytes, size_t size, size_t *count) {
    *count = 0;
    if (stream->child.program) {
        TRY(fill(job, stream, stream->child.output, bytes, size, count));
        return *count < size ? decompressor_end(&stream->child, stream->input->path, &job->error) : GA4_OK;
    }
    memcpy(bytes, stream->held, stream->held_to);
    *count = stream->held_to;
    stream->held_to = 0;
    return fill(job, stream, stream->descriptor, bytes, size, count);
}

void unpacked_close(Unpacked *stream) {
    decompressor_abandon(&stream->child);
    end_relay(stream);
    if (stream->descriptor >= 0) close(stream->descriptor);
}
