/* `funnels`: the sessions that have each step, under the session's date. */
#include "rules/funnels.h"
#include "base/number.h"
#include "tables/model.h"

/* Snapshots hold these numbers. */
enum { SESSIONS, SESSIONS_WITH_STEP, SUM_COUNT };
/* In the order of their columns. */
enum { FUNNEL, STEP_NUMBER, STEP, CHANNEL, DEVICE_CATEGORY, DIMENSIONS };

static void count_funnel(Output *out, const SessionSummary *summary, const Funnel *funnel, uint64_t steps) {
    bool has_all_so_far = true;
    for (size_t i = 0; i < funnel->step_count; i++) {
        bool has_step = steps >> (funnel->first_step + i) & 1;
        has_all_so_far &= has_step;
        if (!has_step) continue;
        char number[NUMBER_TEXT_MAX];
        Text dimensions[DIMENSIONS] = {funnel->name, text_between(number, format_int(number, (int64_t)i + 1)),
                                       out->settings->funnel_steps.items[funnel->first_step + i].name,
                                       summary->source.last_non_direct.channel, summary->source.device.device_category};
        Sum *sums = totals_for(out, TABLE_FUNNELS, summary->day, dimensions, DIMENSIONS, NO_TEXT, SUM_COUNT);
        sums[SESSIONS] += has_all_so_far;
        sums[SESSIONS_WITH_STEP]++;
    }
}

static void count_session(Output *out, const SessionSummary *summary) {
    uint64_t steps = steps_of_session(out, summary->session);
    for (size_t i = 0; steps && i < out->settings->funnels.count; i++)
        count_funnel(out, summary, &out->settings->funnels.items[i], steps);
}

static void add_row(Output *out, Total *total, TotalGroup *rest) {
    (void)rest;
    Row row;
    if (total->key.dimension_count != DIMENSIONS || !start_total_row(out, total, 0, FUNNELS_DATA_IS_FINAL, &row))
        return;
    for (int i = 0; i < DIMENSIONS; i++) set_custom(row, FUNNELS_FUNNEL + i, total->dimensions[i]);
    set_count(row, FUNNELS_SESSIONS, total->sums[SESSIONS]);
    set_count(row, FUNNELS_SESSIONS_WITH_STEP, total->sums[SESSIONS_WITH_STEP]);
}

const TableModel FUNNELS_MODEL = {.session = count_session, .total = add_row};
