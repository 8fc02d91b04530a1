/* Allocations and writes fail, one after another. Each failure is an error, or else changes no result; nothing leaks,
 * and no part of an output is published.
 *
 * A scenario with very many allocations fails an even spread of them. GA4_EVERY_FAULT=1 makes it fail them all. */
#include "base/file.h"
#include "engine/calls/handle.h"
#include "support/digest.h"
#include "support/folders.h"
#include "support/traffic.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

enum { MOST_TRIALS = 200 };

static const Memory MALLOC;

typedef enum { NOTHING, ALLOCATIONS, WRITES } Fault;

static Fault fault;
static long failing; /* counted from 1 */
static atomic_long chances, live;

static bool fails_now(Fault kind) {
    return fault == kind && atomic_fetch_add(&chances, 1) + 1 == failing;
}

static void *allocate(void *context, void *pointer, size_t size) {
    (void)context;
    if (size && fails_now(ALLOCATIONS)) return NULL;
    live += (size > 0) - (pointer != NULL);
    if (size) return realloc(pointer, size);
    free(pointer);
    return NULL;
}

static bool disk_is_full(void) {
    if (!fails_now(WRITES)) return false;
    errno = ENOSPC;
    return true;
}

/* These take the place of libc's. */
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
ssize_t write(int descriptor, const void *bytes, size_t size) {
    return disk_is_full() ? -1 : syscall(SYS_write, descriptor, bytes, size);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    return disk_is_full() ? -1 : pwritev(descriptor, &(struct iovec){(void *)bytes, size}, 1, offset);
}

int fsync(int descriptor) {
    (void)descriptor;
    return disk_is_full() ? -1 : 0;
}

int renameat(int from_folder, const char *from, int to_folder, const char *to) {
    return disk_is_full() ? -1 : (int)syscall(SYS_renameat2, from_folder, from, to_folder, to, 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

/* All that a scenario makes, so that it can return at the first failure. */
typedef struct {
    ga4_config *config;
    ga4_pipeline *pipeline;
    ga4_event *event;
    ga4_job *job;
    Digest digest;
    Path folder;
    uint64_t published;
    char message[200];
} Trial;

typedef ga4_status (*Scenario)(Trial *trial);

static Buffer shop_events = {.memory = &MALLOC}, example_events = {.memory = &MALLOC};
static ga4_config *example;

static int take_bytes(void *context, const void *bytes, size_t size) {
    (void)bytes;
    ((Trial *)context)->published += size;
    return fails_now(WRITES);
}

static int take_batch(void *context, const struct ArrowSchema *schema, struct ArrowArray *batch) {
    (void)schema;
    ((Trial *)context)->published += (uint64_t)batch->length;
    return fails_now(WRITES);
}

static ga4_status configure(Trial *trial, const char *json) {
    TRY(ga4_config_new(allocate, NULL, &trial->config));
    return ga4_config_load_json(trial->config, json, strlen(json));
}

static ga4_status start(Trial *trial) {
    ga4_pipeline_free(trial->pipeline);
    TRY(ga4_pipeline_new(trial->config ? trial->config : example, &trial->pipeline));
    return digest_rows(trial->pipeline, &trial->digest);
}

static ga4_status push(Trial *trial, Text bytes) {
    ga4_status status = ga4_push_bytes(trial->pipeline, bytes.data, bytes.length);
    return status == GA4_BAD_INPUT ? GA4_OK : status;
}

static ga4_status configuration(Trial *trial) {
    TRY(ga4_config_new(allocate, NULL, &trial->config));
    TRY(ga4_config_load_file(trial->config, EXAMPLE_FOLDER "/ga4.json"));
    TRY(ga4_config_set(trial->config, "urls.strip_parameters", "email"));
    const char *label;
    TRY(ga4_classify(trial->config, "Google", "CPC", "Brand", "/?rc=1", GA4_LABEL_CUSTOM_CHANNEL, &label));
    assert_string_equal(label, "Brand Search");
    TRY(start(trial));
    TRY(push(trial, buffer_text(&example_events)));
    return ga4_finish(trial->pipeline);
}

static ga4_status every_way_in_and_out(Trial *trial) {
    TRY(start(trial));
    TRY(ga4_on_batch(trial->pipeline, "sessions", take_batch, trial));
    TRY(ga4_on_bytes(trial->pipeline, "sessions", "parquet", take_bytes, trial));
    TRY(ga4_on_bytes(trial->pipeline, "items", "csv", take_bytes, trial));
    TRY(push(trial, buffer_text(&example_events)));
    TRY(push(trial,
             TEXT("{\xFF\n{}\n{\"event_name\":\"\\u00e9\",\"new\":1}\n{\"event_name\":\"\\u00e9\",\"new\":1}\n")));
    TRY(ga4_begin_input(trial->pipeline, "quarry", "UTF-16"));
    TRY(push(trial, TEXT("{\0\"\0e\0v\0e\0n\0t\0_\0n\0a\0m\0e\0\"\0:\0\x31\0}\0")));
    TRY(ga4_event_new(example, &trial->event));
    ga4_event_add(trial->event, ga4_field("items"));
    ga4_event_set_text(trial->event, ga4_field("items.item_id"), "\xFF", 1);
    TRY(ga4_push_event(trial->pipeline, trial->event));
    return ga4_finish(trial->pipeline);
}

static ga4_status saved_and_restored(Trial *trial) {
    Path snapshot = path_in(trial->folder, "snapshot");
    size_t half = shop_events.size / 8;
    TRY(start(trial));
    TRY(push(trial, (Text){shop_events.data, half}));
    ga4_status status = ga4_save_file(trial->pipeline, "mark", 4, snapshot.text);
    /* Only the last step, which makes the rename durable, can fail with the file in place. */
    if (status != GA4_OK && access(snapshot.text, F_OK) != 0) assert_int_equal(folder_digest(trial->folder), 1);
    TRY(status);
    TRY(start(trial));
    TRY(ga4_restore_file(trial->pipeline, snapshot.text, NULL));
    const char *end = strchr(shop_events.data + 2 * half, '\n');
    TRY(push(trial, text_between(shop_events.data + half, end)));
    return ga4_finish(trial->pipeline);
}

static ga4_status stream(Trial *trial) {
    TRY(configure(trial, "{\"stream\": {\"max_lateness_seconds\": 60}, \"sessions\": {\"hold_seconds\": 1800}}"));
    return saved_and_restored(trial);
}

/* Budgets far below the least memory limit, so that a small input is cut up and spills. */
static ga4_status spill(Trial *trial) {
    TRY(start(trial));
    ga4_pipeline *pipeline = trial->pipeline;
    TRY(ga4_on_bytes(pipeline, "page_views", "parquet", take_bytes, trial));
    TRY(ga4_flush(pipeline));
    pipeline->context.budget.hits = pipeline->context.budget.chunk = 16 * KIB;
    pipeline->context.budget.seen = pipeline->context.budget.sums = 4 * KIB;
    pipeline->context.budget.totals = 8 * KIB;
    TRY(pipeline_reset(pipeline));
    TRY(push(trial, buffer_text(&shop_events)));
    TRY(ga4_finish(pipeline));
    assert_true(ga4_counter(pipeline, "spilled_bytes") > 0);
    trial->published = 0;
    return GA4_OK;
}

static ga4_status threads(Trial *trial) {
    TRY(configure(trial, "{\"threads\": 2}"));
    return spill(trial);
}

static ga4_status parquet_files(Trial *trial) {
    TRY(configure(trial, "{\"threads\": 2}"));
    TRY(start(trial));
    TRY(ga4_push_file(trial->pipeline, SOURCE_DIR "/tests/fuzz/corpus/parquet/fallback"));
    TRY(ga4_push_file(trial->pipeline, SOURCE_DIR "/tests/fuzz/corpus/parquet/types"));
    return ga4_finish(trial->pipeline);
}

static ga4_status new_job(Trial *trial, const char *out) {
    TRY(ga4_job_new(example, &trial->job));
    TRY(ga4_job_set(trial->job, "tables", "items,sessions,ecommerce"));
    return ga4_job_set(trial->job, "out", out);
}

static ga4_status run_job(Trial *trial) {
    TRY(new_job(trial, path_in(trial->folder, "out").text));
    ga4_status status = ga4_job_run(trial->job);
    trial->published = folder_digest(trial->folder);
    if (status != GA4_OK) assert_int_equal(trial->published, 1);
    return status;
}

/* After a failure, the next update completes the work. */
static ga4_status update_job(Trial *trial) {
    TRY(new_job(trial, trial->folder.text));
    ga4_status status = ga4_job_update(trial->job);
    if (status != GA4_OK) assert_int_equal(ga4_job_update(trial->job), GA4_OK);
    trial->published = folder_digest(path_in(trial->folder, "sessions")) +
                       folder_digest(path_in(trial->folder, "items")) +
                       folder_digest(path_in(trial->folder, "ecommerce"));
    return status;
}

static ga4_status try_once(Scenario scenario, Fault kind, long number, Trial *trial) {
    long live_before = live;
    int open_before = count_descriptors().open;
    *trial = (Trial){.folder = scratch_folder()};
    chances = 0;
    failing = number;
    fault = kind;
    ga4_status status = scenario(trial);
    const char *message = trial->job ? ga4_job_message(trial->job) : ga4_pipeline_message(trial->pipeline);
    snprintf(trial->message, sizeof trial->message, "%s", message ? message : "");
    ga4_job_free(trial->job);
    ga4_event_free(trial->event);
    ga4_pipeline_free(trial->pipeline);
    ga4_config_free(trial->config);
    fault = NOTHING;
    remove_folder(trial->folder);
    if (live != live_before || count_descriptors().open != open_before) fail_msg("fault %ld leaks", number);
    return status;
}

static void fail_in_turn(Scenario scenario, Fault kind) {
    Trial sound, trial;
    assert_int_equal(try_once(scenario, kind, 0, &sound), GA4_OK);
    long count = chances, step = getenv("GA4_EVERY_FAULT") ? 1 : 1 + count / MOST_TRIALS, errors = 0;
    for (long number = 1; number <= count; number += step) {
        ga4_status status = try_once(scenario, kind, number, &trial);
        bool is_apt = kind == ALLOCATIONS ? status == GA4_NO_MEMORY : status == GA4_IO_ERROR || status == GA4_STOPPED;
        if (status != GA4_OK && !is_apt) fail_msg("fault %ld gives status %d: %s", number, status, trial.message);
        bool is_whole = !digest_difference(&sound.digest, &trial.digest) && sound.published == trial.published;
        if (!is_whole && (status == GA4_OK || (scenario == update_job && trial.published)))
            fail_msg("fault %ld changes the result", number);
        errors += status != GA4_OK;
    }
    print_message("%ld errors from 1 in %ld of %ld\n", errors, step, count);
    assert_true(errors > count / step / 2);
}

static void allocations_fail(void **scenario) {
    fail_in_turn(*(const Scenario *)*scenario, ALLOCATIONS);
}

static void writes_fail(void **scenario) {
    fail_in_turn(*(const Scenario *)*scenario, WRITES);
}

static bool load_inputs(void) {
    shop_options options = shop_defaults();
    options.events = 400;
    options.order = SHOP_TIME_ORDER;
    Traffic traffic = traffic_of(options);
    for (size_t i = 0; i < traffic.count; i++) buffer_printf(&shop_events, "%s\n", traffic.events[i].json);
    traffic_free(&traffic);
    Error error;
    return !file_load(EXAMPLE_FOLDER "/exports/fernhill/events_20260302.json", MIB, &example_events, &error) &&
           !ga4_config_new(allocate, NULL, &example) && !ga4_config_load_file(example, EXAMPLE_FOLDER "/ga4.json");
}

#define IN(test, scenario)                                      \
    {                                                           \
#test " in " #scenario, test, NULL, NULL, &(Scenario) { \
            scenario                                            \
        }                                                       \
    }

int main(int count, char **arguments) {
    const struct CMUnitTest tests[] = {
        IN(allocations_fail, configuration),
        IN(allocations_fail, every_way_in_and_out),
        IN(allocations_fail, saved_and_restored),
        IN(allocations_fail, stream),
        IN(allocations_fail, spill),
        IN(allocations_fail, threads),
        IN(allocations_fail, parquet_files),
        IN(allocations_fail, run_job),
        IN(allocations_fail, update_job),
        IN(writes_fail, every_way_in_and_out),
        IN(writes_fail, stream),
        IN(writes_fail, spill),
        IN(writes_fail, threads),
        IN(writes_fail, run_job),
        IN(writes_fail, update_job),
    };
    if (count > 1) cmocka_set_test_filter(arguments[1]);
    if (!load_inputs()) return 1;
    return cmocka_run_group_tests(tests, NULL, NULL);
}
