/* What is remembered of purchases that are alike. A chain is a run of them, each within the lookback of the one before:
 * the first counts and the rest are repeats. Chains come out the same in whatever order purchases are added. */
#ifndef GA4_USERS_PURCHASE_CHAINS_H
#define GA4_USERS_PURCHASE_CHAINS_H

#include "base/buffer.h"

/* Enough to tell a purchase from the others of its chain, but for its twins. */
typedef struct {
    int64_t counts_at, time;
    int32_t date;
    bool names_session;
    Text user;
} ChainedPurchase;

typedef struct {
    uint64_t likeness; /* a second hash of what makes them alike, beside the key */
    ChainedPurchase first;
    int64_t last_counts_at;
} PurchaseChain;

/* The chains of one key are packed as their brand and then one after another. */
void chains_begin(Buffer *packed, int brand);
void chains_append(Buffer *packed, const PurchaseChain *chain);

/* Gives the brand, and leaves the reader at the first chain. */
uint64_t chains_open(Text packed, Reader *reader);
bool chains_next(Reader *reader, PurchaseChain *chain);

typedef struct {
    int64_t lookback;
    int64_t forget_before;  /* chains that ended earlier are dropped */
    int64_t judged_before;  /* a purchase that counts earlier has had its verdict, which stands */
    int32_t displaced_date; /* lowered to that of a purchase that stops being first */
} ChainMerge;

/* Packs the chains of `packed`, which may be null, with one more. */
void chains_merge(ChainMerge *merge, int brand, Text packed, PurchaseChain added, Buffer *merged);

#endif
