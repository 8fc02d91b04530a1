/* Finding what has changed. */
#include "job/update/plan.h"

#include "base/hash.h"
#include "job/inputs/contents.h"

#include <stdlib.h>

static ga4_status narrow_settings(Job *job, int brand, int32_t as_of, Settings *narrow) {
    const Settings *all = job->settings;
    memcpy(narrow, all, sizeof *narrow);
    atomic_init(&narrow->references, 1); /* never given up: it owns nothing */
    narrow->brands.items += brand;
    narrow->brands.count = 1;
    narrow->gate.is_configured = has_gate(narrow);
    narrow->as_of = as_of;
    size_t count = 0;
    for (size_t i = 0; i < all->spend.count; i++) count += all->spend.items[i].brand == brand;
    SpendRow *spend = arena_alloc(&job->scratch, count * sizeof *spend);
    if (!spend) return fail_memory(&job->error);
    narrow->spend.items = spend;
    narrow->spend.count = count;
    for (size_t i = 0; i < all->spend.count; i++) {
        if (all->spend.items[i].brand != brand) continue;
        *spend = all->spend.items[i];
        spend++->brand = 0;
    }
    return GA4_OK;
}

/* A file that was only copied again, or touched, has not changed. */
static ga4_status examine(Job *job, Plan *plan, ExportDay *day, const DayRecord *old) {
    DayRecord *record = &day->record;
    for (size_t i = 0; i < day->file_count; i++) {
        const Input *file = &day->files[i];
        record->stamp = hash_number((uint64_t)file->size, hash_number(file->times, record->stamp + file->inode));
    }
    if (old && old->stamp == record->stamp) {
        record->contents = old->contents;
    } else {
        plan->has_new_stamps = true;
        for (size_t i = 0; i < day->file_count; i++) {
            uint64_t contents;
            TRY(hash_contents(job, day->files[i].path, INT64_MAX, &contents));
            record->contents = hash_number(contents, record->contents);
        }
    }
    day->is_changed = !old || old->kind != record->kind || old->contents != record->contents;
    return GA4_OK;
}

static ga4_status add_day(Job *job, Plan *plan, ExportDay day, const DayRecord *old) {
    int64_t size = 0;
    for (size_t i = 0; i < day.file_count; i++) size += day.files[i].size;
    /* Neither a download that has not begun nor a leftover intraday file may take the place of what was read. */
    if (size > 0 && !(old && day.record.kind > old->kind)) {
        TRY(examine(job, plan, &day, old));
    } else if (old) {
        day = (ExportDay){.record = *old};
    } else {
        return GA4_OK;
    }
    day.is_changed |= plan->has_new_rules || (job->backfill != NO_DATE && day.record.date >= job->backfill);
    if (day.is_changed) plan->exports_from = LESSER(plan->exports_from, day.record.date);
    return ARRAY_PUSH(&job->memory, plan->days, day) ? GA4_OK : fail_memory(&job->error);
}

static ga4_status list_days(Job *job, Plan *plan, const Input *files, size_t count) {
    const BrandRecord *brand = plan->record;
    for (size_t file = 0, known = 0; file < count || known < brand->days.count;) {
        const DayRecord *old = known < brand->days.count ? &brand->days.items[known] : NULL;
        ExportDay day = {.record.date =
                             LESSER(file < count ? files[file].name.date : NEVER_DATE, old ? old->date : NEVER_DATE)};
        for (; file < count && files[file].name.date == day.record.date; file++) {
            if (!day.file_count++) day.files = &files[file];
            day.record.kind = GREATER(day.record.kind, files[file].name.kind);
        }
        if (old && old->date != day.record.date) old = NULL;
        known += old != NULL;
        TRY(add_day(job, plan, day, old));
    }
    return GA4_OK;
}

static int by_date(const void *left, const void *right) {
    return COMPARE(((const SpendRecord *)left)->date, ((const SpendRecord *)right)->date);
}

static uint64_t hash_spend(const SpendRow *row) {
    uint64_t hash = hash_number(load64(&row->cost), hash_number((uint64_t)row->clicks, (uint64_t)row->impressions));
    const Text texts[] = {row->source, row->medium, row->campaign, row->currency};
    for (size_t i = 0; i < COUNT_OF(texts); i++) hash = hash_text(texts[i], hash);
    return hash;
}

static ga4_status compare_spend(Job *job, Plan *plan) {
    size_t count = plan->settings.spend.count;
    if (!ARRAY_RESERVE(&job->memory, plan->spend, count + 1)) return fail_memory(&job->error);
    SpendRecord *dates = plan->spend.items;
    for (size_t i = 0; i < count; i++) {
        dates[i] = (SpendRecord){plan->settings.spend.items[i].date, hash_spend(&plan->settings.spend.items[i])};
    }
    qsort(dates, count, sizeof *dates, by_date);
    for (size_t i = 0; i < count; i++) {
        if (plan->spend.count && dates[plan->spend.count - 1].date == dates[i].date) {
            dates[plan->spend.count - 1].digest += dates[i].digest;
        } else {
            dates[plan->spend.count++] = dates[i];
        }
    }
    for (size_t i = 0; i < GREATER(plan->spend.count, plan->record->spend.count); i++) {
        SpendRecord none = {NEVER_DATE, 0}, now = i < plan->spend.count ? dates[i] : none;
        SpendRecord before = i < plan->record->spend.count ? plan->record->spend.items[i] : none;
        if (now.date != before.date || now.digest != before.digest)
            plan->rows_from = LESSER(plan->rows_from, LESSER(now.date, before.date));
    }
    return GA4_OK;
}

/* Past the day after the last export, which `checks` may call missing, a date has no rows to flag. */
static void compare_finality(Plan *plan) {
    const BrandRecord *brand = plan->record;
    if (brand->first_open_date == plan->first_open_date || brand->first_open_date == NO_DATE) return;
    int32_t first_flipped = LESSER(brand->first_open_date, plan->first_open_date);
    int32_t last = plan->days.count ? last_export_date(plan) + 1 : NEVER_DATE;
    if (brand->partitions.count) last = GREATER(last, brand->partitions.items[brand->partitions.count - 1].date);
    if (first_flipped <= last) plan->rows_from = LESSER(plan->rows_from, first_flipped);
}

ga4_status plan_brand(Job *job, const Manifest *manifest, int brand, int32_t as_of, Input *files, size_t count,
                      Plan *plan) {
    TRY(narrow_settings(job, brand, as_of, &plan->settings));
    for (size_t i = 0; i < count; i++) files[i].brand = 0;
    const Settings *settings = &plan->settings;
    plan->record = manifest_brand(manifest, settings->brands.items->name.data);
    plan->rules = hash_number(manifest->tables & ~TABLE_BIT(TABLE_REJECTS),
                              hash_number(brand_fingerprint(settings->brands.items), settings->fingerprint));
    bool is_new = plan->record->first_open_date == NO_DATE;
    plan->has_new_rules = !is_new && plan->rules != plan->record->rules;
    plan->first_open_date = GREATER(as_of - settings->final_after_days, FIRST_DATE + 1);
    plan->exports_from = plan->rows_from = NEVER_DATE;
    if (job->backfill != NO_DATE) plan->rows_from = job->backfill;
    if (is_new || plan->has_new_rules) plan->rows_from = FIRST_DATE;
    TRY(list_days(job, plan, files, count));
    if (manifest->tables & TABLE_BIT(TABLE_CHANNEL_PERFORMANCE)) TRY(compare_spend(job, plan));
    compare_finality(plan);
    plan->next_day =
        plan->days.count ? LESSER(plan->first_open_date, last_export_date(plan) + 1) : plan->first_open_date;
    plan->has_work = plan->exports_from != NEVER_DATE || plan->rows_from != NEVER_DATE;
    return GA4_OK;
}

ga4_status plan_record(Job *job, const Plan *plan) {
    BrandRecord *brand = plan->record;
    if (!ARRAY_RESERVE(&job->memory, brand->days, plan->days.count) ||
        !ARRAY_RESERVE(&job->memory, brand->spend, plan->spend.count)) {
        return fail_memory(&job->error);
    }
    brand->days.count = plan->days.count;
    for (size_t i = 0; i < plan->days.count; i++) brand->days.items[i] = plan->days.items[i].record;
    brand->spend.count = plan->spend.count;
    for (size_t i = 0; i < plan->spend.count; i++) brand->spend.items[i] = plan->spend.items[i];
    brand->rules = plan->rules;
    if (plan->has_work) brand->first_open_date = plan->first_open_date;
    return GA4_OK;
}

void plan_free(Job *job, Plan *plan) {
    ARRAY_FREE(&job->memory, plan->days);
    ARRAY_FREE(&job->memory, plan->spend);
}
