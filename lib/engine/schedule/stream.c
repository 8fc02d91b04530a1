#include "engine/schedule/stream.h"
#include "engine/schedule/survey.h"
#include "engine/schedule/user_steps.h"

bool stream_init(Stream *stream, const Context *context, Results *results, Store *frozen_users) {
    const Settings *settings = context->settings;
    *stream = (Stream){context, results, frozen_users, .is_on = context->max_lateness >= 0,
                       .scratch.memory = context->memory};
    users_init(&stream->users, context->memory, &results->own.out, settings->item_attribution.max_entries);
    stream->users.user_size = sizeof(LiveUser);
    stream->users.is_live = true;
    store_init(&stream->alarms, context->spill,
               (StoreOptions){context->budget.hits / 16, true, false, 0, alarm_has_passed, stream});
    stream->brands = memory_alloc(context->memory, settings->brands.count * sizeof *stream->brands);
    stream->watermarks = memory_alloc(context->memory, settings->brands.count * sizeof *stream->watermarks);
    for (size_t brand = 0; stream->brands && brand < settings->brands.count; brand++) {
        if (stream->watermarks) stream->watermarks[brand] = NO_WATERMARK;
        stream->brands[brand] =
            (BrandStream){NO_WATERMARK, STOPPED_CLOCK, {NO_DATE, NO_DATE}, .next_alarm = UINT64_MAX};
    }
    return stream->brands && stream->watermarks;
}

void stream_free(Stream *stream) {
    const Memory *memory = stream->context->memory;
    for (size_t brand = 0; stream->brands && brand < stream->context->settings->brands.count; brand++) {
        ARRAY_FREE(memory, stream->brands[brand].unreleased);
    }
    memory_free(memory, stream->brands);
    memory_free(memory, stream->watermarks);
    users_free(&stream->users);
    cursor_free(&stream->alarm_search);
    cursor_free(&stream->user_search);
    store_free(&stream->alarms);
    buffer_free(&stream->scratch);
}

ga4_status stream_admit(Stream *stream, Record record, HitArrival arrival) {
    Hit hit;
    if (!hit_unpack(record.bytes, stream->context->settings, &hit)) return fail_damaged_state(stream->context->error);
    User *user;
    TRY(stream_user(stream, record.key, hit.day.brand, hit.user, &user));
    PendingHit *pending = pending_hit_new(&stream->users, &hit, record.bytes, true);
    if (pending) {
        pending->is_late = arrival == HIT_LATE;
        user_admit(&stream->users, user, pending);
        if (arrival != HIT_SURVEYED) TRY(stream_enter_purchase(stream, user, pending));
        stream_reschedule(stream, user);
    }
    return stream_check(stream);
}

static void note_full_windows(const Context *context) {
    if (context->notice->status != GA4_OK) return; /* a reject goes first: the next call meets these again */
    fail(context->notice, GA4_WINDOWS_FULL,
         "all %zu item windows hold live clicks, so later rows are held back: save a snapshot and restore it with a "
         "larger item_attribution.max_entries, or set item_attribution.when_full to evict_oldest",
         context->settings->item_attribution.max_entries);
}

ga4_status stream_advance(Stream *stream, int brand_number, int64_t watermark) {
    const Context *context = stream->context;
    BrandStream *brand = &stream->brands[brand_number];
    int64_t *promised = &stream->watermarks[brand_number];
    watermark = *promised = GREATER(*promised, watermark);
    for (;;) {
        int64_t due;
        User *user = stream_first_due(brand, &due);
        if (UNLIKELY(stream_next_alarm(brand) <= LESSER(due, watermark))) {
            TRY(stream_thaw_due_users(stream, brand_number));
            continue;
        }
        if (due > watermark) break;
        brand->reached = GREATER(brand->reached, due);
        bool is_done = user_advance(&stream->users, user, brand->reached);
        stream_reschedule(stream, user);
        TRY(stream_check(stream));
        if (!is_done) {
            note_full_windows(context);
            return GA4_OK;
        }
    }
    stream->results->shared.passed[brand_number] = brand->reached = watermark;
    return release_finished_dates(stream, brand_number);
}
