#include "job/folder/kept_folder.h"

#include "engine/pipeline.h"
#include "job/folder/commit.h"

ga4_status kept_folder_open(Job *job, KeptFolder *folder) {
    TRY(out_folder_open(job, false, &folder->out));
    folder->out.is_durable = true;
    TRY(recover(&folder->out, &folder->manifest, &folder->was_interrupted));
    if (folder->was_interrupted) TRY(job_notice(job, "completed an update that was interrupted"));
    return folder->manifest.forgotten_ids ? forgotten_load(job, &folder->forgotten) : GA4_OK;
}

ga4_status kept_folder_begin(KeptFolder *folder, bool is_new_run) {
    /* No loader has heard of an interrupted run, so its changes stay in the lists. */
    if (is_new_run && !folder->was_interrupted) manifest_begin_run(&folder->manifest);
    return out_folder_open_drafts(&folder->out);
}

void kept_folder_close(KeptFolder *folder) {
    const Memory *memory = &folder->out.job->memory;
    discard_drafts(&folder->out);
    out_folder_close(&folder->out);
    manifest_free(&folder->manifest, memory);
    ARRAY_FREE(memory, folder->forgotten.hashes);
}

ga4_status restore_checkpoint(Job *job, const char *brand, CheckpointRecord checkpoint, bool *is_sound) {
    FileName name = checkpoint_name(brand, checkpoint);
    const char *path = job_printf(job, "%s/" STATE_NAME "/%s", job->out, name.text);
    if (!path) return fail_memory(&job->error);
    Text bookmark;
    ga4_status status = pipeline_restore_under_any_rules(job->pipeline, path, &bookmark);
    job_add_counts(job, -1); /* those of earlier runs */
    *is_sound = status == GA4_OK && text_equals(bookmark, text_of(name.text));
    if (*is_sound) return GA4_OK;
    if (status == GA4_OK) return job_notice(job, "passed over %s: it is another checkpoint under this name", path);
    if (is_fatal(status)) return job_judge(job, status);
    /* It may well be read the next time. */
    if (ga4_pipeline_cause(job->pipeline) == GA4_CAUSE_IO)
        return fail(&job->error, GA4_IO_ERROR, "%s", ga4_pipeline_message(job->pipeline));
    return job_notice(job, "passed over a checkpoint: %s", ga4_pipeline_message(job->pipeline));
}

ga4_status narrow_settings(Job *job, const char *brand, Settings *narrow) {
    const Settings *all = job->settings;
    Brand *only = arena_alloc(&job->scratch, sizeof *only);
    if (!only) return fail_memory(&job->error);
    int number;
    bool is_configured = find_brand(all, brand, &number, &(Error){0}) == GA4_OK;
    *only = is_configured ? all->brands.items[number] : (Brand){.name = text_of(brand)};
    memcpy(narrow, all, sizeof *narrow);
    atomic_init(&narrow->references, 1); /* never given up */
    narrow->brands.items = only;
    narrow->brands.count = 1;
    narrow->gate.is_configured = has_gate(narrow);
    narrow->spend.count = 0;
    narrow->as_of = job->as_of;
    return GA4_OK;
}
