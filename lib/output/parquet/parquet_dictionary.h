/* The distinct values of a column chunk, and each cell's code among them. */
#ifndef GA4_OUTPUT_PARQUET_PARQUET_DICTIONARY_H
#define GA4_OUTPUT_PARQUET_PARQUET_DICTIONARY_H

#include "output/batch.h"

typedef struct {
    Buffer plain; /* the values by code, in PLAIN encoding: the dictionary page */
    uint32_t count;
    Buffer slots, spare_slots; /* an open hash table, and room to grow it */
    Buffer entry_codes;        /* the code here of each entry of a coded column */
    uint32_t slot_mask;
    uint64_t seeds[5];
} ParquetDictionary;

ParquetDictionary dictionary_of(const Memory *memory);
void parquet_dictionary_free(ParquetDictionary *dictionary);

/* Empties it. False when memory runs out. */
bool parquet_dictionary_reset(ParquetDictionary *dictionary);

/* Writes a code for each filled cell of a column that is not BOOL. False when the dictionary is full, or has failed. */
bool parquet_dictionary_encode(ParquetDictionary *dictionary, const Column *column, ga4_type type, uint32_t rows,
                               uint16_t *codes);

static inline bool dictionary_failed(const ParquetDictionary *dictionary) {
    return dictionary->plain.failed || dictionary->slots.failed || dictionary->spare_slots.failed ||
           dictionary->entry_codes.failed;
}

#endif
