#include "config/options.h"

#include "base/date.h"
#include "base/number.h"
#include "base/platform.h"

#include <inttypes.h>
#include <math.h>

enum { TEN_YEARS = 3653, TEN_YEARS_OF_HOURS = TEN_YEARS * 24, TEN_YEARS_OF_SECONDS = TEN_YEARS_OF_HOURS * 3600 };
enum { MAX_EVENT_NAMES = 256, BYTES_PER_WINDOW_ENTRY = 1024 };

/* ---- Kinds of value */

static void store_int(Loader *loader, const Node *node, const Option *option, void *member) {
    note_number(loader, *(int *)member = (int)read_whole(loader, node, option->least, option->most));
}

static void store_size(Loader *loader, const Node *node, const Option *option, void *member) {
    note_number(loader, *(size_t *)member = (size_t)read_whole(loader, node, option->least, option->most));
}

/* In microseconds; -1 if not given. */
static void store_span(Loader *loader, const Node *node, const Option *option, void *member) {
    double units = read_real(loader, node, 0);
    if (units < 0 || units > (double)option->most) {
        refuse(loader, node, "must be from 0 to %" PRId64 " (ten years), not %s", option->most, node->text.data);
        return;
    }
    note_number(loader, *(int64_t *)member = node ? llround(units * (double)option->unit) : -1);
}

static void store_enum(Loader *loader, const Node *node, const Option *option, void *member) {
    note_number(loader, *(unsigned *)member = (unsigned)read_choice(loader, node, option->choices));
}

/* True for the second of two choices. */
static void store_switch(Loader *loader, const Node *node, const Option *option, void *member) {
    note_number(loader, *(bool *)member = read_choice(loader, node, option->choices) == 1);
}

static void store_name(Loader *loader, const Node *node, const Option *option, void *member) {
    (void)option;
    note_text(loader, *(Text *)member = read_name(loader, node));
}

static void store_set(Loader *loader, const Node *node, const Option *option, void *member) {
    (void)option;
    *(NameSet *)member = read_name_set(loader, comma_separated(loader, node));
}

static void store_list(Loader *loader, const Node *node, const Option *option, void *member) {
    *(TextList *)member = read_name_list(loader, node, (size_t)option->most);
}

/* ---- Single options */

static void read_threads(Loader *loader, const Node *node) {
    int threads = (int)read_whole(loader, node, 0, MAX_THREADS);
    if (threads == 0) threads = platform_core_count();
    /* Each needs buffers of its own, however small its tasks. */
    size_t affordable = GREATER(loader->settings->memory_limit / (16 * MIB), 2);
    loader->settings->threads = (int)LESSER((size_t)LESSER(threads, MAX_THREADS), affordable);
}

static void read_memory_limit(Loader *loader, const Node *node) {
    Text text = keep_folded(loader, read_name(loader, node)), digits = text;
    while (digits.length && !is_digit(digits.data[digits.length - 1])) digits.length--;
    Text suffix = text_trim((Text){text.data + digits.length, text.length - digits.length});
    int unit = choice_position(", b, byte, k, kb, kib, m, mb, mib, g, gb, gib, t, tb, tib", suffix);
    double amount = 0, bytes = unit >= 0 && parse_double(digits, &amount) ? ldexp(amount, unit / 3 * 10) : 0;
    if (bytes >= 16 * MIB && bytes <= 0x1p46) {
        loader->settings->memory_limit = (size_t)bytes;
    } else {
        refuse(loader, node, "must be a size from 16M to 64T, such as 256M or 2G, not '%.60s'", text.data);
    }
}

static void read_temp_folder(Loader *loader, const Node *node) {
    loader->settings->temp_folder = read_path(loader, node);
}

static void read_scanner(Loader *loader, const Node *node) {
    read_choice(loader, node, "auto, avx2, sse2, neon, portable");
    loader->settings->scanner = keep_folded(loader, read_name(loader, node)).data;
}

static void read_as_of(Loader *loader, const Node *node) {
    Text text = read_name(loader, node);
    loader->settings->as_of = NO_DATE;
    if (text.length && !parse_date(text, &loader->settings->as_of)) {
        refuse(loader, node, "'%.60s' is not a date; write YYYY-MM-DD", text.data);
    }
}

static void read_max_entries(Loader *loader, const Node *node) {
    Settings *settings = loader->settings;
    size_t derived = LESSER(settings->memory_limit / BYTES_PER_WINDOW_ENTRY, (size_t)INT32_MAX);
    settings->item_attribution.max_entries = node ? (size_t)read_whole(loader, node, 1, INT32_MAX) : derived;
}

static void read_countries(Loader *loader, const Node *node) {
    Nodes names = comma_separated(loader, node);
    loader->settings->gate.countries = read_name_set(loader, names);
    for (size_t i = 0; i < names.count && loader_ok(loader); i++) {
        Text name = text_trim(names.items[i].text);
        /* The shortest names, such as Peru, have four letters. */
        if (name.length == 2 || name.length == 3) {
            refuse(loader, &names.items[i], "'%.*s' would match no session; give the English name, as in United States",
                   TEXT_ARGS(name));
        }
    }
}

static void read_strip_parameters(Loader *loader, const Node *node) {
    Settings *settings = loader->settings;
    Nodes names = comma_separated(loader, node);
    settings->urls.strip = read_name_set(loader, names);
    settings->urls.strip_all = name_set_has(&settings->urls.strip, TEXT("*"));
    for (size_t i = 0; i < names.count && loader_ok(loader); i++) {
        Text name = text_trim(names.items[i].text);
        if (strpbrk(name.data, "?&=") || (name.length > 1 && strchr(name.data, '*'))) {
            refuse(loader, &names.items[i], "'%s' would strip nothing; give whole names, or \"*\" for all", name.data);
        }
    }
}

/* In order of preference, which is why it is not a plain list. */
static void read_code_parameters(Loader *loader, const Node *node) {
    TextList names = loader->channels->code_parameters = read_name_list(loader, node, 8);
    loader->digest = 0;
    for (size_t i = 0; i < names.count; i++) note_text(loader, keep_folded(loader, names.items[i]));
}

// clang-format off
#define AT(member) .offset = offsetof(Compiled, member)
#define INT(member, from, to) .store = store_int, AT(member), .least = (from), .most = (to)
#define SIZE(member, from, to) .store = store_size, AT(member), .least = (from), .most = (to)
#define SECONDS(member) .store = store_span, AT(member), .most = TEN_YEARS_OF_SECONDS, .unit = MICROS_PER_SECOND
#define HOURS(member) .store = store_span, AT(member), .most = TEN_YEARS_OF_HOURS, .unit = MICROS_PER_HOUR
#define DAYS(member) .store = store_span, AT(member), .most = TEN_YEARS, .unit = MICROS_PER_DAY
#define ENUM(member, names) .store = store_enum, AT(member), .choices = (names)
#define SWITCH(member, names) .store = store_switch, AT(member), .choices = (names)
#define NAME(member) .store = store_name, AT(member)
#define SET(member) .store = store_set, AT(member)
#define LIST(member, to) .store = store_list, AT(member), .most = (to)

#define BACKGROUND_EVENTS \
    "app_remove, app_update, app_clear_data, os_update, notification_receive, notification_dismiss, app_store_refund, " \
    "app_store_subscription_renew, app_store_subscription_convert, app_store_subscription_cancel"

const Option OPTIONS[] = {
    {"memory_limit", "1G", OPTION_RUNNING, .read = read_memory_limit},
    {"threads", "1", OPTION_RUNNING, .read = read_threads},
    {"temp_folder", NULL, OPTION_RUNNING, .read = read_temp_folder},
    {"scanner", "auto", OPTION_RUNNING, .read = read_scanner},
    {"as_of", NULL, OPTION_RUNNING, .read = read_as_of},
    {"final_after_days", "3", OPTION_RULE, REACH_FINALITY, INT(settings.final_after_days, 0, TEN_YEARS)},
    {"stream.max_lateness_seconds", NULL, OPTION_RUNNING, SECONDS(settings.max_lateness)},
    {"brands", NULL, OPTION_DATA, .read = read_brands},

    {"exclude.countries", NULL, OPTION_RULE, REACH_DERIVED, .read = read_countries},
    {"exclude.traffic_types", NULL, OPTION_RULE, REACH_DERIVED, SET(settings.gate.traffic_types)},
    {"exclude.sessions_from", NULL, OPTION_RULE, REACH_DERIVED, .read = read_excluded_sources},
    {"exclude.params", NULL, OPTION_RULE, REACH_DERIVED, .read = read_param_rules},

    {"sessions.model", "first_event", OPTION_RULE, REACH_DERIVED, ENUM(settings.sessions.model, "first_event, session_start, ga4")},
    {"sessions.lookback_days", "90", OPTION_RULE, REACH_DERIVED, DAYS(settings.sessions.lookback)},
    {"sessions.hold_seconds", "259200", OPTION_RULE, REACH_DERIVED, SECONDS(settings.sessions.hold)},
    {"sessions.ignore_referrals", NULL, OPTION_RULE, REACH_DERIVED, .read = read_ignored_referrals},
    {"sessions.background_events", BACKGROUND_EVENTS, OPTION_RULE, REACH_DERIVED, LIST(settings.sessions.background_events, MAX_EVENT_NAMES)},
    {"sessions.last_non_direct", "ga4", OPTION_RULE, REACH_DERIVED, SWITCH(settings.sessions.ignores_ga4_answer, "ga4, own")},

    {"item_attribution.lookback_hours", "24", OPTION_RULE, REACH_ITEM_CREDIT, HOURS(settings.item_attribution.lookback)},
    {"item_attribution.max_entries", NULL, OPTION_RUNNING, .read = read_max_entries},
    {"item_attribution.when_full", "error", OPTION_RUNNING, SWITCH(settings.item_attribution.evict_oldest, "error, evict_oldest")},
    {"item_attribution.model", "last_click", OPTION_RULE, REACH_ITEM_CREDIT, SWITCH(settings.item_attribution.first_click, "last_click, first_click")},
    {"item_attribution.scope", "window", OPTION_RULE, REACH_ITEM_CREDIT, SWITCH(settings.item_attribution.same_session, "window, session")},
    {"item_attribution.click_events", "select_item", OPTION_RULE, REACH_ITEM_CREDIT, LIST(settings.item_attribution.click_events, MAX_EVENT_NAMES)},
    {"item_attribution.match", "id", OPTION_RULE, REACH_ITEM_CREDIT, SWITCH(settings.item_attribution.match_by_name, "id, name")},
    {"item_attribution.clear_after_purchase", "false", OPTION_RULE, REACH_ITEM_CREDIT, SWITCH(settings.item_attribution.clear_after_purchase, "false, true")},

    {"transactions.placeholder_ids", NULL, OPTION_RULE, REACH_DERIVED, SET(settings.placeholder_ids)},
    {"lower_case", NULL, OPTION_RULE, REACH_DERIVED, .read = read_lower_case},
    {"key_events", NULL, OPTION_RULE, REACH_DERIVED, LIST(settings.key_events, MAX_EVENT_NAMES)},
    {"conversions.lookback_days", "90", OPTION_RULE, REACH_CONVERSIONS, DAYS(settings.conversions.lookback)},
    {"conversions.max_touches", "1000", OPTION_RULE, REACH_CONVERSIONS, SIZE(settings.conversions.max_touches, 1, 1000000)},
    {"urls.strip_parameters", NULL, OPTION_RULE, REACH_EVERY_TABLE, .read = read_strip_parameters},

    {"channels.click_ids", NULL, OPTION_RULE, REACH_DERIVED, .read = read_click_ids},
    {"channels.source_categories.search", NULL, OPTION_RULE, REACH_DERIVED, SET(channels.sources.added[SEARCH_SOURCE])},
    {"channels.source_categories.social", NULL, OPTION_RULE, REACH_DERIVED, SET(channels.sources.added[SOCIAL_SOURCE])},
    {"channels.source_categories.video", NULL, OPTION_RULE, REACH_DERIVED, SET(channels.sources.added[VIDEO_SOURCE])},
    {"channels.source_categories.shopping", NULL, OPTION_RULE, REACH_DERIVED, SET(channels.sources.added[SHOPPING_SOURCE])},
    {"channels.source_categories.ai", NULL, OPTION_RULE, REACH_DERIVED, SET(channels.sources.added[AI_SOURCE])},
    {"channels.touch", "last_non_direct", OPTION_RULE, REACH_CUSTOM_CHANNELS, SWITCH(channels.sees_own_touch, "last_non_direct, own")},
    {"channels.unmatched", "unmapped", OPTION_RULE, REACH_CUSTOM_CHANNELS, SWITCH(channels.falls_back_on_default, "unmapped, default_channel")},
    {"channels.default_group", "Unmapped", OPTION_RULE, REACH_CUSTOM_CHANNELS, NAME(channels.default_group)},
    {"channels.response_code_parameters", NULL, OPTION_RULE, REACH_CUSTOM_CHANNELS, .read = read_code_parameters},
    {"channels.rules", NULL, OPTION_RULE, REACH_CUSTOM_CHANNELS, .read = read_channel_rules},
    {"channels.groups", NULL, OPTION_RULE, REACH_CUSTOM_CHANNELS, .read = read_marketing_groups},

    {"columns", NULL, OPTION_RULE, REACH_ADDED_COLUMNS, .read = read_custom_columns},
    {"ecommerce.dimensions", NULL, OPTION_RULE, REACH_ECOMMERCE, .read = read_ecommerce_dimensions},
    {"ecommerce.events", NULL, OPTION_RULE, REACH_ECOMMERCE, .read = read_funnel_events},
    {"checks.required_codes", NULL, OPTION_RULE, REACH_CHECKS, .read = read_required_codes},
    {"checks.off", NULL, OPTION_RULE, REACH_CHECKS, .read = read_checks_off},
    {"checks.order_revenue_tolerance", "5", OPTION_RULE, REACH_CHECKS, .read = read_order_tolerance},
    {"funnels", NULL, OPTION_RULE, REACH_FUNNELS, .read = read_funnels},
    {"lookups", NULL, OPTION_RULE, REACH_JOINS, .read = read_lookups},
    {"currency.report", NULL, OPTION_RULE, REACH_SUMS, .read = read_report_currency},
    {"currency.rates", NULL, OPTION_DATA, .read = read_rates},
    {"spend", NULL, OPTION_DATA, .read = read_spend},
};
// clang-format on

const int OPTION_COUNT = COUNT_OF(OPTIONS);
_Static_assert(COUNT_OF(OPTIONS) <= MAX_OPTIONS, "raise MAX_OPTIONS");
