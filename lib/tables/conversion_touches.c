#include "tables/conversion_touches.h"

#include "tables/model.h"

#define HALF_LIFE (7 * MICROS_PER_DAY)
#define NO_TOUCHPOINT TEXT("(no touchpoint)")

typedef struct {
    SessionSource source;
    const Session *session; /* NULL for the stand-in of a conversion without any */
    double recency;         /* its weight under time decay */
} Touchpoint;

typedef struct {
    Touchpoint *touches;
    size_t count, last_non_direct;
    double total_recency;
} Path;

/* The user's sessions that started in the lookback and passed the gate; of very many, the latest. */
static bool find_path(Users *users, const User *user, int64_t time, Path *path) {
    const Settings *settings = users->out->settings;
    uint32_t end = timeline_after(&user->history, time);
    size_t most = end - timeline_after(&user->history, time - settings->conversions.lookback - 1);
    most = LESSER(most, settings->conversions.max_touches);
    *path = (Path){.touches = arena_alloc(&users->out->scratch, (most + 1) * sizeof(Touchpoint))};
    if (!path->touches) return false;
    for (uint32_t position = end - (uint32_t)most; position < end; position++) {
        Touchpoint *touch = &path->touches[path->count];
        touch->session = timeline_at(&user->history, position);
        recall_source(users, touch->session, &touch->source);
        path->count += !touch->source.exclusion.rule.data;
    }
    if (path->count == 0) {
        TrafficSource none = {{.source = NO_TOUCHPOINT, .medium = NO_TOUCHPOINT}, NO_TOUCHPOINT, NO_TEXT};
        path->touches[path->count++] = (Touchpoint){.source.own = none};
    }
    path->last_non_direct = path->count - 1;
    for (size_t i = 0; i < path->count; i++) {
        Touchpoint *touch = &path->touches[i];
        touch->recency = touch->session ? exp2((double)(touch->session->node.time - time) / HALF_LIFE) : 1;
        path->total_recency += touch->recency;
        if (!is_direct(touch->source.own.touch.source)) path->last_non_direct = i;
    }
    return true;
}

static double position_based_share(size_t position, size_t count) {
    if (count <= 2) return 1.0 / (double)count;
    return position == 0 || position == count - 1 ? 0.4 : 0.2 / (double)(count - 2);
}

static void set_shares(Row row, const Path *path, size_t position) {
    set_int(row, TOUCHES_POSITION, (int64_t)position + 1);
    set_int(row, TOUCHES_TOUCHES, (int64_t)path->count);
    set_double(row, TOUCHES_FIRST_TOUCH, position == 0);
    set_double(row, TOUCHES_LAST_TOUCH, position == path->count - 1);
    set_double(row, TOUCHES_LAST_NON_DIRECT, position == path->last_non_direct);
    set_double(row, TOUCHES_LINEAR, 1.0 / (double)path->count);
    set_double(row, TOUCHES_POSITION_BASED, position_based_share(position, path->count));
    set_double(row, TOUCHES_TIME_DECAY, path->touches[position].recency / path->total_recency);
}

void report_conversion(Users *users, User *user, const PendingHit *conversion) {
    const Hit *hit = &conversion->hit;
    Path path;
    if (!find_path(users, user, hit->time, &path)) return;
    Values fields;
    hit_read(hit, ALL_FIELDS, conversion->dictionary, &fields);
    Row row;
    for (size_t i = 0; i < path.count && start_row(users->out, TABLE_CONVERSION_TOUCHES, hit->day, &row); i++) {
        const Touchpoint *touch = &path.touches[i];
        set_hit_id(row, TOUCHES_EVENT_ID, hit);
        set_text(row, TOUCHES_EVENT_NAME, get_text(&fields, HIT_NAME));
        set_hit_time(row, TOUCHES_EVENT_TIMESTAMP, TOUCHES_EVENT_TIME, hit);
        set_text(row, TOUCHES_USER_PSEUDO_ID, hit->user);
        if (hit->kind == KIND_PURCHASE) {
            set_text(row, TOUCHES_TRANSACTION_ID, get_text(&fields, HIT_TRANSACTION_ID));
            set_text(row, TOUCHES_CURRENCY, get_text(&fields, HIT_CURRENCY));
            set_double_field(row, TOUCHES_REVENUE, &fields, HIT_REVENUE);
        }
        set_text(row, TOUCHES_SESSION_KEY, touch->source.key);
        if (touch->session && !(hit->flags & LACKS_TIMESTAMP))
            set_int(row, TOUCHES_STARTED_AT, touch->session->node.time);
        set_traffic(row, TOUCHES_SOURCE, &touch->source.own);
        set_labels(row, TOUCHES_CUSTOM_CHANNEL, &touch->source.labels);
        set_shares(row, &path, i);
    }
}

/* A conversion needs its user's history, so it comes by `report_conversion`. */
const TableModel CONVERSION_TOUCHES_MODEL;
