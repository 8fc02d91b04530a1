/* Remembers something of a text by its address. The rows of a dictionary-encoded column all point to the same few
 * texts, so what is found out about one need not be found out again. */
#ifndef GA4_BASE_TEXT_MEMO_H
#define GA4_BASE_TEXT_MEMO_H

#include "base/hash.h"

enum { TEXT_MEMO_BITS = 11 };

typedef struct {
    const char *address;
    uint32_t length, value;
} TextNote;

/* It is off while `area_count` is 0. */
typedef struct {
    const Text *areas; /* memory that does not change while it is on: only texts in there are remembered */
    size_t area_count;
    TextNote notes[1 << TEXT_MEMO_BITS];
} TextMemo;

/* Forgets all, and borrows `areas` until the next call. */
static inline void text_memo_start(TextMemo *memo, const Text *areas, size_t count) {
    memo->areas = areas;
    memo->area_count = count;
    if (count) memset(memo->notes, 0, sizeof memo->notes);
}

/* The one place for this text, which may hold another. */
static ALWAYS_INLINE TextNote *text_memo_place(TextMemo *memo, Text text) {
    return &memo->notes[(uintptr_t)text.data * HASH_ODD_A >> (64 - TEXT_MEMO_BITS)];
}

static ALWAYS_INLINE bool text_note_is_of(const TextNote *note, Text text) {
    return note->address == text.data && note->length == text.length;
}

static inline void text_memo_note(TextMemo *memo, Text text, uint32_t value) {
    for (const Text *area = memo->areas; area < memo->areas + memo->area_count; area++) {
        if ((uintptr_t)text.data - (uintptr_t)area->data >= area->length) continue;
        *text_memo_place(memo, text) = (TextNote){text.data, (uint32_t)text.length, value};
        return;
    }
}

#endif
