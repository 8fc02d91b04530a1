/* Which of a brand's exports are new, changed or gone. */
#include "base/hash.h"
#include "job/inputs/contents.h"
#include "job/update/plan.h"
#include "job/update/unpacked_contents.h"

#include <stdlib.h>

static int by_date(const void *left, const void *right) {
    return COMPARE(((const Input *)left)->name.date, ((const Input *)right)->name.date);
}

static int compare_dates(const void *date, const void *record) {
    return COMPARE(*(const int32_t *)date, ((const DayRecord *)record)->date);
}

const ExportDay *export_day(const Plan *plan, int32_t date) {
    return plan->days.count ? bsearch(&date, plan->days.items, plan->days.count, sizeof(ExportDay), compare_dates)
                            : NULL;
}

int32_t first_unread_date(const Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].is_unread) return plan->days.items[i].record.date;
    }
    return NEVER_DATE;
}

static const DayRecord *final_record(const BrandRecord *brand, int32_t date) {
    return brand->days.count && date < brand->first_open_date
               ? bsearch(&date, brand->days.items, brand->days.count, sizeof(DayRecord), compare_dates)
               : NULL;
}

/* Old files are deleted one at a time, and what is left of a day must not pass for a smaller export. */
static bool is_partly_deleted(const Job *job, const DayRecord *old, const Input *files, size_t count) {
    int64_t kept = 0, shards = 0;
    bool has_same_first = false;
    for (const Input *file = files; file < files + count; file++) {
        if (file->name.kind != old->kind) continue;
        kept++;
        shards = GREATER(shards, file->name.shard + 1);
        has_same_first |= file->size == old->first_size;
    }
    return shards > kept || (kept < old->files && has_same_first && job->backfill != old->date);
}

static ga4_status drop_partly_deleted(Job *job, Plan *plan) {
    Input *files = plan->files.items;
    size_t count = plan->files.count;
    if (count) qsort(files, count, sizeof *files, by_date);
    plan->files.count = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        int32_t date = files[first].name.date;
        while (end < count && files[end].name.date == date) end++;
        const DayRecord *old = final_record(plan->record, date);
        if (old && is_partly_deleted(job, old, files + first, end - first)) {
            TRY(job_notice(job,
                           "brand %s: the export of %s has lost shards, so it counts as deleted; if it is whole now, "
                           "backfill from that date",
                           plan->record->name, date_text(date).text));
            continue;
        }
        memmove(files + plan->files.count, files + first, (end - first) * sizeof *files);
        plan->files.count += end - first;
    }
    return GA4_OK;
}

static ga4_status hash_files(Job *job, const ExportDay *day, bool unpacks, uint64_t *hash) {
    *hash = 0;
    for (size_t i = 0; i < day->file_count; i++) {
        uint64_t contents;
        TRY(unpacks ? hash_unpacked_contents(job, day->files[i].path, &contents)
                    : hash_contents(job, day->files[i].path, INT64_MAX, &contents));
        *hash = hash_number(contents, *hash);
    }
    return GA4_OK;
}

/* A file that was only copied again, touched or compressed has not changed. */
static ga4_status examine(Job *job, Plan *plan, ExportDay *day, const DayRecord *old) {
    DayRecord *record = &day->record;
    record->files = (int64_t)day->file_count;
    record->first_size = day->files->size;
    for (size_t i = 0; i < day->file_count; i++) {
        const Input *file = &day->files[i];
        record->stamp = hash_number((uint64_t)file->size, hash_number(file->times, record->stamp + file->inode));
    }
    if (old) record->contents = old->contents, record->rates = old->rates;
    if (!old || old->stamp != record->stamp) {
        plan->has_news = true;
        TRY(hash_files(job, day, false, &record->contents));
    }
    if (old && old->contents != record->contents && record->date < plan->record->first_open_date) {
        uint64_t unpacked;
        TRY(hash_files(job, day, true, &unpacked));
        if (unpacked == old->contents) record->contents = unpacked;
    }
    day->is_unread = !old || old->is_left_out;
    day->is_changed = day->is_unread || old->kind != record->kind || old->contents != record->contents ||
                      (job->backfill != NO_DATE && record->date >= job->backfill);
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
    before_daily_add(&plan->before_daily, day.record.date, day.record.kind);
    return ARRAY_PUSH(&job->memory, plan->days, day) ? GA4_OK : fail_memory(&job->error);
}

static ga4_status refuse_undated(Job *job, Inputs *files) {
    for (; files->count && !is_dated(files->items[files->count - 1].name.kind); files->count--) {
        const Input *file = &files->items[files->count - 1];
        if (file->name.kind != EXPORT_UNDATED || file->name.form == FORM_OTHER) continue;
        return fail(
            &job->error, GA4_BAD_INPUT,
            "update cannot date %s: name it, or its folder, events_YYYYMMDD, or move it out of the brand's exports",
            file->path);
    }
    return GA4_OK;
}

ga4_status list_export_days(Job *job, Plan *plan) {
    TRY(drop_partly_deleted(job, plan));
    TRY(choose_inputs(job, &plan->files));
    TRY(refuse_undated(job, &plan->files));
    const BrandRecord *brand = plan->record;
    const Input *files = plan->files.items;
    for (size_t file = 0, count = plan->files.count, known = 0; file < count || known < brand->days.count;) {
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
