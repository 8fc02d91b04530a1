/* The texts of a dictionary that some packed bytes really refer to, under new numbers. Saving through one leaves behind
 * every text that nothing needs any more. */
#ifndef GA4_BASE_EXCERPT_H
#define GA4_BASE_EXCERPT_H

#include "base/dictionary.h"

typedef struct {
    const Dictionary *dictionary;
    size_t dictionary_size;
    uint32_t *references; /* by the old number: to the new entry, or 0 */
    size_t size;          /* of all its entries so far */
    Buffer entries;       /* those that its user has not yet taken, as `dictionary_append` reads them */
} Excerpt;

/* False when memory runs out; it can still be freed. Nothing may add to the dictionary meanwhile. */
bool excerpt_init(Excerpt *excerpt, const Memory *memory, const Dictionary *dictionary);
void excerpt_free(Excerpt *excerpt);

/* `read_shared` on bytes that may be written to: a text that is given by number gets its number in the excerpt. */
Text renumber_shared(Reader *reader, Excerpt *excerpt);

/* The same without the text, if it is one that the excerpt has already; else false. */
static ALWAYS_INLINE bool renumber_known(Reader *reader, const Excerpt *excerpt) {
    uint32_t bytes = reader->end - reader->at >= 4 ? load32(reader->at) : 0, number = code_in_reference(bytes) / 2;
    if ((bytes & 0x808081) != 0x8081 || number >= excerpt->dictionary_size / DICTIONARY_ALIGNMENT ||
        !excerpt->references[number])
        return false;
    store32((char *)reader->at, excerpt->references[number] | (bytes & 0xFF000000));
    reader->at += REFERENCE_SIZE;
    return true;
}

#endif
