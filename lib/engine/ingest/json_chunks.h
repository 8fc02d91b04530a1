/* JSON as a format of input, and its kinds of chunk. */
#ifndef GA4_ENGINE_INGEST_JSON_CHUNKS_H
#define GA4_ENGINE_INGEST_JSON_CHUNKS_H

#include "engine/ingest/chunk.h"
#include "engine/ingest/json_text.h"

/* `json_text_find_piece` for the source. */
ga4_status json_find_piece(Source *source, Cut cut, JsonPiece *piece, Error *error);

/* Submits the pieces that the source's JSON text has ready. */
ga4_status json_send_pieces(Source *source, Cut cut);

/* json_file.c */
ga4_status json_file_read(Source *source, bool *ended);

/* ---- json_records.c */

/* Whole records in the chunk's `bytes`; one record that is pushed alone; the start of a record past the limit. */
extern const ChunkKind JSON_RECORDS, ONE_JSON_RECORD, OVERSIZED_JSON_RECORD;

/* For any kind of chunk that comes down to whole JSON records, or to the start of an oversized one. */
ga4_status decode_json_records(Chunk *chunk, Worker *worker, Buffer *bytes);
ga4_status reject_oversized_json(Chunk *chunk, Worker *worker, Text start);

#endif
