/* `channels`: each session with its labels. */
#include "tables/model.h"

static void add_session(Output *out, const SessionSummary *summary) {
    const SessionSource *source = &summary->source;
    Row row;
    if (!start_row(out, TABLE_CHANNELS, summary->day, &row)) return;
    set_text(row, CHANNELS_SESSION_KEY, source->key);
    set_traffic(row, CHANNELS_SOURCE, &source->own);
    set_text(row, CHANNELS_LAST_NON_DIRECT_CHANNEL, source->last_non_direct.channel);
    set_text(row, CHANNELS_CUSTOM_CHANNEL, source->labels.custom_channel);
    set_text(row, CHANNELS_MARKETING_GROUP_ID, source->labels.marketing_group_id);
    set_text(row, CHANNELS_RESPONSE_CODE, source->labels.response_code);
    set_text(row, CHANNELS_MATCHED_RULE, source->labels.matched_rule);
}

const TableModel CHANNELS_MODEL = {.session = add_session};
