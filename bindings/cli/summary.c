#include "summary.h"

#include "section.h"
#include "terminal.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// clang-format off
static const SectionKind SECTIONS[] = {
    {"channel_performance", "sessions channels transactions traffic",
     "Channel (last non-direct)", "channel", "Custom channel", "custom_channel",
     {"Sessions", "Engaged", "Transactions"}, {"sessions", "engaged_sessions", "transactions"}, 0, 20},
    {"item_lists", "attributed_items ecommerce",
     "Item list", "item_list_name", NULL, NULL,
     {"Views", "Clicks", "Add to cart", "Purchases"}, {"views", "clicks", "add_to_carts", "purchases"}, 3, 8},
    {"exclusions", "",
     "Excluded by rule", "rule", NULL, NULL,
     {"Rows", "Events", "Purchases"}, {"*", "events", "transactions"}, 0, 20},
};
// clang-format on

enum { SECTION_COUNT = sizeof SECTIONS / sizeof SECTIONS[0] };

/* The counts of a line of `failures` or `warnings`. Its note is the message of the row that found most. */
enum { TIMES, MOST_FOUND };

struct Summary {
    const char *tables;
    Section sections[SECTION_COUNT];
    Tally failures, warnings;
    int64_t passed, warned, failed;
};

Summary *summary_new(const char *tables) {
    Summary *summary = calloc(1, sizeof *summary);
    if (!summary) return NULL;
    summary->tables = tables;
    for (int i = 0; i < SECTION_COUNT; i++) summary->sections[i].kind = &SECTIONS[i];
    return summary;
}

void summary_free(Summary *summary) {
    if (!summary) return;
    for (int i = 0; i < SECTION_COUNT; i++) tally_free(&summary->sections[i].tally);
    tally_free(&summary->failures);
    tally_free(&summary->warnings);
    free(summary);
}

/* Gives the length of the list's next name, and moves to its start. */
static size_t next_name(const char **list) {
    *list += strspn(*list, ", \t");
    return strcspn(*list, ", \t");
}

static bool is_any_chosen(const Summary *summary, const char *tables) {
    if (!summary->tables) return true;
    for (size_t length; (length = next_name(&tables)); tables += length) {
        const char *chosen = summary->tables;
        for (size_t other; (other = next_name(&chosen)); chosen += other) {
            if (other == length && memcmp(chosen, tables, length) == 0) return true;
        }
    }
    return false;
}

static ga4_text text_named(const ga4_row *row, const char *column) {
    ga4_text text = ga4_row_text(row, ga4_column_index(ga4_row_table(row), column));
    return text.data ? text : (ga4_text){"", 0};
}

/* NULL when memory runs out. */
static char *note_of_check(const ga4_row *row) {
    char date[16] = "", *note;
    int date_column = ga4_column_index(ga4_row_table(row), "date");
    time_t time = (time_t)ga4_row_int(row, date_column) * 86400;
    struct tm parts;
    if (!ga4_row_is_null(row, date_column) && gmtime_r(&time, &parts)) strftime(date, sizeof date, " %F", &parts);
    ga4_text brand = text_named(row, "brand"), message = text_named(row, "message");
    int length =
        asprintf(&note, "%.*s%s: %.*s", (int)brand.length, brand.data, date, (int)message.length, message.data);
    return length >= 0 ? note : NULL;
}

static int on_check(void *context, const ga4_row *row) {
    Summary *summary = context;
    char status = *text_named(row, "status").data;
    ++*(status == 'p' ? &summary->passed : status == 'w' ? &summary->warned : &summary->failed);
    if (status == 'p') return 0;
    Line *line = tally_line(status == 'w' ? &summary->warnings : &summary->failures, text_named(row, "check"));
    if (!line) return 1;
    int64_t found = ga4_row_int(row, ga4_column_index(ga4_row_table(row), "found"));
    if (line->counts[TIMES]++ && found < line->counts[MOST_FOUND]) return 0;
    char *note = note_of_check(row);
    if (!note) return 1;
    if (line->note && found == line->counts[MOST_FOUND] && strcmp(line->note, note) <= 0) {
        free(note);
        return 0;
    }
    free(line->note);
    line->note = note;
    line->counts[MOST_FOUND] = found;
    return 0;
}

int summary_subscribe(void *context, ga4_pipeline *pipeline) {
    Summary *summary = context;
    for (int i = 0; i < SECTION_COUNT; i++) {
        if (!is_any_chosen(summary, SECTIONS[i].table) && !is_any_chosen(summary, SECTIONS[i].shown_with)) continue;
        if (ga4_on_row(pipeline, SECTIONS[i].table, section_add_row, &summary->sections[i]) != GA4_OK) return 1;
    }
    return is_any_chosen(summary, "checks") && ga4_on_row(pipeline, "checks", on_check, summary) != GA4_OK;
}

static void print_rows(const Summary *summary, const ga4_config *config, const ga4_job *job) {
    const ga4_table *table;
    int printed = 0;
    for (int i = 0; (table = ga4_config_table(config, i)); i++) {
        if (!is_any_chosen(summary, ga4_table_name(table))) continue;
        char counter[64];
        snprintf(counter, sizeof counter, "rows.%s", ga4_table_name(table));
        printf("%s%-19s %10s", printed++ % 3 ? "    " : "\n", ga4_table_name(table),
               count_figure(ga4_job_counter(job, counter)).text);
    }
    putchar('\n');
}

static void print_checks(Tally *tally, const char *status) {
    for (size_t i = 0; i < tally->count; i++) {
        const Line *line = tally_best_from(tally, i, TIMES);
        printf("  %s %s", status, line->name.data);
        if (line->counts[TIMES] > 1) printf(" (%s times)", count_figure(line->counts[TIMES]).text);
        fputs(", ", stdout);
        print_text(stdout, line->note);
        putchar('\n');
    }
}

void summary_print(Summary *summary, const ga4_config *config, const ga4_job *job) {
    print_rows(summary, config, job);
    for (int i = 0; i < SECTION_COUNT; i++) section_print(&summary->sections[i]);
    if (summary->passed + summary->warned + summary->failed == 0) return;
    printf("\nChecks: %s passed, %s warned, %s failed\n", count_figure(summary->passed).text,
           count_figure(summary->warned).text, count_figure(summary->failed).text);
    print_checks(&summary->failures, "fail");
    print_checks(&summary->warnings, "warn");
}
