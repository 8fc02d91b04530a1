/* The event builder gives the rows that JSON gives. */
#include "config/json.h"
#include "event/event.h"
#include "support/deliver.h"
#include "support/traffic.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const Memory MALLOC;

static void build(ga4_event *event, const char *parent, const cJSON *object) {
    for (const cJSON *member = object->child; member; member = member->next) {
        char path[200];
        snprintf(path, sizeof path, "%s%s%s", parent, *parent ? "." : "", member->string);
        int field = ga4_field(path);
        assert_true(field >= 0);
        const char *text = cJSON_IsBool(member) ? cJSON_IsTrue(member) ? "true" : "false" : member->valuestring;
        if (cJSON_IsObject(member)) {
            build(event, path, member);
        } else if (cJSON_IsNumber(member)) {
            ga4_event_set_double(event, field, member->valuedouble);
        } else if (text && FIELDS[field].type == VALUE_INT) {
            ga4_event_set_int(event, field, strtoll(text, NULL, 10));
        } else if (text) {
            ga4_event_set_text(event, field, text, strlen(text));
        }
        for (const cJSON *element = cJSON_IsArray(member) ? member->child : NULL; element; element = element->next) {
            ga4_event_add(event, field);
            build(event, path, element);
        }
    }
}

static void built_events_give_the_same_tables(void **state) {
    (void)state;
    shop_options options = shop_defaults();
    options.events = 1000;
    Traffic traffic = traffic_of(options);
    Collector *parsed = collect(NULL, NULL), *built = collect(NULL, NULL);
    push_traffic_in_bulk(parsed, &traffic);
    ga4_event *event;
    assert_int_equal(ga4_event_new(built->config, &event), GA4_OK);
    for (size_t i = 0; i < traffic.count; i++) {
        Arena arena = {.memory = &MALLOC};
        const cJSON *tree;
        Error error;
        assert_int_equal(json_parse(text_of(traffic.events[i].json), &arena, &tree, &error), GA4_OK);
        build(event, "", tree);
        arena_free(&arena);
        assert_ok(built, ga4_push_event(built->pipeline, event));
    }
    collect_finish(parsed);
    collect_finish(built);
    assert_true(row_count(built, "item_params") > 0);
    assert_same_tables(parsed, built, ALL_TABLES);
    ga4_event_free(event);
    collect_free(parsed);
    collect_free(built);
    traffic_free(&traffic);
}

static ga4_event *named_event(Collector *run) {
    ga4_event *event;
    assert_int_equal(ga4_event_new(run->config, &event), GA4_OK);
    assert_int_equal(ga4_event_set_text(event, ga4_field("event_name"), "a\0\xFF", 3), GA4_OK);
    return event;
}

static void values_are_converted_as_in_json(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events");
    ga4_event *event = named_event(run);
    ga4_event_set_int(event, ga4_field("event_date"), 20260302);
    ga4_event_set_double(event, ga4_field("stream_id"), 7);
    ga4_event_set_double(event, ga4_field("user_id"), NAN);
    ga4_event_set_double(event, ga4_field("platform"), 0.5);
    ga4_event_set_int(event, ga4_field("is_active_user"), 1);
    ga4_event_set_text(event, ga4_field("event_bundle_sequence_id"), "-9223372036854775808", 20);
    assert_ok(run, ga4_push_event(run->pipeline, event));
    assert_string_equal(
        rows_of(run, "events",
                "event_name,event_date,stream_id,user_id,platform,is_active_user,event_bundle_sequence_id"),
        "a\uFFFD\uFFFD|2026-03-02|7|~|0.5|1|-9223372036854775808\n");
    ga4_event_free(event);
    collect_free(run);
}

static void assert_reported(Collector *run, ga4_event *event, ga4_status got, ga4_status wanted, const char *cause) {
    assert_int_equal(got, wanted);
    assert_int_equal(ga4_event_set_int(event, ga4_field("user_id"), 1), wanted);
    assert_status(run, ga4_push_event(run->pipeline, event), wanted);
    assert_holds(ga4_pipeline_message(run->pipeline), cause);
    assert_int_equal(ga4_event_set_text(event, ga4_field("event_name"), "a", 1), GA4_OK);
}

static void the_first_error_is_kept_for_the_push(void **state) {
    (void)state;
    Collector *run = collect(NULL, "events,rejects");
    ga4_event *event = named_event(run);
    int items = ga4_field("items"), name = ga4_field("event_name");
    assert_reported(run, event, ga4_event_set_double(event, ga4_field("event_timestamp"), 0.5), GA4_BAD_INPUT,
                    "event_timestamp must be");
    assert_reported(run, event, ga4_event_set_int(event, ga4_field("no.such"), 1), GA4_MISUSE, "see ga4_field");
    assert_reported(run, event, ga4_event_set_int(event, items, 1), GA4_MISUSE, "see ga4_field");
    assert_reported(run, event, ga4_event_add(event, name), GA4_MISUSE, "repeated record");
    assert_reported(run, event, ga4_event_set_text(event, name, NULL, 0), GA4_MISUSE, "NULL");
    assert_reported(run, event, ga4_event_set_int(event, ga4_field("items.price"), 1), GA4_MISUSE, "ga4_event_add");
    assert_reported(run, event, ga4_event_add(event, ga4_field("items.item_params")), GA4_MISUSE, "ga4_event_add");
    for (int i = 0; i < MAX_ITEMS; i++) assert_int_equal(ga4_event_add(event, items), GA4_OK);
    assert_reported(run, event, ga4_event_add(event, items), GA4_BAD_INPUT, "limit of 10000");
    Buffer huge = {.memory = &MALLOC};
    add_repeated(&huge, "x", MAX_RECORD_SIZE + 1);
    assert_reported(run, event, ga4_event_set_text(event, name, huge.data, huge.size), GA4_BAD_INPUT, "limit of 8 MiB");
    assert_ok(run, ga4_push_event(run->pipeline, event));
    assert_int_equal(row_count(run, "events"), 1);
    assert_int_equal(row_count(run, "rejects"), 3);
    buffer_free(&huge);
    ga4_event_free(event);
    collect_free(run);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(built_events_give_the_same_tables),
        cmocka_unit_test(values_are_converted_as_in_json),
        cmocka_unit_test(the_first_error_is_kept_for_the_push),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
