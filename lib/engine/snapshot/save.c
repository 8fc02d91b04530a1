/* Writing a snapshot. */
#include "engine/calls/handle.h"
#include "engine/snapshot/snapshot.h"

enum { MAX_BOOKMARK = MIB, FULL_FRAME = 256 * KIB };

static ga4_status add_record(void *context, Record record) {
    FrameChannel *channel = context;
    buffer_add(&channel->payload, &record.key, sizeof record.key);
    buffer_add_counted(&channel->payload, record.bytes);
    return channel->payload.size < FULL_FRAME ? GA4_OK : frame_write(channel);
}

static ga4_status fill_frame(ga4_pipeline *pipeline, Text bookmark, FrameChannel *channel) {
    SharedState *shared = &pipeline->results.shared;
    switch (channel->kind) {
    case FRAME_RULES: save_rules(pipeline, &channel->payload); break;
    case FRAME_DICTIONARY: buffer_add_text(&channel->payload, dictionary_contents(&pipeline->dictionary)); break;
    case FRAME_POSITION: save_position(pipeline, bookmark, &channel->payload); break;
    case FRAME_SEEN: return seen_each(&pipeline->ingest.seen, add_record, channel, channel->error);
    case FRAME_HITS: return store_each(&pipeline->schedule.hits, add_record, channel, channel->error);
    case FRAME_USERS: return stream_each_user(&pipeline->schedule.stream, add_record, channel);
    case FRAME_SUMS: return store_each(&pipeline->results.sums, add_record, channel, channel->error);
    case FRAME_CHAINS: return record_map_each(&shared->chains, add_record, channel, channel->error);
    case FRAME_ORDERS: return store_each(&shared->records[SHARED_ORDERS], add_record, channel, channel->error);
    case FRAME_DEVICES: return store_each(&shared->records[SHARED_DEVICES], add_record, channel, channel->error);
    case FRAME_END: break;
    }
    return GA4_OK;
}

static ga4_status write_state(ga4_pipeline *pipeline, Text bookmark, ga4_write_fn write, void *context) {
    FrameChannel channel = {
        .write = write, .context = context, .error = &pipeline->error, .payload.memory = pipeline->context.memory};
    ga4_status status = snapshot_write_start(&channel);
    for (channel.kind = FRAME_RULES; status == GA4_OK && channel.kind <= FRAME_END; channel.kind++) {
        status = fill_frame(pipeline, bookmark, &channel);
        if (status == GA4_OK) status = frame_write(&channel);
    }
    buffer_free(&channel.payload);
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
