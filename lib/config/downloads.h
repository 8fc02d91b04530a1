/* The files that a name, a folder or a pattern stands for. */
#ifndef GA4_CONFIG_DOWNLOADS_H
#define GA4_CONFIG_DOWNLOADS_H

#include "config/loader.h"

typedef struct {
    const char *path;
    Text identity;     /* the same for every path to one file */
    uint64_t modified; /* in nanoseconds */
    int32_t last_date; /* of its rows; for the caller to raise */
} Download;

typedef ARRAY(Download) Downloads;

/* A folder stands for its .csv, .tsv and .zip files. A pattern has *, ? or [...] in its last part. Free the list. */
Downloads find_downloads(Loader *loader, const Node *node, const char *path);

/* Oldest first. */
int compare_downloads(const Download *a, const Download *b);

#endif
