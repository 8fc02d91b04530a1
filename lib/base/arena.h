/* Many small allocations that are freed together and never move. */
#ifndef GA4_BASE_ARENA_H
#define GA4_BASE_ARENA_H

#include "base/text.h"

#include <stdarg.h>

typedef struct ArenaBlock ArenaBlock;

/* Start one as `(Arena){.memory = memory}`. `failed` stays set once an allocation has failed. */
typedef struct {
    char *at;
    size_t left;
    ArenaBlock *blocks;
    size_t size; /* of all blocks */
    const Memory *memory;
    bool failed;
} Arena;

bool arena_grow(Arena *arena, size_t size);

/* Aligned to 8 bytes and not zeroed; NULL on failure. */
static ALWAYS_INLINE void *arena_alloc(Arena *arena, size_t size) {
    size = (size + 7) & ~(size_t)7;
    if (UNLIKELY(size >= arena->left) && !arena_grow(arena, size)) return NULL;
    arena->left -= size;
    arena->at += size;
    return arena->at - size;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size);

/* A copy with a NUL after it. Null for null, and on failure. */
Text arena_copy(Arena *arena, Text text);

/* NUL-terminated; null on failure. */
Text arena_vprintf(Arena *arena, const char *format, va_list arguments);

bool arena_holds(const Arena *arena, const void *pointer);

/* Frees everything but the newest block, for reuse. */
void arena_reset(Arena *arena);
void arena_free(Arena *arena);
/* The same one block at a time. False once there is none. */
bool arena_free_newest(Arena *arena);

#endif
