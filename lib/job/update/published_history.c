#include "job/update/published_history.h"

#include "base/text_map.h"
#include "engine/pipeline.h"
#include "job/folder/published.h"
#include "users/activity.h"

typedef struct {
    Job *job;
    Arena texts;
    TextMap buyers; /* the user_id of each session that has one and a transaction, by its key */
} Recalling;

static Activity activity_at(ActivityKind kind, const ga4_row *row, int64_t first_time, int64_t last_time) {
    return (Activity){kind, (int32_t)ga4_row_int(row, COLUMN_DATE), first_time, last_time,
                      .has_times = first_time != 0};
}

static void recall_session(Recalling *recalling, const ga4_row *row) {
    Activity activity =
        activity_at(ACTIVITY_SESSION, row, ga4_row_int(row, SESSIONS_STARTED_AT), ga4_row_int(row, SESSIONS_ENDED_AT));
    activity.session_id = ga4_row_int(row, SESSIONS_GA_SESSION_ID);
    activity.is_engaged = ga4_row_int(row, SESSIONS_IS_ENGAGED);
    /* Release 0.1.0 did not have the column. */
    activity.is_new_user = ga4_row_is_null(row, SESSIONS_IS_NEW_USER)
                               ? ga4_row_int(row, SESSIONS_GA_SESSION_NUMBER) == 1
                               : ga4_row_int(row, SESSIONS_IS_NEW_USER);
    activity.own = (TrafficSource){.touch = {.source = ga4_row_text(row, SESSIONS_SOURCE),
                                             .medium = ga4_row_text(row, SESSIONS_MEDIUM),
                                             .campaign = ga4_row_text(row, SESSIONS_CAMPAIGN)},
                                   .channel = ga4_row_text(row, SESSIONS_CHANNEL)};
    Text user_id = ga4_row_text(row, SESSIONS_USER_ID);
    share_activity(pipeline_output(recalling->job->pipeline), 0, ga4_row_text(row, SESSIONS_USER_PSEUDO_ID), user_id,
                   &activity, NULL);
    if (!user_id.data || !ga4_row_int(row, SESSIONS_TRANSACTIONS)) return;
    Text key = arena_copy(&recalling->texts, ga4_row_text(row, SESSIONS_SESSION_KEY));
    Text *kept = arena_alloc(&recalling->texts, sizeof *kept);
    if (kept) *kept = arena_copy(&recalling->texts, user_id);
    if (kept && key.data && !text_map_put(&recalling->job->memory, &recalling->buyers, key, kept))
        recalling->texts.failed = true;
}

static void recall_transaction(Recalling *recalling, const ga4_row *row) {
    Text session = ga4_row_text(row, TRANSACTIONS_SESSION_KEY), device = ga4_row_text(row, TRANSACTIONS_USER_PSEUDO_ID);
    int64_t time = ga4_row_int(row, TRANSACTIONS_EVENT_TIMESTAMP);
    Activity activity = activity_at(session.data ? ACTIVITY_TRANSACTION : ACTIVITY_LONE_TRANSACTION, row, time, time);
    const Text *of_session = text_map_get(&recalling->buyers, session);
    Text user_id = !session.data ? ga4_row_text(row, TRANSACTIONS_USER_ID) : of_session ? *of_session : NO_TEXT;
    Values money;
    money.present = 0;
    put_text(&money, HIT_CURRENCY, ga4_row_text(row, TRANSACTIONS_CURRENCY));
    if (!ga4_row_is_null(row, TRANSACTIONS_REVENUE))
        put_double(&money, HIT_REVENUE, ga4_row_double(row, TRANSACTIONS_REVENUE));
    if (!ga4_row_is_null(row, TRANSACTIONS_REVENUE_USD))
        put_double(&money, HIT_AMOUNT_USD, ga4_row_double(row, TRANSACTIONS_REVENUE_USD));
    if (device.data || user_id.data)
        share_activity(pipeline_output(recalling->job->pipeline), 0, device, user_id, &activity, &money);
}

static ga4_status recall_rows(void *context, Batch *batch) {
    Recalling *recalling = context;
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        if (!ga4_row_is_null(&row, COLUMN_DATE))
            (batch->table->id == TABLE_SESSIONS ? recall_session : recall_transaction)(recalling, &row);
    }
    return recalling->texts.failed ? fail_memory(&recalling->job->error) : GA4_OK;
}

static ga4_status recall_table(const PartitionFolder *folder, TableId table, int32_t horizon, Recalling *recalling) {
    for (size_t i = 0; i < folder->brand->partitions.count; i++) {
        PartitionRecord *partition = &folder->brand->partitions.items[i];
        if (partition->table != table || partition->date >= horizon || !partition->rows || partition->is_missing)
            continue;
        ga4_status status = read_published(folder, partition, &(Reading){.visit = recall_rows, .context = recalling});
        TRY(pass_over_unreadable(recalling->job, partition, status));
    }
    return GA4_OK;
}

ga4_status recall_published_history(const PartitionFolder *folder, int32_t horizon) {
    Job *job = folder->kept->out.job;
    Recalling recalling = {job, {.memory = &job->memory}, {0}};
    ga4_status status = recall_table(folder, TABLE_SESSIONS, horizon, &recalling);
    if (status == GA4_OK) status = recall_table(folder, TABLE_TRANSACTIONS, horizon, &recalling);
    text_map_free(&job->memory, &recalling.buyers);
    arena_free(&recalling.texts);
    pipeline_begin_history_at(job->pipeline, horizon);
    return status;
}
