#include "config/downloads.h"

#include "base/date.h"
#include "base/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { MAX_DOWNLOADS = 10000, NANOS_PER_SECOND = 1000000000 };

/* `about` is NULL for a file that is not there, which reading it will say. */
static void add_download(Loader *loader, Downloads *downloads, const char *path, const struct stat *about) {
    Download download = {path, text_of(path), 0, NO_DATE};
    if (about) {
        download.identity = keep_printed(loader, "%jx:%jx", (uintmax_t)about->st_dev, (uintmax_t)about->st_ino);
        download.modified = platform_modified_time(about);
    }
    loader->arena->failed |= !ARRAY_PUSH(loader->arena->memory, *downloads, download);
}

/* Hidden files and Excel's locks are no downloads. */
static bool is_wanted(const char *name, const char *pattern) {
    if (name[0] == '.' || strncmp(name, "~$", 2) == 0) return false;
    if (pattern) return fnmatch(pattern, name, 0) == 0;
    Text ending = text_of(strrchr(name, '.'));
    return text_equals_ignoring_case(ending, TEXT(".csv")) || text_equals_ignoring_case(ending, TEXT(".tsv")) ||
           text_equals_ignoring_case(ending, TEXT(".zip"));
}

static ga4_status list_folder(Loader *loader, const char *folder, const char *pattern, Downloads *downloads,
                              Error *error) {
    DIR *listing = opendir(folder);
    if (!listing) return fail_errno(error, "cannot read the folder %s", folder);
    const struct dirent *entry;
    while (loader_ok(loader) && downloads->count <= MAX_DOWNLOADS && (errno = 0, entry = readdir(listing))) {
        if (!is_wanted(entry->d_name, pattern)) continue;
        const char *path = keep_printed(loader, "%s/%s", folder, entry->d_name).data;
        struct stat about;
        bool exists = stat(path, &about) == 0;
        if (!exists || S_ISREG(about.st_mode)) add_download(loader, downloads, path, exists ? &about : NULL);
    }
    ga4_status status = errno ? fail_errno(error, "cannot read the folder %s", folder) : GA4_OK;
    closedir(listing);
    if (downloads->count > MAX_DOWNLOADS)
        return fail(error, GA4_BAD_CONFIG, "%s has over %d files", folder, MAX_DOWNLOADS);
    if (status != GA4_OK || downloads->count) return status;
    return fail(error, GA4_BAD_CONFIG, "the folder %s has no file %s", folder,
                pattern ? pattern : "*.csv, *.tsv or *.zip");
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const Download *)a)->path, ((const Download *)b)->path);
}

Downloads find_downloads(Loader *loader, const Node *node, const char *path) {
    Downloads downloads = {0};
    if (!loader_ok(loader)) return downloads;
    struct stat about;
    bool exists = stat(path, &about) == 0;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (exists ? !S_ISDIR(about.st_mode) : !strpbrk(name, "*?[")) {
        add_download(loader, &downloads, path, exists ? &about : NULL);
        return downloads;
    }
    const char *folder = exists ? path : slash ? keep_printed(loader, "%.*s", (int)(slash - path), path).data : ".";
    Error cause;
    if (list_folder(loader, folder, exists ? NULL : name, &downloads, &cause) != GA4_OK)
        refuse_with(loader, node, &cause);
    if (downloads.count) qsort(downloads.items, downloads.count, sizeof *downloads.items, by_path);
    return downloads;
}

/* Files of the same second were copied together, so their dates say more than their times. */
int compare_downloads(const Download *a, const Download *b) {
    int order = COMPARE(a->modified / NANOS_PER_SECOND, b->modified / NANOS_PER_SECOND);
    if (!order) order = COMPARE(a->last_date, b->last_date);
    if (!order) order = COMPARE(a->modified, b->modified);
    return order ? order : by_path(a, b);
}
