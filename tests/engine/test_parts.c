/* Pipelines that share out the users give, through their parts, the tables of one. */
#include "base/hash.h"
#include "support/collect.h"
#include "support/configs.h"
#include "support/traffic.h"

enum { SHARDS = 3 };

static int push_to(void *collector, const void *part, size_t size) {
    return ga4_push_part(((Collector *)collector)->pipeline, part, size) != GA4_OK;
}

static int keep(void *buffer, const void *part, size_t size) {
    buffer_add(buffer, part, size);
    return 0;
}

static int shard_of(const shop_event *event) {
    const char *user = strstr(event->json, "\"user_pseudo_id\":\"");
    return (int)((user ? hash_text(text_between(user, strchr(user, ',')), 0) : (uint64_t)event->timestamp) % SHARDS);
}

static void merged_parts_give_the_tables_of_one_pipeline(void **state) {
    (void)state;
    give_file("spend.csv", TEXT("date,source,medium,cost\n2026-02-01,radio,audio,7\n"));
    const char *config = "{'spend': [{'file': 'spend.csv'}], 'threads': 2}";
    Collector *whole = collect(config, NULL), *merged = collect(config, NULL), *shards[SHARDS];
    for (int i = 0; i < SHARDS; i++) {
        shards[i] = collect(config, NULL);
        assert_ok(shards[i], ga4_on_part(shards[i]->pipeline, push_to, merged));
    }
    shop_options options = shop_defaults();
    shop *store = shop_new(&options);
    for (shop_event event; shop_next(store, &event);) {
        if (strstr(event.json, "transaction_id")) continue; /* such parts do not follow an order across users */
        Collector *shard = shards[shard_of(&event)];
        assert_ok(whole, ga4_push_json(whole->pipeline, event.json, event.length));
        assert_ok(shard, ga4_push_json(shard->pipeline, event.json, event.length));
    }
    shop_free(store);
    collect_finish(whole);
    size_t sessions = 0;
    for (int i = 0; i < SHARDS; i++) {
        collect_finish(shards[i]);
        sessions += row_count(shards[i], "sessions");
        assert_int_equal(row_count(shards[i], "channel_performance"), 0);
        collect_free(shards[i]);
    }
    collect_finish(merged);
    assert_int_equal(sessions, row_count(whole, "sessions"));
    assert_non_null(strstr(rows_of(merged, "channel_performance", "source,cost"), "radio|7\n"));
    assert_same_tables(merged, whole, AGGREGATE_TABLES);
    collect_free(whole);
    collect_free(merged);
}

enum { ADDRESSES = 7, FIRST_OWN_ADDRESS = 30 }; /* each pipeline serves those that are its number modulo SHARDS */

static int post(void *mailboxes, const void *part, size_t size) {
    buffer_add_counted((Buffer *)mailboxes + load32(part) % SHARDS, (Text){part, size});
    return 0;
}

static void rounds_give_every_table_of_one_pipeline(void **state) {
    (void)state;
    give_file("spend.csv", TEXT("date,source,medium,cost\n2026-02-01,radio,audio,7\n"));
    const char *config = "{'spend': [{'file': 'spend.csv'}], 'exclude': {'countries': ['Germany']}}";
    shop_options options = shop_defaults();
    options.events = 8000;
    options.days = 20;
    options.extras = SHOP_STALE_SESSION_IDS;
    Traffic traffic = traffic_of(options);
    Collector *whole = collect(config, NULL), *divided = collect(config, NULL);
    push_traffic_in_bulk(whole, &traffic);
    collect_finish(whole);
    Memory memory = {0};
    Buffer mail[GA4_ROUND_SUMS + 2][SHARDS];
    for (int i = 0; i < (GA4_ROUND_SUMS + 2) * SHARDS; i++) mail[i / SHARDS][i % SHARDS] = (Buffer){.memory = &memory};
    for (int round = GA4_ROUND_PURCHASES; round <= GA4_ROUND_SUMS; round++) {
        for (int shard = 0; shard < SHARDS; shard++) {
            collect_anew(divided, config, NULL);
            ga4_pipeline *pipeline = divided->pipeline;
            assert_ok(divided, ga4_divide(pipeline, round, FIRST_OWN_ADDRESS + (uint32_t)shard, ADDRESSES, post,
                                          mail[round + 1]));
            for (size_t i = 0; (round == GA4_ROUND_PURCHASES || round == GA4_ROUND_USERS) && i < traffic.count; i++) {
                if (shard_of(&traffic.events[i]) == shard) push_traffic(divided, &traffic, i, i + 1);
            }
            assert_true(round == GA4_ROUND_PURCHASES || mail[round][shard].size > 100);
            for (Reader parts = reader_of(buffer_text(&mail[round][shard])); parts.at != parts.end;) {
                Text part = read_counted(&parts);
                assert_ok(divided, ga4_push_part(pipeline, part.data, part.length));
            }
            collect_finish(divided);
            buffer_free(&mail[round][shard]);
        }
    }
    assert_same_tables(divided, whole, ALL_TABLES);
    collect_free(whole);
    collect_free(divided);
    traffic_free(&traffic);
}

static void a_part_that_is_damaged_or_made_otherwise_is_refused(void **state) {
    (void)state;
    Memory memory = {0};
    Buffer part = {.memory = &memory};
    Collector *run = collect(NULL, "checks");
    assert_ok(run, ga4_on_part(run->pipeline, keep, &part));
    push_quoted(run, "{'event_date': '20260302'}");
    assert_status(run, ga4_advance(run->pipeline, 0), GA4_MISUSE);
    assert_status(run, ga4_on_part(run->pipeline, keep, &part), GA4_MISUSE);
    collect_finish(run);

    collect_anew(run, "{'sessions': {'lookback_days': 1}}", "checks");
    assert_status(run, ga4_push_part(run->pipeline, part.data, part.size), GA4_BAD_INPUT);
    collect_anew(run, "{'brands': [{'name': 'north'}]}", "checks");
    assert_status(run, ga4_push_part(run->pipeline, part.data, part.size), GA4_BAD_INPUT);
    collect_anew(run, NULL, "ecommerce");
    assert_status(run, ga4_push_part(run->pipeline, part.data, part.size), GA4_BAD_INPUT);
    collect_anew(run, "{'stream': {'max_lateness_seconds': 1}}", "checks");
    assert_status(run, ga4_on_part(run->pipeline, keep, &part), GA4_BAD_CONFIG);
    collect_anew(run, NULL, "checks");
    assert_status(run, ga4_divide(run->pipeline, GA4_ROUND_SUMS, 0, 0, NULL, NULL), GA4_MISUSE);
    assert_ok(run, ga4_divide(run->pipeline, GA4_ROUND_SUMS, 0, 1, NULL, NULL));
    assert_status(run, ga4_push_part(run->pipeline, part.data, part.size), GA4_BAD_INPUT);
    collect_anew(run, NULL, "checks");
    for (size_t size = 0; size < part.size; size++) {
        assert_status(run, ga4_push_part(run->pipeline, part.data, size), GA4_BAD_INPUT);
    }
    assert_ok(run, ga4_push_part(run->pipeline, part.data, part.size));
    collect_free(run);
    buffer_free(&part);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_parts_give_the_tables_of_one_pipeline),
        cmocka_unit_test(rounds_give_every_table_of_one_pipeline),
        cmocka_unit_test(a_part_that_is_damaged_or_made_otherwise_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
