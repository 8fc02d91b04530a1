/* A stream's users, in memory or frozen on disk. */
#include "engine/schedule/stream.h"
#include "engine/schedule/survey.h"
#include "users/frozen_user.h"

#define DAWN (FIRST_DATE * MICROS_PER_DAY)

/* An alarm's key is the brand, then the milliseconds since the year 1. */
enum { ALARM_TIME_BITS = 52, ALARMS_READ_AHEAD = 256 };
#define ALARM_TIME_MASK ((UINT64_C(1) << ALARM_TIME_BITS) - 1)

static uint64_t alarm_key(int brand, int64_t time) {
    return (uint64_t)brand << ALARM_TIME_BITS | LESSER((uint64_t)(GREATER(time, DAWN) - DAWN) / 1000, ALARM_TIME_MASK);
}

int64_t stream_next_alarm(const BrandStream *brand) {
    return brand->next_alarm == UINT64_MAX ? END_OF_TIME : DAWN + (int64_t)(brand->next_alarm & ALARM_TIME_MASK) * 1000;
}

bool alarm_has_passed(void *stream, Record alarm) {
    int brand = (int)(alarm.key >> ALARM_TIME_BITS);
    return alarm.key < alarm_key(brand, ((Stream *)stream)->brands[brand].reached);
}

static uint64_t hash_of(const Stream *stream, uint64_t key) {
    return hash_fold(key ^ stream->users.seed, HASH_ODD_A);
}

static User *user_of(HashNode *node) {
    return &OWNER_OF(node, LiveUser, by_key)->user;
}

static bool is_in_memory(const Stream *stream, uint64_t key) {
    uint64_t hash = hash_of(stream, key);
    for (HashNode *node = hash_table_find(&stream->by_key, hash); node; node = hash_chain_find(node->next, hash)) {
        if (user_of(node)->key == key) return true;
    }
    return false;
}

static bool enrol(Stream *stream, User *user) {
    if (!user) return false;
    for (int kind = 0; kind < DUE_KINDS; kind++) live_user(user)->timers[kind] = (HeapNode){END_OF_TIME, user->key, 0};
    live_user(user)->unreleased_day = NO_DATE;
    live_user(user)->by_key.hash = hash_of(stream, user->key);
    return hash_table_add(&stream->users.pool, &stream->by_key, &live_user(user)->by_key);
}

static void set_timer(Stream *stream, Heap *timers, HeapNode *timer, int64_t due) {
    int64_t before = timer->time;
    timer->time = due;
    if (due == before) return;
    if (due == END_OF_TIME) {
        heap_remove(timers, timer);
    } else if (before != END_OF_TIME) {
        heap_update(timers, timer);
    } else if (!heap_add(&stream->users.pool, timers, timer)) {
        timer->time = END_OF_TIME;
    }
}

static bool holds_nothing(User *user) {
    for (int kind = 0; kind < DUE_KINDS; kind++) {
        if (live_user(user)->timers[kind].time != END_OF_TIME) return false;
    }
    return true;
}

User *stream_first_due(const BrandStream *brand, int64_t *due) {
    const HeapNode *first = NULL;
    User *user = NULL;
    for (int kind = 0; kind < DUE_KINDS; kind++) {
        HeapNode *timer = heap_first(&brand->timers[kind]);
        if (!timer || (first && !heap_precedes(timer, first))) continue;
        first = timer;
        user = &OWNER_OF(timer - kind, LiveUser, timers)->user;
    }
    *due = first ? first->time : END_OF_TIME;
    return user;
}

void stream_reschedule(Stream *stream, User *user) {
    BrandStream *brand = &stream->brands[user->brand];
    note_unreleased_day(stream, user, false);
    int64_t dues[DUE_KINDS];
    user_dues(&stream->users, user, dues);
    for (int kind = 0; kind < DUE_KINDS; kind++) {
        /* Every event puts off its session's end. A timer that goes off early costs less than moving it each time. */
        HeapNode *timer = &live_user(user)->timers[kind];
        if (dues[kind] < timer->time || dues[kind] == END_OF_TIME || timer->time <= brand->reached)
            set_timer(stream, &brand->timers[kind], timer, dues[kind]);
    }
    if (!holds_nothing(user) || stream->users.pool.arena.failed) return;
    /* It stays, empty, until it is frozen over its older copy. */
    if (live_user(user)->shadows_frozen_copy) return;
    hash_table_remove(&stream->by_key, &live_user(user)->by_key);
    user_free(&stream->users, user);
}

typedef enum { FROM_DISK, FROM_SNAPSHOT, FROM_UNSURVEYED_SNAPSHOT } ThawedFrom;

static ga4_status thaw(Stream *stream, Record record, ThawedFrom from) {
    bool from_disk = from == FROM_DISK;
    const Context *context = stream->context;
    Users *users = &stream->users;
    size_t size_before = users->pool.arena.size;
    FrozenUser frozen;
    bool is_sound = frozen_user_open(record.bytes, context->settings, &frozen);
    User *user = is_sound ? user_new(users, record.key, frozen.brand, frozen.id) : NULL;
    if (!user || !user_thaw(users, user, frozen) || !enrol(stream, user)) {
        if (users_failed(users)) return fail_memory(context->error);
        return from_disk ? fail_damaged_state(context->error) : GA4_BAD_INPUT;
    }
    live_user(user)->shadows_frozen_copy = from_disk;
    if (from_disk) note_unreleased_day(stream, user, true);
    for (uint32_t i = 0; from == FROM_UNSURVEYED_SNAPSHOT && i < waiting_count(&user->waiting); i++)
        TRY(stream_enter_purchase(stream, user, waiting_hit_at(users, user, i)));
    user_forget(users, user, stream->brands[user->brand].reached - 1);
    stream_reschedule(stream, user);
    /* A bot's state is not frozen again before it has doubled: each of its events would cost a round trip otherwise. */
    if (record.bytes.length > context->budget.hits / 64)
        stream->extra_room += 2 * (users->pool.arena.size - size_before);
    return GA4_OK;
}

static ga4_status thaw_key(Stream *stream, uint64_t key) {
    Store *frozen = stream->frozen_users;
    if (LIKELY(!store_may_have_spilled(frozen, key)) || is_in_memory(stream, key)) return GA4_OK;
    Cursor *search = &stream->user_search;
    TRY(cursor_open(search, frozen, key, key, 0, stream->context->error));
    while (search->record.bytes.data) {
        TRY(thaw(stream, search->record, FROM_DISK));
        TRY(cursor_next(search, stream->context->error));
    }
    return GA4_OK;
}

ga4_status stream_user(Stream *stream, uint64_t key, int brand, Text id, User **user) {
    TRY(thaw_key(stream, key));
    uint64_t hash = hash_of(stream, key);
    for (HashNode *node = hash_table_find(&stream->by_key, hash); node; node = hash_chain_find(node->next, hash)) {
        *user = user_of(node);
        if ((*user)->key == key && (*user)->brand == brand && text_equals((*user)->id, id)) return GA4_OK;
    }
    *user = user_new(&stream->users, key, brand, id);
    return enrol(stream, *user) ? GA4_OK : fail_memory(stream->context->error);
}

ga4_status stream_thaw_due_users(Stream *stream, int brand_number) {
    const Context *context = stream->context;
    BrandStream *brand = &stream->brands[brand_number];
    Cursor *search = &stream->alarm_search;
    size_t most_memory = stream->users.pool.arena.size + context->budget.hits / 16;
    TRY(cursor_open(search, &stream->alarms, brand->next_alarm, brand->next_alarm | ALARM_TIME_MASK, 0,
                    context->error));
    for (int count = 1; search->record.bytes.data; count++) {
        uint64_t key = search->record.key;
        TRY(thaw_key(stream, load64(search->record.bytes.data)));
        TRY(cursor_next(search, context->error));
        if (!cursor_has_key(search, key) && (count >= ALARMS_READ_AHEAD || stream->users.pool.arena.size > most_memory))
            break;
    }
    brand->next_alarm = search->record.bytes.data ? search->record.key : UINT64_MAX;
    return GA4_OK;
}

static ga4_status freeze(Stream *stream, const User *user, Record *record) {
    stream->scratch.size = 0;
    user_freeze(&stream->users, user, &stream->scratch, NULL, NULL);
    *record = (Record){user->key, buffer_text(&stream->scratch)};
    return stream->scratch.failed ? fail_memory(stream->context->error) : GA4_OK;
}

static ga4_status set_alarm(Stream *stream, const User *user) {
    int64_t due = user_rows_due(&stream->users, user);
    if (due == END_OF_TIME) return GA4_OK;
    BrandStream *brand = &stream->brands[user->brand];
    Record alarm = {alarm_key(user->brand, GREATER(due, brand->reached)), {(const char *)&user->key, sizeof user->key}};
    brand->next_alarm = LESSER(brand->next_alarm, alarm.key);
    return store_add(&stream->alarms, alarm, stream->context->error);
}

ga4_status stream_freeze_users(Stream *stream) {
    const Context *context = stream->context;
    for (HashNode *node = NULL; (node = hash_table_next(&stream->by_key, node));) {
        Record record;
        TRY(freeze(stream, user_of(node), &record));
        TRY(store_add(stream->frozen_users, record, context->error));
        TRY(set_alarm(stream, user_of(node)));
    }
    for (size_t brand = 0; brand < context->settings->brands.count; brand++) {
        memset(stream->brands[brand].timers, 0, sizeof stream->brands[brand].timers);
    }
    stream->by_key = (HashTable){0};
    stream->extra_room = 0;
    users_reset(&stream->users);
    buffer_free(&stream->scratch);
    return GA4_OK;
}

ga4_status stream_check(Stream *stream) {
    const Context *context = stream->context;
    TRY(row_buffer_status(&stream->results->own, context->error));
    if (UNLIKELY(users_failed(&stream->users))) return fail_memory(context->error);
    if (LIKELY(stream->users.pool.arena.size <= context->budget.hits / 4 * 3 + stream->extra_room)) return GA4_OK;
    TRY(stream_freeze_users(stream));
    TRY(store_spill(stream->frozen_users, &stream->frozen_users->table, context->error));
    return store_spill(&stream->alarms, &stream->alarms.table, context->error);
}

typedef struct {
    Stream *stream;
    RecordTaker take;
    void *context;
} Visitor;

static ga4_status take_unless_thawed(void *context, Record record) {
    const Visitor *visitor = context;
    const StoreOptions *options = &visitor->stream->frozen_users->options;
    bool is_stale = is_in_memory(visitor->stream, record.key) || options->has_expired(options->context, record);
    return is_stale ? GA4_OK : visitor->take(visitor->context, record);
}

ga4_status stream_each_user(Stream *stream, RecordTaker take, void *context) {
    Visitor visitor = {stream, take, context};
    TRY(store_each(stream->frozen_users, take_unless_thawed, &visitor, stream->context->error));
    for (HashNode *node = NULL; (node = hash_table_next(&stream->by_key, node));) {
        User *user = user_of(node);
        if (holds_nothing(user)) continue;
        Record record;
        TRY(freeze(stream, user, &record));
        TRY(take(context, record));
    }
    return GA4_OK;
}

ga4_status stream_restore_user(Stream *stream, Record record, bool is_surveyed) {
    TRY(thaw(stream, record, is_surveyed ? FROM_SNAPSHOT : FROM_UNSURVEYED_SNAPSHOT));
    stream->extra_room = 0;
    return stream_check(stream);
}
