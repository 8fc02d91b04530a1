#include "hits/packing.h"

void pack_values(Buffer *buffer, const Values *values, uint64_t fields, Layout layout, const Dictionary *dictionary) {
    uint64_t left = values->present & fields;
    size_t room = (MAX_VALUES + 1) * (size_t)VARINT_MAX;
    for (uint64_t texts = left & ~(layout.integers | layout.words); texts;) {
        room += values->at[take_lowest_bit(&texts)].text.length;
    }
    char *to = buffer_room(buffer, room);
    if (!to) return;
    /* A copy, which the stores below cannot be taken to change. */
    const Dictionary shared = {.entries = dictionary->entries, .capacity = dictionary->capacity};
    for (to = store_varint(to, left); left;) {
        int field = take_lowest_bit(&left);
        if (layout.integers >> field & 1) {
            to = store_varint(to, zigzag(values->at[field].integer));
        } else if (layout.words >> field & 1) {
            store64(to, (uint64_t)values->at[field].integer);
            to += 8;
        } else {
            to = store_shared(to, &shared, values->at[field].text);
        }
    }
    buffer_end_at(buffer, to);
}

static ALWAYS_INLINE Value read_value(Reader *reader, int field, Layout layout, const Dictionary *dictionary) {
    if (layout.integers >> field & 1) return (Value){.integer = read_signed(reader)};
    if (layout.words >> field & 1) return (Value){.integer = (int64_t)read_fixed64(reader)};
    return (Value){.text = read_shared(reader, dictionary)};
}

void unpack_values(Reader *reader, Values *values, uint64_t fields, Layout layout, const Dictionary *dictionary) {
    Reader local = *reader;
    uint64_t left = read_varint(&local);
    values->present = left & fields;
    while (left & fields) {
        int field = take_lowest_bit(&left);
        values->at[field] = read_value(&local, field, layout, dictionary);
    }
    *reader = local;
}

Text renumber_values(Reader *reader, int field, Layout layout, Excerpt *excerpt) {
    Text wanted = NO_TEXT;
    for (uint64_t left = read_varint(reader); left;) {
        int next = take_lowest_bit(&left);
        if ((layout.integers | layout.words) >> next & 1) {
            read_value(reader, next, layout, excerpt->dictionary);
        } else if (!renumber_known(reader, excerpt)) {
            Text text = renumber_shared(reader, excerpt);
            if (next == field && text.data && text_end(text) == reader->at) wanted = text;
        }
    }
    return wanted;
}

static ALWAYS_INLINE int compare_present(Value x, Value y, int field, Layout layout) {
    if (layout.integers >> field & 1) return COMPARE(x.integer, y.integer);
    return layout.words >> field & 1 ? COMPARE(x.real, y.real) : text_compare(x.text, y.text);
}

int compare_values(const Values *a, const Values *b, int field, Layout layout) {
    if (!has(a, field) || !has(b, field)) return COMPARE(has(a, field), has(b, field));
    return compare_present(a->at[field], b->at[field], field, layout);
}

int compare_packed(Reader *a, Reader *b, int first, int last, Layout layout, const Dictionary *dictionary) {
    uint64_t in_a = read_varint(a), in_b = read_varint(b);
    for (uint64_t left = (in_a | in_b) & BITS(0, last); left;) {
        int field = take_lowest_bit(&left), order = COMPARE(in_a >> field & 1, in_b >> field & 1);
        Value x = in_a >> field & 1 ? read_value(a, field, layout, dictionary) : (Value){0};
        Value y = in_b >> field & 1 ? read_value(b, field, layout, dictionary) : (Value){0};
        if (field < first) continue;
        if (!order) order = compare_present(x, y, field, layout);
        if (order) return order;
    }
    return 0;
}
