#include "engine/pipeline.h"

bool stream_init(Stream *stream, ga4_pipeline *pipeline) {
    const Settings *settings = pipeline->settings;
    *stream = (Stream){.pipeline = pipeline, .is_on = pipeline->max_lateness >= 0, .frozen.memory = pipeline->memory};
    users_init(&stream->users, pipeline->memory, &pipeline->desk.out, settings->item_attribution.max_entries);
    store_init(&stream->alarms, &pipeline->spill,
               (StoreOptions){pipeline->budget.hits / 16, true, false, 0, alarm_has_passed, stream});
    stream->brands = memory_alloc(pipeline->memory, settings->brands.count * sizeof *stream->brands);
    for (size_t brand = 0; stream->brands && brand < settings->brands.count; brand++) {
        stream->brands[brand] =
            (BrandStream){NO_WATERMARK, STOPPED_CLOCK, {NO_DATE, NO_DATE}, .next_alarm = UINT64_MAX};
    }
    return stream->brands != NULL;
}

void stream_free(Stream *stream) {
    const Memory *memory = stream->pipeline->memory;
    for (size_t brand = 0; stream->brands && brand < stream->pipeline->settings->brands.count; brand++) {
        ARRAY_FREE(memory, stream->brands[brand].unreleased);
    }
    memory_free(memory, stream->brands);
    users_free(&stream->users);
    cursor_free(&stream->alarm_search);
    cursor_free(&stream->user_search);
    store_free(&stream->alarms);
    buffer_free(&stream->frozen);
}

ga4_status stream_admit(Stream *stream, Record record, bool is_late) {
    Hit hit;
    if (!hit_unpack(record.bytes, stream->pipeline->settings, &hit))
        return fail_damaged_state(&stream->pipeline->error);
    User *user;
    TRY(stream_user(stream, record.key, hit.day.brand, hit.user, &user));
    PendingHit *pending = pending_hit_new(&stream->users, &hit, record.bytes, true);
    if (pending) {
        pending->is_late = is_late;
        user_admit(&stream->users, user, pending);
        stream_reschedule(stream, user);
    }
    return stream_check(stream);
}

static ga4_status admit_waiting(void *stream, Record hit) {
    return stream_admit(stream, hit, false);
}

ga4_status stream_start(Stream *stream) {
    ga4_pipeline *pipeline = stream->pipeline;
    if (stream->is_on) return GA4_OK;
    stream->is_on = true;
    TRY(state_wait(pipeline));
    Store *hits = &pipeline->state.hits;
    /* The users are about to take the memory that these hold. */
    if (hits->table.size > hits->options.budget / 4) TRY(store_spill(hits, &hits->table, &pipeline->error));
    TRY(store_each(hits, admit_waiting, stream, &pipeline->error));
    store_free(hits);
    return GA4_OK;
}

static void note_full_windows(ga4_pipeline *pipeline) {
    if (pipeline->notice.status != GA4_OK) return; /* a reject goes first: the next call meets these again */
    fail(&pipeline->notice, GA4_WINDOWS_FULL,
         "all %zu item windows hold live clicks, so later rows are held back: save a snapshot and restore it with a "
         "larger item_attribution.max_entries, or set item_attribution.when_full to evict_oldest",
         pipeline->settings->item_attribution.max_entries);
}

ga4_status stream_advance(Stream *stream, int brand_number, int64_t watermark) {
    ga4_pipeline *pipeline = stream->pipeline;
    BrandStream *brand = &stream->brands[brand_number];
    int64_t *promised = &pipeline->state.watermarks[brand_number];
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
            note_full_windows(pipeline);
            return GA4_OK;
        }
    }
    brand->reached = watermark;
    return release_finished_dates(stream, brand_number);
}
