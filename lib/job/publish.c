#include "job/publish.h"

#include "base/file.h"
#include "base/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

ga4_status moves_add(Job *job, Moves *moves, const char *draft, const char *path) {
    Move move = {arena_copy(&job->scratch, text_of(draft)).data, arena_copy(&job->scratch, text_of(path)).data, false};
    return !job->scratch.failed && ARRAY_PUSH(&job->memory, *moves, move) ? GA4_OK : fail_memory(&job->error);
}

ga4_status sync_at(const OutFolder *out, int folder, const char *name) {
    int descriptor = openat(folder, name, O_RDONLY | O_CLOEXEC);
    bool is_synced = descriptor >= 0 && platform_sync(descriptor);
    ga4_status status = is_synced ? GA4_OK : fail_errno(&out->job->error, "cannot sync %s in %s", name, out->job->out);
    if (descriptor >= 0) close(descriptor);
    return status;
}

static ga4_status make_folder(const OutFolder *out, const char *path) {
    if (mkdirat(out->folder, path, 0777) == 0 || errno == EEXIST) return GA4_OK;
    return fail_errno(&out->job->error, "cannot make %s/%s", out->job->out, path);
}

static ga4_status sync_folder(const OutFolder *out, const char *path) {
    return sync_at(out, out->folder, path);
}

/* The moves are in order of path, so each folder comes up once. */
static ga4_status each_folder(const OutFolder *out, const Moves *moves,
                              ga4_status (*visit)(const OutFolder *out, const char *path)) {
    for (size_t i = 0; i < moves->count; i++) {
        const char *path = moves->items[i].path;
        for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
            if (i && text_starts_with(text_of(moves->items[i - 1].path), text_between(path, slash + 1))) continue;
            FileName folder;
            snprintf(folder.text, sizeof folder.text, "%.*s", (int)(slash - path), path);
            TRY(visit(out, folder.text));
        }
    }
    return GA4_OK;
}

static FileName backup_name(const Move *move) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s.old", move->draft);
    return name;
}

static bool replace(const OutFolder *out, Move *move) {
    int descriptor = openat(out->drafts, move->draft, O_RDONLY | O_CLOEXEC);
    /* A draft that is gone was moved before the crash. */
    if (descriptor < 0) return out->is_durable && errno == ENOENT;
    bool has_permissions = file_keep_permissions(descriptor, out->folder, move->path);
    close(descriptor);
    if (!out->is_durable)
        move->has_replaced =
            linkat(out->folder, move->path, out->drafts, backup_name(move).text, 0) == 0 || errno != ENOENT;
    return has_permissions && renameat(out->drafts, move->draft, out->folder, move->path) == 0;
}

static void take_back(const OutFolder *out, const Move *move) {
    if (move->has_replaced) {
        renameat(out->drafts, backup_name(move).text, out->folder, move->path);
    } else {
        unlinkat(out->folder, move->path, 0);
    }
}

static int by_path(const void *left, const void *right) {
    return strcmp(((const Move *)left)->path, ((const Move *)right)->path);
}

ga4_status publish(const OutFolder *out, Moves *moves) {
    if (moves->count) qsort(moves->items, moves->count, sizeof *moves->items, by_path);
    TRY(each_folder(out, moves, make_folder));
    for (size_t i = 0; i < moves->count; i++) {
        Move *move = &moves->items[i];
        if (move->draft ? replace(out, move) : unlinkat(out->folder, move->path, 0) == 0 || errno == ENOENT) continue;
        fail_errno(&out->job->error, "cannot %s %s/%s", move->draft ? "replace" : "remove", out->job->out, move->path);
        while (!out->is_durable && i-- > 0) take_back(out, &moves->items[i]);
        return GA4_IO_ERROR;
    }
    if (!out->is_durable) return GA4_OK;
    TRY(each_folder(out, moves, sync_folder));
    return sync_folder(out, ".");
}
