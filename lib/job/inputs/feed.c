/* Compressed files are read side by side, one for each thread, and the others alone. The files take turns of a fixed
 * size, so the order of the rows does not depend on which thread is quicker. */
#include "job/inputs/feed.h"

#include "engine/calls/sources.h"
#include "job/inputs/contents.h"
#include "job/inputs/pipe.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIPE_TURN MIB

typedef struct {
    const Input *input;
    Source *source; /* null when the lane is free */
    int descriptor;
    bool is_regular;
    int64_t reported;
} Lane;

typedef struct {
    Job *job;
    Lane *lanes;
    size_t lane_count, busy;
    char *piped;
} Feed;

/* Keeping going is for bad records. An input that breaks off has lost rows that no reject would show. */
static ga4_status judge(Job *job, ga4_status status) {
    const char *unreadable = first_unreadable_input(job->pipeline);
    bool is_first = unreadable && job->error.status == GA4_OK && !is_fatal(status);
    return is_first ? fail(&job->error, GA4_BAD_INPUT, "%s", unreadable) : job_judge(job, status);
}

static ga4_status report(Job *job, Lane *lane, int64_t position) {
    position = LESSER(position, lane->input->size);
    if (position > lane->reported) {
        job->bytes_done += position - lane->reported;
        lane->reported = position;
    }
    return job_progress(job);
}

static ga4_status free_lane(Feed *feed, Lane *lane) {
    ga4_status status = judge(feed->job, source_close(lane->source));
    lane->source = NULL;
    close(lane->descriptor);
    feed->busy--;
    return status;
}

static ga4_status take_turn(Feed *feed, Lane *lane) {
    Job *job = feed->job;
    bool ended = false;
    if (lane->is_regular) {
        TRY(judge(job, source_read(lane->source, lane->descriptor, &ended)));
    } else {
        if (!feed->piped) feed->piped = memory_alloc(&job->memory, PIPE_TURN);
        if (!feed->piped) return fail_memory(&job->error);
        size_t count;
        TRY(read_pipe(job, lane->descriptor, lane->input->path, feed->piped, PIPE_TURN, &count));
        TRY(judge(job, source_push(lane->source, feed->piped, count)));
        ended = count < PIPE_TURN;
    }
    TRY(report(job, lane, ended ? INT64_MAX : (int64_t)source_position(lane->source)));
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
    if (!job->on_read)
        return fail(&job->error, GA4_MISUSE, "the feed %s needs a reader: call ga4_job_on_read", input->path);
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

static ga4_status open_source(Job *job, Lane *lane) {
    const Input *input = lane->input;
    struct stat about;
    if (fstat(lane->descriptor, &about) != 0) return cannot_read(job, input->path);
    lane->is_regular = S_ISREG(about.st_mode) && lseek(lane->descriptor, 0, SEEK_CUR) == 0;
    if (S_ISFIFO(about.st_mode)) widen_pipe(lane->descriptor, PIPE_TURN);
    return job_judge(job, source_open(job->pipeline, input->brand, input->path, &lane->source));
}

static ga4_status begin(Feed *feed, const Input *input) {
    Job *job = feed->job;
    if (input->kind == INPUT_FEED) return call_reader(job, input);
    job->counts.read.files++;
    Lane *lane = feed->lanes;
    while (lane->source) lane++;
    int descriptor = input->kind == INPUT_STANDARD ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                                   : open(input->path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return cannot_read(job, input->path);
    *lane = (Lane){.input = input, .descriptor = descriptor};
    ga4_status status = open_source(job, lane);
    if (!lane->source) {
        close(descriptor);
        return status;
    }
    feed->busy++;
    TRY(status);
    Origin origin = input_origin(input);
    source_set_origin(lane->source, &origin);
    do TRY(take_turn(feed, lane));
    while (lane->source && !(lane->is_regular && source_is_compressed(lane->source)));
    return take_turns_until(feed, feed->lane_count - 1);
}

ga4_status feed_inputs(Job *job, const Input *inputs, size_t count) {
    if (count == 0) return GA4_OK;
    /* A source holds its window while it waits for its turn: as zstd usually writes it, up to 8 MiB. */
    size_t affordable = GREATER(job->settings->memory_limit / (64 * MIB), 1);
    Feed feed = {.job = job, .lane_count = LESSER(LESSER((size_t)job->settings->threads, count), affordable)};
    feed.lanes = memory_zeroed(&job->memory, feed.lane_count, sizeof *feed.lanes);
    if (!feed.lanes) return fail_memory(&job->error);
    ga4_status status = GA4_OK;
    for (size_t i = 0; status == GA4_OK && i < count; i++) status = begin(&feed, &inputs[i]);
    if (status == GA4_OK) status = take_turns_until(&feed, 0);
    for (size_t i = 0; i < feed.lane_count; i++) {
        if (feed.lanes[i].source) free_lane(&feed, &feed.lanes[i]);
    }
    memory_free(&job->memory, feed.piped);
    memory_free(&job->memory, feed.lanes);
    TRY(status);
    TRY(judge(job, sources_wait(job->pipeline)));
    return refuse_overlaps(job, inputs, count);
}

ga4_status refuse_only_rejects(Job *job) {
    if (ga4_counter(job->pipeline, "events") > 0 || ga4_counter(job->pipeline, "rejected") == 0) return GA4_OK;
    return fail(&job->error, GA4_BAD_INPUT, "no record is an event; the first: %s", job->first_reject.message);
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
    return *untold ? job_notice(job, "no table carries these fields, which this version does not know: %s", untold)
                   : GA4_OK;
}
