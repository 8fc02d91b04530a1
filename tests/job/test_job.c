/* The job through its C API: callbacks, misuse, and every allocation failing in turn. tests/python holds what the
 * command does with it. */
#include "base/memory.h"
#include "support/testing.h"

#include <ftw.h>
#include <ga4/ga4.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EVENT_FORMAT                                                                                                 \
    "{\"event_date\":\"202603%02d\",\"event_timestamp\":%lld,\"event_name\":\"page_view\",\"user_pseudo_id\":\"u\"," \
    "\"event_params\":[{\"key\":\"ga_session_id\",\"value\":{\"int_value\":%d}}],\"novelty\":1}\n"

static atomic_long allocations_left, live;
static char folder[] = BUILD_DIR "/test_job.XXXXXX";
static int entries;

static void *allocate(void *context, void *pointer, size_t size) {
    (void)context;
    if (size == 0) {
        live -= pointer != NULL;
        free(pointer);
        return NULL;
    }
    if (allocations_left-- == 0) return NULL;
    live += pointer == NULL;
    return realloc(pointer, size);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)about, (void)kind, (void)place;
    return remove(path);
}

static int count_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
    (void)path, (void)about, (void)kind, (void)place;
    entries++;
    return 0;
}

static int entries_in(const char *path) {
    entries = 0;
    nftw(path, count_entry, 8, FTW_PHYS);
    return entries;
}

static int format_event(char text[512], int day) {
    return snprintf(text, 512, EVENT_FORMAT, day, 1772280000000000LL + day * 86400000000LL, day);
}

static void export_day(int day) {
    char path[64], text[512];
    snprintf(path, sizeof path, "in/events_202603%02d.json", day);
    format_event(text, day);
    FILE *file = fopen(path, "w");
    assert_true(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static int set_up(void **state) {
    (void)state;
    allocations_left = -1;
    memcpy(folder + sizeof folder - 7, "XXXXXX", 7);
    if (!mkdtemp(folder) || chdir(folder) != 0 || mkdir("in", 0777) != 0) return 1;
    for (int day = 1; day <= 5; day++) export_day(day);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    return chdir(BUILD_DIR) != 0 || nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0 || live != 0;
}

static ga4_job *new_job(const char *as_of) {
    ga4_config *config;
    ga4_job *job;
    assert_int_equal(ga4_config_new(allocate, NULL, &config), GA4_OK);
    assert_int_equal(ga4_config_set(config, "brands", "[{\"name\": \"north\", \"exports\": \"in\"}]"), GA4_OK);
    assert_int_equal(ga4_config_set(config, "as_of", as_of), GA4_OK);
    assert_int_equal(ga4_job_new(config, &job), GA4_OK);
    ga4_config_free(config);
    assert_int_equal(ga4_job_set(job, "tables", "event_params,landing_pages"), GA4_OK);
    return job;
}

static int count_row(void *count, const ga4_row *row) {
    (void)row;
    ++*(int *)count;
    return 0;
}

static int subscribe(void *count, ga4_pipeline *pipeline) {
    return ga4_on_row(pipeline, "sessions", count_row, count) != GA4_OK;
}

static int feed(void *context, ga4_pipeline *pipeline, const char *name) {
    (void)context;
    char text[512];
    int length = format_event(text, 9);
    ga4_push_json(pipeline, text, strcmp(name, "broken") == 0 ? 30 : (size_t)length);
    return 0;
}

static void a_run_needs_no_folder_and_takes_feeds(void **state) {
    (void)state;
    int sessions = 0;
    ga4_job *job = new_job("2026-03-06");
    assert_int_equal(ga4_job_on_start(job, subscribe, &sessions), GA4_OK);
    assert_int_equal(ga4_job_add_path(job, "in"), GA4_OK);
    assert_int_equal(ga4_job_add_feed(job, "south", "queue"), GA4_BAD_CONFIG);
    assert_int_equal(ga4_job_add_feed(job, "north", "queue"), GA4_OK);
    assert_int_equal(ga4_job_run(job), GA4_MISUSE);
    assert_int_equal(ga4_job_on_read(job, feed, NULL), GA4_OK);
    assert_int_equal(ga4_job_run(job), GA4_OK);
    assert_int_equal(sessions, 6);
    assert_int_equal(ga4_job_counter(job, "files_read"), 5);
    assert_int_equal(ga4_job_counter(job, "rows.sessions"), 6);
    assert_int_equal(ga4_job_counter(job, "rows.nothing"), -1);

    assert_int_equal(ga4_job_add_feed(job, NULL, "broken"), GA4_OK);
    assert_int_equal(ga4_job_run(job), GA4_BAD_INPUT);
    assert_non_null(strstr(ga4_job_message(job), "broken"));
    assert_int_equal(ga4_job_set(job, "keep_going", "true"), GA4_OK);
    assert_int_equal(ga4_job_run(job), GA4_OK);
    assert_int_equal(ga4_job_counter(job, "rejected"), 1);
    ga4_job_free(job);
}

typedef struct {
    ga4_job *job;
    int calls_left;
} Stopper;

static int misuse_then_stop(void *context, int64_t done, int64_t total) {
    Stopper *stopper = context;
    assert_true(done <= total);
    assert_int_equal(ga4_job_run(stopper->job), GA4_MISUSE);
    assert_int_equal(ga4_job_set(stopper->job, "out", "elsewhere"), GA4_MISUSE);
    ga4_job_free(stopper->job);
    return stopper->calls_left-- == 0;
}

static void stopping_at_any_point_leaves_nothing(void **state) {
    (void)state;
    ga4_status (*const works[])(ga4_job *) = {ga4_job_run, ga4_job_update};
    for (size_t i = 0; i < COUNT_OF(works); i++) {
        Stopper stopper = {new_job("2026-03-06"), 0};
        assert_int_equal(ga4_job_set(stopper.job, "out", "new/out"), GA4_OK);
        assert_int_equal(ga4_job_on_progress(stopper.job, misuse_then_stop, &stopper), GA4_OK);
        int stops = 0;
        for (ga4_status status; (status = works[i](stopper.job)) != GA4_OK; stopper.calls_left = ++stops) {
            assert_int_equal(status, GA4_STOPPED);
            assert_int_equal(entries_in("new"), 0);
        }
        assert_true(stops > 5);
        assert_int_equal(nftw("new", remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
        ga4_job_free(stopper.job);
    }
}

static void fail_each_allocation(ga4_status (*work)(ga4_job *), const char *as_of, const char *out) {
    ga4_job *job = new_job(as_of);
    assert_int_equal(ga4_job_set(job, "out", out), GA4_OK);
    int before = entries_in(out);
    long failures = 0;
    for (;; failures++) {
        allocations_left = failures;
        ga4_status status = work(job);
        if (status == GA4_OK) break;
        if (status != GA4_NO_MEMORY) fail_msg("allocation %ld: %s", failures, ga4_job_message(job));
        assert_int_equal(entries_in(out), before);
    }
    assert_true(allocations_left >= 0 && failures > 50);
    allocations_left = -1;
    assert_true(entries_in(out) > before);
    ga4_job_free(job);
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    fail_each_allocation(ga4_job_run, "2026-03-06", "whole");
    fail_each_allocation(ga4_job_update, "2026-03-06", "daily");
    export_day(6);
    fail_each_allocation(ga4_job_update, "2026-03-07", "daily");
}

static void null_arguments_are_misuse(void **state) {
    (void)state;
    ga4_job *job = new_job("2026-03-06"), *none;
    assert_int_equal(ga4_job_new(NULL, &none), GA4_MISUSE);
    assert_int_equal(ga4_job_run(NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_update(NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_on_notice(NULL, NULL, NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_set(job, "out", NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_add_path(job, NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_add_feed(job, NULL, NULL), GA4_MISUSE);
    assert_int_equal(ga4_job_set(job, "speed", "high"), GA4_BAD_CONFIG);
    assert_int_equal(ga4_job_update(job), GA4_BAD_CONFIG);
    ga4_job_free(job);
    ga4_job_free(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(a_run_needs_no_folder_and_takes_feeds, set_up, tear_down),
        cmocka_unit_test_setup_teardown(stopping_at_any_point_leaves_nothing, set_up, tear_down),
        cmocka_unit_test_setup_teardown(any_allocation_may_fail, set_up, tear_down),
        cmocka_unit_test_setup_teardown(null_arguments_are_misuse, set_up, tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
