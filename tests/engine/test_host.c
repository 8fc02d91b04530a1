/* The library as a guest in another's process: its locale, signals, descriptors and threads. */
#include "support/configs.h"
#include "support/deliver.h"
#include "support/digest.h"
#include "support/folders.h"

#include <locale.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    const ga4_config *config; /* NULL to load one of its own */
    const char *input, *out, *format;
    ga4_progress_fn on_progress;
    Digest digest;
    ga4_status status;
} Run;

static int subscribe(void *run, ga4_pipeline *pipeline) {
    return (int)digest_rows(pipeline, &((Run *)run)->digest);
}

static ga4_config *example_config(void) {
    ga4_config *config;
    if (ga4_config_new(NULL, NULL, &config) || ga4_config_load_file(config, EXAMPLE_FOLDER "/ga4.json") ||
        ga4_config_set(config, "threads", "2"))
        abort();
    return config;
}

static void *run_job(void *context) {
    Run *run = context;
    ga4_config *own = run->config ? NULL : example_config();
    ga4_job *job;
    ga4_job_new(own ? own : run->config, &job);
    ga4_config_free(own);
    if (run->input) ga4_job_add_path(job, run->input);
    if (run->out) ga4_job_set(job, "out", run->out);
    if (run->format) ga4_job_set(job, "format", run->format);
    ga4_job_on_start(job, subscribe, run);
    ga4_job_on_progress(job, run->on_progress, run);
    run->status = ga4_job_run(job);
    ga4_job_free(job);
    return NULL;
}

static void many_jobs_on_many_threads(void **state) {
    (void)state;
    ga4_config *shared = example_config();
    Run alone = {.config = shared}, runs[8];
    run_job(&alone);
    assert_true(alone.status == GA4_OK && alone.digest.rows > 100);
    pthread_t threads[COUNT_OF(runs)];
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        runs[i] = (Run){.config = i % 2 ? shared : NULL};
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &runs[i]), 0);
    }
    for (size_t i = 0; i < COUNT_OF(runs); i++) pthread_join(threads[i], NULL);
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        assert_int_equal(runs[i].status, GA4_OK);
        assert_null(digest_difference(&alone.digest, &runs[i].digest));
    }
    ga4_config_free(shared);
}

/* Turkish has a decimal comma, and there the lower case of 'I' is not 'i'. */
static void a_turkish_locale_changes_nothing(void **state) {
    (void)state;
    setenv("LOCPATH", BUILD_DIR "/locales", 1);
    if (!setlocale(LC_ALL, "tr_TR.UTF-8") || *localeconv()->decimal_point != ',') skip();
    const char *const formats[] = {"csv", "ndjson"};
    uint64_t written[2][COUNT_OF(formats)];
    for (int is_plain = 0; is_plain < 2; is_plain++) {
        for (size_t i = 0; i < COUNT_OF(formats); i++) {
            Path out = scratch_folder();
            Run run = {.out = out.text, .format = formats[i]};
            run_job(&run);
            assert_int_equal(run.status, GA4_OK);
            written[is_plain][i] = folder_digest(out);
            remove_folder(out);
        }
        Collector *run = collect("{'exclude': {'countries': ['INDIA'], 'params': [{'key': 'score', 'above': 1.5}]}}",
                                 "transactions");
        const char *const cases[][2] = {{"Italy", "1.25"}, {"Italy", "1.75"}, {"india", "0"}};
        for (size_t i = 0; i < COUNT_OF(cases); i++) {
            push_quoted(run,
                        "{'event_name':'purchase','geo':{'country':'%s'},'event_params':[{'key':'score','value':"
                        "{'double_value':%s}}],'ecommerce':{'purchase_revenue':0.1000000000000000055511151231257827}}",
                        cases[i][0], cases[i][1]);
        }
        collect_finish(run);
        assert_string_equal(rows_of(run, "transactions", "revenue"), "0.1\n");
        collect_free(run);
        assert_string_equal(setlocale(LC_ALL, NULL), is_plain ? "C" : "tr_TR.UTF-8");
        setlocale(LC_ALL, "C");
    }
    assert_memory_equal(written[0], written[1], sizeof written[0]);
}

typedef struct {
    void (*handlers[32])(int);
    bool is_blocked[32];
    int inherited;
} Surroundings;

static Surroundings before;
static int looks, changes;

static void look_around(Surroundings *now) {
    memset(now, 0, sizeof *now);
    sigset_t blocked;
    pthread_sigmask(SIG_SETMASK, NULL, &blocked);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0) now->handlers[number] = action.sa_handler;
        now->is_blocked[number] = sigismember(&blocked, number);
    }
    now->inherited = count_descriptors().inherited;
}

static int look_for_changes(void *context, int64_t done, int64_t total) {
    (void)context, (void)done, (void)total;
    Surroundings now;
    look_around(&now);
    looks++;
    changes += memcmp((void *)now.handlers, (void *)before.handlers, sizeof now.handlers) != 0 ||
               memcmp(now.is_blocked, before.is_blocked, sizeof now.is_blocked) != 0 ||
               now.inherited != before.inherited;
    return 0;
}

static void signals_and_descriptors_are_left_alone(void **state) {
    (void)state;
    Path out = scratch_folder();
    ga4_config *config = config_from("{'threads': 2}");
    int open = count_descriptors().open;
    look_around(&before);
    const char *const inputs[] = {SOURCE_DIR "/examples/data", EXAMPLE_FOLDER "/exports/quarry",
                                  EXAMPLE_FOLDER "/ga4.json"};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        Run run = {config, inputs[i], out.text, .on_progress = look_for_changes};
        run_job(&run);
        assert_int_equal(run.status, i < 2 ? GA4_OK : GA4_BAD_INPUT);
        look_for_changes(NULL, 0, 0);
        assert_int_equal(count_descriptors().open, open);
    }
    assert_true(looks > 3);
    assert_int_equal(changes, 0);
    ga4_config_free(config);
    remove_folder(out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_jobs_on_many_threads),
        cmocka_unit_test(a_turkish_locale_changes_nothing),
        cmocka_unit_test(signals_and_descriptors_are_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
