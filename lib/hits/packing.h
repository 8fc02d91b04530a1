/* Up to 64 optional values, and their packed form: the set of those present, then each in turn. */
#ifndef GA4_HITS_PACKING_H
#define GA4_HITS_PACKING_H

#include "base/excerpt.h"
#include "event/event.h"

#define BIT(number) ((uint64_t)1 << (number))
#define BITS(first, last) (BIT(last) * 2 - BIT(first))

enum { MAX_VALUES = 64 };

/* Only `present` needs a starting value. */
typedef struct {
    uint64_t present;
    Value at[MAX_VALUES];
} Values;

/* Which of the values are integers and which are doubles or hashes. The rest are text. */
typedef struct {
    uint64_t integers, words;
} Layout;

static inline bool has(const Values *values, int field) {
    return values->present >> field & 1;
}

static inline Text get_text(const Values *values, int field) {
    return has(values, field) ? values->at[field].text : NO_TEXT;
}

/* 0 if absent. */
static inline int64_t get_int(const Values *values, int field) {
    return has(values, field) ? values->at[field].integer : 0;
}

static inline double get_double(const Values *values, int field) {
    return has(values, field) ? values->at[field].real : 0;
}

/* Null text leaves the value as it is. */
static ALWAYS_INLINE void put_text(Values *values, int field, Text text) {
    if (!text.data) return;
    values->at[field].text = text;
    values->present |= BIT(field);
}

static inline void put_int(Values *values, int field, int64_t number) {
    values->at[field].integer = number;
    values->present |= BIT(field);
}

static inline void put_double(Values *values, int field, double number) {
    values->at[field].real = number;
    values->present |= BIT(field);
}

static inline void remove_value(Values *values, int field) {
    values->present &= ~BIT(field);
}

/* Makes these fields what they are in `from`, absent ones included. */
static inline void copy_values(Values *values, const Values *from, uint64_t fields) {
    values->present = (values->present & ~fields) | (from->present & fields);
    for (uint64_t left = from->present & fields; left;) {
        int field = take_lowest_bit(&left);
        values->at[field] = from->at[field];
    }
}

/* Appends those of `fields` that are present. Texts that lie in the dictionary are packed by number. */
void pack_values(Buffer *buffer, const Values *values, uint64_t fields, Layout layout, const Dictionary *dictionary);

/* Reads those of `fields` that are present. It stops after the last of them, so the reader ends up past the whole only
 * if `fields` has every bit. */
void unpack_values(Reader *reader, Values *values, uint64_t fields, Layout layout, const Dictionary *dictionary);

/* Steps over packed values in bytes that may be written to, renumbering their texts. Gives the text of `field`
 * if it stands there in full. */
Text renumber_values(Reader *reader, int field, Layout layout, Excerpt *excerpt);

/* One field of each. Missing sorts first, words as doubles, text by bytes. */
int compare_values(const Values *a, const Values *b, int field, Layout layout);

/* The same for packed values, field by field from `first` to `last`. */
int compare_packed(Reader *a, Reader *b, int first, int last, Layout layout, const Dictionary *dictionary);

#endif
