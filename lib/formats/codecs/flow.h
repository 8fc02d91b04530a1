/* What the decoders share: the bytes that they work between, why they stop, and how they repeat earlier output. */
#ifndef GA4_FORMATS_CODECS_FLOW_H
#define GA4_FORMATS_CODECS_FLOW_H

#include "base/buffer.h"

/* A decoder moves `in` and `out` on. It may write anywhere up to FLOW_PADDING bytes past `out_end`, and reads nothing
 * past `in_end`. Between calls the bytes may move, as long as the unread input and the history move along. */
typedef struct {
    const char *in, *in_end;
    char *out, *out_end;
    const char *history; /* the output that is still there starts here, and ends at `out` */
    Text older;          /* for Zstandard, whose output goes round a ring: what came before the history */
    const char *damage;  /* what is wrong, after FLOW_DAMAGED or FLOW_REFUSED */
    bool is_portable;    /* forces the loops that every processor can run */
} Flow;

enum { FLOW_PADDING = BUFFER_PADDING };

typedef enum {
    FLOW_ENDED, /* for gzip and Zstandard, all input was used and may end here */
    FLOW_NEEDS_INPUT,
    FLOW_NEEDS_ROOM,
    FLOW_DAMAGED,
    FLOW_REFUSED, /* sound, but past a limit */
} FlowStop;

#define COPY_FROM_NOWHERE "a copy reaches back past the start"
#define SOMETHING_FOLLOWS "something else follows its end"
#define WRONG_CHECKSUM "its checksum is wrong"
#define WRONG_LENGTH "it does not have the length that it states"

static inline FlowStop flow_damaged(Flow *flow, const char *damage) {
    flow->damage = damage;
    return FLOW_DAMAGED;
}

static inline size_t flow_input(const Flow *flow) {
    return (size_t)(flow->in_end - flow->in);
}

static inline size_t flow_room(const Flow *flow) {
    return (size_t)(flow->out_end - flow->out);
}

/* A little-endian number of up to 8 bytes. */
static inline uint64_t load_sized(const char *from, size_t size) {
    uint64_t value = 0;
    while (size--) value = value << 8 | (uint8_t)from[size];
    return value;
}

static ALWAYS_INLINE uint64_t low_bits(uint64_t bits, unsigned count) {
    return bits & (((uint64_t)1 << count) - 1);
}

static inline uint64_t read_number(Reader *reader, size_t size) {
    Text bytes = read_bytes(reader, size);
    return load_sized(bytes.data, bytes.length);
}

/* Bits, lowest first. Past the end there are zeros, so whether too much was read is asked once, afterwards. */
typedef struct {
    const char *bytes;
    size_t size, position;
} ForwardBits;

/* At least 57 bits. */
static ALWAYS_INLINE uint64_t forward_peek(const ForwardBits *bits) {
    size_t at = LESSER(bits->position / 8, bits->size), left = bits->size - at;
    return (left >= 8 ? load64(bits->bytes + at) : load_sized(bits->bytes + at, left)) >> bits->position % 8;
}

static inline unsigned forward_take(ForwardBits *bits, unsigned count) {
    uint64_t value = low_bits(forward_peek(bits), count);
    bits->position += count;
    return (unsigned)value;
}

/* The hot loops are compiled twice on x86-64: as they are, and for processors that pass this test. */
#if defined(__x86_64__)
#define WIDE_TARGET __attribute__((target("avx2,bmi,bmi2")))
static inline bool goes_wide(const Flow *flow) {
    return !flow->is_portable && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
}
#else
#define WIDE_TARGET
static inline bool goes_wide(const Flow *flow) {
    (void)flow;
    return false;
}
#endif

static ALWAYS_INLINE void copy32(char *to, const char *from) {
    typedef char Bytes32 __attribute__((vector_size(32), aligned(1), may_alias));
    *(Bytes32 *)to = *(const Bytes32 *)from;
}

/* Repeats what stands `distance` before `to`, which may overlap it. Writes less than FLOW_PADDING bytes too many. */
static ALWAYS_INLINE void copy_match(char *to, size_t distance, size_t length) {
    const char *from = to - distance, *end = to + length;
    if (UNLIKELY(distance < 32)) {
        /* Each round doubles the stretch that holds the pattern. */
        for (; to - from < 32; to += to - from) {
            memmove(to, from, 16);
            if (to - from > 16) memmove(to + 16, from + 16, 16);
            if (end - to <= to - from) return;
        }
    }
    do {
        copy32(to, from);
        copy32(to + 32, from + 32);
        to += 64, from += 64;
    } while (to < end);
}

#endif
