/* The work on a chunk that any thread can do. */
#include "base/utf8.h"
#include "engine/ingest/ingest.h"
#include "engine/ingest/make_hit.h"
#include "hits/url_hygiene.h"

ga4_status chunk_add_reject(Chunk *chunk, int64_t line, const char *reason, Text text) {
    Arena *arena = &chunk->reject_texts;
    const Settings *settings = chunk->ingest->context->settings;
    Reject reject = {line, chunk->records++, arena_copy(arena, url_strip_in_reason(settings, reason, arena)), NO_TEXT};
    if (text.data && needs_table(&chunk->ingest->context->needs, TABLE_REJECTS)) {
        text = url_strip_in_text(settings, text, arena);
        reject.text = arena_copy(arena, utf8_mended(text, arena));
    }
    chunk->ends_in_reject = true;
    chunk->error.status = GA4_OK;
    return !arena->failed && ARRAY_PUSH(arena->memory, chunk->rejects, reject) ? GA4_OK : fail_memory(&chunk->error);
}

static ga4_status add_hit(Worker *worker, const EventFacts *facts, Decoded *decoded, Error *error) {
    Buffer *hits = &worker->hits;
    size_t start = hits->size;
    buffer_add(hits, "\0\0\0\0", STORED_LENGTH_SIZE);
    if (!compact_event(&worker->compactor, facts, hits) || hits->failed) return fail_memory(error);
    size_t length = hits->size - start - STORED_LENGTH_SIZE;
    store32(hits->data + start, (uint32_t)length);
    if (length) decoded->hit = (uint32_t)start;
    if (!length) hits->size = start;
    return GA4_OK;
}

static ga4_status note_buyer(Chunk *chunk, const Worker *worker, const Decoded *decoded) {
    Record hit = {decoded->user_key, stored_bytes(worker->hits.data + decoded->hit)};
    if (LIKELY(packed_hit_kind(hit.bytes) != KIND_PURCHASE) || chunk->ingest->schedule->stream.is_on) return GA4_OK;
    return shared_note_buyer(&chunk->ingest->results->shared, hit, &chunk->error);
}

static ga4_status add_event(Chunk *chunk, Worker *worker, Event *event) {
    const Context *context = worker->context;
    const Needs *needs = &context->needs;
    if (UNLIKELY(chunk->source->origin.is_needed)) origin_apply(&chunk->source->origin, event);
    const UserFilter *filter = &context->filter;
    if (UNLIKELY(filter->skips) &&
        filter->skips(filter->context, event_text(event, FIELD_USER_PSEUDO_ID), event_text(event, FIELD_USER_ID)))
        return GA4_OK;
    if (!ARRAY_RESERVE(context->memory, chunk->events, chunk->events.count + 1)) return fail_memory(&chunk->error);
    EventFacts facts;
    facts.settings = context->settings;
    facts.event = event;
    facts.brand = chunk->brand;
    facts.has_id = needs_id(needs, event);
    facts.content = facts.has_id ? event_content_hash(event, facts.settings->brands.items[facts.brand].name) : 0;
    establish_facts(&facts, &chunk->ingest->parameters);
    Decoded *decoded = &chunk->events.items[chunk->events.count++];
    *decoded = (Decoded){facts.content,
                         0,
                         event->time,
                         event->date,
                         NO_HIT,
                         {0},
                         facts.has_id,
                         facts.user.data != NULL,
                         event_has(event, FIELD_EVENT_TIMESTAMP)};
    if (needs_any(needs, FLAT_TABLES)) {
        Output *out = &worker->rows->out;
        flatten_event(out, &facts);
        count_flat_rows(out, decoded->end_row);
    }
    if (needs_any(needs, DERIVED_TABLES)) TRY(add_hit(worker, &facts, decoded, &chunk->error));
    if (decoded->hit != NO_HIT || context->max_lateness >= 0) {
        decoded->user_key = user_key(facts.brand, facts.user, event->time);
    }
    if (decoded->hit != NO_HIT) TRY(note_buyer(chunk, worker, decoded));
    chunk->ends_in_reject = false;
    return event->arena.failed ? fail_memory(&chunk->error) : GA4_OK;
}

ga4_status chunk_add_record(Chunk *chunk, Worker *worker, Event *event, ga4_status status, int64_t line, Text text) {
    if (LIKELY(status == GA4_OK)) {
        status = add_event(chunk, worker, event);
        chunk->records++;
    } else if (!is_fatal(status)) {
        status = chunk_add_reject(chunk, line, chunk->error.message, text);
    }
    event_clear(event);
    return status;
}

/* The hits get an allocation of just their size, which the store of hits can take over. */
static ga4_status hand_over(Chunk *chunk, Worker *worker, int unknown_before) {
    TRY(row_buffer_take_batches(worker->rows, &chunk->batches, &chunk->error));
    if (worker->hits.size) buffer_add_text(&chunk->hits, buffer_text(&worker->hits));
    if (worker->scanner.unknown.count > unknown_before) {
        chunk->unknown = memory_alloc(chunk->ingest->context->memory, sizeof *chunk->unknown);
        if (!chunk->unknown) return fail_memory(&chunk->error);
        *chunk->unknown = worker->scanner.unknown;
    }
    return chunk->hits.failed ? fail_memory(&chunk->error) : GA4_OK;
}

void chunk_decode(Task *task, int thread) {
    Chunk *chunk = (Chunk *)task;
    if (!chunk->kind->decode) return;
    Worker *worker = worker_of(chunk->ingest, thread);
    if (!worker || chunk->bytes.failed) {
        fail_memory(&chunk->error);
        if (chunk->kind->forgo) chunk->kind->forgo(chunk);
        return;
    }
    int unknown_before = worker->scanner.unknown.count;
    worker->hits.size = 0;
    if (chunk->kind->decode(chunk, worker) == GA4_OK) hand_over(chunk, worker, unknown_before);
}
