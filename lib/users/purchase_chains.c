#include "users/purchase_chains.h"

void chains_begin(Buffer *packed, int brand) {
    buffer_add_varint(packed, (uint64_t)brand);
}

void chains_append(Buffer *packed, const PurchaseChain *chain) {
    const ChainedPurchase *first = &chain->first;
    buffer_add(packed, &chain->likeness, sizeof chain->likeness);
    buffer_add_signed(packed, first->time);
    buffer_add_signed(packed, first->counts_at);
    buffer_add_signed(packed, chain->last_counts_at);
    buffer_add_signed(packed, first->date);
    buffer_add_byte(packed, (char)first->names_session);
    buffer_add_counted(packed, first->user);
}

uint64_t chains_open(Text packed, Reader *reader) {
    *reader = reader_of(packed);
    return packed.data ? read_varint(reader) : 0;
}

bool chains_next(Reader *reader, PurchaseChain *chain) {
    if (reader->at == reader->end) return false;
    ChainedPurchase *first = &chain->first;
    chain->likeness = read_fixed64(reader);
    first->time = read_time(reader);
    first->counts_at = read_time(reader);
    chain->last_counts_at = read_time(reader);
    first->date = (int32_t)read_signed(reader);
    first->names_session = read_varint(reader);
    first->user = read_counted(reader);
    return !reader->failed;
}

/* Of two at one instant the lesser user id is first, and one without any is last. */
static bool precedes(const ChainedPurchase *a, const ChainedPurchase *b) {
    if (a->counts_at != b->counts_at) return a->counts_at < b->counts_at;
    if (!a->user.data != !b->user.data) return a->user.data != NULL;
    int order = text_compare(a->user, b->user);
    return order ? order < 0 : a->time < b->time;
}

static bool are_linked(const PurchaseChain *a, const PurchaseChain *b, int64_t lookback) {
    return a->likeness == b->likeness && a->first.counts_at <= b->last_counts_at + lookback &&
           b->first.counts_at <= a->last_counts_at + lookback;
}

void chains_merge(ChainMerge *merge, int brand, Text packed, PurchaseChain added, Buffer *merged) {
    /* A late original is the repeat, since the later one has been counted already. */
    bool is_late = added.first.counts_at < merge->judged_before;
    if (is_late) added.first.counts_at = added.last_counts_at = merge->judged_before - 1;
    chains_begin(merged, brand);
    Reader reader;
    chains_open(packed, &reader);
    PurchaseChain whole = added;
    for (PurchaseChain chain; chains_next(&reader, &chain);) {
        if (chain.last_counts_at < merge->forget_before) continue;
        if (!are_linked(&chain, &added, merge->lookback)) {
            chains_append(merged, &chain);
            continue;
        }
        whole.last_counts_at = GREATER(whole.last_counts_at, chain.last_counts_at);
        if (precedes(&chain.first, &whole.first) || (is_late && chain.first.counts_at == whole.first.counts_at)) {
            whole.first = chain.first;
        } else if (precedes(&whole.first, &chain.first)) {
            merge->displaced_date = LESSER(merge->displaced_date, chain.first.date);
        }
    }
    /* A chain can go on for ever, and must not name its first buyer for as long. */
    if (whole.first.counts_at < merge->forget_before) whole.first.user = NO_TEXT;
    chains_append(merged, &whole);
}
