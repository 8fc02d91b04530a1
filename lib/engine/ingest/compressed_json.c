/* Bytes that are pushed or piped are decompressed on the caller's thread, while the others decode the chunks before. */
#include "engine/ingest/compressed_json.h"

ga4_status compressed_json_start(Source *source, Compression compression) {
    const Context *context = source->context;
    CompressedJson *state = source->format_state = memory_zeroed(context->memory, 1, sizeof *state);
    source->format = &COMPRESSED_JSON_FORMAT;
    if (!state) return fail_memory(context->error);
    turns_init(&state->turns);
    state->compression = compression;
    state->decompressor = decompressor_new(context->memory, compression);
    return state->decompressor ? GA4_OK : fail_memory(context->error);
}

static void free_state(Source *source) {
    CompressedJson *state = source->format_state;
    if (!state) return;
    turns_free(&state->turns);
    decompressor_free(state->decompressor);
    memory_free(source->context->memory, state);
}

ga4_status compressed_json_check_end(const CompressedJson *state, Error *damage) {
    if (decompressor_may_end(state->decompressor)) return GA4_OK;
    return fail_to_decompress(damage, state->compression, FLOW_NEEDS_INPUT, NULL);
}

ga4_status compressed_json_refuse(Source *source, const Error *damage) {
    const CompressedJson *state = source->format_state;
    if (decompressor_is_past_limit(state->decompressor)) return source_refuse(source, damage->message);
    Error reason;
    fail(&reason, GA4_BAD_INPUT, "%s, so the file is truncated or corrupt: copy it again", damage->message);
    return source_refuse(source, reason.message);
}

static ga4_status end_in_damage(Source *source, const Error *damage) {
    if (is_fatal(damage->status)) return fail_as(source->context, damage);
    TRY(json_send_pieces(source, CUT_NOW));
    return source->is_refused ? GA4_OK : compressed_json_refuse(source, damage);
}

static ga4_status drain(Source *source, Decompressor *decompressor) {
    const Context *context = source->context;
    do {
        Buffer *text = json_text_inlet(&source->json);
        size_t before = text->size, chunk = context->budget.chunk;
        Error damage;
        ga4_status status = decompressor_read(decompressor, chunk - before % chunk, text, &damage);
        context->counters->bytes += (int64_t)(text->size - before);
        if (status != GA4_OK) return end_in_damage(source, &damage);
        TRY(json_send_pieces(source, CUT_WHEN_FULL));
    } while (!decompressor_is_drained(decompressor) && !source->is_refused);
    return GA4_OK;
}

static ga4_status take(Source *source, Text bytes) {
    /* What counts as read is the JSON. */
    source->context->counters->bytes -= (int64_t)bytes.length;
    if (!source->format_state) TRY(compressed_json_start(source, compression_of(bytes)));
    Decompressor *decompressor = ((CompressedJson *)source->format_state)->decompressor;
    for (size_t done = 0, step = source->context->budget.chunk; done < bytes.length && !source->is_refused;
         done += step) {
        buffer_add(decompressor_input(decompressor), bytes.data + done, LESSER(step, bytes.length - done));
        TRY(drain(source, decompressor));
    }
    return GA4_OK;
}

static ga4_status flush(Source *source) {
    return source->descriptor < 0 ? json_send_pieces(source, CUT_NOW) : GA4_OK;
}

static ga4_status end(Source *source) {
    if (source->descriptor >= 0) return GA4_OK;
    Error damage;
    if (compressed_json_check_end(source->format_state, &damage) != GA4_OK) return end_in_damage(source, &damage);
    return json_send_pieces(source, CUT_AT_END);
}

const InputFormat COMPRESSED_JSON_FORMAT = {
    .take = take, .read = compressed_file_read, .flush = flush, .end = end, .free = free_state};
