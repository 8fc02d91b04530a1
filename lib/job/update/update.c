/* `ga4 update`: plan every brand, compute what differs as drafts, and publish them in one commit. A brand whose input
 * is bad holds up no other: the job fails once the rest is published. */
#include "job/folder/commit.h"
#include "job/update/brand_report.h"
#include "job/update/export_checks.h"
#include "job/update/update_brand.h"
#include "job/update/update_flat.h"

typedef struct {
    Plan plan;
    bool has_failed, is_without_old_exports;
} BrandUpdate;

typedef struct {
    Job *job;
    const Settings *settings; /* of all brands */
    KeptFolder folder;
    Inputs found;
    BrandUpdate *brands; /* one for each of the configuration */
    Error failure;       /* the first */
} Update;

/* A table that was once chosen is kept up, so that none goes stale unnoticed. */
static ga4_status adopt_options(Job *job, Manifest *manifest) {
    if (manifest->run && manifest->format != job->format) {
        return fail(&job->error, GA4_BAD_CONFIG,
                    "%s holds %s files: ask for that format, or choose a new output folder", job->out,
                    format_name(manifest->format));
    }
    if (manifest->tables & ~job_tables(job) & ~TABLE_BIT(TABLE_REJECTS)) {
        TRY(job_notice(job, "%s holds more tables than were asked for; all are kept up to date", job->out));
    }
    manifest->format = job->format;
    manifest->tables |= job_tables(job);
    for (size_t i = 0; i < job->settings->brands.count; i++) {
        BrandRecord brand = {.name = job->settings->brands.items[i].name.data, .first_open_date = NO_DATE};
        if (!manifest_brand(manifest, brand.name) && !ARRAY_PUSH(&job->memory, manifest->brands, brand))
            return fail_memory(&job->error);
    }
    return GA4_OK;
}

/* Lets the job go on after a failure that concerns this brand alone. */
static ga4_status set_aside(Update *update, BrandUpdate *brand, ga4_status status) {
    Job *job = update->job;
    job->settings = update->settings;
    if (status != GA4_BAD_INPUT && status != GA4_BAD_CONFIG) return status;
    brand->has_failed = true;
    Error cause = job->error;
    error_clear(&job->error);
    if (update->failure.status == GA4_OK) update->failure = cause;
    return strcmp(update->failure.message, cause.message) == 0 ? GA4_OK : job_notice(job, "%s", cause.message);
}

static ga4_status judge_search(void *context, int brand, ga4_status status) {
    Update *update = context;
    return set_aside(update, &update->brands[brand], status);
}

/* After a failure: the fault may lie in an old export, and then the new days can do without it. */
static ga4_status plan_without_old_exports(Update *update, size_t number) {
    Job *job = update->job;
    BrandUpdate *brand = &update->brands[number];
    const BrandRecord *record = brand->plan.record;
    if (!brand->has_failed || brand->is_without_old_exports || !record || job->backfill != NO_DATE) return GA4_OK;
    size_t checkpoints = record->checkpoints.count;
    int32_t first_date = checkpoints ? record->checkpoints.items[checkpoints - 1].next_day : record->first_open_date;
    for (size_t i = 0; i < update->found.count; i++) {
        const Input *file = &update->found.items[i];
        brand->is_without_old_exports |=
            file->brand == (int)number && is_dated(file->name.kind) && file->name.date < first_date;
    }
    if (!brand->is_without_old_exports) return GA4_OK;
    brand->has_failed = false;
    plan_free(job, &brand->plan);
    return set_aside(update, brand, plan_brand(&update->folder, (int)number, &update->found, first_date, &brand->plan));
}

static ga4_status tell_plan(Job *job, const Manifest *manifest, const Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        const ExportDay *day = &plan->days.items[i];
        int readings =
            reads_for_flat_tables(job, day) + (manifest->tables & DERIVED_TABLES && plan->computes_dates &&
                                               (day->is_unread || day->record.date >= plan->start.first_read));
        for (size_t file = 0; file < day->file_count; file++) job->bytes_total += readings * day->files[file].size;
    }
    if (plan->days.count == 0) return job_notice(job, "brand %s has no exports", plan->record->name);
    if (stopped_since(plan) == NO_DATE) return GA4_OK;
    return job_notice(job, "brand %s has no export after %s", plan->record->name,
                      date_text(last_export_date(plan)).text);
}

static ga4_status plan_brands(Update *update) {
    Job *job = update->job;
    size_t count = update->settings->brands.count;
    update->brands = arena_zeroed(&job->scratch, count, sizeof *update->brands);
    if (!update->brands) return fail_memory(&job->error);
    TRY(find_exports(job, &update->found, judge_search, update));
    bool has_exports = false;
    for (size_t i = 0; i < count; i++) {
        BrandUpdate *brand = &update->brands[i];
        if (brand->has_failed) continue;
        TRY(set_aside(update, brand, plan_brand(&update->folder, (int)i, &update->found, FIRST_DATE, &brand->plan)));
        TRY(plan_without_old_exports(update, i));
        if (brand->has_failed) continue;
        has_exports |= brand->plan.days.count > 0;
        TRY(tell_plan(job, &update->folder.manifest, &brand->plan));
    }
    if (has_exports) return GA4_OK;
    if (update->failure.status != GA4_OK) return (job->error = update->failure).status;
    return fail(&job->error, GA4_BAD_INPUT, "there are no export files in the brands' `exports` folders");
}

static ga4_status carry_out(Update *update, BrandUpdate *brand) {
    Job *job = update->job;
    JobCounts before = job->counts;
    job->settings = &brand->plan.settings;
    TRY(set_aside(update, brand, update_brand(&update->folder, &brand->plan)));
    if (brand->has_failed) job->counts = before;
    return GA4_OK;
}

static bool is_retired(const Update *update, const BrandRecord *brand) {
    int number;
    return find_brand(update->settings, brand->name, &number, &(Error){0}) != GA4_OK;
}

/* Whether any brand that has not failed has work, or with `or_news` anything for the manifest. */
static bool has_work(const Update *update, bool or_news) {
    for (size_t i = 0; i < update->settings->brands.count; i++) {
        const BrandUpdate *brand = &update->brands[i];
        if (!brand->has_failed && (brand->plan.has_work || (or_news && brand->plan.has_news))) return true;
    }
    return false;
}

static ga4_status update_brands(Update *update) {
    KeptFolder *folder = &update->folder;
    bool is_new_run = has_work(update, false);
    TRY(kept_folder_begin(folder, is_new_run));
    for (size_t i = 0; i < update->settings->brands.count; i++) {
        BrandUpdate *brand = &update->brands[i];
        if (brand->has_failed) continue;
        TRY(carry_out(update, brand));
        if (!brand->has_failed) continue;
        TRY(plan_without_old_exports(update, i));
        if (!brand->has_failed) TRY(carry_out(update, brand));
    }
    if (!has_work(update, !is_new_run)) return GA4_OK;
    for (size_t i = 0; is_new_run && i < folder->manifest.brands.count; i++) {
        BrandRecord *brand = &folder->manifest.brands.items[i];
        if (is_retired(update, brand)) TRY(update_retired_brand(folder, brand));
    }
    return commit(&folder->out, &folder->manifest);
}

static ga4_status perform(Update *update) {
    Job *job = update->job;
    TRY(kept_folder_open(job, &update->folder));
    TRY(adopt_options(job, &update->folder.manifest));
    TRY(plan_brands(update));
    if (has_work(update, true)) TRY(update_brands(update));
    for (size_t i = 0; i < update->settings->brands.count; i++) {
        const char *name = update->settings->brands.items[i].name.data;
        TRY(report_on_brand(job, &update->folder.manifest, manifest_brand(&update->folder.manifest, name)));
    }
    return (job->error = update->failure).status;
}

static ga4_status update_job(Job *job) {
    if (!job->out) return fail(&job->error, GA4_BAD_CONFIG, "update needs an output folder");
    if (job->given.count)
        return fail(&job->error, GA4_BAD_CONFIG, "update takes no inputs: it reads each brand's `exports`");
    Update update = {.job = job, .settings = job->settings};
    ga4_status status = perform(&update);
    job->settings = update.settings;
    kept_folder_close(&update.folder);
    for (size_t i = 0; update.brands && i < job->settings->brands.count; i++) plan_free(job, &update.brands[i].plan);
    ARRAY_FREE(&job->memory, update.found);
    return status;
}

ga4_status ga4_job_update(ga4_job *job) {
    return job_perform(job, update_job);
}
