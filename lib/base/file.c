#include "base/file.h"

#include "base/hash.h"
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define CURRENT_POSITION UINT64_MAX

bool file_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset) {
    for (size_t done = 0; done < size;) {
        const char *from = (const char *)bytes + done;
        ssize_t count = offset == CURRENT_POSITION ? write(descriptor, from, size - done)
                                                   : pwrite(descriptor, from, size - done, (off_t)(offset + done));
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool file_write(int descriptor, const void *bytes, size_t size) {
    return file_write_at(descriptor, bytes, size, CURRENT_POSITION);
}

int64_t file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset) {
    size_t done = 0;
    while (done < size) {
        char *to = (char *)bytes + done;
        ssize_t count = offset == CURRENT_POSITION ? read(descriptor, to, size - done)
                                                   : pread(descriptor, to, size - done, (off_t)(offset + done));
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return -1;
        if (count > 0) done += (size_t)count;
    }
    return (int64_t)done;
}

int64_t file_read(int descriptor, void *bytes, size_t size) {
    return file_read_at(descriptor, bytes, size, CURRENT_POSITION);
}

static ga4_status load_open_file(int descriptor, const char *path, size_t limit, Buffer *contents, Error *error) {
    const size_t step = 64 * KIB;
    for (size_t total = 0; total <= limit; total += step) {
        char *to = buffer_room(contents, step);
        if (!to) return fail_memory(error);
        int64_t count = file_read(descriptor, to, step);
        if (count < 0) return fail_errno(error, "cannot read %s", path);
        contents->size += (size_t)count;
        if ((size_t)count < step && total + (size_t)count <= limit) return GA4_OK;
    }
    return fail(error, GA4_BAD_INPUT, "%s is larger than the limit of %zu MiB", path, limit / MIB);
}

ga4_status file_load(const char *path, size_t limit, Buffer *contents, Error *error) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_errno(error, "cannot open %s", path);
    ga4_status status = load_open_file(descriptor, path, limit, contents, error);
    close(descriptor);
    return status;
}

static int create_unique(char path[PATH_MAX], const char *prefix, const char *infix) {
    if (snprintf(path, PATH_MAX, "%s%s%016" PRIx64 ".tmp", prefix, infix, hash_random_seed()) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return -1;
    }
    return open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, OWNER_ONLY_FILE);
}

ga4_status file_open_temporary(const char *folder, int *descriptor, Error *error) {
    if (!folder) folder = getenv("TMPDIR");
    /* Not /tmp, which is often held in memory. */
    if (!folder || !*folder) folder = "/var/tmp";
    char path[PATH_MAX];
    *descriptor = create_unique(path, folder, "/ga4-");
    if (*descriptor < 0) return fail_errno(error, "cannot make a temporary file in %s (set temp_folder)", folder);
    unlink(path);
    return GA4_OK;
}

bool file_keep_permissions(int descriptor, int folder, const char *replaced) {
    struct stat old;
    if (fstatat(folder, replaced, &old, 0) != 0) return errno == ENOENT;
    /* Only root can keep another's ownership. What one group was allowed must not pass to another. */
    bool keeps_group =
        fchown(descriptor, old.st_uid, old.st_gid) == 0 || fchown(descriptor, (uid_t)-1, old.st_gid) == 0;
    mode_t mode = old.st_mode & (keeps_group ? 0777 : 0707);
    /* Some file systems have no permissions to set. */
    return fchmod(descriptor, mode) == 0 || errno == EPERM || errno == ENOTSUP || errno == ENOSYS;
}

/* A folder that may be written but not read cannot be synced. */
static bool sync_folder_of(const char *path) {
    const char *slash = strrchr(path, '/');
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return errno == EACCES;
    bool is_synced = platform_sync(descriptor);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return is_synced;
}

ga4_status file_replace(const char *path, FileFiller fill, void *context, Error *error) {
    char draft[PATH_MAX];
    int descriptor = create_unique(draft, path, ".");
    if (descriptor < 0) return fail_errno(error, "cannot write %s", path);
    ga4_status status = fill(context, descriptor, error);
    if (status == GA4_OK && !(file_keep_permissions(descriptor, AT_FDCWD, path) && platform_sync(descriptor)))
        status = fail_errno(error, "cannot write %s", path);
    if (close(descriptor) != 0 && status == GA4_OK) status = fail_errno(error, "cannot write %s", path);
    if (status == GA4_OK && rename(draft, path) != 0) status = fail_errno(error, "cannot replace %s", path);
    if (status != GA4_OK) unlink(draft);
    if (status == GA4_OK && !sync_folder_of(path)) status = fail_errno(error, "cannot sync the folder of %s", path);
    return status;
}
