/* The work on a chunk that depends on all the chunks before it. */
#include "engine/pipeline.h"
#include "tables/checks.h"

#include <inttypes.h>

enum { PREFETCH_DISTANCE = 12, LEAST_ADOPTED = 8 * KIB };

static bool has_lines(ChunkKind kind) {
    return kind == CHUNK_BYTES || kind == CHUNK_FILE || kind == CHUNK_OVERSIZED || kind == CHUNK_END;
}

static void report_reject(const Chunk *chunk, const Reject *reject) {
    ga4_pipeline *pipeline = chunk->pipeline;
    const Source *source = chunk->source;
    int64_t line = source->lines + reject->line + 1, record = source->records + reject->record + 1;
    const char *reason = reject->reason.data;
    Error *notice = &pipeline->notice;
    if (notice->status == GA4_BAD_INPUT) {
        /* The first stands. */
    } else if (chunk->kind == CHUNK_UNUSABLE) {
        fail(notice, GA4_BAD_INPUT, "%s: %s", source->name, reason);
    } else if (!has_lines(chunk->kind)) {
        fail(notice, GA4_BAD_INPUT, "%s: record %" PRId64 ": %s", source->name, record, reason);
    } else if (line < record && chunk->kind != CHUNK_END) {
        fail(notice, GA4_BAD_INPUT, "%s:%" PRId64 ": record %" PRId64 ": %s", source->name, line, record, reason);
    } else {
        fail(notice, GA4_BAD_INPUT, "%s:%" PRId64 ": %s", source->name, line, reason);
    }
    pipeline->counters.rejected++;
    Day undated = {chunk->brand, NO_DATE};
    check_records(&pipeline->desk.out, undated, 1, 1);
    Row row;
    if (!start_row(&pipeline->desk.out, TABLE_REJECTS, undated, &row)) return;
    set_text(row, REJECTS_INPUT, text_of(source->name));
    if (has_lines(chunk->kind)) set_int(row, REJECTS_LINE, line);
    set_int(row, REJECTS_RECORD, record);
    set_text(row, REJECTS_REASON, reject->reason);
    set_text(row, REJECTS_TEXT, reject->text);
}

static void account_for_records(const Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    Source *source = chunk->source;
    source->lines += chunk->lines_skipped;
    for (size_t i = 0; i < chunk->rejects.count; i++) report_reject(chunk, &chunk->rejects.items[i]);
    pipeline->counters.records += chunk->records;
    pipeline->counters.events += (int64_t)chunk->events.count;
    source->records += chunk->records;
    if (!has_lines(chunk->kind)) return;
    source->lines += chunk->lines;
    source->open_arrays += chunk->open_arrays;
    if (chunk->records) source->ends_in_reject = chunk->ends_in_reject;
}

static void end_source(const Chunk *chunk) {
    Source *source = chunk->source;
    if (source->open_arrays > 0 && !source->ends_in_reject) {
        chunk->pipeline->counters.records++;
        report_reject(chunk, &(Reject){.reason = TEXT("the input is cut short: its array has no closing ']'")});
    }
    source_free(source);
}

static ga4_status number_event(Chunk *chunk, size_t position, bool is_late) {
    ga4_pipeline *pipeline = chunk->pipeline;
    State *state = &pipeline->state;
    const Decoded *event = &chunk->events.items[position];
    if (position + PREFETCH_DISTANCE < chunk->events.count)
        seen_prefetch(&state->seen, event[PREFETCH_DISTANCE].content);
    uint32_t occurrence = 0;
    if (is_late) {
        occurrence = LATE_OCCURRENCE | state->late_ids++;
    } else {
        TRY(seen_count(&state->seen, event->content, chunk->brand, event->time, &occurrence, &pipeline->error));
    }
    if (LIKELY(occurrence == 0)) return GA4_OK;
    if (event->hit != NO_HIT)
        store32(chunk->hits.data + event->hit + STORED_LENGTH_SIZE + HIT_OCCURRENCE_OFFSET, occurrence);
    Renumbering renumbering = {.occurrence = occurrence};
    if (position) memcpy(renumbering.first_row, event[-1].end_row, sizeof renumbering.first_row);
    memcpy(renumbering.end_row, event->end_row, sizeof renumbering.end_row);
    return ARRAY_PUSH(pipeline->memory, pipeline->renumberings, renumbering) ? GA4_OK : fail_memory(&pipeline->error);
}

static Record hit_of(const Chunk *chunk, const Decoded *event) {
    return (Record){event->user_key, stored_bytes(chunk->hits.data + event->hit)};
}

/* One event at a time, so that where the input was cut changes nothing. */
static ga4_status stream_event(Chunk *chunk, size_t position) {
    ga4_pipeline *pipeline = chunk->pipeline;
    Stream *stream = &pipeline->state.stream;
    const Decoded *event = &chunk->events.items[position];
    bool is_late = event->time < pipeline->state.watermarks[chunk->brand];
    pipeline->counters.late_events += is_late;
    check_records(&pipeline->desk.out, (Day){chunk->brand, event->date}, 1, 0);
    if (event->has_id) TRY(number_event(chunk, position, is_late));
    if (event->hit != NO_HIT) TRY(stream_admit(stream, hit_of(chunk, event), is_late));
    int64_t lateness = pipeline->max_lateness, watermark = NO_WATERMARK;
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
        check_records(&chunk->pipeline->desk.out, (Day){chunk->brand, events[first].date}, (int64_t)(end - first), 0);
    }
}

static ga4_status store_events(Chunk *chunk) {
    count_records_by_date(chunk);
    ga4_pipeline *pipeline = chunk->pipeline;
    Memtable *table = &pipeline->state.hits.table;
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
        chunk->hits = (Buffer){.memory = pipeline->memory};
    }
    return stored ? state_spill_hits_if_full(pipeline) : fail_memory(&pipeline->error);
}

static ga4_status deliver_flat_rows(Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    for (Batch *batch = chunk->batches; batch && pipeline->renumberings.count; batch = batch->next) {
        if (!renumber_ids(batch, pipeline->renumberings.items, pipeline->renumberings.count))
            return fail_memory(&pipeline->error);
    }
    Batch *batches = chunk->batches;
    chunk->batches = NULL;
    return sinks_deliver(pipeline, batches);
}

ga4_status chunk_commit(Chunk *chunk) {
    ga4_pipeline *pipeline = chunk->pipeline;
    if (UNLIKELY(chunk->error.status != GA4_OK)) {
        pipeline->error = chunk->error;
        return pipeline->error.status;
    }
    if (UNLIKELY(chunk->unknown)) {
        for (int i = 0; i < chunk->unknown->count; i++) {
            unknown_fields_note(&pipeline->unknown, FIELD_ROOT, text_of(chunk->unknown->names[i]));
        }
        memory_free(pipeline->memory, chunk->unknown);
        chunk->unknown = NULL;
    }
    account_for_records(chunk);
    if (chunk->kind == CHUNK_END) end_source(chunk);
    pipeline->renumberings.count = 0;
    if (pipeline->state.stream.is_on) {
        for (size_t i = 0; i < chunk->events.count; i++) TRY(stream_event(chunk, i));
    } else {
        TRY(store_events(chunk));
    }
    TRY(deliver_flat_rows(chunk));
    TRY(desk_deliver(&pipeline->desk));
    return sinks_release(pipeline);
}
