/* When a stream's aggregate rows can leave. */
#include "engine/schedule/refund_steps.h"
#include "engine/schedule/sweep.h"
#include "tables/channel_performance.h"
#include "users/horizons.h"

static void count_user(Stream *stream, BrandStream *brand, int32_t day, int change) {
    if (day == NO_DATE) return;
    size_t at = 0;
    while (at < brand->unreleased.count && brand->unreleased.items[at].day < day) at++;
    if (at == brand->unreleased.count || brand->unreleased.items[at].day != day) {
        if (!ARRAY_PUSH(stream->context->memory, brand->unreleased, (DayCount){0})) {
            stream->users.out->failed = true;
            return;
        }
        DayCount *place = brand->unreleased.items + at;
        memmove(place + 1, place, (brand->unreleased.count - 1 - at) * sizeof *place);
        *place = (DayCount){day, 0};
    }
    DayCount *place = brand->unreleased.items + at;
    place->users += change;
    if (place->users == 0) memmove(place, place + 1, (--brand->unreleased.count - at) * sizeof *place);
}

void note_unreleased_day(Stream *stream, User *user, bool is_counted) {
    int64_t since = user_unreleased_since(user);
    int32_t day = since == END_OF_TIME ? NO_DATE : earliest_date_at(since);
    if (!is_counted && day != live_user(user)->unreleased_day) {
        count_user(stream, &stream->brands[user->brand], day, 1);
        count_user(stream, &stream->brands[user->brand], live_user(user)->unreleased_day, -1);
    }
    live_user(user)->unreleased_day = day;
}

typedef struct {
    Stream *stream;
    Store unfinished;
} Sorting;

static bool is_finished(const Stream *stream, const TotalKey *key) {
    FinishedDates finished = stream->brands[key->brand].finished;
    return key->date <= (TABLE_BIT(key->table) & ITEM_TOTALS ? finished.of_items : finished.of_sessions);
}

/* Splits the sums into those that leave, which go back into the store of sums, and those that stay. */
static ga4_status sort_total(void *argument, Record record) {
    Sorting *sorting = argument;
    const Context *context = sorting->stream->context;
    Total total;
    total_unpack(record.bytes, context->dictionary, &total);
    Store *store = is_finished(sorting->stream, &total.key) ? &sorting->stream->results->sums : &sorting->unfinished;
    return store_add(store, record, context->error);
}

static ga4_status report_finished_totals(Stream *stream) {
    const Context *context = stream->context;
    /* Only the caller's thread makes totals in a stream. */
    TRY(row_buffer_store_totals(&stream->results->own, context->error));
    Store *sums = &stream->results->sums, all = *sums;
    Sorting sorting = {.stream = stream};
    store_init(sums, context->spill, all.options);
    store_init(&sorting.unfinished, context->spill, all.options);
    ga4_status status = store_each(&all, sort_total, &sorting, context->error);
    store_free(&all);
    if (status == GA4_OK) status = report_sums_here(stream->results);
    store_free(sums);
    *sums = sorting.unfinished;
    return status;
}

ga4_status release_finished_dates(Stream *stream, int brand_number) {
    BrandStream *brand = &stream->brands[brand_number];
    if (brand->reached == NO_WATERMARK) return GA4_OK;
    int32_t passed = earliest_date_at(brand->reached) - 1;
    int32_t released = brand->unreleased.count ? LESSER(passed, brand->unreleased.items[0].day - 1) : passed;
    FinishedDates before = brand->finished;
    FinishedDates now = {stream->context->settings->gate.is_configured ? released : passed, released};
    if (LIKELY(now.of_items <= before.of_items && now.of_sessions <= before.of_sessions)) return GA4_OK;
    brand->finished =
        (FinishedDates){GREATER(now.of_items, before.of_items), GREATER(now.of_sessions, before.of_sessions)};
    if (now.of_sessions > before.of_sessions)
        TRY(match_refunds(stream->results, brand_number, date_is_over_at(now.of_sessions)));
    count_spend(stream->users.out, brand_number, before.of_sessions, now.of_sessions);
    return report_finished_totals(stream);
}
