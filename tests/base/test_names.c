/* The text of a status, and a table by its name. */
#include "support/testing.h"

#include <ga4/ga4.h>

static void each_status_has_a_text_of_its_own(void **state) {
    (void)state;
    const ga4_status statuses[] = {GA4_OK,        GA4_BAD_INPUT, GA4_BAD_CONFIG, GA4_MISUSE,    GA4_WINDOWS_FULL,
                                   GA4_NO_MEMORY, GA4_IO_ERROR,  GA4_STOPPED,    (ga4_status)31};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(ga4_status_text(statuses[i]), ga4_status_text(statuses[j]));
    }
    assert_string_equal(ga4_status_text(GA4_NO_MEMORY), "out of memory");
}

static void a_table_is_found_by_its_whole_name(void **state) {
    (void)state;
    ga4_config *config;
    assert_int_equal(ga4_config_new(NULL, NULL, &config), GA4_OK);
    assert_string_equal(ga4_table_name(ga4_config_find_table(config, "sessions")), "sessions");
    const ga4_table *table;
    for (int i = 0; (table = ga4_config_table(config, i)); i++) {
        assert_ptr_equal(ga4_config_find_table(config, ga4_table_name(table)), table);
    }
    assert_null(ga4_config_find_table(config, "session"));
    assert_null(ga4_config_find_table(config, NULL));
    assert_null(ga4_config_find_table(NULL, "sessions"));
    ga4_config_free(config);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_status_has_a_text_of_its_own),
                                       cmocka_unit_test(a_table_is_found_by_its_whole_name)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
