/* Writing a snapshot. */
#include "engine/pipeline.h"
#include "engine/snapshot/snapshot.h"

enum { MAX_BOOKMARK = MIB, FULL_FRAME = 256 * KIB };

static ga4_status add_record(void *context, Record record) {
    Frames *frames = context;
    buffer_add(&frames->payload, &record.key, sizeof record.key);
    buffer_add_counted(&frames->payload, record.bytes);
    return frames->payload.size < FULL_FRAME ? GA4_OK : frames_write(frames);
}

static ga4_status fill_frame(ga4_pipeline *pipeline, Text bookmark, Frames *frames) {
    State *state = &pipeline->state;
    switch (frames->kind) {
    case FRAME_RULES: save_rules(pipeline, &frames->payload); break;
    case FRAME_DICTIONARY: buffer_add_text(&frames->payload, dictionary_contents(&state->dictionary)); break;
    case FRAME_POSITION: save_position(pipeline, bookmark, &frames->payload); break;
    case FRAME_SEEN: return seen_each(&state->seen, add_record, frames, frames->error);
    case FRAME_HITS: return store_each(&state->hits, add_record, frames, frames->error);
    case FRAME_USERS: return stream_each_user(&state->stream, add_record, frames);
    case FRAME_SUMS: return store_each(&state->sums, add_record, frames, frames->error);
    case FRAME_END: break;
    }
    return GA4_OK;
}

static ga4_status write_state(ga4_pipeline *pipeline, Text bookmark, ga4_write_fn write, void *context) {
    Frames frames = {.write = write, .context = context, .error = &pipeline->error, .payload.memory = pipeline->memory};
    ga4_status status = frames_write_start(&frames);
    for (frames.kind = FRAME_RULES; status == GA4_OK && frames.kind <= FRAME_END; frames.kind++) {
        status = fill_frame(pipeline, bookmark, &frames);
        if (status == GA4_OK) status = frames_write(&frames);
    }
    buffer_free(&frames.payload);
    return status;
}

static ga4_status enter_to_save(ga4_pipeline *pipeline, const void *bookmark, size_t size, bool has_destination) {
    TRY(pipeline_enter_to_push(pipeline, has_destination && (bookmark || !size)));
    ga4_status status = size > MAX_BOOKMARK ? fail(&pipeline->error, GA4_MISUSE, "the bookmark is larger than 1 MiB")
                                            : pipeline_flush(pipeline);
    if (status == GA4_OK) status = state_gather_sums(pipeline);
    return status == GA4_OK ? GA4_OK : pipeline_leave(pipeline, status);
}

/* Writing only reads the state, so its failure breaks nothing. What the flush noted waits for the next call, so that
 * GA4_OK alone means "saved". */
static ga4_status leave_after_saving(ga4_pipeline *pipeline, ga4_status status) {
    pipeline->is_busy = false;
    if (status == GA4_NO_MEMORY) pipeline->broken = status;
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
