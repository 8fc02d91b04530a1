/* The work on a chunk that depends on all the chunks before it. */
#include "engine/ingest/ingest.h"
#include "tables/checks.h"

#include <inttypes.h>

enum { PREFETCH_DISTANCE = 12, LEAST_ADOPTED = 8 * KIB };

static void report_reject(const Chunk *chunk, const Reject *reject) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    const Source *source = chunk->source;
    int64_t line = source->lines + reject->line + 1, record = source->records + reject->record + 1;
    const char *reason = reject->reason.data;
    Placing placing = chunk->kind->placing;
    Error *notice = context->notice;
    if (notice->status == GA4_BAD_INPUT) {
        /* The first stands. */
    } else if (placing == BY_INPUT_ALONE) {
        fail(notice, GA4_BAD_INPUT, "%s: %s", source->name, reason);
    } else if (placing == BY_RECORD) {
        fail(notice, GA4_BAD_INPUT, "%s: record %" PRId64 ": %s", source->name, record, reason);
    } else if (line < record && placing == BY_LINE) {
        fail(notice, GA4_BAD_INPUT, "%s:%" PRId64 ": record %" PRId64 ": %s", source->name, line, record, reason);
    } else {
        fail(notice, GA4_BAD_INPUT, "%s:%" PRId64 ": %s", source->name, line, reason);
    }
    context->counters->rejected++;
    Day undated = {chunk->brand, NO_DATE};
    check_records(&ingest->results->own.out, undated, 1, 1);
    Row row;
    if (!start_row(&ingest->results->own.out, TABLE_REJECTS, undated, &row)) return;
    set_text(row, REJECTS_INPUT, text_of(source->name));
    if (placing == BY_LINE || placing == BY_LAST_LINE) set_int(row, REJECTS_LINE, line);
    set_int(row, REJECTS_RECORD, record);
    set_text(row, REJECTS_REASON, reject->reason);
    set_text(row, REJECTS_TEXT, reject->text);
}

static void account_for_records(const Chunk *chunk) {
    const Context *context = chunk->ingest->context;
    Source *source = chunk->source;
    source->lines += chunk->lines_skipped;
    for (size_t i = 0; i < chunk->rejects.count; i++) report_reject(chunk, &chunk->rejects.items[i]);
    context->counters->records += chunk->records;
    context->counters->events += (int64_t)chunk->events.count;
    source->records += chunk->records;
    if (chunk->kind->placing != BY_LINE) return;
    source->lines += chunk->lines;
    source->open_arrays += chunk->open_arrays;
    if (chunk->records) source->ends_in_reject = chunk->ends_in_reject;
}

static ga4_status number_event(Chunk *chunk, size_t position, bool is_late) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    const Decoded *event = &chunk->events.items[position];
    if (position + PREFETCH_DISTANCE < chunk->events.count)
        seen_prefetch(&ingest->seen, event[PREFETCH_DISTANCE].content);
    uint32_t occurrence = 0;
    if (is_late) {
        occurrence = LATE_OCCURRENCE | ingest->late_ids++;
    } else {
        TRY(seen_count(&ingest->seen, event->content, chunk->brand, event->time, &occurrence, context->error));
    }
    if (LIKELY(occurrence == 0)) return GA4_OK;
    if (event->hit != NO_HIT)
        store32(chunk->hits.data + event->hit + STORED_LENGTH_SIZE + HIT_OCCURRENCE_OFFSET, occurrence);
    Renumbering renumbering = {.occurrence = occurrence};
    if (position) memcpy(renumbering.first_row, event[-1].end_row, sizeof renumbering.first_row);
    memcpy(renumbering.end_row, event->end_row, sizeof renumbering.end_row);
    return ARRAY_PUSH(context->memory, ingest->renumberings, renumbering) ? GA4_OK : fail_memory(context->error);
}

static Record hit_of(const Chunk *chunk, const Decoded *event) {
    return (Record){event->user_key, stored_bytes(chunk->hits.data + event->hit)};
}

/* One event at a time, so that where the input was cut changes nothing. */
static ga4_status stream_event(Chunk *chunk, size_t position) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    Stream *stream = &ingest->schedule->stream;
    const Decoded *event = &chunk->events.items[position];
    bool is_late = event->time < stream->watermarks[chunk->brand];
    context->counters->late_events += is_late;
    check_records(&ingest->results->own.out, (Day){chunk->brand, event->date}, 1, 0);
    if (event->has_id) TRY(number_event(chunk, position, is_late));
    if (event->hit != NO_HIT) TRY(stream_admit(stream, hit_of(chunk, event), is_late ? HIT_LATE : HIT_ON_TIME));
    int64_t lateness = context->max_lateness, watermark = NO_WATERMARK;
    if (lateness >= 0 && event->has_time) {
        Witness witness = {event->has_user ? event->user_key : 0, event->time};
        watermark = clock_hear(&stream->brands[chunk->brand].clock, witness) - lateness;
    }
    return stream_advance(stream, chunk->brand, watermark);
}

static void count_records_by_date(const Chunk *chunk) {
    const Decoded *events = chunk->events.items;
    for (size_t first = 0, end = 0; first < chunk->events.count; first = end) {
        while (end < chunk->events.count && events[end].date == events[first].date) end++;
        check_records(&chunk->ingest->results->own.out, (Day){chunk->brand, events[first].date}, (int64_t)(end - first),
                      0);
    }
}

static ga4_status store_events(Chunk *chunk) {
    count_records_by_date(chunk);
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    Memtable *table = &ingest->schedule->hits.table;
    bool adopts = chunk->hits.size >= LEAST_ADOPTED, stored = true;
    for (size_t i = 0; stored && i < chunk->events.count; i++) {
        const Decoded *event = &chunk->events.items[i];
        if (event->has_id) TRY(number_event(chunk, i, false));
        if (event->hit == NO_HIT) continue;
        stored = adopts ? memtable_index(table, event->user_key, chunk->hits.data + event->hit)
                        : memtable_add(table, hit_of(chunk, event));
    }
    if (stored && adopts) {
        stored = memtable_adopt(table, chunk->hits.data, chunk->hits.capacity);
        chunk->hits = (Buffer){.memory = context->memory};
    }
    return stored ? schedule_spill_hits_if_full(ingest->schedule) : fail_memory(context->error);
}

static ga4_status deliver_flat_rows(Chunk *chunk) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    for (Batch *batch = chunk->batches; batch && ingest->renumberings.count; batch = batch->next) {
        if (!renumber_ids(batch, ingest->renumberings.items, ingest->renumberings.count))
            return fail_memory(context->error);
    }
    Batch *batches = chunk->batches;
    chunk->batches = NULL;
    return sinks_deliver(ingest->results->sinks, batches);
}

ga4_status chunk_commit(Chunk *chunk) {
    Ingest *ingest = chunk->ingest;
    const Context *context = ingest->context;
    if (UNLIKELY(chunk->error.status != GA4_OK)) return fail_as(context, &chunk->error);
    if (chunk->kind->prepare) TRY(chunk->kind->prepare(chunk));
    if (UNLIKELY(chunk->unknown)) {
        for (int i = 0; i < chunk->unknown->count; i++) {
            unknown_fields_note(&ingest->unknown, FIELD_ROOT, text_of(chunk->unknown->names[i]));
        }
        memory_free(context->memory, chunk->unknown);
        chunk->unknown = NULL;
    }
    account_for_records(chunk);
    ingest->renumberings.count = 0;
    if (ingest->schedule->stream.is_on) {
        for (size_t i = 0; i < chunk->events.count; i++) TRY(stream_event(chunk, i));
    } else {
        TRY(store_events(chunk));
    }
    TRY(deliver_flat_rows(chunk));
    TRY(results_deliver(ingest->results));
    return sinks_release(ingest->results->sinks);
}
