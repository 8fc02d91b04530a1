#include "commands.h"
#include "progress.h"
#include "terminal.h"

static ga4_status describe_job(ga4_job *job, const Options *options) {
    const char *file = options->values[OPTION_USERS];
    ga4_status status = ga4_job_set(job, "out", options->values[OPTION_OUT]);
    if (status == GA4_OK && file) status = ga4_job_set(job, "users_file", file);
    for (int i = 0; i < options->user_count && status == GA4_OK; i++) status = ga4_job_add_user(job, options->users[i]);
    return status;
}

static void print_headline(const Options *options, const ga4_job *job, double seconds) {
    int64_t rows = ga4_job_counter(job, "rows_erased"), replaced = ga4_job_counter(job, "partitions_replaced");
    printf("Erased %s row%s in %s s and replaced %s partition%s in ", count_figure(rows).text, plural(rows),
           money_figure(seconds).text, count_figure(replaced).text, plural(replaced));
    print_text(stdout, options->values[OPTION_OUT]);
    puts("\nLater updates keep these users out. The exports still hold their events.");
}

int do_forget(const Options *options, const ga4_config *config) {
    if (options->operand_count || !options->values[OPTION_OUT])
        return complain(EXIT_USAGE, "usage: ga4 forget --config FILE --out DIR (--user ID ... | --users FILE)");
    bool is_quiet = options->values[OPTION_QUIET];
    double seconds = 0;
    ga4_job *job = NULL;
    ga4_status status = ga4_job_new(config, &job);
    if (status == GA4_OK) status = describe_job(job, options);
    if (status == GA4_OK) status = watch_job(job, ga4_job_forget, is_quiet, &seconds);
    if (status == GA4_OK && !is_quiet) print_headline(options, job, seconds);
    int exit_status = exit_status_of(status, ga4_job_message(job));
    ga4_job_free(job);
    return exit_status;
}
