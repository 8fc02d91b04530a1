/* Remembers a number for a text by its address. The rows of a dictionary-encoded column all point to the same few
 * texts, so what is found out about one need not be found out again. Only for text that stays as it is until the next
 * clearing. */
#ifndef GA4_BASE_TEXT_MEMO_H
#define GA4_BASE_TEXT_MEMO_H

#include "base/hash.h"

enum { MEMO_SIZE_BITS = 12, MEMO_PURPOSE_BITS = 11, MEMO_NUMBER_BITS = 24 };

typedef struct {
    const char *address;
    uint64_t rest; /* its length, the purpose and the number */
} TextNote;

typedef struct {
    TextNote notes[1 << MEMO_SIZE_BITS];
} TextMemo;

static inline void text_memo_clear(TextMemo *memo) {
    memset(memo, 0, sizeof *memo);
}

/* A text has one place for each purpose, which another may take. */
static ALWAYS_INLINE size_t text_memo_place(Text text, size_t purpose) {
    return ((uintptr_t)text.data + (purpose << 20)) * HASH_ODD_A >> (64 - MEMO_SIZE_BITS);
}

static ALWAYS_INLINE bool text_memo_find(const TextMemo *memo, Text text, size_t purpose, uint32_t *number) {
    const TextNote *note = &memo->notes[text_memo_place(text, purpose)];
    *number = note->rest % (1 << MEMO_NUMBER_BITS);
    return note->address == text.data && note->rest >> MEMO_NUMBER_BITS == (text.length << MEMO_PURPOSE_BITS | purpose);
}

/* A number that is too large is not remembered. */
static inline void text_memo_note(TextMemo *memo, Text text, size_t purpose, size_t number) {
    if (number >> MEMO_NUMBER_BITS) return;
    memo->notes[text_memo_place(text, purpose)] =
        (TextNote){text.data, (text.length << MEMO_PURPOSE_BITS | purpose) << MEMO_NUMBER_BITS | number};
}

#endif
