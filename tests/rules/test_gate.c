/* The gate on a generated export, held against the same export with nothing excluded. */
#include "base/arena.h"
#include "base/text_map.h"
#include "support/chosen_rows.h"
#include "support/shop.h"

#include <math.h>

enum { EVENTS = 6000 };

#define assert_near(a, b) assert_true(is_near(a, b))

static const Memory MEMORY;
static Collector *open_run, *gated;
static Arena keys = {.memory = &MEMORY};
static TextMap excluded; /* session keys, worked out from the open run */

/* False for nothing, which would prove nothing. */
static bool is_near(double a, double b) {
    return a > 0 && fabs(a - b) < 1e-6;
}

static Collector *run(const char *config) {
    shop_options options = shop_defaults();
    options.events = EVENTS;
    shop *store = shop_new(&options);
    Collector *collector = collect(config, NULL);
    for (shop_event event; shop_next(store, &event);) {
        assert_ok(collector, ga4_push_json(collector->pipeline, event.json, event.length));
    }
    shop_free(store);
    collect_finish(collector);
    return collector;
}

static void expect_excluded(const char *table, const char *columns, const char *prefix) {
    size_t before = excluded.count;
    const char *rows = rows_of(open_run, table, columns);
    for (Text line; next_chosen(&rows, prefix, &line);) {
        Text key = arena_copy(&keys, (Text){line.data + strlen(prefix), line.length - strlen(prefix)});
        if (!text_equals(key, TEXT("~"))) assert_true(text_map_put(&MEMORY, &excluded, key, key.data));
    }
    assert_true(excluded.count > before);
}

static int set_up(void **state) {
    (void)state;
    open_run = run("{'columns': [{'name': 'traffic_type'}]}");
    gated = run("{'exclude': {'countries': 'JAPAN', 'traffic_types': 'Internal', 'sessions_from': 'Bing'}}");
    expect_excluded("events", "traffic_type,session_key", "internal|");
    expect_excluded("sessions", "country,session_key", "Japan|");
    expect_excluded("sessions", "last_non_direct_source,session_key", "bing|");
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    collect_free(open_run);
    collect_free(gated);
    text_map_free(&MEMORY, &excluded);
    arena_free(&keys);
    return 0;
}

static size_t rows_of_sessions(Collector *collector, const char *table, bool are_excluded) {
    const char *rows = rows_of(collector, table, "session_key");
    size_t count = 0;
    for (Text key; next_chosen(&rows, "", &key);) {
        count += !text_equals(key, TEXT("~")) && (text_map_get(&excluded, key) != NULL) == are_excluded;
    }
    return count;
}

static void excluded_sessions_and_no_others_are_absent(void **state) {
    (void)state;
    static const char *const tables[] = {"sessions",     "channels",         "page_views", "session_events",
                                         "transactions", "attributed_items", "refunds",    "conversion_touches"};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        const char *table = tables[i];
        assert_int_equal(rows_of_sessions(gated, table, true), 0);
        if (strcmp(table, "refunds") != 0) assert_true(rows_of_sessions(open_run, table, true) > 0);
        /* A kept session is no longer a touch of a conversion that was removed. */
        if (strcmp(table, "conversion_touches") == 0) continue;
        assert_int_equal(rows_of_sessions(gated, table, false), rows_of_sessions(open_run, table, false));
    }
    assert_int_equal(row_count(gated, "events"), EVENTS);
    assert_same_tables(gated, open_run, FLAT_TABLES & ~TABLE_BIT(TABLE_EVENTS));
}

static double total(const char *table, const char *column) {
    return sum_chosen(gated, table, column, "");
}

static void exclusions_account_for_the_difference(void **state) {
    (void)state;
    assert_near(count_chosen(gated, "exclusions", "kind", "session"), (double)excluded.count);
    assert_true(count_chosen(gated, "exclusions", "kind", "event") > 0);
    assert_near(row_count(gated, "session_events") + total("exclusions", "events"), EVENTS);
    static const char *const purchases[] = {"purchase", "ecommerce_purchase", "in_app_purchase",
                                            "app_store_subscription_renew", "app_store_subscription_convert"};
    double sent = 0;
    for (size_t i = 0; i < COUNT_OF(purchases); i++) sent += count_chosen(gated, "events", "event_name", purchases[i]);
    assert_near(row_count(gated, "transactions") + total("exclusions", "transactions"), sent);
    /* By session, since one that paid in two currencies has no revenue in either table. */
    assert_near(sum_chosen(gated, "exclusions", "kind,revenue", "session|"),
                sum_chosen(open_run, "sessions", "revenue", "") - total("sessions", "revenue"));
}

static void aggregates_equal_the_gated_rows(void **state) {
    (void)state;
    double sessions = (double)row_count(gated, "sessions"), transactions = (double)row_count(gated, "transactions");
    assert_near(total("channel_performance", "sessions"), sessions);
    assert_near(total("landing_pages", "sessions"), sessions);
    assert_near(sum_chosen(gated, "checks", "check,total", "session_counts|"), sessions);
    assert_near(total("channel_performance", "transactions"), transactions);
    assert_near(total("conversion_touches", "linear"), transactions);
    assert_near(sum_chosen(gated, "channel_performance", "currency,revenue", "EUR|"),
                sum_chosen(gated, "transactions", "currency,revenue", "EUR|"));
    assert_near(total("channel_performance", "revenue_usd"), total("transactions", "revenue_usd"));
    assert_near(total("ecommerce", "view_item"),
                sum_chosen(gated, "attributed_items", "event_name,quantity", "view_item|"));
    assert_near(total("item_lists", "views"), count_chosen(gated, "attributed_items", "event_name", "view_item_list"));
    assert_near(total("promotions", "views"), count_chosen(gated, "session_events", "event_name", "view_promotion"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(excluded_sessions_and_no_others_are_absent),
        cmocka_unit_test(exclusions_account_for_the_difference),
        cmocka_unit_test(aggregates_equal_the_gated_rows),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
