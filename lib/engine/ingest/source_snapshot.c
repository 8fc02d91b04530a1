/* How far the current input has come, for snapshots. */
#include "engine/ingest/compressed_json.h"
#include "engine/ingest/ingest.h"

/* Snapshots hold the form plus this many times the compression's place in the list. */
enum { FORM_LIMIT = 8 };
static const Compression SAVED_COMPRESSIONS[] = {COMPRESSION_NONE, COMPRESSION_GZIP, COMPRESSION_ZSTD};

static int64_t saved_form(const Source *input) {
    if (input->is_refused) return FORM_UNUSABLE;
    const CompressedJson *state = input->format_state;
    for (size_t place = 0; input->format == &COMPRESSED_JSON_FORMAT && place < COUNT_OF(SAVED_COMPRESSIONS); place++) {
        if (SAVED_COMPRESSIONS[place] == state->compression) return input->json.form + FORM_LIMIT * (int64_t)place;
    }
    return input->json.form;
}

ga4_status source_check_savable(const Source *input) {
    if (!input || !input->format || input->is_refused || input->format == &JSON_FORMAT) return GA4_OK;
    const CompressedJson *state = input->format_state;
    if (input->format == &COMPRESSED_JSON_FORMAT && decompressor_may_end(state->decompressor)) return GA4_OK;
    return fail(input->context->error, GA4_MISUSE,
                "%s: a snapshot cannot hold a place inside a gzip member, a Zstandard frame or an Avro file: push the "
                "rest of it and call ga4_begin_input first",
                input->name);
}

void source_save(const Source *input, Buffer *buffer) {
    buffer_add_counted(buffer, input ? text_of(input->name) : NO_TEXT);
    if (!input) return;
    int64_t numbers[] = {input->brand,          input->lines,
                         input->records,        input->open_arrays,
                         saved_form(input),     input->json.is_skipping,
                         input->ends_in_reject, input->json.lines_skipped};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) buffer_add_signed(buffer, numbers[i]);
    buffer_add_counted(buffer, buffer_text(input->format ? &input->json.undecoded : &input->start));
    buffer_add_counted(buffer, buffer_text(&input->json.pending));
}

ga4_status source_load(Ingest *ingest, Reader *reader) {
    Text name = read_counted(reader);
    if (!name.data) return GA4_OK;
    uint64_t brand = (uint64_t)read_signed(reader);
    if (brand >= ingest->context->settings->brands.count) return GA4_BAD_INPUT;
    Source *input = ingest->input = source_new(ingest, (int)brand, name);
    if (!input) return GA4_NO_MEMORY;
    input->lines = read_time(reader);
    input->records = read_time(reader);
    input->open_arrays = read_time(reader);
    uint64_t saved = (uint64_t)read_signed(reader), form = saved % FORM_LIMIT, place = saved / FORM_LIMIT;
    if (place >= COUNT_OF(SAVED_COMPRESSIONS) || form > FORM_UNUSABLE) return GA4_BAD_INPUT;
    input->json.form = (Form)form;
    input->json.is_skipping = read_signed(reader);
    input->ends_in_reject = read_signed(reader);
    input->json.lines_skipped = read_time(reader);
    Text undecoded = read_counted(reader);
    input->is_refused = form == FORM_UNUSABLE;
    if (form != FORM_UNDECIDED || (undecoded.length && recognise_format(undecoded, false)))
        input->format = &JSON_FORMAT;
    if (place) TRY(compressed_json_start(input, SAVED_COMPRESSIONS[place]));
    buffer_add_text(input->format ? &input->json.undecoded : &input->start, undecoded);
    buffer_add_text(&input->json.pending, read_counted(reader));
    return input->start.failed || input->json.undecoded.failed || input->json.pending.failed
               ? fail_memory(ingest->context->error)
               : GA4_OK;
}
