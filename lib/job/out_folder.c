#include "job/out_folder.h"

#include "base/file.h"
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool ends_part(const char *path, size_t length) {
    return (path[length] == '/' || path[length] == '\0') && path[length - 1] != '/';
}

static ga4_status make_folders(OutFolder *out) {
    const char *path = out->job->out;
    for (size_t length = 1; path[length - 1]; length++) {
        if (!ends_part(path, length)) continue;
        const char *part = job_printf(out->job, "%.*s", (int)length, path);
        if (!part) return fail_memory(&out->job->error);
        if (access(part, F_OK) == 0) continue;
        if (mkdir(part, 0777) != 0 && errno != EEXIST) return fail_errno(&out->job->error, "cannot make %s", part);
        if (!out->made_from) out->made_from = length;
    }
    return GA4_OK;
}

/* The lock goes with the process, so a killed job leaves none behind. */
static ga4_status lock(OutFolder *out, bool waits) {
    Job *job = out->job;
    for (bool has_told = false; flock(out->folder, LOCK_EX | LOCK_NB) != 0; has_told = true) {
        if (errno != EWOULDBLOCK) return fail_errno(&job->error, "cannot lock %s", job->out);
        out->made_from = 0;
        if (!waits)
            return fail(&job->error, GA4_IO_ERROR, "another ga4 job is writing to %s; try again when it has ended",
                        job->out);
        if (!has_told) TRY(job_notice(job, "waiting for another ga4 job that is writing to %s", job->out));
        poll(NULL, 0, 50);
        TRY(job_progress(job));
    }
    return GA4_OK;
}

ga4_status out_folder_open(Job *job, bool waits, OutFolder *out) {
    *out = (OutFolder){.job = job, .folder = -1, .drafts = -1};
    TRY(make_folders(out));
    out->folder = open(job->out, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return out->folder < 0 ? fail_errno(&job->error, "cannot write to %s", job->out) : lock(out, waits);
}

ga4_status out_folder_open_drafts(OutFolder *out) {
    if (out->drafts >= 0) return GA4_OK;
    if (mkdirat(out->folder, DRAFTS_NAME, OWNER_ONLY_FOLDER) == 0 || errno == EEXIST) {
        out->drafts = openat(out->folder, DRAFTS_NAME, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    }
    return out->drafts < 0 ? fail_errno(&out->job->error, "cannot write to %s", out->job->out) : GA4_OK;
}

DIR *open_listing(int folder, const char *name) {
    int descriptor = openat(folder, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
    if (!listing && descriptor >= 0) close(descriptor);
    return listing;
}

void out_folder_clear_drafts(OutFolder *out) {
    DIR *listing = out->drafts < 0 ? NULL : open_listing(out->drafts, ".");
    if (!listing) return;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_name[0] != '.') unlinkat(out->drafts, entry->d_name, 0);
    }
    closedir(listing);
}

void out_folder_close(OutFolder *out) {
    if (out->drafts >= 0) {
        close(out->drafts);
        unlinkat(out->folder, DRAFTS_NAME, AT_REMOVEDIR);
    }
    char path[PATH_MAX];
    size_t length = LESSER(strlen(out->job->out), sizeof path - 1);
    memcpy(path, out->job->out, length);
    for (; out->made_from && length >= out->made_from; length--) {
        path[length] = '\0';
        if (ends_part(out->job->out, length)) rmdir(path);
    }
    if (out->folder >= 0) close(out->folder);
}

static ga4_status cannot_write(const Draft *draft) {
    return fail_errno(&draft->job->error, "cannot write %s/%s", draft->job->out, draft->name);
}

ga4_status draft_open(const OutFolder *out, const char *draft_name, const char *name, Draft *draft) {
    *draft = (Draft){.job = out->job, .name = name, .will_sync = out->is_durable};
    mode_t mode = strcmp(name, STATE_NAME) == 0 ? OWNER_ONLY_FILE : 0666;
    draft->descriptor = openat(out->drafts, draft_name, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, mode);
    return draft->descriptor < 0 ? cannot_write(draft) : GA4_OK;
}

/* So that the disk works while we do, and the later sync has little to wait for. */
static void start_writing_out(const Draft *draft) {
    if (draft->will_sync && draft->descriptor >= 0) platform_start_sync(draft->descriptor);
}

int draft_write(void *context, const void *bytes, size_t size) {
    Draft *draft = context;
    if (!file_write(draft->descriptor, bytes, size)) return (int)cannot_write(draft);
    draft->unreported += size;
    if (draft->unreported < MIB) return 0;
    draft->unreported = 0;
    start_writing_out(draft);
    return (int)job_progress(draft->job);
}

ga4_status draft_close(Draft *draft, ga4_status status) {
    if (status == GA4_OK) start_writing_out(draft);
    if (draft->descriptor >= 0 && close(draft->descriptor) != 0 && status == GA4_OK) status = cannot_write(draft);
    draft->descriptor = -1;
    return status;
}

ga4_status draft_save(const OutFolder *out, const char *draft_name, const char *name, const Buffer *bytes) {
    if (bytes->failed) return fail_memory(&out->job->error);
    Draft draft;
    TRY(draft_open(out, draft_name, name, &draft));
    return draft_close(&draft, (ga4_status)draft_write(&draft, bytes->data, bytes->size));
}
