#include "base/excerpt.h"

bool excerpt_init(Excerpt *excerpt, const Memory *memory, const Dictionary *dictionary) {
    size_t size = atomic_load(&dictionary->used);
    *excerpt = (Excerpt){dictionary, size, memory_zeroed(memory, size / DICTIONARY_ALIGNMENT + 1, sizeof(uint32_t)),
                         .entries.memory = memory};
    return excerpt->references != NULL;
}

void excerpt_free(Excerpt *excerpt) {
    memory_free(excerpt->entries.memory, excerpt->references);
    buffer_free(&excerpt->entries);
}

static uint32_t add_text(Excerpt *excerpt, Text text) {
    size_t size = dictionary_entry_size(text.length), number = excerpt->size / DICTIONARY_ALIGNMENT;
    char *to = buffer_room(&excerpt->entries, size);
    if (to) buffer_end_at(&excerpt->entries, store_dictionary_entry(to, text));
    excerpt->size += size;
    return (uint32_t)number;
}

Text renumber_shared(Reader *reader, Excerpt *excerpt) {
    char *reference = (char *)reader->at;
    Text text = read_shared(reader, excerpt->dictionary);
    if (!text.data || !(*reference & 1)) return text;
    size_t offset = (size_t)(text.data - 2 - excerpt->dictionary->entries);
    reader->failed |= reader->at - reference != REFERENCE_SIZE || offset + 2 + text.length > excerpt->dictionary_size;
    if (reader->failed) return NO_TEXT;
    uint32_t *renumbered = &excerpt->references[offset / DICTIONARY_ALIGNMENT];
    if (!*renumbered) *renumbered = reference_to(add_text(excerpt, text));
    memcpy(reference, renumbered, REFERENCE_SIZE);
    return text;
}
