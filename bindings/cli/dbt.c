#include "dbt.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void print_dbt_heading(void) {
    puts("version: 2\n"
         "sources:\n"
         "  - name: ga4\n"
         "    schema: \"{{ var('ga4_schema', target.schema) }}\"\n"
         "    tables:");
}

/* For a YAML string in double quotes. dbt runs it through Jinja, where a brace starts code. */
static void print_escaped(const char *text) {
    for (; *text; text++) {
        if (*text == '"' || *text == '\\') putchar('\\');
        putchar((unsigned char)*text < ' ' || *text == 0x7F ? ' ' : *text);
        if (*text == '{') putchar(' ');
    }
}

static void print_member(const char *key, const char *text) {
    printf("%s: \"", key);
    print_escaped(text ? text : "");
    puts("\"");
}

static int key_column_count(const ga4_table *table) {
    int count = 0;
    for (int i = 0; i < ga4_column_count(table); i++) count += ga4_column_is_key(table, i);
    return count;
}

/* An expression needs no package, and concat takes any type in BigQuery, PostgreSQL and DuckDB alike. */
static void print_combined_key(const ga4_table *table) {
    printf("        data_tests:\n"
           "          - unique:\n"
           "              name: unique_ga4_%s\n"
           "              column_name: \"concat(",
           ga4_table_name(table));
    for (int i = 0, printed = 0; i < ga4_column_count(table); i++) {
        if (!ga4_column_is_key(table, i)) continue;
        bool is_nullable = ga4_column_is_nullable(table, i);
        printf("%s%s", printed++ ? ", '|', " : "", is_nullable ? "coalesce(" : "");
        print_escaped(ga4_column_name(table, i));
        if (is_nullable)
            fputs(ga4_column_type(table, i) == GA4_TYPE_DATE ? ", date '0001-01-01')" : ", '(null)')", stdout);
    }
    puts(")\"");
}

void print_dbt_table(const ga4_table *table) {
    int key_columns = key_column_count(table);
    print_member("      - name", ga4_table_name(table));
    print_member("        description", ga4_table_description(table));
    if (key_columns > 1) print_combined_key(table);
    puts("        columns:");
    for (int i = 0; i < ga4_column_count(table); i++) {
        print_member("          - name", ga4_column_name(table, i));
        print_member("            description", ga4_column_description(table, i));
        if (strcmp(ga4_column_name(table, i), "check") == 0) puts("            quote: true"); /* a word of SQL */
        if (ga4_column_is_nullable(table, i)) continue;
        printf("            data_tests: [not_null%s]\n",
               key_columns == 1 && ga4_column_is_key(table, i) ? ", unique" : "");
    }
}
