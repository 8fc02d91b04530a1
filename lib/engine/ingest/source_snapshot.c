/* How far the current input has come, for snapshots. */
#include "engine/ingest/ingest.h"

ga4_status source_check_savable(const Source *input) {
    if (!input || !input->format || input->format == &JSON_FORMAT) return GA4_OK;
    return fail(input->context->error, GA4_MISUSE,
                "%s: only plain JSON can be saved in the middle; end the input with ga4_begin_input first",
                input->name);
}

void source_save(const Source *input, Buffer *buffer) {
    buffer_add_counted(buffer, input ? text_of(input->name) : NO_TEXT);
    if (!input) return;
    int64_t numbers[] = {input->brand,          input->lines,
                         input->records,        input->open_arrays,
                         input->json.form,      input->json.is_skipping,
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
    uint64_t form = (uint64_t)read_signed(reader);
    input->json.form = (Form)LESSER(form, FORM_UNUSABLE);
    input->json.is_skipping = read_signed(reader);
    input->ends_in_reject = read_signed(reader);
    input->json.lines_skipped = read_time(reader);
    Text undecoded = read_counted(reader);
    input->is_refused = form == FORM_UNUSABLE;
    if (form != FORM_UNDECIDED || (undecoded.length && recognise_format(undecoded, false)))
        input->format = &JSON_FORMAT;
    buffer_add_text(input->format ? &input->json.undecoded : &input->start, undecoded);
    buffer_add_text(&input->json.pending, read_counted(reader));
    return input->start.failed || input->json.undecoded.failed || input->json.pending.failed
               ? fail_memory(ingest->context->error)
               : GA4_OK;
}
