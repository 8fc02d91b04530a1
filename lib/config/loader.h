/* Reads typed values out of nodes while settings are being compiled.
 *
 * The first refusal sticks and later ones are dropped, so readers run on and need only stay safe: after a failure these
 * functions give an empty text or list, or the fallback. Each takes NULL for a value that was not given. A set of
 * choices or keys is one string, "a, b, c", which messages show as it is. */
#ifndef GA4_CONFIG_LOADER_H
#define GA4_CONFIG_LOADER_H

#include "base/buffer.h"
#include "config/channel_rules.h"
#include "config/lookups.h"
#include "config/node.h"

/* As `file_load`. Tests and fuzzers supply their own. */
typedef ga4_status (*FileSource)(const char *path, size_t limit, Buffer *contents, Error *error);

/* Where a value was written: the file, null unless there was one, and the folder that its paths start from. */
typedef struct {
    Text file, folder;
} Origin;

typedef struct {
    Settings *settings;
    ChannelRules *channels;
    Lookups *lookups;
    Arena *arena; /* the settings' own */
    FileSource read_file;
    Error *error;
    Origin origin;                        /* of the option being read */
    uint64_t digest;                      /* of what that option means; see `note_text` */
    uint64_t column_digests[TABLE_COUNT]; /* `digest` when a column was last added to each table */
    size_t regex_count;
} Loader;

static inline bool loader_ok(const Loader *loader) {
    return loader->error->status == GA4_OK && !loader->arena->failed;
}

void refuse(Loader *loader, const Node *node, const char *format, ...) PRINTF_LIKE(3);
/* Passes on another module's error as the node's. */
void refuse_with(Loader *loader, const Node *node, const Error *cause);

/* Adds to the fingerprint. Readers note compiled values, so that spelling makes no difference. */
void note_text(Loader *loader, Text text);
void note_number(Loader *loader, uint64_t number);

/* A NUL-terminated copy in lower case. */
Text keep_folded(Loader *loader, Text text);
Text keep_printed(Loader *loader, const char *format, ...) PRINTF_LIKE(2);

/* False unless the node is an object that has only these keys. */
bool expect_object(Loader *loader, const Node *node, const char *keys);
const Node *required_member(Loader *loader, const Node *object, const char *key);

/* Allocates a zeroed element for each item of a list, and `spare` more. `count` is 0 on failure. */
void *expect_list(Loader *loader, const Node *node, size_t most, size_t spare, size_t element_size, size_t *count);

/* A list as it is, or any other node as a list of one. */
typedef struct {
    const Node *items;
    size_t count;
} Nodes;
Nodes one_or_many(const Node *node);
/* The same, but a scalar is split at its commas. */
Nodes comma_separated(Loader *loader, const Node *node);

/* Not empty, and null only if not given. */
Text read_text(Loader *loader, const Node *node);
/* The same without the spaces around it, and at most MAX_NAME_LENGTH bytes. */
Text read_name(Loader *loader, const Node *node);
/* Absolute. */
const char *read_path(Loader *loader, const Node *node);
double read_real(Loader *loader, const Node *node, double fallback);
int64_t read_whole(Loader *loader, const Node *node, int64_t least, int64_t most);
bool read_flag(Loader *loader, const Node *node, bool fallback);
/* The position among `choices`, ignoring case; 0 if not given. */
int read_choice(Loader *loader, const Node *node, const char *choices);
/* These two note what they read, in any order. The list has no repeats. */
NameSet read_name_set(Loader *loader, Nodes nodes);
TextList read_name_list(Loader *loader, const Node *node, size_t most);

/* Adds a name in lower case, which the set borrows, without noting it. */
void add_to_set(Loader *loader, NameSet *set, Text name);

/* The position of a name among `choices`, or -1. */
int choice_position(const char *choices, Text name);

#endif
