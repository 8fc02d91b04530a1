#include "job/folder/commit.h"

#include "base/file.h"
#include "formats/csv/saved_text.h"
#include "job/folder/forgotten.h"
#include "job/publish.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define MANIFEST_LIMIT (256 * MIB)
#define UNCOMMITTED_NAME "manifest.draft"

/* False only if it is certainly not there. */
static bool may_exist(int folder, const char *name) {
    return faccessat(folder, name, F_OK, 0) == 0 || errno != ENOENT;
}

static ga4_status load(OutFolder *out, const char *name, Manifest *manifest) {
    Job *job = out->job;
    const char *path = job_printf(job, "%s/%s", job->out, name);
    if (!path) return fail_memory(&job->error);
    Buffer bytes = {.memory = &job->memory};
    ga4_status status = file_load(path, MANIFEST_LIMIT, &bytes, &job->error);
    Text json = NO_TEXT;
    if (status == GA4_OK) status = saved_text(buffer_text(&bytes), &job->scratch, &json, &job->error);
    if (status == GA4_OK) status = manifest_parse(json, &job->scratch, manifest, &job->error);
    buffer_free(&bytes);
    if (status == GA4_OK || is_fatal(status)) return status;
    return fail(&job->error, GA4_BAD_INPUT, "cannot use %s: %s; restore it, or choose a new output folder", path,
                job->error.message);
}

static ga4_status list_moves_of(Job *job, const Manifest *manifest, const BrandRecord *brand, Moves *moves) {
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->run != manifest->run) continue;
        FileName draft = partition_draft_name(brand->name, partition->table, partition->date);
        TRY(moves_add(job, moves, partition->is_removed ? NULL : draft.text,
                      partition_path(manifest, brand->name, partition->table, partition->date).text));
    }
    for (size_t i = 0; i < brand->checkpoints.count; i++) {
        FileName name = checkpoint_name(brand->name, brand->checkpoints.items[i]);
        const char *path = job_printf(job, STATE_NAME "/%s", name.text);
        TRY(path ? moves_add(job, moves, name.text, path) : fail_memory(&job->error));
    }
    return GA4_OK;
}

static ga4_status list_moves(Job *job, const Manifest *manifest, Moves *moves) {
    for (size_t i = 0; i < manifest->brands.count; i++)
        TRY(list_moves_of(job, manifest, &manifest->brands.items[i], moves));
    return manifest->forgotten_ids ? moves_add(job, moves, FORGOTTEN_NAME, STATE_NAME "/" FORGOTTEN_NAME) : GA4_OK;
}

static bool is_listed(const Manifest *manifest, const char *name) {
    for (size_t i = 0; i < manifest->brands.count; i++) {
        const BrandRecord *brand = &manifest->brands.items[i];
        if (!text_starts_with(text_of(name), text_of(brand->name))) continue;
        for (size_t j = 0; j < brand->checkpoints.count; j++) {
            if (strcmp(name, checkpoint_name(brand->name, brand->checkpoints.items[j]).text) == 0) return true;
        }
    }
    return false;
}

static void remove_old_checkpoints(const OutFolder *out, const Manifest *manifest) {
    DIR *listing = open_listing(out->folder, STATE_NAME);
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (text_ends_with(text_of(entry->d_name), TEXT(".checkpoint")) && !is_listed(manifest, entry->d_name)) {
            unlinkat(dirfd(listing), entry->d_name, 0);
        }
    }
    closedir(listing);
}

static ga4_status move_into_place(const OutFolder *out, const Manifest *manifest, Moves *moves) {
    /* Even without a checkpoint, since it marks the folder as an update's. */
    if (mkdirat(out->folder, STATE_NAME, OWNER_ONLY_FOLDER) != 0 && errno != EEXIST)
        return fail_errno(&out->job->error, "cannot make %s/" STATE_NAME, out->job->out);
    if (manifest->is_of_version_1) fchmodat(out->folder, STATE_NAME, OWNER_ONLY_FOLDER, 0);
    TRY(publish(out, moves));
    remove_old_checkpoints(out, manifest);
    return publish(out, &(Moves){&(Move){MANIFEST_NAME, MANIFEST_NAME, false}, 1, 1});
}

static ga4_status complete(const OutFolder *out, const Manifest *manifest) {
    Moves moves = {0};
    ga4_status status = list_moves(out->job, manifest, &moves);
    if (status == GA4_OK) status = move_into_place(out, manifest, &moves);
    ARRAY_FREE(&out->job->memory, moves);
    return status;
}

ga4_status recover(OutFolder *out, Manifest *manifest, bool *has_completed) {
    if (may_exist(out->folder, DRAFTS_NAME)) TRY(out_folder_open_drafts(out));
    *has_completed = out->drafts >= 0 && may_exist(out->drafts, MANIFEST_NAME);
    if (*has_completed) {
        TRY(load(out, DRAFTS_NAME "/" MANIFEST_NAME, manifest));
        TRY(complete(out, manifest));
    } else if (may_exist(out->folder, MANIFEST_NAME)) {
        TRY(load(out, MANIFEST_NAME, manifest));
    } else if (may_exist(out->folder, STATE_NAME)) {
        return fail(&out->job->error, GA4_BAD_INPUT,
                    "%s has lost its " MANIFEST_NAME "; restore it, or choose a new output folder", out->job->out);
    }
    discard_drafts(out);
    return GA4_OK;
}

static ga4_status write_manifest(const OutFolder *out, const Manifest *manifest) {
    Buffer json = {.memory = &out->job->memory};
    manifest_print(manifest, &json);
    ga4_status status = draft_save(out, UNCOMMITTED_NAME, MANIFEST_NAME, &json);
    buffer_free(&json);
    return status;
}

static ga4_status sync_drafts(const OutFolder *out) {
    DIR *listing = open_listing(out->drafts, ".");
    if (!listing) return fail_errno(&out->job->error, "cannot write to %s", out->job->out);
    ga4_status status = GA4_OK;
    for (const struct dirent *entry; status == GA4_OK && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, "..") != 0) status = sync_at(out, out->drafts, entry->d_name);
    }
    closedir(listing);
    return status;
}

static ga4_status commit_drafts(OutFolder *out, const Manifest *manifest) {
    TRY(out_folder_open_drafts(out));
    TRY(write_manifest(out, manifest));
    TRY(sync_drafts(out));
    TRY(job_progress(out->job));
    if (renameat(out->drafts, UNCOMMITTED_NAME, out->drafts, MANIFEST_NAME) != 0) {
        return fail_errno(&out->job->error, "cannot write %s/" MANIFEST_NAME, out->job->out);
    }
    return sync_at(out, out->drafts, ".");
}

ga4_status commit(OutFolder *out, const Manifest *manifest) {
    Moves moves = {0};
    ga4_status status = list_moves(out->job, manifest, &moves);
    if (status == GA4_OK) status = commit_drafts(out, manifest);
    if (status == GA4_OK) status = move_into_place(out, manifest, &moves);
    ARRAY_FREE(&out->job->memory, moves);
    return status;
}

void discard_drafts(OutFolder *out) {
    if (out->drafts >= 0 && !may_exist(out->drafts, MANIFEST_NAME)) out_folder_clear_drafts(out);
}
