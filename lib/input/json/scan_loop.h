/* The scanner's inner loops, written once and compiled for each instruction set. The including file defines TARGET and,
 * over 32 bytes with one bit of the result for each: */
#ifndef GA4_INPUT_JSON_SCAN_LOOP_H
#define GA4_INPUT_JSON_SCAN_LOOP_H

#include "base/number.h"
#include "input/json/scanner.h"

/* Where the two differ. */
TARGET static ALWAYS_INLINE uint32_t block_differences(const char *a, const char *b);
/* Where the byte stands. */
TARGET static ALWAYS_INLINE uint32_t block_find(const char *at, char byte);
/* Quotes, backslashes, control characters and everything beyond ASCII. */
TARGET static ALWAYS_INLINE uint32_t block_specials(const char *at);

/* And `parse_int`, or a quicker way that may read a block and may give up. */
TARGET static ALWAYS_INLINE bool padded_int(Text text, int64_t *value);

/* No step holds a NUL, so this stops within a block of the input's end. */
TARGET static ALWAYS_INLINE bool rest_matches(const ScanStep *step, const char *at) {
    if (block_differences(step->bytes + SCAN_BLOCK, at + SCAN_BLOCK) & step->counted[1]) return false;
    if (LIKELY(!step->needs_closer_look)) return true;
    for (uint32_t offset = STEP_HEAD; offset < step->length; offset += SCAN_BLOCK) {
        uint32_t counted = UINT32_MAX >> (SCAN_BLOCK - LESSER(step->length - offset, (uint32_t)SCAN_BLOCK));
        if (block_differences(step->bytes + offset, at + offset) & counted) return false;
    }
    return step->sequel != THEN_BARE || starts_plain_bare_value(at[step->length]);
}

TARGET static ALWAYS_INLINE bool starts_like(const ScanStep *step, const char *at) {
    return !(block_differences(step->bytes, at) & step->counted[0]);
}

TARGET static ALWAYS_INLINE bool step_matches(const ScanStep *step, const char *at) {
    return starts_like(step, at) && rest_matches(step, at);
}

TARGET static ALWAYS_INLINE ScanStep *predict(ScanStep **link, const char *at) {
    ScanStep *step = *link;
    if (LIKELY(step_matches(step, at))) {
        step->uses++;
        return step;
    }
    for (ScanStep *before = step; (step = before->alternative); link = &before->alternative, before = step) {
        if (!step_matches(step, at)) continue;
        if (UNLIKELY(++step->uses > before->uses)) {
            before->alternative = step->alternative;
            step->alternative = before;
            *link = step;
        }
        return step;
    }
    return NULL;
}

TARGET static ALWAYS_INLINE const char *find_special(const char *at) {
    uint32_t specials;
    while (!(specials = block_specials(at))) at += SCAN_BLOCK;
    return at + __builtin_ctz(specials);
}

TARGET static void mark_from(Marks *marks, const char *at) {
    size_t blocks = (LESSER((size_t)(marks->end - at), (size_t)MARKED_SPAN - 1)) / SCAN_BLOCK + 1;
#pragma GCC unroll 4
    for (size_t i = 0; i < blocks; i++) marks->bits[i] = block_specials(at + i * SCAN_BLOCK);
    memset(marks->bits + blocks, 0, MARKS_PADDING * sizeof *marks->bits);
    marks->from = at;
    marks->count = blocks * SCAN_BLOCK;
}

/* A position, as an offset from where the marks start. It is never more than a block past their end. */
typedef struct {
    const char *base;
    size_t offset;
} Position;

TARGET static ALWAYS_INLINE Position position_of(Marks *marks, const char *at) {
    if (UNLIKELY((size_t)(at - marks->from) >= marks->count)) mark_from(marks, at);
    return (Position){marks->from, (size_t)(at - marks->from)};
}

/* Moves past the next byte that ends a plain string, and gives the text before that. */
TARGET static ALWAYS_INLINE Text take_plain(Marks *marks, Position *position) {
    const char *start = position->base + position->offset;
    uint64_t ahead = load64((const char *)marks->bits + position->offset / 8) >> position->offset % 8;
    size_t length;
    if (LIKELY(ahead)) {
        length = (size_t)__builtin_ctzll(ahead);
        position->offset += length + 1;
    } else {
        length = (size_t)(find_special(start) - start);
        *position = position_of(marks, start + length);
        position->offset++;
    }
    return (Text){start, length};
}

static ALWAYS_INLINE bool is_whole(Text text) {
    return LIKELY(text.data[text.length] == '"');
}

static ALWAYS_INLINE Value *value_slot(const ScanStep *step, Event *event) {
    char *present = (char *)((const Slots *)((const char *)event + step->slots_offset))->present;
    *(uint64_t *)(present + step->present_offset) |= step->present_bit;
    return (Value *)(present + step->value_offset);
}

static ALWAYS_INLINE ga4_status start_element(const ScanStep *step, Event *event, Error *error) {
    if (step->starts_element == LEVEL_PARAM) return event_add(event, LEVEL_PARAM, error);
    return step->starts_element ? event_add(event, step->starts_element, error) : GA4_OK;
}

/* Strings that need no decoding and quoted integers are taken here; `scanner_read_value` takes the rest. */
TARGET static ga4_status scan(Scanner *scanner, Json *json, Marks *marks, Event *event, Error *error) {
    Position position = position_of(marks, json->at + 1);
    for (ScanStep **likeliest = &scanner->likeliest[JUST_OPENED(FIELD_ROOT)];;) {
        ScanStep *step = *likeliest;
        const char *at = position.base + position.offset;
        if (LIKELY(step->is_plain) && LIKELY(starts_like(step, at))) {
            step->uses++;
            likeliest = step->followers;
            position.offset += step->length;
        } else {
            if (UNLIKELY(!(step = predict(likeliest, at)))) {
                ScanStep *learned;
                json->at = at;
                TRY(scanner_learn_step(scanner, (int)(likeliest - scanner->likeliest), json, event, &learned, error));
                step = learned;
            }
            likeliest = step->followers;
            json->newlines += step->newlines;
            TRY(start_element(step, event, error));
            position.offset += step->length;
            if (UNLIKELY(position.offset >= marks->count)) position = position_of(marks, at + step->length);
            if (step->sequel != THEN_TEXT) {
                if (step->sequel == THEN_STEP) continue;
                if (step->sequel == THEN_INTEGER) {
                    Text digits = take_plain(marks, &position);
                    if (is_whole(digits) && LIKELY(padded_int(digits, &value_slot(step, event)->integer))) continue;
                }
                json->at = at + step->length;
                if (step->sequel == THEN_END) return GA4_OK;
                TRY(scanner_read_value(scanner, step, json, event, error));
                position = position_of(marks, json->at);
                continue;
            }
        }
        Text text = take_plain(marks, &position);
        value_slot(step, event)->text = text;
        if (is_whole(text)) continue;
        json->at = text.data;
        TRY(scanner_read_value(scanner, step, json, event, error));
        position = position_of(marks, json->at);
    }
}

TARGET static ALWAYS_INLINE uint64_t find_in_64(const char *at, char byte) {
    return block_find(at, byte) | (uint64_t)block_find(at + SCAN_BLOCK, byte) << SCAN_BLOCK;
}

TARGET static bool is_balanced(Text bytes) {
    int64_t depth = 0;
    uint64_t in_string = 0, first_is_escaped = 0;
    for (size_t offset = 0; offset < bytes.length; offset += 64) {
        const char *at = bytes.data + offset;
        uint64_t counted = UINT64_MAX >> (64 - LESSER(bytes.length - offset, (size_t)64));
        uint64_t escaped = first_is_escaped, backslashes = find_in_64(at, '\\') & ~escaped;
        for (first_is_escaped = 0; backslashes; backslashes &= ~escaped) {
            int position = take_lowest_bit(&backslashes);
            escaped |= (uint64_t)2 << position;
            first_is_escaped = position == 63;
        }
        /* Each bit becomes the parity of the quotes up to it. */
        uint64_t quoted = find_in_64(at, '"') & ~escaped & counted;
        for (int shift = 1; shift < 64; shift *= 2) quoted ^= quoted << shift;
        quoted ^= in_string;
        in_string = 0 - (quoted >> 63);
        depth += __builtin_popcountll(find_in_64(at, '{') & ~quoted & counted);
        depth -= __builtin_popcountll(find_in_64(at, '}') & ~quoted & counted);
    }
    return depth == 0 && !in_string;
}

#endif
