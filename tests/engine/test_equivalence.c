/* Order, threads, subscriptions, watermarks, snapshots and spilling never change which rows come out. */
#include "base/date.h"
#include "base/hash.h"
#include "engine/calls/handle.h"
#include "support/traffic.h"

#include <stdio.h>

enum { DISORDER_SECONDS = 900, CONFIG_SIZE = 1024 };

typedef struct {
    const char *rules;
    Traffic traffic; /* in time order, within DISORDER_SECONDS */
    Collector *batch;
    unsigned extras;
} Case;

/* Between them these turn on every model and every option that changes results. */
static Case CASES[] = {
    {.rules = "'key_events': ['sign_up']"},
    {.rules =
         "'exclude': {'countries': ['Germany'], 'traffic_types': ['internal'], 'sessions_from': ['bing']},"
         "'sessions': {'model': 'session_start', 'lookback_days': 5, 'hold_seconds': 20000},"
         "'conversions': {'lookback_days': 3}, 'urls': {'strip_parameters': ['gclid', 'utm_source']},"
         "'item_attribution': {'model': 'first_click', 'match': 'name', 'lookback_hours': 60, 'max_entries': 99999,"
         "                     'clear_after_purchase': true, 'click_events': ['select_item', 'add_to_cart']},"
         "'channels': {'rules': [{'channel': 'Ads', 'when': {'landing_page': {'contains': 'gclid'}}}]},"
         "'columns': [{'name': 'title', 'from': 'event_param', 'key': 'page_title', 'tables': ['sessions']}]"},
    {.rules = "'sessions': {'model': 'ga4', 'hold_seconds': 604801}, 'item_attribution': {'scope': 'session'}",
     .extras = SHOP_STALE_SESSION_IDS},
};

#define EACH_CASE(c) for (Case *c = CASES; c < CASES + COUNT_OF(CASES); c++) // NOLINT(bugprone-macro-parentheses)

static const char *config_with(const Case *c, const char *more, char config[CONFIG_SIZE]) {
    snprintf(config, CONFIG_SIZE, "{%s%s%s}", c->rules, *more ? ", " : "", more);
    return config;
}

static Collector *start(const Case *c, const char *more, const char *tables) {
    char config[CONFIG_SIZE];
    return collect(config_with(c, more, config), tables);
}

static void finish_like_batch(const Case *c, Collector *run, TableSet tables) {
    collect_finish(run);
    assert_int_equal(ga4_counter(run->pipeline, "late_events"), 0);
    assert_same_tables(c->batch, run, tables);
    collect_free(run);
}

static int run_batches(void **state) {
    (void)state;
    EACH_CASE(c) {
        shop_options options = shop_defaults();
        options.seed = (uint64_t)(c - CASES) + 11;
        options.events = 5000;
        options.days = 20;
        options.order = SHOP_TIME_ORDER;
        options.disorder_seconds = DISORDER_SECONDS;
        options.extras = c->extras;
        c->traffic = traffic_of(options);
        c->batch = start(c, "", NULL);
        push_traffic_in_bulk(c->batch, &c->traffic);
        collect_finish(c->batch);
    }
    return 0;
}

static int free_batches(void **state) {
    (void)state;
    EACH_CASE(c) {
        traffic_free(&c->traffic);
        collect_free(c->batch);
    }
    return 0;
}

static void the_traffic_fills_every_table(void **state) {
    (void)state;
    for (int table = 0; table < TABLE_COUNT; table++) {
        size_t rows = 0;
        EACH_CASE(c) rows += c->batch->tables[table].rows.count;
        if (table != TABLE_REJECTS && rows == 0) fail_msg("%s is empty", BUILT_IN_TABLES[table].name);
    }
}

static void any_order_and_thread_count(void **state) {
    (void)state;
    EACH_CASE(c) {
        Collector *run = start(c, "'threads': 3", NULL);
        size_t count = c->traffic.count;
        Traffic shuffled = {test_malloc(count * sizeof(shop_event)), count};
        for (size_t i = 0; i < count; i++) {
            size_t other = hash_number(i, HASH_ODD_B) % (i + 1);
            shuffled.events[i] = other < i ? shuffled.events[other] : c->traffic.events[i];
            shuffled.events[other] = c->traffic.events[i];
        }
        push_traffic_in_bulk(run, &shuffled);
        test_free(shuffled.events);
        finish_like_batch(c, run, ALL_TABLES);
    }
}

static void each_table_alone(void **state) {
    (void)state;
    for (const Case *c = CASES; c < CASES + 2; c++) {
        for (int table = 0; table < TABLE_COUNT; table++) {
            Collector *run = start(c, "", BUILT_IN_TABLES[table].name);
            push_traffic_in_bulk(run, &c->traffic);
            finish_like_batch(c, run, TABLE_BIT(table));
        }
    }
}

/* Budgets far below the least memory limit, so that a small input spills and merges many times. */
static void squeeze(Collector *run) {
    ga4_pipeline *pipeline = run->pipeline;
    assert_ok(run, ga4_flush(pipeline));
    pipeline->context.budget.hits = 64 * KIB;
    pipeline->context.budget.seen = 12 * KIB;
    pipeline->context.budget.totals = 16 * KIB;
    pipeline->context.budget.sums = 8 * KIB;
    pipeline->context.budget.shared = 4 * KIB;
    pipeline->context.budget.chunk = 32 * KIB;
    pipeline->context.budget.rows = 50;
    assert_int_equal(pipeline_reset(pipeline), GA4_OK);
}

static void spilling(void **state) {
    (void)state;
    EACH_CASE(c) {
        Collector *run = start(c, c == CASES ? "" : "'threads': 2", NULL);
        squeeze(run);
        push_traffic_in_bulk(run, &c->traffic);
        assert_ok(run, ga4_flush(run->pipeline));
        assert_true(run->pipeline->schedule.hits.runs.count > 1 && run->pipeline->ingest.seen.spilled.runs.count > 0);
        finish_like_batch(c, run, ALL_TABLES);
    }
}

/* All the traffic under one user's id is far more than the squeezed memory holds. */
static void a_bot_that_outgrows_memory(void **state) {
    (void)state;
    shop_options options = shop_defaults();
    options.events = 4000;
    Case c = {CASES[0].rules, traffic_of(options), NULL, 0};
    for (size_t i = 0; i < c.traffic.count; i++) {
        char *id = strstr(c.traffic.events[i].json, "\"user_pseudo_id\":\"");
        if (!id) continue;
        id = strchr(id, ':') + 2;
        char *end = strchr(id, '"');
        memset(id, ' ', (size_t)(end + 1 - id));
        memcpy(id, "bot\"", 4); // NOLINT(bugprone-not-null-terminated-result): within a longer text
    }
    c.batch = start(&c, "", NULL);
    Collector *run = start(&c, "'threads': 2", NULL);
    squeeze(run);
    push_traffic_in_bulk(c.batch, &c.traffic);
    push_traffic_in_bulk(run, &c.traffic);
    collect_finish(c.batch);
    assert_true(row_count(c.batch, "sessions") > 100 && !strstr(rows_of(c.batch, "sessions", "user_pseudo_id"), "."));
    finish_like_batch(&c, run, ALL_TABLES);
    collect_free(c.batch);
    traffic_free(&c.traffic);
}

static void restart_at_random(const Case *c, Collector *run, const char *more, const char *tables, bool is_squeezed,
                              size_t position) {
    if (hash_number(position, HASH_ODD_A) % 700) return;
    char config[CONFIG_SIZE];
    Buffer snapshot = save_snapshot(run, NULL);
    collect_anew(run, config_with(c, more, config), tables);
    if (is_squeezed) squeeze(run);
    assert_ok(run, restore_snapshot(run, buffer_text(&snapshot), NULL));
    buffer_free(&snapshot);
}

typedef enum { NO_WATERMARKS, EXPLICIT_WATERMARKS, AUTOMATIC_WATERMARKS } Watermarks;

static void play(Watermarks watermarks, bool is_squeezed, bool restarts) {
    const char *more = watermarks == AUTOMATIC_WATERMARKS ? "'stream': {'max_lateness_seconds': 900}" : "";
    EACH_CASE(c) {
        Collector *run = start(c, more, NULL);
        if (is_squeezed) squeeze(run);
        for (size_t i = 0; i < c->traffic.count; i++) {
            push_traffic(run, &c->traffic, i, i + 1);
            if (watermarks == EXPLICIT_WATERMARKS && i > 600 && hash_number(i, HASH_ODD_B) % 20 == 0) {
                int64_t promise = c->traffic.events[i].timestamp - DISORDER_SECONDS * MICROS_PER_SECOND;
                assert_ok(run, ga4_advance(run->pipeline, promise));
            }
            if (restarts) restart_at_random(c, run, more, NULL, is_squeezed, i);
        }
        for (int table = TABLE_SESSIONS; watermarks != NO_WATERMARKS && table < TABLE_COUNT; table++) {
            size_t all = c->batch->tables[table].rows.count;
            if (all > 20 && !(TABLE_BIT(table) & WHOLE_HISTORY_TABLES))
                assert_in_range(run->tables[table].rows.count, all / 3, all);
        }
        if (is_squeezed) assert_true(ga4_counter(run->pipeline, "spilled_bytes") > 0);
        finish_like_batch(c, run, ALL_TABLES);
    }
}

static void a_stream(void **state) {
    (void)state;
    play(EXPLICIT_WATERMARKS, false, false);
    play(AUTOMATIC_WATERMARKS, false, false);
}

static void a_stream_that_spills(void **state) {
    (void)state;
    play(EXPLICIT_WATERMARKS, true, false);
}

static void snapshots_at_random_points(void **state) {
    (void)state;
    play(NO_WATERMARKS, true, true);
    play(EXPLICIT_WATERMARKS, false, true);
    play(AUTOMATIC_WATERMARKS, true, true);
}

/* For these only some events get an id, and only some carry their session's description. */
static void a_stream_of_few_tables(void **state) {
    (void)state;
    const char *more = "'stream': {'max_lateness_seconds': 900}",
               *tables = "sessions,attributed_items,transactions,refunds";
    EACH_CASE(c) {
        Collector *run = start(c, more, tables);
        for (size_t i = 0; i < c->traffic.count; i++) {
            push_traffic(run, &c->traffic, i, i + 1);
            restart_at_random(c, run, more, tables, false, i);
        }
        finish_like_batch(c, run,
                          TABLE_BIT(TABLE_SESSIONS) | TABLE_BIT(TABLE_ATTRIBUTED_ITEMS) |
                              TABLE_BIT(TABLE_TRANSACTIONS) | TABLE_BIT(TABLE_REFUNDS));
    }
}

/* Days shuffled whole, under a watermark an hour behind: most events are late, and restarts still change nothing. */
static void late_events_with_and_without_restarts(void **state) {
    (void)state;
    shop_options options = shop_defaults();
    options.events = 4000;
    Case c = {CASES[1].rules, traffic_of(options), NULL, 0};
    const char *more = "'stream': {'max_lateness_seconds': 3600}";
    Collector *unbroken = start(&c, more, NULL), *broken = start(&c, more, NULL);
    squeeze(broken);
    push_traffic_in_bulk(unbroken, &c.traffic);
    for (size_t i = 0; i < c.traffic.count; i++) {
        push_traffic(broken, &c.traffic, i, i + 1);
        restart_at_random(&c, broken, more, NULL, true, i);
    }
    collect_finish(unbroken);
    collect_finish(broken);
    assert_true(ga4_counter(unbroken->pipeline, "late_events") > 1000);
    assert_int_equal(ga4_counter(broken->pipeline, "late_events"), ga4_counter(unbroken->pipeline, "late_events"));
    assert_same_tables(unbroken, broken, ALL_TABLES);
    collect_free(unbroken);
    collect_free(broken);
    traffic_free(&c.traffic);
}

static void the_order_of_rows_repeats(void **state) {
    (void)state;
    shop_options options = shop_defaults();
    options.events = 20000;
    Traffic traffic = traffic_of(options);
    Collector *runs[2];
    for (int i = 0; i < 2; i++) {
        runs[i] = collect("{'threads': 3, 'memory_limit': '16M'}", "items,sessions,ecommerce");
        push_traffic_in_bulk(runs[i], &traffic);
        collect_finish(runs[i]);
    }
    for (int table = 0; table < TABLE_COUNT; table++) {
        const Collected *first = &runs[0]->tables[table], *second = &runs[1]->tables[table];
        assert_int_equal(first->rows.count, second->rows.count);
        for (size_t i = 0; i < first->rows.count; i++) assert_string_equal(first->rows.items[i], second->rows.items[i]);
    }
    collect_free(runs[0]);
    collect_free(runs[1]);
    traffic_free(&traffic);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_traffic_fills_every_table),
        cmocka_unit_test(any_order_and_thread_count),
        cmocka_unit_test(each_table_alone),
        cmocka_unit_test(spilling),
        cmocka_unit_test(a_bot_that_outgrows_memory),
        cmocka_unit_test(a_stream),
        cmocka_unit_test(a_stream_that_spills),
        cmocka_unit_test(snapshots_at_random_points),
        cmocka_unit_test(a_stream_of_few_tables),
        cmocka_unit_test(late_events_with_and_without_restarts),
        cmocka_unit_test(the_order_of_rows_repeats),
    };
    return cmocka_run_group_tests(tests, run_batches, free_batches);
}
