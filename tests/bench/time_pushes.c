/* Times the library's side of a consumer and prints the figures as JSON. Making the events is not timed.
 *
 *     ga4_time_pushes json|builder|bytes rows|batches TABLE,... EVENTS DAYS [KEY=VALUE...]
 *
 * Events arrive in polls of 500. `json` and `builder` push them one by one, and `bytes` a poll at a time. */
#include "builder_calls.h"
#include "host.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { POLL_SIZE = 500 };

typedef enum { JSON, BUILDER, BYTES } Way;

typedef struct {
    int count;
    char *lines; /* or for the builder, messages */
    size_t capacity, starts[POLL_SIZE + 1];
} Poll;

typedef struct {
    double *seconds;
    size_t count;
    double total, cpu_total;
} Timings;

static double now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

static bool fill(Poll *poll, shop *store, Way way) {
    shop_event event;
    for (poll->count = 0; poll->count < POLL_SIZE && shop_next(store, &event); poll->count++) {
        size_t start = poll->starts[poll->count], end = start + event.length + 1;
        if (4 * end > poll->capacity) poll->lines = resized(poll->lines, poll->capacity = 8 * end);
        if (way == BUILDER) {
            end = (size_t)(builder_calls_write(poll->lines + start, event.json, event.length) - poll->lines);
        } else {
            memcpy(poll->lines + start, event.json, event.length);
            poll->lines[end - 1] = '\n';
        }
        poll->starts[poll->count + 1] = end;
    }
    return poll->count > 0;
}

static ga4_status push(ga4_pipeline *pipeline, const Poll *poll, int i, Way way, ga4_event *event) {
    const size_t *starts = poll->starts;
    if (way == BYTES) return ga4_push_bytes(pipeline, poll->lines, starts[poll->count]);
    if (way == JSON) return ga4_push_json(pipeline, poll->lines + starts[i], starts[i + 1] - starts[i] - 1);
    builder_calls_make(poll->lines + starts[i], poll->lines + starts[i + 1], event);
    return ga4_push_event(pipeline, event);
}

static void push_poll(Host *host, const Poll *poll, Way way, ga4_event *event, Timings *timings) {
    double cpu_started = now(CLOCK_PROCESS_CPUTIME_ID), started = now(CLOCK_MONOTONIC), before = started;
    for (int i = 0; i < (way == BYTES ? 1 : poll->count); i++) {
        host_check(host, push(host->pipeline, poll, i, way, event));
        double after = now(CLOCK_MONOTONIC);
        timings->seconds[timings->count++] = after - before;
        before = after;
    }
    timings->total += before - started;
    timings->cpu_total += now(CLOCK_PROCESS_CPUTIME_ID) - cpu_started;
}

static void finish(Host *host, Timings *timings) {
    double cpu_started = now(CLOCK_PROCESS_CPUTIME_ID), started = now(CLOCK_MONOTONIC);
    host_check(host, ga4_finish(host->pipeline));
    timings->total += now(CLOCK_MONOTONIC) - started;
    timings->cpu_total += now(CLOCK_PROCESS_CPUTIME_ID) - cpu_started;
}

static int compare_seconds(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

static void print(const Host *host, Timings *timings) {
    const double *sorted = timings->seconds;
    size_t last = timings->count - 1;
    qsort(timings->seconds, timings->count, sizeof *sorted, compare_seconds);
    printf("{\"events_a_second\": %.0f, \"events_a_cpu_second\": %.0f, ", (double)host->events / timings->total,
           (double)host->events / timings->cpu_total);
    printf("\"median_us\": %.2f, \"p99_us\": %.2f, \"longest_us\": %.0f, ", sorted[last / 2] * 1e6,
           sorted[last * 99 / 100] * 1e6, sorted[last] * 1e6);
    printf("\"rows\": %" PRId64 ", \"text_bytes\": %" PRId64 "}\n", host->rows, host->text_bytes);
}

static Way way_named(const char *name) {
    if (strcmp(name, "json") == 0) return JSON;
    if (strcmp(name, "builder") == 0) return BUILDER;
    if (strcmp(name, "bytes") == 0) return BYTES;
    give_up("usage: ga4_time_pushes json|builder|bytes rows|batches TABLE,... EVENTS DAYS [KEY=VALUE...]");
}

int main(int count, char **arguments) {
    static Poll poll;
    Way way = way_named(count > 1 ? arguments[1] : "");
    Host host;
    host_start(&host, count - 2, arguments + 2, NULL);
    ga4_event *event = NULL;
    if (ga4_event_new(host.config, &event) != GA4_OK) give_up("out of memory");
    Timings timings = {.seconds = resized(NULL, host.events * sizeof(double))};

    while (fill(&poll, host.store, way)) push_poll(&host, &poll, way, event, &timings);
    finish(&host, &timings);
    print(&host, &timings);

    free(poll.lines);
    free(timings.seconds);
    ga4_event_free(event);
    host_end(&host);
    return 0;
}
