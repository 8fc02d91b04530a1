#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/auxv.h>
#endif

static uint64_t nanoseconds(struct timespec time) {
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* Some file systems cannot sync a folder. */
static bool plain_sync(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL;
}

bool platform_has_pmull(void) {
#if !defined(__aarch64__)
    return false;
#elif defined(__APPLE__)
    return true;
#else
    return getauxval(AT_HWCAP) & HWCAP_PMULL;
#endif
}

const char *platform_error_text(int number, char *space, size_t size) {
#ifdef __GLIBC__
    return strerror_r(number, space, size);
#else
    return strerror_r(number, space, size) == 0 ? space : "unknown error";
#endif
}

#ifdef __APPLE__

int platform_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

uint64_t platform_modified_time(const struct stat *about) {
    return nanoseconds(about->st_mtimespec);
}

uint64_t platform_changed_time(const struct stat *about) {
    return nanoseconds(about->st_ctimespec);
}

/* Here fsync leaves the data in the drive's cache. Network file systems may offer nothing more. */
bool platform_sync(int descriptor) {
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
    return errno != EIO && errno != ENOSPC && plain_sync(descriptor);
}

bool platform_extend(int descriptor, uint64_t size, uint64_t more) {
    fstore_t claim = {.fst_flags = F_ALLOCATEALL, .fst_posmode = F_PEOFPOSMODE, .fst_length = (off_t)more};
    if (fcntl(descriptor, F_PREALLOCATE, &claim) != 0 && errno != ENOTSUP) return false;
    return ftruncate(descriptor, (off_t)(size + more)) == 0;
}

void platform_start_sync(int descriptor) {
    (void)descriptor;
}

const char *platform_find_last(const char *bytes, char byte, size_t size) {
    while (size--) {
        if (bytes[size] == byte) return bytes + size;
    }
    return NULL;
}

#else

int platform_core_count(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

uint64_t platform_modified_time(const struct stat *about) {
    return nanoseconds(about->st_mtim);
}

uint64_t platform_changed_time(const struct stat *about) {
    return nanoseconds(about->st_ctim);
}

bool platform_sync(int descriptor) {
    return plain_sync(descriptor);
}

bool platform_extend(int descriptor, uint64_t size, uint64_t more) {
    errno = posix_fallocate(descriptor, (off_t)size, (off_t)more);
    return errno == 0;
}

void platform_start_sync(int descriptor) {
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
}

const char *platform_find_last(const char *bytes, char byte, size_t size) {
    return size ? memrchr(bytes, byte, size) : NULL;
}

#endif
