/* Reads the values of one page, in any encoding, as their leaf's kind. */
#ifndef GA4_FORMATS_PARQUET_VALUES_READER_H
#define GA4_FORMATS_PARQUET_VALUES_READER_H

#include "formats/parquet/cells.h"
#include "formats/parquet/deltas.h"
#include "formats/parquet/runs_reader.h"
#include "formats/parquet/schema.h"

/* Start one as `(PageValues){.leaf = leaf, .scratch.memory = memory}`, and free `scratch` at the end. */
typedef struct {
    const ParquetNode *leaf;
    ParquetEncoding encoding; /* either name for dictionary codes is ENCODING_RLE_DICTIONARY here */
    Reader in;
    size_t bit; /* of plain truth values */
    Runs runs;
    Deltas deltas, prefixes;
    Buffer scratch; /* split streams put together again, or the value whose prefix the next one shares */
} PageValues;

/* The bytes are followed by a Buffer's padding. */
ga4_status page_values_open(PageValues *values, int64_t encoding, Text bytes, Error *error);

/* Dictionary codes are read from `runs`. These two are for the other encodings. */
ga4_status page_values_numbers(PageValues *values, uint64_t *numbers, size_t count, Error *error);
/* Appends them, and takes their bytes off `room`. */
ga4_status page_values_texts(PageValues *values, ParquetTexts *texts, size_t count, size_t *room, Error *error);

#endif
