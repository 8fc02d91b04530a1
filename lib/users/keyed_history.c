#include "users/keyed_history.h"

#include "base/hash.h"

static KeyedLinks *links_of(KeyedEntry *memo, const KeyedEntries *list) {
    return list == memo->owner ? &memo->of_owner : &memo->of_all;
}

static void append(KeyedEntries *list, KeyedEntry *memo) {
    *links_of(memo, list) = (KeyedLinks){list->last, NULL};
    if (list->last) links_of(list->last, list)->after = memo;
    if (!list->first) list->first = memo;
    list->last = memo;
}

static void unlink_from(KeyedEntries *list, KeyedEntry *memo) {
    KeyedLinks links = *links_of(memo, list);
    *(links.before ? &links_of(links.before, list)->after : &list->first) = links.after;
    *(links.after ? &links_of(links.after, list)->before : &list->last) = links.before;
}

static uint64_t hash_of(const KeyedHistory *memos, const KeyedEntries *owner, Text key) {
    return hash_text(key, memos->seed ^ (uintptr_t)owner);
}

KeyedEntry *keyed_history_find(const KeyedHistory *memos, const KeyedEntries *owner, Text key) {
    if (!owner->first) return NULL;
    uint64_t hash = hash_of(memos, owner, key);
    for (HashNode *node = hash_table_find(&memos->table, hash); node; node = hash_chain_find(node->next, hash)) {
        KeyedEntry *memo = (KeyedEntry *)node;
        if (memo->owner == owner && text_equals(keyed_entry_key(memo), key)) return memo;
    }
    return NULL;
}

void keyed_history_add(KeyedHistory *memos, KeyedEntries *owner, Text key, int64_t time, Text note) {
    KeyedEntry *oldest = keyed_history_find(memos, owner, key),
               *memo = pool_alloc(memos->pool, sizeof *memo + key.length + note.length);
    if (!memo) return;
    *memo = (KeyedEntry){.node.hash = hash_of(memos, owner, key), .owner = owner, .newest = memo, .time = time};
    memo->key_length = (uint32_t)key.length;
    memo->note_length = (uint32_t)note.length;
    copy_bytes(memo->bytes, key.data, key.length);
    copy_bytes(memo->bytes + key.length, note.data, note.length);
    if (oldest) {
        memo->older = oldest->newest;
        oldest->newest = oldest->newest->newer = memo;
    } else if (!hash_table_add(memos->pool, &memos->table, &memo->node)) {
        return;
    }
    append(owner, memo);
    append(&memos->all, memo);
    memos->count++;
}

static void discard(KeyedHistory *memos, KeyedEntry *memo) {
    unlink_from(memo->owner, memo);
    unlink_from(&memos->all, memo);
    memos->count--;
    pool_give_back(memos->pool, memo, sizeof *memo + memo->key_length + memo->note_length);
}

KeyedEntry *keyed_history_drop(KeyedHistory *memos, KeyedEntry *oldest) {
    KeyedEntry *next = oldest->newer;
    hash_table_remove(&memos->table, &oldest->node);
    if (next) {
        next->older = NULL;
        next->newest = oldest->newest;
        hash_table_add(memos->pool, &memos->table, &next->node); /* cannot fail: it has the other's place */
    }
    discard(memos, oldest);
    return next;
}

void keyed_history_drop_newest(KeyedHistory *memos, KeyedEntry *oldest) {
    KeyedEntry *newest = oldest->newest;
    if (newest == oldest) {
        keyed_history_drop(memos, oldest);
        return;
    }
    oldest->newest = newest->older;
    oldest->newest->newer = NULL;
    discard(memos, newest);
}

void keyed_history_drop_key(KeyedHistory *memos, KeyedEntries *owner, Text key) {
    for (KeyedEntry *memo = keyed_history_find(memos, owner, key); memo;) memo = keyed_history_drop(memos, memo);
}

void keyed_history_drop_before(KeyedHistory *memos, KeyedEntries *owner, int64_t time) {
    while (owner->first && owner->first->time < time) keyed_history_drop(memos, owner->first);
}
