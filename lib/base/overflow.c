#include "base/overflow.h"

#include "base/file.h"
#include "base/platform.h"

#include <sys/mman.h>
#include <unistd.h>

enum { LEAST_MAPPING = 16 * MIB };

static bool map_more(Overflow *overflow, size_t wanted) {
    size_t size = (GREATER(wanted, overflow->file_size / 4) / LEAST_MAPPING + 1) * LEAST_MAPPING;
    if (!ARRAY_RESERVE(overflow->inner, overflow->mappings, overflow->mappings.count + 1)) return false;
    /* Claimed now, since a full disk would otherwise show as a signal. */
    bool has_room = platform_extend(overflow->descriptor, overflow->file_size, size);
    char *start = !has_room ? MAP_FAILED
                            : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, overflow->descriptor,
                                   (off_t)overflow->file_size);
    if (start == MAP_FAILED) {
        fail_errno(overflow->error,
                   "cannot spill a very active user to a temporary file (set temp_folder, or raise memory_limit)");
        return false;
    }
    madvise(start, size, MADV_RANDOM); /* or each touch would bring in megabytes */
    overflow->mappings.items[overflow->mappings.count++] = (Mapping){start, size};
    overflow->file_size += size;
    overflow->used = 0;
    return true;
}

/* An arena only allocates and frees. */
static void *allocate(void *context, void *pointer, size_t size) {
    Overflow *overflow = context;
    size_t count = overflow->mappings.count;
    if (pointer) {
        for (size_t i = 0; i < count; i++) {
            if ((uintptr_t)pointer - (uintptr_t)overflow->mappings.items[i].start < overflow->mappings.items[i].size)
                return NULL;
        }
        memory_free(overflow->inner, pointer);
        return NULL;
    }
    size = (size + 15) / 16 * 16;
    if ((!count || overflow->mappings.items[count - 1].size - overflow->used < size) && !map_more(overflow, size))
        return NULL;
    overflow->used += size;
    return overflow->mappings.items[overflow->mappings.count - 1].start + overflow->used - size;
}

ga4_status overflow_start(Overflow *overflow, Arena *arena, const char *folder, Error *error) {
    int descriptor;
    TRY(file_open_temporary(folder, &descriptor, error));
    *overflow = (Overflow){{allocate, overflow}, arena, arena->memory, descriptor, .error = error};
    arena->memory = &overflow->memory;
    return GA4_OK;
}

void overflow_page_out(Overflow *overflow) {
    for (size_t i = 0; i < overflow->mappings.count; i++) {
        madvise(overflow->mappings.items[i].start, overflow->mappings.items[i].size, MADV_DONTNEED);
    }
}

void overflow_end(Overflow *overflow) {
    if (!overflow->arena) return;
    while (arena_free_newest(overflow->arena)) overflow_page_out(overflow);
    overflow->arena->memory = overflow->inner;
    for (size_t i = 0; i < overflow->mappings.count; i++)
        munmap(overflow->mappings.items[i].start, overflow->mappings.items[i].size);
    ARRAY_FREE(overflow->inner, overflow->mappings);
    close(overflow->descriptor);
    *overflow = (Overflow){0};
}
