/* Writing a snapshot. */
#include "engine/calls/handle.h"
#include "engine/snapshot/snapshot.h"
#include "users/frozen_user.h"

enum { MAX_BOOKMARK = MIB, FULL_FRAME = 256 * KIB };

typedef struct {
    ga4_pipeline *pipeline;
    FrameChannel channel;
    Excerpt texts;
    Buffer user;
    int64_t *watermarks; /* by brand */
} Saving;

static ga4_status write_texts(Saving *saving) {
    FrameChannel texts = saving->channel;
    texts.kind = FRAME_TEXTS;
    texts.payload = saving->texts.entries;
    saving->texts.entries.size = 0;
    ga4_status status = frame_write(&texts);
    saving->channel.checksum = texts.checksum;
    return status;
}

static ga4_status write_frame(Saving *saving) {
    if (saving->texts.entries.size || saving->texts.entries.failed) TRY(write_texts(saving));
    return frame_write(&saving->channel);
}

static ga4_status add_record(void *context, Record record) {
    Saving *saving = context;
    Buffer *payload = &saving->channel.payload;
    buffer_add(payload, &record.key, sizeof record.key);
    buffer_add_counted(payload, record.bytes);
    if (payload->failed) return fail_memory(saving->channel.error);
    Text added = {payload->data + payload->size - record.bytes.length, record.bytes.length};
    FrameKind kind = saving->channel.kind;
    if ((kind == FRAME_HITS && !hit_renumber(added, saving->pipeline->context.settings, &saving->texts)) ||
        (kind == FRAME_SUMS && !total_renumber(added, &saving->texts)))
        return fail_damaged_state(saving->channel.error);
    return payload->size < FULL_FRAME ? GA4_OK : write_frame(saving);
}

static ga4_status add_user(void *context, Record record) {
    Saving *saving = context;
    saving->user.size = 0;
    if (!frozen_user_copy(&saving->pipeline->results.own.out, record.bytes, saving->watermarks, &saving->texts,
                          &saving->user))
        return fail_damaged_state(saving->channel.error);
    if (saving->user.failed) return fail_memory(saving->channel.error);
    return add_record(saving, (Record){record.key, buffer_text(&saving->user)});
}

static ga4_status fill_frame(Saving *saving, Text bookmark) {
    ga4_pipeline *pipeline = saving->pipeline;
    SharedState *shared = &pipeline->results.shared;
    Buffer *payload = &saving->channel.payload;
    Error *error = saving->channel.error;
    switch (saving->channel.kind) {
    case FRAME_RULES: save_rules(pipeline, payload); break;
    case FRAME_DICTIONARY: buffer_add_varint(payload, saving->texts.dictionary_size); break;
    case FRAME_POSITION: save_position(pipeline, bookmark, payload); break;
    case FRAME_SEEN: return seen_each(&pipeline->ingest.seen, add_record, saving, error);
    case FRAME_HITS: return store_each(&pipeline->schedule.hits, add_record, saving, error);
    case FRAME_USERS: return stream_each_user(&pipeline->schedule.stream, add_user, saving);
    case FRAME_SUMS: return store_each(&pipeline->results.sums, add_record, saving, error);
    case FRAME_CHAINS: return record_map_each(&shared->chains, add_record, saving, error);
    case FRAME_ORDERS: return store_each(&shared->records[SHARED_ORDERS], add_record, saving, error);
    case FRAME_DEVICES: return store_each(&shared->records[SHARED_DEVICES], add_record, saving, error);
    default: break;
    }
    return GA4_OK;
}

static ga4_status write_frames(Saving *saving, Text bookmark) {
    const Schedule *schedule = &saving->pipeline->schedule;
    for (size_t brand = 0; brand < schedule->context->settings->brands.count; brand++)
        saving->watermarks[brand] = GREATER(schedule->horizon, schedule->stream.brands[brand].reached);
    TRY(snapshot_write_start(&saving->channel));
    for (saving->channel.kind = FRAME_RULES; saving->channel.kind <= FRAME_END; saving->channel.kind++) {
        TRY(fill_frame(saving, bookmark));
        TRY(write_frame(saving));
    }
    return GA4_OK;
}

static ga4_status write_state(ga4_pipeline *pipeline, Text bookmark, ga4_write_fn write, void *context) {
    const Memory *memory = pipeline->context.memory;
    Saving saving = {pipeline,
                     {.write = write, .context = context, .error = &pipeline->error, .payload.memory = memory},
                     .user.memory = memory,
                     .watermarks = memory_alloc(memory, pipeline->context.settings->brands.count * sizeof(int64_t))};
    bool is_ready = excerpt_init(&saving.texts, memory, &pipeline->dictionary) && saving.watermarks;
    ga4_status status = is_ready ? write_frames(&saving, bookmark) : fail_memory(&pipeline->error);
    excerpt_free(&saving.texts);
    memory_free(memory, saving.watermarks);
    buffer_free(&saving.user);
    buffer_free(&saving.channel.payload);
    return status;
}

static ga4_status enter_to_save(ga4_pipeline *pipeline, const void *bookmark, size_t size, bool has_destination) {
    TRY(pipeline_enter_to_push(pipeline, has_destination && (bookmark || !size)));
    ga4_status status = size > MAX_BOOKMARK ? fail(&pipeline->error, GA4_MISUSE, "the bookmark is larger than 1 MiB")
                                            : pipeline_flush(pipeline);
    if (status == GA4_OK) status = source_check_savable(pipeline->ingest.input);
    if (status == GA4_OK) status = results_gather(&pipeline->results);
    return status == GA4_OK ? GA4_OK : pipeline_leave(pipeline, status);
}

/* Writing only reads the state, so its failure breaks nothing. What the flush noted waits for the next call, so that
 * GA4_OK alone means "saved". */
static ga4_status leave_after_saving(ga4_pipeline *pipeline, ga4_status status) {
    pipeline->is_busy = false;
    if (status == GA4_NO_MEMORY) pipeline->broken = status;
    if (status == GA4_IO_ERROR) pipeline->cause = GA4_CAUSE_IO;
    return status;
}

ga4_status ga4_save(ga4_pipeline *pipeline, const void *bookmark, size_t size, ga4_write_fn write, void *context) {
    TRY(enter_to_save(pipeline, bookmark, size, write != NULL));
    return leave_after_saving(pipeline, write_state(pipeline, (Text){bookmark, size}, write, context));
}

typedef struct {
    ga4_pipeline *pipeline;
    Text bookmark;
    const char *path;
    int descriptor;
    Error failure;
} SnapshotFile;

static int write_to_file(void *context, const void *bytes, size_t size) {
    SnapshotFile *file = context;
    return !file_write(file->descriptor, bytes, size) && fail_errno(&file->failure, "cannot write %s", file->path);
}

static ga4_status fill_file(void *context, int descriptor, Error *error) {
    SnapshotFile *file = context;
    file->descriptor = descriptor;
    ga4_status status = write_state(file->pipeline, file->bookmark, write_to_file, file);
    if (file->failure.status != GA4_OK) *error = file->failure;
    return status;
}

ga4_status ga4_save_file(ga4_pipeline *pipeline, const void *bookmark, size_t size, const char *path) {
    TRY(enter_to_save(pipeline, bookmark, size, path != NULL));
    SnapshotFile file = {.pipeline = pipeline, .bookmark = {bookmark, size}, .path = path};
    return leave_after_saving(pipeline, file_replace(path, fill_file, &file, &pipeline->error));
}
