#include "commands.h"

#include "dbt.h"
#include "progress.h"
#include "summary.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>

static ga4_status describe_job(ga4_job *job, const Options *options, const char *tables) {
    const char *const *values = options->values;
    const char *const settings[][2] = {{"out", values[OPTION_OUT]},
                                       {"tables", tables},
                                       {"format", values[OPTION_FORMAT]},
                                       {"keep_going", values[OPTION_KEEP_GOING]},
                                       {"backfill", values[OPTION_BACKFILL]}};
    ga4_status status = GA4_OK;
    for (size_t i = 0; i < sizeof settings / sizeof settings[0] && status == GA4_OK; i++) {
        if (settings[i][1]) status = ga4_job_set(job, settings[i][0], settings[i][1]);
    }
    for (int i = 0; i < options->operand_count && status == GA4_OK; i++)
        status = ga4_job_add_path(job, options->operands[i]);
    return status;
}

static void print_headline(const Options *options, const ga4_job *job, double seconds) {
    int64_t events = ga4_job_counter(job, "events"), files = ga4_job_counter(job, "files_read");
    int64_t replaced = ga4_job_counter(job, "partitions_replaced"), rejected = ga4_job_counter(job, "rejected");
    if (options->command == COMMAND_UPDATE && files == 0 && replaced == 0) {
        fputs("Nothing to do: no export is new and no date has become final since the last update of ", stdout);
    } else {
        printf("Read %s event%s from %s file%s in %s s", count_figure(events).text, plural(events),
               count_figure(files).text, plural(files), money_figure(seconds).text);
        if (options->command == COMMAND_RUN) {
            fputs(" and wrote these rows to ", stdout);
        } else {
            printf(" and replaced %s partition%s in ", count_figure(replaced).text, plural(replaced));
        }
    }
    print_text(stdout, options->values[OPTION_OUT]);
    putchar('\n');
    if (rejected)
        printf("Rejected %s record%s: the table rejects says where and why\n", count_figure(rejected).text,
               plural(rejected));
}

static int perform(const Options *options, const ga4_config *config, ga4_job *job, Summary *summary) {
    bool is_run = options->command == COMMAND_RUN, is_quiet = options->values[OPTION_QUIET];
    if (is_run && !is_quiet) ga4_job_on_start(job, summary_subscribe, summary);
    double seconds;
    ga4_status status = watch_job(job, is_run ? ga4_job_run : ga4_job_update, is_quiet, &seconds);
    if (status != GA4_OK) return exit_status_of(status, ga4_job_message(job));
    if (!is_quiet) print_headline(options, job, seconds);
    if (is_run && !is_quiet) summary_print(summary, config, job);
    int64_t failed = ga4_job_counter(job, "failed_checks");
    bool is_strict = options->values[OPTION_STRICT];
    /* The summary of a run has shown them; an update has none. */
    if (failed == 0 || (!is_strict && (is_run || is_quiet))) return EXIT_DONE;
    fflush(stdout);
    return complain(is_strict ? EXIT_CHECKS : EXIT_DONE, "%s check%s failed: %s. See the table checks",
                    count_figure(failed).text, plural(failed), ga4_job_failed_checks(job));
}

int do_job(const Options *options, const ga4_config *config) {
    if (options->command == COMMAND_UPDATE && options->operand_count) {
        return complain(EXIT_USAGE,
                        "ga4 update takes no INPUT: it reads each brand's `exports` from the configuration");
    }
    if (!options->values[OPTION_OUT]) return complain(EXIT_USAGE, "say where to write the tables: --out DIR");
    const char *extension = strrchr(options->values[OPTION_OUT], '.');
    if (extension && strcmp(extension, ".csv") == 0 && !options->values[OPTION_FORMAT]) {
        return complain(EXIT_USAGE,
                        "--out names a folder, which gets a file per table; for CSV files add --format csv");
    }
    const char *chosen = options->values[OPTION_TABLES];
    char *tables = NULL;
    if (chosen && asprintf(&tables, "%s%s", chosen, options->values[OPTION_STRICT] ? ",checks" : "") < 0) {
        return exit_status_of(GA4_NO_MEMORY, "");
    }
    ga4_job *job = NULL;
    Summary *summary = summary_new(tables);
    ga4_status status = summary ? ga4_job_new(config, &job) : GA4_NO_MEMORY;
    if (status == GA4_OK) status = describe_job(job, options, tables);
    int exit_status =
        status == GA4_OK ? perform(options, config, job, summary) : exit_status_of(status, ga4_job_message(job));
    ga4_job_free(job);
    summary_free(summary);
    free(tables);
    return exit_status;
}

static void print_label(const char *title, const char *label) {
    if (!label) return;
    fputs(title, stdout);
    print_text(stdout, label);
    putchar('\n');
}

int do_classify(const Options *options, const ga4_config *config) {
    if (options->operand_count < 2 || options->operand_count > 3) {
        return complain(EXIT_USAGE, "usage: ga4 classify SOURCE MEDIUM [CAMPAIGN]");
    }
    const char *const *touch = options->operands;
    const char *labels[GA4_LABEL_MATCHED_RULE + 1];
    for (ga4_label label = GA4_LABEL_CHANNEL; label <= GA4_LABEL_MATCHED_RULE; label++) {
        ga4_status status = ga4_classify(config, touch[0], touch[1], touch[2], options->values[OPTION_LANDING_PAGE],
                                         label, &labels[label]);
        if (status != GA4_OK) return exit_status_of(status, "cannot classify");
    }
    const char *custom = labels[GA4_LABEL_CUSTOM_CHANNEL], *rule = labels[GA4_LABEL_MATCHED_RULE];
    print_label("", custom ? custom : labels[GA4_LABEL_CHANNEL]);
    print_label("decided by: ", rule ? rule : custom ? "no rule matched" : NULL);
    print_label("marketing group: ", labels[GA4_LABEL_MARKETING_GROUP]);
    print_label("default channel: ", custom ? labels[GA4_LABEL_CHANNEL] : NULL);
    return EXIT_DONE;
}

static int write_out(void *context, const void *bytes, size_t size) {
    (void)context;
    return fwrite(bytes, 1, size, stdout) != size;
}

static void print_columns(const ga4_table *table) {
    static const char *const TYPES[] = {"", "text", "int64", "double", "bool", "date", "timestamp"};
    int width = 0;
    for (int i = 0; i < ga4_column_count(table); i++) {
        int length = (int)strlen(ga4_column_name(table, i));
        if (length > width) width = length;
    }
    for (int i = 0; i < ga4_column_count(table); i++) {
        print_cell(ga4_column_name(table, i), width + 2);
        printf("%-11s", TYPES[ga4_column_type(table, i)]);
        print_label("", ga4_column_description(table, i) ? ga4_column_description(table, i) : "");
    }
}

int do_schema(const Options *options, const ga4_config *config) {
    bool is_for_dbt = options->values[OPTION_DBT];
    if (options->operand_count > 1 || (is_for_dbt && options->values[OPTION_SQL]))
        return complain(EXIT_USAGE, "usage: ga4 schema [TABLE] [--sql DIALECT | --dbt]");
    const char *wanted = options->operands[0], *dialect = options->values[OPTION_SQL];
    const ga4_table *table;
    int found = 0;
    for (int i = 0; (table = ga4_config_table(config, i)); i++) {
        if (wanted && strcmp(wanted, ga4_table_name(table)) != 0) continue;
        if (is_for_dbt) {
            if (!found++) print_dbt_heading();
            print_dbt_table(table);
            continue;
        }
        if (found++ && dialect) putchar('\n');
        ga4_status status = dialect ? ga4_table_sql(table, dialect, write_out, NULL) : GA4_OK;
        if (status == GA4_BAD_CONFIG) {
            return complain(EXIT_USAGE, "there is no dialect \"%s\"; use bigquery, postgresql or duckdb", dialect);
        }
        if (status != GA4_OK) return exit_status_of(status, "cannot write to standard output");
        if (!dialect && wanted) print_columns(table);
        if (!dialect && !wanted) printf("%-21s%s\n", ga4_table_name(table), ga4_table_description(table));
    }
    return found ? EXIT_DONE : complain(EXIT_USAGE, "there is no table \"%s\"; `ga4 schema` lists them", wanted);
}
