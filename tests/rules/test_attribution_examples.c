/* Runs the examples of docs/attribution.md: a block of events, then tables, each under a line that quotes the table's
 * name and perhaps a choice of rows and a configuration. */
#include "support/scenario.h"

#include <stdio.h>
#include <stdlib.h>

#define PAGE SOURCE_DIR "/docs/attribution.md"

static const Memory MALLOC;

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* Ends the text at `mark`, and gives what follows that. */
static char *cut_at(char *text, const char *mark) {
    char *found = strstr(text, mark);
    if (!found) return text + strlen(text);
    *found = '\0';
    return found + strlen(mark);
}

static void add_cells(Buffer *out, char *row, char separator, char end) {
    for (char *rest, *cell = strtok_r(row, "|", &rest); cell; cell = strtok_r(NULL, "|", &rest)) {
        Text text = text_trim(text_of(cell));
        if (text_equals(text, TEXT("null"))) text = TEXT("~");
        if (text_equals(text, TEXT("true"))) text = TEXT("1");
        if (text_equals(text, TEXT("false"))) text = TEXT("0");
        buffer_add_text(out, text);
        buffer_add_byte(out, *rest ? separator : end);
    }
}

static void check_table(char *caption, char *lines) {
    Buffer columns = {.memory = &MALLOC}, rows = columns;
    const char *table = NULL;
    configured(NULL);
    for (char *quoted = cut_at(caption, "`"), *rest; *quoted; quoted = cut_at(rest, "`")) {
        rest = cut_at(quoted, "`");
        if (!table) {
            table = quoted;
        } else if (quoted[0] == '{') {
            configured(quoted);
        } else {
            buffer_printf(&columns, "%s,", quoted);
        }
    }
    char *row = cut_at(cut_at(lines, "\n"), "\n");
    add_cells(&columns, lines, ',', '\0');
    for (char *next; *row; row = next) {
        next = cut_at(row, "\n");
        add_cells(&rows, row, '|', ';');
    }
    buffer_add_byte(&rows, '\0');
    expect(table, columns.data, rows.data);
    buffer_free(&columns);
    buffer_free(&rows);
}

static void check_section(char *section) {
    char *events = cut_at(section, "```events\n"), *caption = cut_at(events, "```\n\n");
    if (!starts_with(caption, "`")) fail_msg("this section has no example: %.40s", section);
    given(events);
    for (char *next; starts_with(caption, "`"); caption = next) {
        char *lines = cut_at(caption, ":\n\n");
        next = cut_at(lines, "\n\n");
        check_table(caption, lines);
    }
}

SCENARIO(every_section_has_a_true_example) {
    FILE *file = fopen(PAGE, "re");
    assert_non_null(file);
    char *page = NULL;
    size_t room = 0;
    assert_true(getdelim(&page, &room, '\0', file) > 0);
    assert_int_equal(fclose(file), 0);
    int sections = 0;
    for (char *section = cut_at(page, "\n## "), *next; *section; section = next, sections++) {
        next = cut_at(section, "\n## ");
        check_section(section);
    }
    assert_true(sections >= 8);
    free(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_section_has_a_true_example)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
