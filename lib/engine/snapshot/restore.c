/* Reading a snapshot. */
#include "engine/calls/handle.h"
#include "engine/pipeline.h"
#include "engine/snapshot/saved_users.h"
#include "engine/snapshot/snapshot.h"

#include <unistd.h>

static ga4_status restore_hit(ga4_pipeline *pipeline, Record record) {
    Hit hit;
    if (!hit_unpack(record.bytes, pipeline->context.settings, &hit)) return GA4_BAD_INPUT;
    if (pipeline->schedule.stream.is_on) return stream_admit(&pipeline->schedule.stream, record, HIT_ON_TIME);
    TRY(shared_note_buyer(&pipeline->results.shared, record, &pipeline->error));
    return store_add(&pipeline->schedule.hits, record, &pipeline->error);
}

/* Outside a stream, users are those that `horizon_advance` has frozen. Version 1 has no chains of purchases. */
static ga4_status restore_user(ga4_pipeline *pipeline, Record record, uint32_t version) {
    Schedule *schedule = &pipeline->schedule;
    if (schedule->stream.is_on) return stream_restore_user(&schedule->stream, record, version > 1);
    schedule->has_unsurveyed_users = version == 1;
    return store_add(&schedule->frozen_users, record, &pipeline->error);
}

static ga4_status restore_record(ga4_pipeline *pipeline, const FrameChannel *channel, Record record) {
    switch (channel->kind) {
    case FRAME_SEEN:
        return seen_restore(&pipeline->ingest.seen, record, pipeline->context.settings->brands.count, &pipeline->error);
    case FRAME_HITS: return restore_hit(pipeline, record);
    case FRAME_USERS: return restore_user(pipeline, record, channel->version);
    case FRAME_SUMS: return results_take_sum(&pipeline->results, record, &pipeline->dictionary);
    case FRAME_CHAINS: return shared_merge_chains(&pipeline->results.shared, record, INT64_MIN);
    case FRAME_ORDERS: return shared_take(&pipeline->results.shared, SHARED_ORDERS, record);
    case FRAME_DEVICES: return shared_take(&pipeline->results.shared, SHARED_DEVICES, record);
    default: return GA4_BAD_INPUT;
    }
}

static ga4_status restore_dictionary(ga4_pipeline *pipeline, Reader *reader, uint32_t version) {
    uint64_t room = version == 1 ? (uint64_t)(reader->end - reader->at) : read_varint(reader);
    if (room > DICTIONARY_LARGEST) return GA4_BAD_INPUT;
    if (!room) return GA4_OK;
    const Context *context = &pipeline->context;
    dictionary_free(&pipeline->dictionary, context->memory);
    if (!dictionary_init(&pipeline->dictionary, context->memory, context->budget.dictionary, room))
        return fail_memory(&pipeline->error);
    return dictionary_append(&pipeline->dictionary, read_rest(reader)) ? GA4_OK : GA4_BAD_INPUT;
}

static ga4_status restore_records(ga4_pipeline *pipeline, const FrameChannel *channel, Reader *reader, Buffer *room) {
    while (reader->at != reader->end) {
        Record record = {.key = read_fixed64(reader)};
        record.bytes = read_counted(reader);
        if (!record.bytes.data) return GA4_BAD_INPUT;
        if (pipeline->context.filter.skips)
            record.bytes = without_skipped_users(&pipeline->context, channel->kind, record.bytes, room);
        if (room->failed) return fail_memory(&pipeline->error);
        if (record.bytes.data) TRY(restore_record(pipeline, channel, record));
    }
    return GA4_OK;
}

static ga4_status restore_frame(ga4_pipeline *pipeline, const FrameChannel *channel, Reader *reader) {
    switch (channel->kind) {
    case FRAME_RULES: return check_rules(pipeline, reader, channel->version);
    case FRAME_DICTIONARY: return restore_dictionary(pipeline, reader, channel->version);
    case FRAME_TEXTS: return dictionary_append(&pipeline->dictionary, read_rest(reader)) ? GA4_OK : GA4_BAD_INPUT;
    case FRAME_POSITION: return load_position(pipeline, reader, channel->version);
    case FRAME_END: return GA4_OK;
    default: break;
    }
    Buffer room = {.memory = pipeline->context.memory};
    ga4_status status = restore_records(pipeline, channel, reader, &room);
    buffer_free(&room);
    return status;
}

static ga4_status read_state(ga4_pipeline *pipeline, FrameChannel *channel) {
    TRY(snapshot_read_start(channel));
    for (int before = 0; before != FRAME_END; before = channel->kind == FRAME_TEXTS ? before : (int)channel->kind) {
        TRY(frame_read(channel));
        bool is_in_turn = (int)channel->kind == before + 1 ||
                          (((int)channel->kind == before || channel->kind == FRAME_TEXTS) && before >= FRAME_SEEN);
        if (channel->version == 1 && channel->kind == FRAME_CHAINS) channel->kind = FRAME_END;
        Reader reader = reader_of(buffer_text(&channel->payload));
        ga4_status status = is_in_turn ? restore_frame(pipeline, channel, &reader) : GA4_BAD_INPUT;
        if (status == GA4_BAD_INPUT || (status == GA4_OK && reader.failed)) {
            return fail_damaged_snapshot(channel->error, "its contents make no sense");
        }
        TRY(status);
    }
    pipeline->results.shared.displaced_date = INT32_MAX;
    return GA4_OK;
}

static ga4_status empty_again(ga4_pipeline *pipeline, Source *input) {
    if (pipeline->ingest.input) source_free(pipeline->ingest.input);
    pipeline->ingest.input = input;
    pipeline->bookmark.size = 0;
    return pipeline_reset(pipeline);
}

static ga4_status restore(ga4_pipeline *pipeline, ga4_read_fn read, void *context, ga4_text *bookmark) {
    if (pipeline->counters.records || pipeline->counters.bytes || pipeline->has_restored) {
        return fail(&pipeline->error, GA4_MISUSE, "restore into a new pipeline, before any push");
    }
    Source *named = pipeline->ingest.input;
    pipeline->ingest.input = NULL;
    FrameChannel channel = {
        .read = read, .context = context, .error = &pipeline->error, .payload.memory = pipeline->context.memory};
    ga4_status status = read_state(pipeline, &channel);
    buffer_free(&channel.payload);
    if (status != GA4_OK) {
        if (channel.could_not_read) pipeline->cause = GA4_CAUSE_IO;
        if (!is_fatal(status)) TRY(empty_again(pipeline, named));
        return status;
    }
    pipeline->has_restored = true;
    if (bookmark) *bookmark = buffer_text(&pipeline->bookmark);
    /* An input that the caller has named comes after the one that was saved, unless it is that one. */
    Source *saved = pipeline->ingest.input;
    if (!named || (saved && saved->brand == named->brand && strcmp(saved->name, named->name) == 0)) return GA4_OK;
    pipeline->ingest.input = named;
    return saved ? source_end(saved) : GA4_OK;
}

ga4_status ga4_restore(ga4_pipeline *pipeline, ga4_read_fn read, void *context, ga4_text *bookmark) {
    TRY(pipeline_enter_to_push(pipeline, read != NULL));
    return pipeline_leave(pipeline, restore(pipeline, read, context, bookmark));
}

static int64_t read_from_file(void *descriptor, void *bytes, size_t size) {
    return file_read(*(int *)descriptor, bytes, size);
}

static ga4_status restore_file(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark) {
    Error *error = &pipeline->error;
    int descriptor;
    TRY(pipeline_open_file(pipeline, path, &descriptor));
    ga4_status status = restore(pipeline, read_from_file, &descriptor, bookmark);
    close(descriptor);
    return status == GA4_OK ? GA4_OK : fail(error, status, "%s: %s", path, error->message);
}

ga4_status ga4_restore_file(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark) {
    TRY(pipeline_enter_to_push(pipeline, path != NULL));
    return pipeline_leave(pipeline, restore_file(pipeline, path, bookmark));
}

ga4_status pipeline_restore_under_any_rules(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark) {
    pipeline->takes_any_rules = true;
    return ga4_restore_file(pipeline, path, bookmark);
}
