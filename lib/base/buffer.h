/* Growable bytes, and a bounded reader for what was written to them. Both fail stickily: check `failed` at the end. */
#ifndef GA4_BASE_BUFFER_H
#define GA4_BASE_BUFFER_H

#include "base/text.h"

/* Start one as `(Buffer){.memory = memory}`. */
typedef struct {
    char *data;
    size_t size, capacity;
    const Memory *memory;
    bool failed;
} Buffer;

/* So many bytes past `capacity` are allocated too, for loops that read or write whole vectors. */
enum { BUFFER_PADDING = 64 };

bool buffer_grow(Buffer *buffer, size_t more);
void buffer_free(Buffer *buffer);

/* Where `more` bytes can be written, or NULL. The caller then moves `size` on. */
static ALWAYS_INLINE char *buffer_room(Buffer *buffer, size_t more) {
    if (UNLIKELY(buffer->capacity - buffer->size <= more) && !buffer_grow(buffer, more)) return NULL;
    return buffer->data + buffer->size;
}

static inline void buffer_end_at(Buffer *buffer, const char *end) {
    buffer->size = (size_t)(end - buffer->data);
}

static ALWAYS_INLINE void buffer_add(Buffer *buffer, const void *bytes, size_t size) {
    char *to = buffer_room(buffer, size);
    if (!to) return;
    copy_bytes(to, bytes, size);
    buffer->size += size;
}

static inline void buffer_add_text(Buffer *buffer, Text text) {
    buffer_add(buffer, text.data, text.length);
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    buffer_add(buffer, &byte, 1);
}

static inline void buffer_add_varint(Buffer *buffer, uint64_t value) {
    char *to = buffer_room(buffer, VARINT_MAX);
    if (to) buffer_end_at(buffer, store_varint(to, value));
}

static inline void buffer_add_signed(Buffer *buffer, int64_t value) {
    buffer_add_varint(buffer, zigzag(value));
}

/* Text with its length in front, as `read_counted` reads it. Null stays null. */
static ALWAYS_INLINE void buffer_add_counted(Buffer *buffer, Text text) {
    char *to = buffer_room(buffer, VARINT_MAX + text.length);
    if (!to) return;
    to = store_varint(to, text.data ? text.length + 1 : 0);
    if (text.data) copy_bytes(to, text.data, text.length);
    buffer_end_at(buffer, to + text.length);
}

/* Leaves a NUL after the text, outside `size`. Never give it a floating-point conversion: those follow the locale. */
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

static inline Text buffer_text(const Buffer *buffer) {
    return (Text){buffer->data ? buffer->data : "", buffer->size};
}

typedef struct {
    const char *at, *end;
    bool failed;
} Reader;

static inline Reader reader_of(Text bytes) {
    return bytes.data ? (Reader){bytes.data, bytes.data + bytes.length, false} : (Reader){NULL, NULL, false};
}

static ALWAYS_INLINE Text read_bytes(Reader *reader, uint64_t size) {
    if (UNLIKELY(size > (size_t)(reader->end - reader->at))) {
        reader->failed = true;
        return NO_TEXT;
    }
    Text bytes = {reader->at, size};
    if (size) reader->at += size; /* C forbids adding even 0 to a null pointer */
    return bytes;
}

static ALWAYS_INLINE uint64_t read_varint(Reader *reader) {
    uint64_t value = 0;
    for (int shift = 0; reader->at != reader->end && shift < 64; shift += 7) {
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): `at` is null only when `end` is
        unsigned char byte = (unsigned char)*reader->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (LIKELY(byte < 0x80)) return value;
    }
    reader->failed = true;
    return 0;
}

static inline int64_t read_signed(Reader *reader) {
    return unzigzag(read_varint(reader));
}

/* A time or a watermark, which must leave room to add spans to it. */
static inline int64_t read_time(Reader *reader) {
    int64_t time = read_signed(reader);
    reader->failed |= time < INT64_MIN / 2 || time > INT64_MAX / 2;
    return reader->failed ? 0 : time;
}

static inline uint64_t read_fixed64(Reader *reader) {
    Text bytes = read_bytes(reader, 8);
    return bytes.data ? load64(bytes.data) : 0;
}

static ALWAYS_INLINE Text read_counted(Reader *reader) {
    uint64_t count = read_varint(reader);
    return count ? read_bytes(reader, count - 1) : NO_TEXT;
}

static inline Text read_rest(Reader *reader) {
    return read_bytes(reader, (size_t)(reader->end - reader->at));
}

#endif
