/* Where records start and end, found without decoding them, so that input can be cut up for the threads and a broken
 * record costs no neighbour. Every text here is padded and NUL-terminated as the scanner's input is. */
#ifndef GA4_INPUT_JSON_FRAMING_H
#define GA4_INPUT_JSON_FRAMING_H

#include "input/json/scanner.h"

/* Moves past what stands between records: white space, commas, byte order marks and an array's brackets, whose
 * balance it adds to `open_arrays`. */
void skip_to_record(Json *json, int64_t *open_arrays);

/* Where the first record after a broken one probably starts: at a line that is not indented, at a sure boundary,
 * or at a '{' followed by a top-level field of the export. NULL if nowhere after the first byte. A broken record is
 * cut nowhere else, or its rejects would depend on the cut. */
const char *next_likely_record(Text bytes);

/* The end of the record, valid or not, that starts `bytes`. NULL if it may go on past their end. */
const char *record_end(Text bytes);

/* The offset of the first '{' that follows a '}' and a line break, or 0. No JSON value can contain that, so it starts a
 * record wherever `bytes` were taken from. */
size_t first_sure_boundary(Text bytes);

/* The length of the whole records at the start of `bytes`, which start between records. */
size_t whole_records_length(const ScanPath *path, Text bytes);

int64_t count_newlines(Text bytes);

#endif
