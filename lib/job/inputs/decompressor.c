#include "job/inputs/decompressor.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

const char *decompressor_for(Text head) {
    const uint32_t zstd_frame = 0xFD2FB528, zstd_skippable_frame = 0x184D2A50;
    if (text_starts_with(head, TEXT("\x1F\x8B"))) return "gzip";
    uint32_t magic = head.length >= 4 ? load32(head.data) : 0;
    return magic == zstd_frame || (magic & ~0xFU) == zstd_skippable_frame ? "zstd" : NULL;
}

void widen_pipe(int descriptor) {
#ifdef F_SETPIPE_SZ
    fcntl(descriptor, F_SETPIPE_SZ, (int)MIB);
#else
    (void)descriptor;
#endif
}

/* Returns an errno value. */
static int spawn(Decompressor *child, const int descriptors[3]) {
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure) return failure;
    for (int i = 0; i < 3 && !failure; i++) failure = posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    char *arguments[] = {(char *)child->program, "-dc", NULL};
    pid_t process = 0;
    if (!failure) failure = posix_spawnp(&process, child->program, &actions, NULL, arguments, environ);
    if (!failure) child->process = process;
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

ga4_status decompressor_start(Decompressor *child, const char *program, int input, const char *name, Error *error) {
    int output[2] = {-1, -1}, complaints[2] = {-1, -1}, failure;
    *child = (Decompressor){.program = program};
    /* Nobody reads the complaints until the end, so writing them must never block. */
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(complaints, O_CLOEXEC | O_NONBLOCK) != 0) {
        failure = errno;
    } else {
        widen_pipe(output[0]);
        failure = spawn(child, (int[]){input, output[1], complaints[1]});
    }
    for (int end = failure ? 0 : 1; end < 2; end++) {
        if (output[end] >= 0) close(output[end]);
        if (complaints[end] >= 0) close(complaints[end]);
    }
    child->output = output[0];
    child->complaints = complaints[0];
    errno = failure;
    if (!failure) return GA4_OK;
    return fail_errno(error, "cannot run %s to unpack %s%s", program, name,
                      failure == ENOENT ? " (install it, or unpack the file first)" : "");
}

/* False if the host collects or ignores its children itself. */
static bool reap(Decompressor *child, int *outcome) {
    pid_t reaped;
    do reaped = waitpid(child->process, outcome, 0);
    while (reaped < 0 && errno == EINTR);
    child->process = 0;
    return reaped > 0;
}

ga4_status decompressor_end(Decompressor *child, const char *name, Error *error) {
    int outcome = 0;
    bool has_outcome = reap(child, &outcome);
    char complaint[256];
    ssize_t length = read(child->complaints, complaint, sizeof complaint);
    close(child->output);
    close(child->complaints);
    if (has_outcome ? outcome == 0 : length <= 0) return GA4_OK;
    if (has_outcome && WIFSIGNALED(outcome)) {
        return fail(error, GA4_IO_ERROR, "%s: %s was ended by signal %d", name, child->program, WTERMSIG(outcome));
    }
    return fail(error, GA4_BAD_INPUT, "%s is truncated or damaged; copy it again (%.*s)", name,
                TEXT_ARGS(text_trim((Text){complaint, (size_t)GREATER(length, 0)})));
}

void decompressor_abandon(Decompressor *child) {
    if (!child->process) return;
    int outcome;
    /* If the host has collected it, the number may be another process's by now. */
    if (waitpid(child->process, &outcome, WNOHANG) == 0) {
        kill(child->process, SIGKILL);
        reap(child, &outcome);
    }
    child->process = 0;
    close(child->output);
    close(child->complaints);
}
