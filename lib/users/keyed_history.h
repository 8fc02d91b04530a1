/* Short notes kept per user under a key, in a hash table: the item windows, and the ids of recent orders. */
#ifndef GA4_USERS_KEYED_HISTORY_H
#define GA4_USERS_KEYED_HISTORY_H

#include "base/hash_table.h"

typedef struct KeyedEntry KeyedEntry;

/* Oldest first. */
typedef struct {
    KeyedEntry *first, *last;
} KeyedEntries;

typedef struct {
    KeyedEntry *before, *after;
} KeyedLinks;

/* A key can have several, oldest first. Only that one is in the table. */
struct KeyedEntry {
    HashNode node;
    KeyedEntries *owner;
    KeyedLinks of_owner, of_all;
    KeyedEntry *older, *newer, *newest; /* of the same key; `newest` is kept up in the oldest alone */
    int64_t time;
    uint32_t key_length, note_length;
    char bytes[];
};

typedef struct {
    Pool *pool;
    uint64_t seed;
    HashTable table;
    KeyedEntries all;
    size_t count;
} KeyedHistory;

static inline Text keyed_entry_key(const KeyedEntry *entry) {
    return (Text){entry->bytes, entry->key_length};
}

static inline Text keyed_entry_note(const KeyedEntry *entry) {
    return (Text){entry->bytes + entry->key_length, entry->note_length};
}

/* `owner` is one user's list, and stands for the user in the key. Gives the key's oldest, or NULL. */
KeyedEntry *keyed_history_find(const KeyedHistory *history, const KeyedEntries *owner, Text key);

/* Adds it as the key's newest. The pool remembers a failure. */
void keyed_history_add(KeyedHistory *history, KeyedEntries *owner, Text key, int64_t time, Text note);

/* Removes a key's oldest and returns the next, or NULL. */
KeyedEntry *keyed_history_drop(KeyedHistory *history, KeyedEntry *oldest);
void keyed_history_drop_newest(KeyedHistory *history, KeyedEntry *oldest);
void keyed_history_drop_key(KeyedHistory *history, KeyedEntries *owner, Text key);
/* From the front of the owner's list. */
void keyed_history_drop_before(KeyedHistory *history, KeyedEntries *owner, int64_t time);

#endif
