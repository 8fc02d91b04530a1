#include "base/arena.h"

#include <stdio.h>

struct ArenaBlock {
    ArenaBlock *older;
    size_t size;
    char bytes[];
};

enum { SMALLEST_BLOCK = 4 * KIB, LARGEST_BLOCK = 256 * KIB };

bool arena_grow(Arena *arena, size_t size) {
    size_t usual = LESSER(arena->size + SMALLEST_BLOCK, (size_t)LARGEST_BLOCK);
    size_t block_size = GREATER(size + 8, usual);
    ArenaBlock *block = size < SIZE_MAX / 2 ? memory_alloc(arena->memory, sizeof *block + block_size) : NULL;
    if (!block) {
        arena->failed = true;
        return false;
    }
    *block = (ArenaBlock){arena->blocks, block_size};
    arena->blocks = block;
    arena->at = block->bytes;
    arena->left = block_size;
    arena->size += block_size;
    return true;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size) {
    size_t total;
    void *pointer = arena_alloc(arena, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX / 2 : total);
    return pointer ? memset(pointer, 0, total) : NULL;
}

Text arena_copy(Arena *arena, Text text) {
    char *copy = text.data ? arena_alloc(arena, text.length + 1) : NULL;
    if (!copy) return NO_TEXT;
    copy_bytes(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (Text){copy, text.length};
}

Text arena_vprintf(Arena *arena, const char *format, va_list arguments) {
    va_list again;
    va_copy(again, arguments);
    size_t length = (size_t)vsnprintf(NULL, 0, format, again);
    va_end(again);
    char *text = arena_alloc(arena, length + 1);
    if (text) vsnprintf(text, length + 1, format, arguments);
    return text ? (Text){text, length} : NO_TEXT;
}

bool arena_holds(const Arena *arena, const void *pointer) {
    const ArenaBlock *block = arena->blocks;
    while (block && (uintptr_t)pointer - (uintptr_t)block->bytes >= block->size) block = block->older;
    return block != NULL;
}

static void free_blocks(const Memory *memory, ArenaBlock *block) {
    while (block) {
        ArenaBlock *older = block->older;
        memory_free(memory, block);
        block = older;
    }
}

void arena_reset(Arena *arena) {
    ArenaBlock *newest = arena->blocks;
    if (!newest) return;
    free_blocks(arena->memory, newest->older);
    newest->older = NULL;
    arena->at = newest->bytes;
    arena->left = arena->size = newest->size;
}

bool arena_free_newest(Arena *arena) {
    ArenaBlock *block = arena->blocks;
    if (!block) return false;
    *arena = (Arena){.blocks = block->older, .size = arena->size - block->size, arena->memory, arena->failed};
    memory_free(arena->memory, block);
    return true;
}

void arena_free(Arena *arena) {
    free_blocks(arena->memory, arena->blocks);
    *arena = (Arena){.memory = arena->memory};
}
