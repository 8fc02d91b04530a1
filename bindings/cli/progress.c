#include "progress.h"

#include "cli.h"
#include "terminal.h"

#include <signal.h>
#include <time.h>
#include <unistd.h>

enum { SIGNAL_COUNT = 5 };

/* The last is ignored, so that a limit on file size shows as a failed write. */
static const int SIGNALS[SIGNAL_COUNT] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGXFSZ};
static volatile sig_atomic_t caught;

typedef struct {
    const ga4_job *job;
    bool draws, has_drawn;
    double started, drawn;
} Watch;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static void erase(Watch *watch) {
    if (watch->has_drawn) fputs("\r\033[K", stderr);
    watch->has_drawn = false;
}

static void draw(Watch *watch, int64_t done, int64_t total) {
    double seconds = watch->drawn - watch->started;
    int64_t events = ga4_job_counter(watch->job, "events");
    fprintf(stderr, "\r%s events, %s a second", count_figure(events).text,
            count_figure((int64_t)((double)events / seconds)).text);
    if (total > 0 && done >= total) {
        fputs(", finishing", stderr);
    } else if (total > 0 && done > 0) {
        long left = (long)(seconds * (double)(total - done) / (double)done) + 1;
        fprintf(stderr, ", %d%%, %ld:%02ld left", (int)(100 * done / total), left / 60, left % 60);
    }
    fputs("\033[K", stderr);
    watch->has_drawn = true;
}

static int on_progress(void *context, int64_t done, int64_t total) {
    Watch *watch = context;
    if (watch->draws && now() - watch->drawn >= 0.2) {
        watch->drawn = now();
        draw(watch, done, total);
    }
    return caught;
}

static int on_notice(void *context, const char *notice) {
    erase(context);
    return complain(0, "%s", notice);
}

static void on_signal(int number) {
    caught = number;
}

ga4_status watch_job(ga4_job *job, ga4_status (*work)(ga4_job *), bool is_quiet, double *seconds) {
    Watch watch = {.job = job, .draws = !is_quiet && isatty(STDERR_FILENO), .started = now(), .drawn = now()};
    ga4_job_on_progress(job, on_progress, &watch);
    if (!is_quiet) ga4_job_on_notice(job, on_notice, &watch);

    struct sigaction before[SIGNAL_COUNT];
    caught = 0;
    for (int i = 0; i < SIGNAL_COUNT; i++) {
        struct sigaction action = {.sa_handler = SIGNALS[i] == SIGXFSZ ? SIG_IGN : on_signal};
        /* A second Ctrl-C does not wait. */
        if (SIGNALS[i] == SIGINT) action.sa_flags = (int)SA_RESETHAND;
        sigaction(SIGNALS[i], NULL, &before[i]);
        if (before[i].sa_handler != SIG_IGN) sigaction(SIGNALS[i], &action, NULL);
    }
    ga4_status status = work(job);
    for (int i = 0; i < SIGNAL_COUNT; i++) sigaction(SIGNALS[i], &before[i], NULL);

    erase(&watch);
    *seconds = now() - watch.started;
    if (caught && status != GA4_OK) {
        complain(0, "interrupted");
        raise(caught);
        return GA4_STOPPED;
    }
    return status;
}
