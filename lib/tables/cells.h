/* Cells, and runs of cells, that several tables have. */
#ifndef GA4_TABLES_CELLS_H
#define GA4_TABLES_CELLS_H

#include "hits/custom_values.h"
#include "rules/purchases.h"

/* Sets a row's source, medium, campaign and channel. */
static inline void set_traffic(Row row, int source_column, const TrafficSource *traffic) {
    set_text(row, source_column, traffic->touch.source);
    set_text(row, source_column + 1, traffic->touch.medium);
    set_text(row, source_column + 2, traffic->touch.campaign);
    set_text(row, source_column + 3, traffic->channel);
}

static inline void set_labels(Row row, int custom_channel_column, const Labels *labels) {
    set_text(row, custom_channel_column, labels->custom_channel);
    set_text(row, custom_channel_column + 1, labels->marketing_group_id);
}

static inline void set_seconds(Row row, int column, Sum milliseconds) {
    set_double(row, column, (double)milliseconds / 1000);
}

/* Null for a hit without a session. */
static inline Text hit_session_key(const Hit *hit, Arena *arena) {
    return hit_is(hit, HAS_SESSION) ? session_key(hit->user, hit->session_id, arena) : NO_TEXT;
}

static inline void set_hit_time(Row row, int event_timestamp_column, int event_time_column, const Hit *hit) {
    if (hit_is(hit, LACKS_TIMESTAMP)) return;
    set_int(row, event_timestamp_column, hit->time);
    set_int(row, event_time_column, hit->time);
}

static inline void set_hit_id(Row row, int column, const Hit *hit) {
    char id[ID_TEXT_MAX];
    set_text(row, column, hit_event_id(hit, id));
}

static inline void set_double_field(Row row, int column, const Values *values, int field) {
    if (has(values, field)) set_double(row, column, get_double(values, field));
}

/* Sets the columns that `transactions` and `refunds` share. */
void set_order_columns(Output *out, Row row, const Hit *hit, const Values *fields);

/* Sets a row's currency and, in the next column, its revenue. */
void set_revenue(Row row, int currency_column, const Revenue *revenue);

/* Leaves the cell null, and is false, if the value does not convert exactly. */
bool set_custom(Row row, int number, Text value);

/* Sets the row's custom columns of that kind from packed values. */
void set_custom_columns(const Settings *settings, Row row, Text packed, bool of_item);

#endif
