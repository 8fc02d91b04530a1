/* `lookups`, compiled: CSV tables by key, and where each is joined. */
#ifndef GA4_CONFIG_LOOKUPS_H
#define GA4_CONFIG_LOOKUPS_H

#include "base/buffer.h"
#include "config/settings.h"
#include "formats/csv/cell.h"

enum { MAX_LOOKUPS = 64, MAX_KEY_COLUMNS = 8, MAX_LOOKUP_COLUMNS = 64 };

/* A look-up's columns in one table. */
typedef struct {
    int keys[MAX_KEY_COLUMNS];
    int values[MAX_LOOKUP_COLUMNS];
} Join;

typedef struct {
    ga4_type type;
    bool ignores_case;
} KeyPart;

typedef struct {
    size_t line;
    Cell values[];
} LookupRow;

typedef struct {
    Text rule;       /* "lookup:NAME" */
    uint64_t digest; /* of its keys, columns and rows */
    size_t key_count, value_count;
    KeyPart key[MAX_KEY_COLUMNS];
    TextMap rows;
    const Join *joins[TABLE_COUNT]; /* null where it is not joined */
    bool follows_code;              /* joined to `channels` on the response code, or on what that led to */
} Lookup;

struct Lookups {
    Lookup *items;
    size_t count;
    TableSet tables;
};

/* `key` has a cell for each part. NULL if one is null or no row has them. Check the arena afterwards. */
const LookupRow *lookup_find(const Lookup *lookup, const Cell *key, Arena *scratch);

/* A key as bytes; null if a part is. A row is held under plain spaces, and fingerprinted as written. */
typedef enum { SPACES_PLAIN, SPACES_AS_WRITTEN } Spaces;
Text lookup_key(const Lookup *lookup, const Cell *key, Spaces spaces, Arena *arena);

void lookups_free(const Memory *memory, Lookups *lookups);

#endif
