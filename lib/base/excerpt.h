/* The texts of a dictionary that some packed bytes really refer to, under new numbers. Saving through one leaves behind
 * every text that nothing needs any more. */
#ifndef GA4_BASE_EXCERPT_H
#define GA4_BASE_EXCERPT_H

#include "base/dictionary.h"

typedef struct {
    const Dictionary *dictionary;
    size_t dictionary_size;
    uint32_t *numbers; /* by the old number: the new one and 1, or 0 */
    size_t size;       /* of all its entries so far */
    Buffer entries;    /* those that its user has not yet taken, as `dictionary_append` reads them */
} Excerpt;

/* False when memory runs out; it can still be freed. Nothing may add to the dictionary meanwhile. */
bool excerpt_init(Excerpt *excerpt, const Memory *memory, const Dictionary *dictionary);
void excerpt_free(Excerpt *excerpt);

/* `read_shared` on bytes that may be written to: a text that is given by number gets its number in the excerpt. */
Text renumber_shared(Reader *reader, Excerpt *excerpt);

#endif
