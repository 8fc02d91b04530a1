#include "job/update/spend_changes.h"

#include "base/fold.h"
#include "base/hash.h"
#include "config/money/spend_rows.h"
#include "job/folder/published.h"

#include <math.h>

ga4_status take_spend(Job *job, int brand, Plan *plan) {
    const Settings *all = job->settings;
    for (size_t i = spend_after(all, brand, NO_DATE), end = spend_after(all, brand, NEVER_DATE); i < end; i++) {
        SpendRow row = all->spend.items[i];
        row.brand = 0;
        if (!ARRAY_PUSH(&job->memory, plan->spend_rows, row)) return fail_memory(&job->error);
    }
    return GA4_OK;
}

static uint64_t hash_spend(const SpendRow *row) {
    uint64_t hash = hash_number(load64(&row->cost), hash_number((uint64_t)row->clicks, (uint64_t)row->impressions));
    const Text texts[] = {row->source, row->medium, row->campaign, row->currency};
    for (size_t i = 0; i < COUNT_OF(texts); i++) hash = hash_text(texts[i], hash);
    return row->campaign_id.data ? hash_text(row->campaign_id, hash) : hash;
}

ga4_status compare_spend(Job *job, int32_t earliest, Plan *plan) {
    const SpendRow *rows = plan->spend_rows.items;
    const BrandRecord *brand = plan->record;
    for (size_t row = 0, count = plan->spend_rows.count, known = 0; row < count || known < brand->spend.count;) {
        SpendRecord old = known < brand->spend.count ? brand->spend.items[known] : (SpendRecord){.date = NEVER_DATE};
        SpendRecord now = {.date = LESSER(row < count ? rows[row].date : NEVER_DATE, old.date)};
        bool has_ids = false;
        for (; row < count && rows[row].date == now.date; row++) {
            now.digest += hash_spend(&rows[row]);
            has_ids |= rows[row].campaign_id.data != NULL;
        }
        known += old.date == now.date;
        now.is_changed = old.date != now.date || old.digest != now.digest;
        plan->has_work |= now.is_changed;
        /* Finished rows do not show the sessions' campaign ids. */
        if (now.is_changed && has_ids && now.date >= earliest) plan->rows_from = LESSER(plan->rows_from, now.date);
        if (!ARRAY_PUSH(&job->memory, plan->spend, now)) return fail_memory(&job->error);
    }
    return GA4_OK;
}

typedef struct {
    Job *job;
    const Plan *plan;
    int32_t date;
    const SpendRow *given, *given_end; /* by the files, for this date */
    ARRAY(SpendRow) published, rows;
} SpendChoice;

static bool has_same_source(const SpendRow *a, const SpendRow *b) {
    return text_equals(a->source, b->source) && text_equals(a->medium, b->medium);
}

static bool has_source(const SpendRow *first, const SpendRow *end, const SpendRow *wanted) {
    while (first != end && !has_same_source(first, wanted)) first++;
    return first != end;
}

/* By the files' rows of its source, or by the same cost of the same campaign under a source that is new. */
static bool is_replaced(const SpendChoice *choice, const SpendRow *old) {
    if (has_source(choice->given, choice->given_end, old)) return true;
    const SpendRow *published = choice->published.items;
    for (const SpendRow *row = choice->given; row != choice->given_end; row++) {
        if (text_equals(row->campaign, old->campaign) && fabs(row->cost - old->cost) < 1e-6 &&
            !has_source(published, published + choice->published.count, row))
            return true;
    }
    if (old->date < choice->plan->first_open_date) return false;
    /* A date that is still open follows the files, unless they begin after it. */
    for (size_t i = 0; i < choice->plan->spend_rows.count; i++) {
        const SpendRow *first = &choice->plan->spend_rows.items[i];
        if (has_same_source(first, old)) return first->date < old->date;
    }
    return true;
}

static ga4_status read_published_cost(void *context, Batch *batch) {
    SpendChoice *choice = context;
    Arena *arena = &choice->job->scratch;
    for (Row row = {batch, 0}; row.index < batch->rows; row.index++) {
        if (ga4_row_is_null(&row, PERFORMANCE_COST)) continue;
        SpendRow old = {.date = choice->date,
                        .source = folded(text_or(ga4_row_text(&row, PERFORMANCE_SOURCE), TEXT("")), arena),
                        .medium = folded(text_or(ga4_row_text(&row, PERFORMANCE_MEDIUM), TEXT("")), arena),
                        .campaign = filled(ga4_row_text(&row, PERFORMANCE_CAMPAIGN)),
                        .currency = ga4_row_text(&row, PERFORMANCE_CURRENCY),
                        .cost = ga4_row_double(&row, PERFORMANCE_COST),
                        .clicks = ga4_row_int(&row, PERFORMANCE_CLICKS),
                        .impressions = ga4_row_int(&row, PERFORMANCE_IMPRESSIONS)};
        Text *texts[] = {&old.source, &old.medium, &old.campaign, &old.currency};
        for (size_t i = 0; i < COUNT_OF(texts); i++) *texts[i] = arena_copy(arena, *texts[i]);
        if (!ARRAY_PUSH(&choice->job->memory, choice->published, old)) return fail_memory(&choice->job->error);
    }
    return arena->failed ? fail_memory(&choice->job->error) : GA4_OK;
}

static ga4_status choose_of_date(const PartitionFolder *folder, SpendChoice *choice) {
    Job *job = choice->job;
    for (const SpendRow *row = choice->given; row != choice->given_end; row++) {
        if (!ARRAY_PUSH(&job->memory, choice->rows, *row)) return fail_memory(&job->error);
    }
    PartitionRecord *old = find_partition(folder->brand, TABLE_CHANNEL_PERFORMANCE, choice->date);
    if (!old || old->rows == 0 || !is_published(folder, old)) return GA4_OK;
    choice->published.count = 0;
    TRY(pass_over_unreadable(job, old,
                             read_published(folder, old, &(Reading){.visit = read_published_cost, .context = choice})));
    for (size_t i = 0; i < choice->published.count; i++) {
        const SpendRow *row = &choice->published.items[i];
        if (!is_replaced(choice, row) && !ARRAY_PUSH(&job->memory, choice->rows, *row)) return fail_memory(&job->error);
    }
    return GA4_OK;
}

static ga4_status give_to_settings(Job *job, const SpendChoice *choice, Settings *settings) {
    size_t count = choice->rows.count;
    SpendRow *rows = arena_alloc(&job->scratch, count * sizeof *rows);
    if (rows && count) memcpy(rows, choice->rows.items, count * sizeof *rows);
    if (!rows || !sort_spend(&job->memory, rows, count)) return fail_memory(&job->error);
    settings->spend.items = rows;
    settings->spend.count = count;
    return GA4_OK;
}

ga4_status choose_spend(const PartitionFolder *folder, Plan *plan, DateFilter wants, const void *context) {
    Job *job = folder->kept->out.job;
    SpendChoice choice = {.job = job, .plan = plan, .given_end = plan->spend_rows.items};
    ga4_status status = GA4_OK;
    for (size_t i = 0, row = 0; status == GA4_OK && i < plan->spend.count; i++) {
        choice.date = plan->spend.items[i].date;
        choice.given = choice.given_end;
        for (; row < plan->spend_rows.count && plan->spend_rows.items[row].date == choice.date; row++)
            choice.given_end++;
        if (wants(context, &plan->spend.items[i])) status = choose_of_date(folder, &choice);
    }
    if (status == GA4_OK) status = give_to_settings(job, &choice, &plan->settings);
    ARRAY_FREE(&job->memory, choice.published);
    ARRAY_FREE(&job->memory, choice.rows);
    return status;
}
