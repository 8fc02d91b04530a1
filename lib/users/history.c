#include "users/history.h"

#include "base/number.h"

/* The packed memory of a session. Snapshots hold it. */
enum {
    OWN_SOURCE,
    OWN_MEDIUM,
    OWN_CAMPAIGN,
    OWN_CONTENT, /* these three only for custom channels */
    OWN_TERM,
    OWN_LANDING_PAGE,
    INHERITED_SOURCE, /* the last non-direct touch, only where it is not its own */
    INHERITED_MEDIUM,
    INHERITED_CAMPAIGN,
    EXCLUDED_BY,
    EXCLUDED_VALUE,
    DAYS_AFTER_START, /* its date less the UTC date of its start, unless that is 0; the only number */
    OWN_CHANNEL,
    OWN_CAMPAIGN_ID,
    INHERITED_CHANNEL,
    INHERITED_CAMPAIGN_ID,
    CUSTOM_CHANNEL,
    MARKETING_GROUP,
    PLATFORM,
    DEVICE_CATEGORY,
    COUNTRY
};

#define MEMORY_LAYOUT ((Layout){.integers = BIT(DAYS_AFTER_START)})

enum { FURTHEST_BACK = 4096 };

static uint64_t hash_of(const Users *users, const User *user, int64_t id) {
    return hash_number((uint64_t)id, users->seed ^ user->key);
}

Session *find_session(Users *users, User *user, int64_t id) {
    if (user->recent && user->recent->id == id) return user->recent;
    uint64_t hash = hash_of(users, user, id);
    for (HashNode *node = hash_table_find(&users->sessions, hash); node; node = hash_chain_find(node->next, hash)) {
        Session *session = OWNER_OF(node, Session, by_id);
        if (session->user == user && session->id == id) return user->recent = session;
    }
    return NULL;
}

/* Sessions that start together are ordered by their keys, which are text: four bits for each character. */
static uint64_t text_order_of(int64_t id) {
    char digits[NUMBER_TEXT_MAX], *end = format_int(digits, id);
    uint64_t order = 0;
    for (const char *at = digits; at < digits + 16; at++)
        order = order << 4 | (at >= end ? 0 : *at == '-' ? 1 : (unsigned)(*at - '0' + 2));
    return order;
}

Session *open_session(Users *users, User *user, int64_t id, int64_t time) {
    Session *session = pool_alloc(&users->pool, sizeof *session);
    if (!session) return NULL;
    *session = (Session){{time, text_order_of(id), 0}, {NULL, hash_of(users, user, id)}, user, id, .last_time = time};
    bool added = hash_table_add(&users->pool, &users->sessions, &session->by_id) &&
                 heap_add(&users->pool, &user->open_sessions, &session->node);
    return added ? user->recent = session : NULL;
}

uint32_t timeline_after(const Timeline *timeline, int64_t time) {
    uint32_t low = timeline->first, high = timeline->list.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (timeline_at(timeline, middle)->node.time <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Only a late session goes anywhere but last. */
static void timeline_add(Users *users, Timeline *timeline, Session *session) {
    uint32_t position = timeline_after(timeline, session->node.time);
    if (!list_push(&users->pool, &timeline->list, session)) return;
    void **items = timeline->list.items + position;
    memmove((void *)(items + 1), (void *)items, (timeline->list.count - 1 - position) * sizeof *items);
    *items = session;
}

static void timeline_drop_through(Timeline *timeline, uint32_t end) {
    timeline->first = end;
    if (timeline->first == 0 || timeline->first * 2 < timeline->list.count) return;
    void **items = timeline->list.items;
    timeline->list.count -= timeline->first;
    memmove((void *)items, (void *)(items + timeline->first), timeline->list.count * sizeof *items);
    timeline->first = 0;
}

static void unpack_memory(const Users *users, Text memory, uint64_t fields, Values *values) {
    Reader reader = reader_of(memory);
    unpack_values(&reader, values, fields, MEMORY_LAYOUT, users->out->dictionary);
}

bool session_memory_renumber(Text memory, Excerpt *excerpt) {
    Reader reader = reader_of(memory);
    renumber_values(&reader, -1, MEMORY_LAYOUT, excerpt);
    return !reader.failed;
}

void remember_packed_session(Users *users, User *user, Session *session, Text memory) {
    heap_remove(&user->open_sessions, &session->node);
    list_free(&users->pool, &session->hits);
    session->memory = pool_copy(&users->pool, memory);
    /* A bot's late session is remembered as less early than it was, or making room for each would be quadratic. */
    const Timeline *history = &user->history;
    if (history->list.count - history->first > FURTHEST_BACK) {
        int64_t earliest = timeline_at(history, history->list.count - FURTHEST_BACK)->node.time;
        session->node.time = GREATER(session->node.time, earliest);
    }
    timeline_add(users, &user->history, session);
    Values values;
    unpack_memory(users, memory, BIT(OWN_SOURCE), &values);
    if (!is_direct(get_text(&values, OWN_SOURCE))) timeline_add(users, &user->non_direct_history, session);
}

static void put_source(Values *values, int source_field, int channel_field, const TrafficSource *traffic) {
    put_text(values, source_field, traffic->touch.source);
    put_text(values, source_field + 1, traffic->touch.medium);
    put_text(values, source_field + 2, traffic->touch.campaign);
    put_text(values, channel_field, traffic->channel);
    put_text(values, channel_field + 1, traffic->touch.campaign_id);
}

static TrafficSource source_in(const Values *values, int source_field, int channel_field) {
    return (TrafficSource){.touch = {.source = get_text(values, source_field),
                                     .medium = get_text(values, source_field + 1),
                                     .campaign = get_text(values, source_field + 2),
                                     .campaign_id = get_text(values, channel_field + 1)},
                           .channel = get_text(values, channel_field)};
}

static bool is_same_source(const TrafficSource *a, const TrafficSource *b) {
    return same_source_and_medium(&a->touch, &b->touch) && text_equals(a->touch.campaign, b->touch.campaign) &&
           text_equals(a->touch.campaign_id, b->touch.campaign_id) && text_equals(a->channel, b->channel);
}

void remember_session(Users *users, User *user, Session *session, const SessionSource *source) {
    Values values;
    values.present = 0;
    put_source(&values, OWN_SOURCE, OWN_CHANNEL, &source->own);
    if (!is_same_source(&source->own, &source->last_non_direct))
        put_source(&values, INHERITED_SOURCE, INHERITED_CHANNEL, &source->last_non_direct);
    if (users->out->settings->has_custom_channels) {
        put_text(&values, OWN_CONTENT, source->own.touch.content);
        put_text(&values, OWN_TERM, source->own.touch.term);
        put_text(&values, OWN_LANDING_PAGE, source->own.landing_page);
        put_text(&values, CUSTOM_CHANNEL, source->labels.custom_channel);
        put_text(&values, MARKETING_GROUP, source->labels.marketing_group_id);
    }
    if (needs_table(users->out->needs, TABLE_TRAFFIC)) {
        put_text(&values, PLATFORM, source->device.platform);
        put_text(&values, DEVICE_CATEGORY, source->device.device_category);
        put_text(&values, COUNTRY, source->device.country);
    }
    int64_t days_after_start = (int64_t)source->date - date_of(session_start(session));
    if (days_after_start) put_int(&values, DAYS_AFTER_START, days_after_start);
    put_text(&values, EXCLUDED_BY, source->exclusion.rule);
    put_text(&values, EXCLUDED_VALUE, source->exclusion.value);
    users->note.size = 0;
    pack_values(&users->note, &values, ALL_FIELDS, MEMORY_LAYOUT, users->out->dictionary);
    remember_packed_session(users, user, session, buffer_text(&users->note));
}

static int32_t date_in(const Values *values, const Session *session) {
    return (int32_t)((uint64_t)date_of(session_start(session)) + (uint64_t)get_int(values, DAYS_AFTER_START));
}

void recall_session(Users *users, const Session *session, SessionSource *source) {
    Values values;
    unpack_memory(users, session->memory, ALL_FIELDS, &values);
    *source = (SessionSource){
        .key = session_key(session->user->id, session->id, &users->out->scratch),
        .date = date_in(&values, session),
        .own = source_in(&values, OWN_SOURCE, OWN_CHANNEL),
        .last_non_direct = source_in(&values, INHERITED_SOURCE, INHERITED_CHANNEL),
        .exclusion = {get_text(&values, EXCLUDED_BY), get_text(&values, EXCLUDED_VALUE)},
        .labels = {.custom_channel = get_text(&values, CUSTOM_CHANNEL),
                   .marketing_group_id = get_text(&values, MARKETING_GROUP)},
        .device = {get_text(&values, PLATFORM), get_text(&values, DEVICE_CATEGORY), get_text(&values, COUNTRY)}};
    source->own.touch.content = get_text(&values, OWN_CONTENT);
    source->own.touch.term = get_text(&values, OWN_TERM);
    source->own.landing_page = get_text(&values, OWN_LANDING_PAGE);
}

int32_t recall_counted_date(const Users *users, const Session *session) {
    Values values;
    unpack_memory(users, session->memory, BIT(EXCLUDED_BY) | BIT(DAYS_AFTER_START), &values);
    return has(&values, EXCLUDED_BY) ? NO_DATE : date_in(&values, session);
}

void forget_sessions_before(Users *users, User *user, int64_t time) {
    Timeline *history = &user->history;
    if (history->first == history->list.count || timeline_at(history, history->first)->node.time >= time) return;
    timeline_drop_through(&user->non_direct_history, timeline_after(&user->non_direct_history, time - 1));
    uint32_t end = timeline_after(history, time - 1);
    for (uint32_t position = history->first; position < end; position++) {
        Session *session = timeline_at(history, position);
        hash_table_remove(&users->sessions, &session->by_id);
        pool_give_back_text(&users->pool, session->memory);
        pool_give_back(&users->pool, session, sizeof *session);
    }
    timeline_drop_through(history, end);
    user->recent = NULL;
}

int64_t history_span(const Output *out) {
    int64_t for_conversions =
        needs_table(out->needs, TABLE_CONVERSION_TOUCHES) ? out->settings->conversions.lookback : 0;
    int64_t for_monthly_users = needs_table(out->needs, TABLE_TRAFFIC) ? 32 * MICROS_PER_DAY : 0;
    return GREATER(out->settings->sessions.lookback, GREATER(for_conversions, for_monthly_users)) + LONGEST_SESSION;
}
