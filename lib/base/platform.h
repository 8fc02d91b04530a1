/* Every call that differs between Linux and macOS. The rest of the library keeps to what both have. */
#ifndef GA4_BASE_PLATFORM_H
#define GA4_BASE_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* How many cores this process may use; at least 1. */
int platform_core_count(void);

/* Whether the processor is a 64-bit ARM that can multiply without carries. */
bool platform_has_pmull(void);

/* Of a file's last change of content, and of its last change of any kind, in nanoseconds since 1970. */
struct stat;
uint64_t platform_modified_time(const struct stat *about);
uint64_t platform_changed_time(const struct stat *about);

/* These two are false on failure, and leave its cause in `errno`. */

/* Returns once a file, or a folder's list of names, would survive a loss of power. */
bool platform_sync(int descriptor);

/* Lengthens a file from `size` bytes by `more`, and claims their place on the disk. */
bool platform_extend(int descriptor, uint64_t size, uint64_t more);

/* Has the disk start on what was written, so that a later sync has little to wait for. Only a hint. */
void platform_start_sync(int descriptor);

/* The last `byte` among `size` bytes, or NULL. */
const char *platform_find_last(const char *bytes, char byte, size_t size);

/* The text for a value of `errno`, safely from any thread. It may or may not be put in `space`. */
const char *platform_error_text(int number, char *space, size_t size);

#endif
