/* `ga4 update`: plan every brand, compute what differs as drafts, and publish them in one commit. */
#include "job/export_checks.h"
#include "job/update/commit.h"
#include "job/update/update_derived.h"
#include "job/update/update_flat.h"

typedef struct {
    Job *job;
    OutFolder out;
    Manifest manifest;
    Inputs inputs;
    Plan *plans; /* one for each brand of the configuration */
    bool has_work, has_new_stamps;
} Update;

static ga4_status list_exports(Job *job, Inputs *inputs) {
    TRY(find_inputs(job, false, inputs));
    TRY(choose_inputs(job, inputs));
    for (size_t i = 0; i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        if (input->name.kind == EXPORT_UNDATED && input->name.form != FORM_OTHER) {
            return fail(
                &job->error, GA4_BAD_INPUT,
                "update cannot date %s: name it, or its folder, events_YYYYMMDD, or move it out of the brand's exports",
                input->path);
        }
    }
    return GA4_OK;
}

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

static ga4_status tell_plan(Job *job, const Plan *plan) {
    const char *name = plan->record->name;
    if (plan->has_new_rules)
        TRY(job_notice(job, "brand %s: the rules or tables have changed, so every date is redone", name));
    if (plan->days.count == 0) return job_notice(job, "brand %s has no exports", name);
    if (stopped_since(plan) == NO_DATE) return GA4_OK;
    return job_notice(job, "brand %s has no export after %s", name, date_text(last_export_date(plan)).text);
}

static void add_to_total(Job *job, const Manifest *manifest, const Plan *plan) {
    for (size_t i = 0; i < plan->days.count; i++) {
        const ExportDay *day = &plan->days.items[i];
        int readings = (day->is_changed && reads_for_flat_tables(job, manifest)) +
                       (manifest->tables & DERIVED_TABLES && day->record.date >= plan->start.first_read);
        for (size_t file = 0; file < day->file_count; file++) job->bytes_total += readings * day->files[file].size;
    }
}

static ga4_status plan_brands(Update *update) {
    Job *job = update->job;
    const Inputs *inputs = &update->inputs;
    int32_t as_of = as_of_date(job->settings);
    bool has_exports = false;
    for (size_t brand = 0, next = 0; brand < job->settings->brands.count; brand++) {
        size_t first = next, count = 0;
        for (; next < inputs->count && inputs->items[next].brand == (int)brand; next++)
            count += is_dated(inputs->items[next].name.kind);
        Plan *plan = &update->plans[brand];
        TRY(plan_brand(job, &update->manifest, (int)brand, as_of, count ? inputs->items + first : NULL, count, plan));
        has_exports |= plan->days.count > 0;
        update->has_new_stamps |= plan->has_new_stamps;
        if (plan->has_work) {
            update->has_work = true;
            TRY(plan_start(job, &update->manifest, plan));
            add_to_total(job, &update->manifest, plan);
        }
        TRY(tell_plan(job, plan));
    }
    return has_exports ? GA4_OK
                       : fail(&job->error, GA4_BAD_INPUT, "there are no export files in the brands' `exports` folders");
}

static ga4_status compute_brand(Job *job, Plan *plan, Partitions *partitions) {
    JobCounts before = job->counts;
    for (size_t i = 0; i < plan->days.count; i++) {
        if (plan->days.items[i].is_changed) TRY(update_flat_day(partitions, &plan->days.items[i]));
    }
    if (partitions->folder.manifest->tables & DERIVED_TABLES) {
        job->counts.read = before.read; /* those days are about to be counted again */
        TRY(update_derived(partitions, plan));
    }
    return partitions_record(partitions);
}

static ga4_status update_brand(Update *update, Plan *plan) {
    Job *job = update->job;
    ga4_status status = GA4_OK;
    if (plan->has_work) {
        const Settings *all = job->settings;
        Partitions partitions = {.folder = {&update->out, &update->manifest, plan->record},
                                 .forced_from = plan->has_new_rules        ? FIRST_DATE
                                                : job->backfill == NO_DATE ? NEVER_DATE
                                                                           : job->backfill};
        job->settings = &plan->settings;
        status = compute_brand(job, plan, &partitions);
        job->settings = all;
        partitions_free(&partitions);
    }
    return status == GA4_OK ? plan_record(job, plan) : status;
}

/* A brand with nothing to compute still fails its check on each new day, for as long as its export has stopped. */
static void count_stopped_exports(Update *update) {
    for (size_t i = 0; update->manifest.tables & TABLE_BIT(TABLE_CHECKS) && i < update->job->settings->brands.count;
         i++) {
        const Plan *plan = &update->plans[i];
        bool is_judged = !plan->has_work && (update->has_work || plan->first_open_date > plan->record->first_open_date);
        update->job->counts.failed_checks +=
            is_judged && stopped_since(plan) != NO_DATE && stopped_since(plan) < plan->first_open_date;
    }
}

static ga4_status perform(Update *update) {
    Job *job = update->job;
    bool has_completed;
    TRY(out_folder_open(job, false, &update->out));
    update->out.is_durable = true;
    TRY(recover(&update->out, &update->manifest, &has_completed));
    if (has_completed) TRY(job_notice(job, "completed an update that was interrupted"));
    TRY(list_exports(job, &update->inputs));
    TRY(adopt_options(job, &update->manifest));
    update->plans = arena_zeroed(&job->scratch, job->settings->brands.count, sizeof *update->plans);
    if (!update->plans) return fail_memory(&job->error);
    TRY(plan_brands(update));
    count_stopped_exports(update);
    if (!update->has_work && !update->has_new_stamps) return GA4_OK;
    /* No loader has heard of an interrupted run, so its changes stay in the lists. */
    if (update->has_work && !has_completed) manifest_begin_run(&update->manifest);
    TRY(out_folder_open_drafts(&update->out));
    for (size_t i = 0; i < job->settings->brands.count; i++) TRY(update_brand(update, &update->plans[i]));
    return commit(&update->out, &update->manifest);
}

static ga4_status update_job(Job *job) {
    if (!job->out) return fail(&job->error, GA4_BAD_CONFIG, "update needs an output folder");
    if (job->given.count)
        return fail(&job->error, GA4_BAD_CONFIG, "update takes no inputs: it reads each brand's `exports`");
    Update update = {.job = job};
    ga4_status status = perform(&update);
    discard_drafts(&update.out);
    out_folder_close(&update.out);
    for (size_t i = 0; update.plans && i < job->settings->brands.count; i++) plan_free(job, &update.plans[i]);
    manifest_free(&update.manifest, &job->memory);
    ARRAY_FREE(&job->memory, update.inputs);
    return status;
}

ga4_status ga4_job_update(ga4_job *job) {
    return job_perform(job, update_job);
}
