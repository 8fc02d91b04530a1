/* Reading a snapshot. */
#include "engine/pipeline.h"
#include "engine/snapshot/snapshot.h"

#include <fcntl.h>
#include <unistd.h>

static ga4_status restore_hit(ga4_pipeline *pipeline, Record record) {
    Hit hit;
    if (!hit_unpack(record.bytes, pipeline->settings, &hit)) return GA4_BAD_INPUT;
    State *state = &pipeline->state;
    return state->stream.is_on ? stream_admit(&state->stream, record, false)
                               : store_add(&state->hits, record, &pipeline->error);
}

static ga4_status restore_sum(ga4_pipeline *pipeline, Record record) {
    Total total;
    bool is_sound = total_unpack(record.bytes, &pipeline->state.dictionary, &total) &&
                    (size_t)total.key.brand < pipeline->settings->brands.count;
    return is_sound ? store_add(&pipeline->state.sums, record, &pipeline->error) : GA4_BAD_INPUT;
}

static ga4_status restore_record(ga4_pipeline *pipeline, FrameKind kind, Record record) {
    State *state = &pipeline->state;
    if (kind == FRAME_SEEN)
        return seen_restore(&state->seen, record, pipeline->settings->brands.count, &pipeline->error);
    if (kind == FRAME_HITS) return restore_hit(pipeline, record);
    if (kind == FRAME_SUMS) return restore_sum(pipeline, record);
    /* Outside a stream, users are those that `settle` has frozen. */
    return state->stream.is_on ? stream_restore_user(&state->stream, record)
                               : store_add(&state->frozen_users, record, &pipeline->error);
}

static ga4_status restore_frame(ga4_pipeline *pipeline, FrameKind kind, Reader *reader) {
    if (kind == FRAME_RULES) return check_rules(pipeline, reader);
    if (kind == FRAME_POSITION) return load_position(pipeline, reader);
    if (kind == FRAME_DICTIONARY) {
        Text dictionary = read_rest(reader);
        if (dictionary.length > DICTIONARY_LARGEST || dictionary.length % DICTIONARY_ALIGNMENT) return GA4_BAD_INPUT;
        state_free(pipeline);
        return state_init(pipeline, dictionary);
    }
    while (kind != FRAME_END && reader->at != reader->end) {
        Record record = {.key = read_fixed64(reader)};
        record.bytes = read_counted(reader);
        TRY(record.bytes.data ? restore_record(pipeline, kind, record) : GA4_BAD_INPUT);
    }
    return GA4_OK;
}

static ga4_status read_state(ga4_pipeline *pipeline, Frames *frames) {
    TRY(frames_read_start(frames));
    for (int before = 0; before != FRAME_END; before = frames->kind) {
        TRY(frames_read(frames));
        bool is_in_turn = (int)frames->kind == before + 1 || ((int)frames->kind == before && before >= FRAME_SEEN);
        Reader reader = reader_of(buffer_text(&frames->payload));
        ga4_status status = is_in_turn ? restore_frame(pipeline, frames->kind, &reader) : GA4_BAD_INPUT;
        if (status == GA4_BAD_INPUT || (status == GA4_OK && reader.failed)) {
            return fail_damaged_snapshot(frames->error, "its contents make no sense");
        }
        TRY(status);
    }
    return GA4_OK;
}

static ga4_status empty_again(ga4_pipeline *pipeline, Source *input) {
    if (pipeline->input) source_free(pipeline->input);
    pipeline->input = input;
    pipeline->counters = (Counters){0};
    pipeline->bookmark.size = 0;
    state_free(pipeline);
    return state_init(pipeline, NO_TEXT);
}

static ga4_status restore(ga4_pipeline *pipeline, ga4_read_fn read, void *context, ga4_text *bookmark) {
    if (pipeline->counters.records || pipeline->counters.bytes || pipeline->has_restored) {
        return fail(&pipeline->error, GA4_MISUSE, "restore into a new pipeline, before any push");
    }
    Source *named = pipeline->input;
    pipeline->input = NULL;
    Frames frames = {.read = read, .context = context, .error = &pipeline->error, .payload.memory = pipeline->memory};
    ga4_status status = read_state(pipeline, &frames);
    buffer_free(&frames.payload);
    if (status != GA4_OK) {
        if (!is_fatal(status)) TRY(empty_again(pipeline, named));
        return status;
    }
    pipeline->has_restored = true;
    if (bookmark) *bookmark = buffer_text(&pipeline->bookmark);
    /* An input that the caller has named comes after the one that was saved, unless it is that one. */
    Source *saved = pipeline->input;
    if (!named || (saved && saved->brand == named->brand && strcmp(saved->name, named->name) == 0)) return GA4_OK;
    pipeline->input = named;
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
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        fail_errno(error, "cannot open %s", path);
        return error->status = GA4_BAD_INPUT;
    }
    ga4_status status = restore(pipeline, read_from_file, &descriptor, bookmark);
    close(descriptor);
    return status == GA4_OK ? GA4_OK : fail(error, status, "%s: %s", path, error->message);
}

ga4_status ga4_restore_file(ga4_pipeline *pipeline, const char *path, ga4_text *bookmark) {
    TRY(pipeline_enter_to_push(pipeline, path != NULL));
    return pipeline_leave(pipeline, restore_file(pipeline, path, bookmark));
}
