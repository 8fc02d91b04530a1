/* `ga4 forget`: find the users' devices, rewrite every partition and checkpoint that holds any, and commit. */
#include "engine/pipeline.h"
#include "job/folder/commit.h"
#include "job/folder/erasure.h"
#include "job/folder/published.h"
#include "job/folder/restate.h"
#include "job/forget/user_list.h"

#include <pthread.h>

typedef struct {
    Job *job;
    KeptFolder folder;
    Forgotten named;   /* the ids that this job was given */
    UserIds ids;       /* those, then their devices */
    UserIds owner_ids; /* the user_ids seen on the devices that were named */
    Forgotten owners;
    TextMap met;
    Arena texts;
    pthread_mutex_t lock; /* a pipeline can show its users on any thread */
    Settings narrow;
} Forgetting;

static void note_id(Forgetting *forgetting, UserIds *ids, Text id) {
    const Memory *memory = &forgetting->job->memory;
    pthread_mutex_lock(&forgetting->lock);
    Text kept = text_map_get(&forgetting->met, id) == ids ? NO_TEXT : arena_copy(&forgetting->texts, id);
    if (kept.data && !(text_map_put(memory, &forgetting->met, kept, ids) && ARRAY_PUSH(memory, *ids, kept)))
        forgetting->texts.failed = true;
    pthread_mutex_unlock(&forgetting->lock);
}

static bool note_device(const void *context, Text device, Text user_id) {
    Forgetting *forgetting = (Forgetting *)context;
    if (device.length == 0 || user_id.length == 0) return false;
    if (is_forgotten(&forgetting->named, user_id)) note_id(forgetting, &forgetting->ids, device);
    if (is_forgotten(&forgetting->named, device)) note_id(forgetting, &forgetting->owner_ids, user_id);
    return false;
}

static bool is_device_or_user(const char *column) {
    return strcmp(column, "user_pseudo_id") == 0 || strcmp(column, "user_id") == 0;
}

static ga4_status note_devices(void *forgetting, Batch *batch) {
    int device = ga4_column_index(batch->table, "user_pseudo_id"), user = ga4_column_index(batch->table, "user_id");
    for (Row row = {batch, 0}; batch->columns[user].filled && row.index < batch->rows; row.index++)
        note_device(forgetting, ga4_row_text(&row, device), ga4_row_text(&row, user));
    return GA4_OK;
}

static int32_t place_nowhere(const void *context, TableId table, int32_t date) {
    (void)context, (void)table, (void)date;
    return NO_DATE;
}

/* Restores it through the filter, and saves what is left as a draft if `is_erasing`. */
static ga4_status filter_checkpoint(Partitions *partitions, CheckpointRecord checkpoint, UserFilter filter,
                                    bool is_erasing, bool *is_sound) {
    const KeptFolder *folder = partitions->folder.kept;
    Job *job = folder->out.job;
    FileName name = checkpoint_name(partitions->folder.brand->name, checkpoint);
    partitions->skipped_users = filter;
    TRY(partitions_begin(partitions, folder->manifest.tables & DERIVED_TABLES, (Placement){place_nowhere, NULL}));
    TRY(restore_checkpoint(job, partitions->folder.brand->name, checkpoint, is_sound));
    if (!*is_sound || !is_erasing) return GA4_OK;
    Draft draft;
    TRY(draft_open(&folder->out, name.text, STATE_NAME, &draft));
    return draft_close(&draft,
                       job_judge(job, ga4_save(job->pipeline, name.text, strlen(name.text), draft_write, &draft)));
}

/* One that is damaged may still hold the users, and is dropped. */
static ga4_status filter_checkpoints(Partitions *partitions, UserFilter filter, bool is_erasing) {
    BrandRecord *brand = partitions->folder.brand;
    size_t kept = 0;
    for (size_t i = 0; i < brand->checkpoints.count; i++) {
        bool is_sound = false;
        ga4_status status = filter_checkpoint(partitions, brand->checkpoints.items[i], filter, is_erasing, &is_sound);
        partitions_close(partitions);
        TRY(status);
        if (is_sound) brand->checkpoints.items[kept++] = brand->checkpoints.items[i];
    }
    brand->checkpoints.count = kept;
    return GA4_OK;
}

static ga4_status find_devices(Forgetting *forgetting, Partitions *partitions) {
    const BrandRecord *brand = partitions->folder.brand;
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        const Table *table = &BUILT_IN_TABLES[partition->table];
        if (partition->rows == 0 || ga4_column_index(table, "user_pseudo_id") < 0 ||
            ga4_column_index(table, "user_id") < 0 || !is_published(&partitions->folder, partition))
            continue;
        TRY(read_published(&partitions->folder, partition,
                           &(Reading){.is_wanted = is_device_or_user, .visit = note_devices, .context = forgetting}));
    }
    TRY(filter_checkpoints(partitions, (UserFilter){note_device, forgetting}, false));
    return forgetting->texts.failed ? fail_memory(&forgetting->job->error) : GA4_OK;
}

static ga4_status erase(Forgetting *forgetting, Partitions *partitions) {
    TRY(restate_partitions(partitions, (Restating){.erases = true, .owners = &forgetting->owners}));
    return filter_checkpoints(partitions, (UserFilter){is_forgotten_user, &forgetting->folder.forgotten}, true);
}

static ga4_status for_each_brand(Forgetting *forgetting, ga4_status (*work)(Forgetting *, Partitions *)) {
    Job *job = forgetting->job;
    const Settings *all = job->settings;
    Manifest *manifest = &forgetting->folder.manifest;
    for (BrandRecord *brand = manifest->brands.items; brand < manifest->brands.items + manifest->brands.count;
         brand++) {
        TRY(narrow_settings(job, brand->name, &forgetting->narrow));
        job->settings = &forgetting->narrow;
        Partitions partitions = partitions_of(&forgetting->folder, brand);
        ga4_status status = work(forgetting, &partitions);
        partitions_free(&partitions);
        job->settings = all;
        TRY(status);
    }
    return GA4_OK;
}

static ga4_status perform(Forgetting *forgetting) {
    Job *job = forgetting->job;
    KeptFolder *folder = &forgetting->folder;
    UserIds *ids = &forgetting->ids;
    TRY(kept_folder_open(job, folder));
    if (folder->manifest.brands.count == 0)
        return fail(&job->error, GA4_BAD_CONFIG, "%s is not a folder that `ga4 update` keeps", job->out);
    TRY(list_user_ids(job, ids));
    TRY(kept_folder_begin(folder, true));
    if (!forgotten_add(&job->memory, &forgetting->named, ids->items, ids->count)) return fail_memory(&job->error);
    TRY(for_each_brand(forgetting, find_devices));
    if (!forgotten_add(&job->memory, &folder->forgotten, ids->items, ids->count) ||
        !forgotten_add(&job->memory, &forgetting->owners, forgetting->owner_ids.items, forgetting->owner_ids.count))
        return fail_memory(&job->error);
    folder->manifest.forgotten_ids = (int64_t)folder->forgotten.hashes.count;
    TRY(for_each_brand(forgetting, erase));
    TRY(forgotten_save(&folder->out, &folder->forgotten));
    if (folder->manifest.tables & FLAT_TABLES && !(folder->manifest.tables & TABLE_BIT(TABLE_EVENTS))) {
        TRY(job_notice(job,
                       "%s has no table events, which alone says whose each parameter and item is: backfill to "
                       "take the users out of the other flat tables",
                       job->out));
    }
    return commit(&folder->out, &folder->manifest);
}

static ga4_status forget_job(Job *job) {
    if (!job->out) return fail(&job->error, GA4_BAD_CONFIG, "forget needs the output folder");
    Forgetting forgetting = {.job = job, .texts.memory = &job->memory, .lock = PTHREAD_MUTEX_INITIALIZER};
    ga4_status status = perform(&forgetting);
    kept_folder_close(&forgetting.folder);
    ARRAY_FREE(&job->memory, forgetting.named.hashes);
    ARRAY_FREE(&job->memory, forgetting.ids);
    ARRAY_FREE(&job->memory, forgetting.owner_ids);
    ARRAY_FREE(&job->memory, forgetting.owners.hashes);
    text_map_free(&job->memory, &forgetting.met);
    arena_free(&forgetting.texts);
    pthread_mutex_destroy(&forgetting.lock);
    return status;
}

ga4_status ga4_job_forget(ga4_job *job) {
    return job_perform(job, forget_job);
}
