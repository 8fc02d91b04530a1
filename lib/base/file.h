/* Whole reads and writes on descriptors, and the two kinds of file that the library makes. */
#ifndef GA4_BASE_FILE_H
#define GA4_BASE_FILE_H

#include "base/buffer.h"
#include "base/error.h"

/* These retry short and interrupted calls, and leave the cause of a failure in errno. */
bool file_write(int descriptor, const void *bytes, size_t size);
bool file_write_at(int descriptor, const void *bytes, size_t size, uint64_t offset);
/* Fewer than `size` only at the end of the file; -1 on failure. */
int64_t file_read(int descriptor, void *bytes, size_t size);
int64_t file_read_at(int descriptor, void *bytes, size_t size, uint64_t offset);

/* Appends a file to `contents`. GA4_BAD_INPUT if it is larger than `limit`. */
ga4_status file_load(const char *path, size_t limit, Buffer *contents, Error *error);

/* Opens a file without a name in `folder` (NULL: $TMPDIR, else /var/tmp), which vanishes when closed. */
ga4_status file_open_temporary(const char *folder, int *descriptor, Error *error);

/* For state, which holds users' ids and pages. */
enum { OWNER_ONLY_FILE = 0600, OWNER_ONLY_FOLDER = 0700 };

/* Gives a draft the mode, group and (as root) owner of the file in `folder` that it will replace, if there is one. */
bool file_keep_permissions(int descriptor, int folder, const char *replaced);

/* Has `fill` write a file beside `path`, syncs it, renames it and syncs the folder, so that `path` is always whole.
 * A new file is for its owner only; one that is replaced keeps its permissions. */
typedef ga4_status (*FileFiller)(void *context, int descriptor, Error *error);
ga4_status file_replace(const char *path, FileFiller fill, void *context, Error *error);

#endif
