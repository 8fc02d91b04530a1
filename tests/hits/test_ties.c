/* Events that tie in event order give the same rows whichever tables are chosen and however they arrive. */
#include "base/hash.h"
#include "hits/hit_fields.h"
#include "support/scenario.h"

static const Memory MALLOC;

/* Everything that a hit takes from an event, with a hole for the digit in which twins differ. */
// clang-format off
static const char *const DIFFERENCES[] = {
    "engagement_time_msec=%d000", "session_engaged=%d", "ga_session_number=%d", "page_location=/%d", "page_title=t%d",
    "page_referrer=https://r%d.example/", "page_referrer=https://r.example/ ignore_referrer=tru%d", "firebase_screen=s%d",
    "source=s%d medium=m", "source=s medium=m%d", "source=s medium=m campaign=c%d", "source=s medium=m content=c%d",
    "source=s medium=m term=t%d", "source=s medium=m campaign_id=i%d", "value=%d", "currency=EU%d", "traffic_type=t%d",
    "note=n%d", "{user_id=i%d}", "{platform=p%d}", "{stream_id=%d}", "{event_value_in_usd=%d}", "{event_date=2026030%d}",
    "app_info{version=v%d}", "geo{country=Land%d}", "geo{region=r%d}", "geo{city=c%d}", "device{category=c%d}",
    "device{operating_system=o%d}", "device{language=l%d}", "device{web_info{browser=b%d}}",
    "device{web_info{hostname=h%d}}", "traffic_source{source=s%d medium=m}", "traffic_source{source=s medium=m%d}",
    "traffic_source{source=s name=n%d}", "ecommerce{shipping_value=%d}", "ecommerce{tax_value=%d}",
    "ecommerce{total_item_quantity=%d}", "ecommerce{refund_value=%d}",
    "session_traffic_source_last_click{cross_channel_campaign{source=s%d}}",
    "session_traffic_source_last_click{cross_channel_campaign{source=s medium=m%d}}",
    "session_traffic_source_last_click{cross_channel_campaign{source=s campaign_name=c%d}}",
    "session_traffic_source_last_click{cross_channel_campaign{source=s default_channel_group=g%d}}",
    "session_traffic_source_last_click{manual_campaign{source=s%d}}",
    "[i%d]", "[i item_name=n%d]", "[i item_category=c%d]", "[i item_brand=b%d]", "[i price=%d]", "[i quantity=%d]",
    "[i item_revenue=%d]", "[i item_revenue_in_usd=%d]", "[i item_list_name=l%d]", "[i item_list_id=l%d]",
    "[i item_list_id=l item_list_index=%d]", "[i promotion_name=p%d]", "[i promotion_id=p creative_slot=s%d]",
    "promotion_name=p%d"};
static const char *const NAMES[] = {"page_view", "screen_view", "session_start", "first_visit", "select_item",
    "select_promotion", "view_item", "purchase transaction_id=T%d", "refund transaction_id=T%d"};
// clang-format on

static void add_event(Buffer *lines, int user, const char *name, size_t first, size_t second, int digit) {
    buffer_printf(lines, "2s u%d/1 ", user);
    buffer_printf(lines, name, user);
    buffer_printf(lines, " ");
    buffer_printf(lines, DIFFERENCES[first], digit);
    buffer_printf(lines, " ");
    /* Two that both have braces might name one record twice. */
    bool may_clash = strchr(DIFFERENCES[first], '{') && strchr(DIFFERENCES[second], '{');
    if (!may_clash) buffer_printf(lines, DIFFERENCES[second], 3 - digit);
    buffer_printf(lines, "\n");
}

/* Each user has twins that differ in one field, and the other way round in a second; then buys, to show the clicks.
 * A NUL ends each user's lines. */
static Buffer twins(void) {
    Buffer lines = {.memory = &MALLOC};
    int user = 0;
    for (size_t first = 0; first < COUNT_OF(DIFFERENCES); first++) {
        for (size_t name = 0; name < COUNT_OF(NAMES); name++, user++) {
            size_t second = hash_number((uint64_t)user + 1, HASH_ODD_A) % COUNT_OF(DIFFERENCES);
            if (user % 2) buffer_printf(&lines, "1s u%d/1 scroll\n", user);
            for (int digit = 1; digit <= 2; digit++) add_event(&lines, user, NAMES[name], first, second, digit);
            buffer_printf(&lines, "3s u%d/1 purchase engagement_time_msec=7 [i]", user);
            buffer_add_byte(&lines, '\0');
        }
    }
    return lines;
}

static Collector *run(const char *config, const char *tables, Text users, bool backwards) {
    Collector *collector = collect(config, tables);
    for (const char *lines = users.data; lines < text_end(users); lines += strlen(lines) + 1)
        push_lines(collector, lines, backwards);
    collect_finish(collector);
    return collector;
}

SCENARIO(each_table_alone_equals_all_together) {
    static const char *const configs[] = {
        NULL, "{'exclude': {'countries': 'Land1', 'traffic_types': 't1'},"
              " 'columns': [{'name': 'note', 'tables': 'sessions, transactions, ecommerce'}]}"};
    Buffer lines = twins();
    for (size_t i = 0; i < COUNT_OF(configs); i++) {
        Collector *together = run(configs[i], NULL, buffer_text(&lines), false);
        assert_true(row_count(together, "sessions") > COUNT_OF(DIFFERENCES));
        for (TableSet left = DERIVED_TABLES; left;) {
            TableId table = take_lowest_bit(&left);
            Collector *alone = run(configs[i], BUILT_IN_TABLES[table].name, buffer_text(&lines), true);
            assert_same_tables(together, alone, TABLE_BIT(table));
            collect_free(alone);
        }
        collect_free(together);
    }
    buffer_free(&lines);
}

/* An event may leave these out, so nothing below them could break a tie reliably. */
SCENARIO(the_sessions_description_breaks_ties_last) {
    size_t i = 0;
    while (HIT_FIELD_SPECS[i].on != ON_SESSION) i++;
    for (; i < HIT_FIELD_COUNT; i++) assert_true(HIT_FIELD_SPECS[i].on == ON_SESSION && HIT_FIELD_SPECS[i].breaks_ties);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_table_alone_equals_all_together),
        cmocka_unit_test(the_sessions_description_breaks_ties_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
