#include "rows/tally.h"

static uint64_t hash_of(const Tally *tally, TallyKey key) {
    uint64_t hash = hash_text(key.name, tally->out->totals.seed + (uint32_t)key.date);
    return key.detail.data ? hash_text(key.detail, hash) : hash;
}

static bool is_same(TallyKey a, TallyKey b) {
    return a.date == b.date && text_equals(a.name, b.name) && text_equals(a.detail, b.detail);
}

static TallyEntry **slot_for(const Tally *tally, TallyKey key, uint64_t hash) {
    for (size_t at = hash;; at++) {
        TallyEntry **slot = &tally->slots[at & (tally->capacity - 1)];
        if (!*slot || ((*slot)->hash == hash && is_same((*slot)->key, key))) return slot;
    }
}

TallyEntry *tally_find(const Tally *tally, TallyKey key) {
    return tally->count ? *slot_for(tally, key, hash_of(tally, key)) : NULL;
}

static bool grow(Tally *tally) {
    size_t capacity = tally->capacity ? tally->capacity * 2 : 32;
    TallyEntry **slots = (TallyEntry **)arena_zeroed(&tally->out->scratch, capacity, sizeof(TallyEntry *));
    if (!slots) return false;
    tally->slots = slots;
    tally->capacity = capacity;
    for (TallyEntry *entry = tally->latest; entry; entry = entry->next)
        *slot_for(tally, entry->key, entry->hash) = entry;
    return true;
}

TallyEntry *tally_entry(Tally *tally, TallyKey key) {
    if (tally->count * 2 >= tally->capacity && !grow(tally)) return NULL;
    uint64_t hash = hash_of(tally, key);
    TallyEntry **slot = slot_for(tally, key, hash);
    if (*slot || !(*slot = arena_alloc(&tally->out->scratch, sizeof **slot))) return *slot;
    **slot = (TallyEntry){key, hash, 0, tally->latest};
    tally->count++;
    return tally->latest = *slot;
}
