/* Compressed files are unpacked side by side, enough of them to keep every core busy while some wait for their turn.
 * Turns are of a fixed size, so the order of the rows does not depend on which child is quicker. */
#include "job/inputs/feed.h"

#include "engine/calls/sources.h"
#include "job/inputs/unpacked.h"

#include <unistd.h>

#define TURN_SIZE MIB

typedef struct {
    Unpacked stream;
    Source *source; /* null when the lane is free */
    int64_t reported;
} Lane;

typedef struct {
    Job *job;
    Lane *lanes;
    size_t lane_count, busy;
    char *bytes;
} Feed;

static ga4_status report(Job *job, Lane *lane, int64_t position) {
    position = LESSER(position, lane->stream.input->size);
    if (position > lane->reported) {
        job->bytes_done += position - lane->reported;
        lane->reported = position;
    }
    return job_progress(job);
}

static ga4_status free_lane(Feed *feed, Lane *lane) {
    ga4_status status = job_judge(feed->job, source_close(lane->source));
    lane->source = NULL;
    unpacked_close(&lane->stream);
    feed->busy--;
    return status;
}

static ga4_status take_turn(Feed *feed, Lane *lane) {
    Job *job = feed->job;
    bool ended = false;
    int64_t position = lane->reported + (int64_t)TURN_SIZE;
    if (unpacked_is_plain_file(&lane->stream)) {
        TRY(job_judge(job, source_read(lane->source, lane->stream.descriptor, &ended)));
    } else {
        if (!feed->bytes) feed->bytes = memory_alloc(&job->memory, TURN_SIZE);
        if (!feed->bytes) return fail_memory(&job->error);
        size_t count;
        TRY(unpacked_read(job, &lane->stream, feed->bytes, TURN_SIZE, &count));
        TRY(job_judge(job, source_push(lane->source, feed->bytes, count)));
        ended = count < TURN_SIZE;
        position = lseek(lane->stream.descriptor, 0, SEEK_CUR); /* shared with the child */
    }
    TRY(report(job, lane, ended ? INT64_MAX : position));
    return ended ? free_lane(feed, lane) : GA4_OK;
}

static ga4_status take_turns_until(Feed *feed, size_t busy) {
    while (feed->busy > busy) {
        for (size_t i = 0; i < feed->lane_count; i++) {
            if (feed->lanes[i].source) TRY(take_turn(feed, &feed->lanes[i]));
        }
    }
    return GA4_OK;
}

static ga4_status call_reader(Job *job, const Input *input) {
    if (input->kind == INPUT_FEED && !job->on_read) {
        return fail(&job->error, GA4_MISUSE, "the feed %s needs a reader: call ga4_job_on_read", input->path);
    }
    if (!job->on_read || (input->kind != INPUT_FILE && input->kind != INPUT_FEED)) {
        return fail(&job->error, GA4_BAD_INPUT, "%s is Parquet, which %s", input->path,
                    job->on_read ? "cannot be read from a pipe: give the file's path"
                                 : "this build does not read: pip install the libga4 Python package and pyarrow, whose "
                                   "`ga4` command does, or export the table as JSON");
    }
    const char *brand = job->settings->brands.items[input->brand].name.data;
    TRY(job_judge(job, ga4_begin_input(job->pipeline, brand, input->path)));
    int64_t rejected = ga4_counter(job->pipeline, "rejected");
    bool has_stopped = job->on_read(job->read_context, job->pipeline, input->path) != 0;
    if (ga4_counter(job->pipeline, "rejected") > rejected && *ga4_pipeline_message(job->pipeline)) {
        TRY(job_judge(job, GA4_BAD_INPUT));
    }
    TRY(job_judge(job, ga4_flush(job->pipeline)));
    if (has_stopped) return fail(&job->error, GA4_STOPPED, "the reader gave up on %s", input->path);
    job->bytes_done += input->size;
    return job_progress(job);
}

static ga4_status begin(Feed *feed, const Input *input) {
    Job *job = feed->job;
    if (input->kind == INPUT_FEED) return call_reader(job, input);
    job->counts.read.files++;
    Lane *lane = feed->lanes;
    while (lane->source) lane++;
    lane->reported = 0;
    ga4_status status = unpacked_open(job, input, &lane->stream);
    if (status == GA4_OK && !lane->stream.is_parquet) {
        status = job_judge(job, source_open(job->pipeline, input->brand, input->path, &lane->source));
    }
    if (!lane->source) {
        unpacked_close(&lane->stream);
        return status == GA4_OK ? call_reader(job, input) : status;
    }
    feed->busy++;
    TRY(status);
    /* Only a child gains by waiting beside others. */
    while (lane->source && !lane->stream.child.program) TRY(take_turn(feed, lane));
    return take_turns_until(feed, feed->lane_count - 1);
}

ga4_status feed_inputs(Job *job, const Input *inputs, size_t count) {
    if (count == 0) return GA4_OK;
    /* A source holds a megabyte or two while it waits for its turn. */
    size_t affordable = GREATER(job->settings->memory_limit / (16 * MIB), 1);
    Feed feed = {.job = job, .lane_count = LESSER(LESSER(2 * (size_t)job->settings->threads - 1, count), affordable)};
    feed.lanes = memory_zeroed(&job->memory, feed.lane_count, sizeof *feed.lanes);
    if (!feed.lanes) return fail_memory(&job->error);
    ga4_status status = GA4_OK;
    for (size_t i = 0; status == GA4_OK && i < count; i++) status = begin(&feed, &inputs[i]);
    if (status == GA4_OK) status = take_turns_until(&feed, 0);
    for (size_t i = 0; i < feed.lane_count; i++) {
        if (feed.lanes[i].source) free_lane(&feed, &feed.lanes[i]);
    }
    memory_free(&job->memory, feed.bytes);
    memory_free(&job->memory, feed.lanes);
    return status;
}

ga4_status refuse_only_rejects(Job *job) {
    if (ga4_counter(job->pipeline, "events") > 0 || ga4_counter(job->pipeline, "rejected") == 0) return GA4_OK;
    return fail(&job->error, GA4_BAD_INPUT, "no record is an event; the first: %s", job->first_reject.message);
}

/* Our flat tables share enough names with the export to pass for events, which would double the numbers. */
static bool are_own_columns(const char *unknown) {
    return strstr(unknown, ",brand,") && (strstr(unknown, ",session_key,") || strstr(unknown, ",unique_item_id,") ||
                                          strstr(unknown, ",string_value,"));
}

ga4_status tell_unknown_fields(Job *job) {
    const char *name, *untold = "";
    for (int i = 0; (name = ga4_unknown_field(job->pipeline, i)); i++) {
        const char *marked = job_printf(job, ",%s,", name);
        if (!marked) return fail_memory(&job->error);
        if (strstr(job->told_fields, marked)) continue;
        job->told_fields = job_printf(job, "%s%s", job->told_fields, marked + 1);
        untold = job_printf(job, "%s%s%s", untold, *untold ? ", " : "", name);
        if (!job->told_fields || !untold) return fail_memory(&job->error);
    }
    if (are_own_columns(job->told_fields)) {
        return fail(
            &job->error, GA4_BAD_INPUT,
            "among the inputs is a table that libga4 wrote, with its columns brand and so on: give only exports");
    }
    return *untold ? job_notice(job, "no table carries these fields, which this version does not know: %s", untold)
                   : GA4_OK;
}
