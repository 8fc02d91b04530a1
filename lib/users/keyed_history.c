#include "users/keyed_history.h"

#include "base/hash.h"

static KeyedLinks *links_of(KeyedEntry *entry, const KeyedEntries *list) {
    return list == entry->owner ? &entry->of_owner : &entry->of_all;
}

static void append(KeyedEntries *list, KeyedEntry *entry) {
    *links_of(entry, list) = (KeyedLinks){list->last, NULL};
    if (list->last) links_of(list->last, list)->after = entry;
    if (!list->first) list->first = entry;
    list->last = entry;
}

static void unlink_from(KeyedEntries *list, KeyedEntry *entry) {
    KeyedLinks links = *links_of(entry, list);
    *(links.before ? &links_of(links.before, list)->after : &list->first) = links.after;
    *(links.after ? &links_of(links.after, list)->before : &list->last) = links.before;
}

static uint64_t hash_of(const KeyedHistory *history, const KeyedEntries *owner, Text key) {
    return hash_text(key, history->seed ^ (uintptr_t)owner);
}

KeyedEntry *keyed_history_find(const KeyedHistory *history, const KeyedEntries *owner, Text key) {
    if (!owner->first) return NULL;
    uint64_t hash = hash_of(history, owner, key);
    for (HashNode *node = hash_table_find(&history->table, hash); node; node = hash_chain_find(node->next, hash)) {
        KeyedEntry *entry = (KeyedEntry *)node;
        if (entry->owner == owner && text_equals(keyed_entry_key(entry), key)) return entry;
    }
    return NULL;
}

void keyed_history_add(KeyedHistory *history, KeyedEntries *owner, Text key, int64_t time, Text note) {
    KeyedEntry *oldest = keyed_history_find(history, owner, key),
               *entry = pool_alloc(history->pool, sizeof *entry + key.length + note.length);
    if (!entry) return;
    *entry = (KeyedEntry){.node.hash = hash_of(history, owner, key), .owner = owner, .newest = entry, .time = time};
    entry->key_length = (uint32_t)key.length;
    entry->note_length = (uint32_t)note.length;
    copy_bytes(entry->bytes, key.data, key.length);
    copy_bytes(entry->bytes + key.length, note.data, note.length);
    if (oldest) {
        entry->older = oldest->newest;
        oldest->newest = oldest->newest->newer = entry;
    } else if (!hash_table_add(history->pool, &history->table, &entry->node)) {
        return;
    }
    append(owner, entry);
    append(&history->all, entry);
    history->count++;
}

static void discard(KeyedHistory *history, KeyedEntry *entry) {
    unlink_from(entry->owner, entry);
    unlink_from(&history->all, entry);
    history->count--;
    pool_give_back(history->pool, entry, sizeof *entry + entry->key_length + entry->note_length);
}

KeyedEntry *keyed_history_drop(KeyedHistory *history, KeyedEntry *oldest) {
    KeyedEntry *next = oldest->newer;
    hash_table_remove(&history->table, &oldest->node);
    if (next) {
        next->older = NULL;
        next->newest = oldest->newest;
        hash_table_add(history->pool, &history->table, &next->node); /* cannot fail: it has the other's place */
    }
    discard(history, oldest);
    return next;
}

void keyed_history_drop_newest(KeyedHistory *history, KeyedEntry *oldest) {
    KeyedEntry *newest = oldest->newest;
    if (newest == oldest) {
        keyed_history_drop(history, oldest);
        return;
    }
    oldest->newest = newest->older;
    oldest->newest->newer = NULL;
    discard(history, newest);
}

void keyed_history_drop_key(KeyedHistory *history, KeyedEntries *owner, Text key) {
    for (KeyedEntry *entry = keyed_history_find(history, owner, key); entry;)
        entry = keyed_history_drop(history, entry);
}

void keyed_history_drop_before(KeyedHistory *history, KeyedEntries *owner, int64_t time) {
    while (owner->first && owner->first->time < time) keyed_history_drop(history, owner->first);
}
