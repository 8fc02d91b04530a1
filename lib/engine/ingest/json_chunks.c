#include "engine/ingest/ingest.h"

ga4_status json_find_piece(Source *source, Cut cut, JsonPiece *piece, Error *error) {
    Cutter cutter = {source->ingest->scan_path, source->context->budget.chunk};
    return json_text_find_piece(&source->json, cutter, cut, piece, error);
}

ga4_status json_send_pieces(Source *source, Cut cut) {
    for (;;) {
        JsonPiece piece;
        TRY(json_find_piece(source, cut, &piece, source->context->error));
        if (piece.kind == PIECE_NONE) return GA4_OK;
        if (piece.kind == PIECE_NOT_JSON) return source_reject(source, piece.reason);
        Chunk *chunk = chunk_new(source, piece.kind == PIECE_RECORDS ? &JSON_RECORDS : &OVERSIZED_JSON_RECORD);
        if (!chunk) return GA4_NO_MEMORY;
        chunk->lines_skipped = json_text_remove_piece(&source->json, piece, &chunk->bytes);
        TRY(chunk_submit(chunk));
        if (piece.kind == PIECE_RECORDS && cut == CUT_NOW) cut = CUT_WHEN_FULL;
    }
}

static ga4_status take(Source *source, Text bytes) {
    for (size_t done = 0, step = source->context->budget.chunk; done < bytes.length && !source->is_refused;
         done += step) {
        buffer_add(json_text_inlet(&source->json), bytes.data + done, LESSER(step, bytes.length - done));
        TRY(json_send_pieces(source, CUT_WHEN_FULL));
    }
    return GA4_OK;
}

static ga4_status flush(Source *source) {
    return json_send_pieces(source, CUT_NOW);
}

static ga4_status end(Source *source) {
    return json_send_pieces(source, CUT_AT_END);
}

const InputFormat JSON_FORMAT = {TEXT_CONSTANT(""), take, json_file_read, flush, end, NULL};
