#include "config/source_categories.h"

#include "base/hash.h"

/* Held in place, not by pointer, so that loading the library has nothing to relocate. */
// clang-format off
static const struct {
    char name[38];
    uint8_t length, category;
} SOURCES[] = {
#define SOURCE(name, category) {name, sizeof(name) - 1, category##_SOURCE},
#include "source_categories.inc" /* made by CMake from source-categories.csv */
    SOURCE("chatgpt.com", AI)
    SOURCE("chat.openai.com", AI)
    SOURCE("perplexity", AI)
    SOURCE("perplexity.ai", AI)
    SOURCE("gemini.google.com", AI)
    SOURCE("claude.ai", AI)
    SOURCE("copilot.microsoft.com", AI)
    SOURCE("copilot.com", AI)
    SOURCE("chat.deepseek.com", AI)
    SOURCE("grok.com", AI)
};
// clang-format on

_Static_assert(COUNT_OF(SOURCES) < SOURCE_INDEX_SIZE / 2, "the index needs empty slots");

static Text name_at(size_t position) {
    return (Text){SOURCES[position].name, SOURCES[position].length};
}

static ALWAYS_INLINE size_t slot_of(const SourceCategories *categories, Text source) {
    for (size_t at = hash_text(source, 0);; at++) {
        size_t entry = categories->index[at % SOURCE_INDEX_SIZE];
        if (entry == 0 || text_equals(name_at(entry - 1), source)) return at % SOURCE_INDEX_SIZE;
    }
}

void index_source_categories(SourceCategories *categories) {
    for (size_t i = 0; i < COUNT_OF(SOURCES); i++)
        categories->index[slot_of(categories, name_at(i))] = (uint16_t)(i + 1);
}

SourceCategory source_category(const SourceCategories *categories, Text source) {
    for (int category = 0; category < OTHER_SOURCE; category++) {
        const TextMap *added = &categories->added[category].names;
        if (added->count && text_map_get(added, source)) return category;
    }
    size_t entry = categories->index[slot_of(categories, source)];
    return entry ? SOURCES[entry - 1].category : OTHER_SOURCE;
}
