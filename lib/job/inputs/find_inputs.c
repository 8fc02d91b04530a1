/* Walks the folders, and gives each file its brand. */
#include "base/date.h"
#include "base/hash.h"
#include "base/platform.h"
#include "job/inputs/contents.h"
#include "job/inputs/inputs.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

enum { NO_BRAND = -1 };

typedef struct {
    Job *job;
    Inputs *inputs;
    Text *exports; /* each brand's, resolved; null if it has none */
    struct stat out;
    bool has_out;
} Search;

typedef struct Folder {
    const struct Folder *parent;
    Text resolved;
    int brand;
} Folder;

static Text last_part(Text path) {
    const char *slash = text_find_last(path, '/');
    return slash ? text_between(slash + 1, path.data + path.length) : path;
}

/* Null if there is no such path. */
static ga4_status resolve(Job *job, const char *path, Text *resolved) {
    char whole[PATH_MAX];
    *resolved = NO_TEXT;
    if (!realpath(path, whole)) return GA4_OK;
    *resolved = arena_copy(&job->scratch, text_of(whole));
    return resolved->data ? GA4_OK : fail_memory(&job->error);
}

static bool is_within(Text path, Text folder) {
    return folder.data && text_starts_with(path, folder) &&
           (path.length == folder.length || path.data[folder.length] == '/');
}

/* The brand with the nearest `exports` above the folder; `inherited` wins a tie. */
static int brand_of_folder(const Search *search, Text folder, int inherited) {
    int brand = inherited;
    size_t nearest = brand != NO_BRAND && is_within(folder, search->exports[brand]) ? search->exports[brand].length : 0;
    for (size_t i = 0; i < search->job->settings->brands.count; i++) {
        if (is_within(folder, search->exports[i]) && search->exports[i].length > nearest) {
            brand = (int)i;
            nearest = search->exports[i].length;
        }
    }
    return brand;
}

static int brand_of_file(const Settings *settings, Text property, int brand) {
    for (size_t i = 0; property.data && i < settings->brands.count; i++) {
        if (text_equals(property, settings->brands.items[i].property_id)) return (int)i;
    }
    if (brand == NO_BRAND && settings->brands.count == 1) brand = 0;
    return brand != NO_BRAND && property.data && settings->brands.items[brand].property_id.data ? NO_BRAND : brand;
}

static ga4_status add(Search *search, Input input) {
    Job *job = search->job;
    if (input.brand != NO_BRAND) {
        return ARRAY_PUSH(&job->memory, *search->inputs, input) ? GA4_OK : fail_memory(&job->error);
    }
    if (job->given.count == 0) {
        return job_notice(job, "passed over %s: no brand has the property_id %.*s", input.path,
                          TEXT_ARGS(input.property));
    }
    if (input.name.kind > EXPORT_UNDATED || (!input.was_named && input.name.form == FORM_OTHER)) return GA4_OK;
    return fail(&job->error, GA4_BAD_CONFIG,
                "cannot tell which brand %s belongs to: put it under a brand's `exports`, or under a folder "
                "analytics_<that brand's property_id>",
                input.path);
}

static Input unnamed_input(const char *path, InputKind kind, int brand) {
    ExportName name = {.kind = EXPORT_UNDATED, .date = NO_DATE, .shard = -1, .stem = text_of(path)};
    return (Input){.path = path, .name = name, .kind = kind, .brand = brand, .was_named = true};
}

static Text above_partitions(Text folder) {
    for (Text name; name = last_part(folder), name.data > folder.data && text_contains(name, TEXT("="));)
        folder.length -= name.length + 1;
    return folder;
}

/* A folder event_date=20260302 stands for that day's table, whatever further partitions it has. */
static void date_by_partition(Input *input) {
    Origin origin = input_origin(input);
    if (input->name.kind != EXPORT_UNDATED || origin_date(&origin) == NO_DATE) return;
    input->name.kind = EXPORT_DAILY;
    input->name.date = origin_date(&origin);
    /* Each of those would number its shards anew. */
    if (input->folder.length > input->table_folder.length + 1 + last_part(input->folder).length) input->name.shard = -1;
}

static ga4_status add_file(Search *search, const Folder *folder, const char *path, const struct stat *about,
                           bool was_named) {
    Text property = text_or(property_in(text_of(path)), property_in(folder->resolved));
    Input input = {.path = path,
                   .folder = folder->resolved,
                   .table_folder = above_partitions(folder->resolved),
                   .property = property,
                   .name = export_name_of(last_part(folder->resolved), last_part(text_of(path))),
                   .kind = S_ISREG(about->st_mode) ? INPUT_FILE : INPUT_PIPE,
                   .brand = brand_of_file(search->job->settings, property, folder->brand),
                   .was_named = was_named,
                   .size = about->st_size,
                   .times = hash_number(platform_modified_time(about), platform_changed_time(about)),
                   .device = about->st_dev,
                   .inode = about->st_ino};
    date_by_partition(&input);
    return add(search, input);
}

static ga4_status walk(Search *search, const char *path, const Folder *parent, int brand);

static ga4_status visit(Search *search, const Folder *folder, const char *folder_path, const char *name) {
    Job *job = search->job;
    ExportKind kind = export_name_of(TEXT(""), text_of(name)).kind;
    if (kind == EXPORT_LITTER) return GA4_OK;
    const char *path =
        job_printf(job, "%s%s%s", folder_path, text_ends_with(text_of(folder_path), TEXT("/")) ? "" : "/", name);
    if (!path) return fail_memory(&job->error);
    if (kind == EXPORT_PARTIAL) return job_notice(job, "passed over %s: it looks like an unfinished download", path);
    struct stat about;
    if (stat(path, &about) != 0) return cannot_read(job, path);
    if (S_ISREG(about.st_mode)) return add_file(search, folder, path, &about, false);
    bool is_out = search->has_out && about.st_dev == search->out.st_dev && about.st_ino == search->out.st_ino;
    return S_ISDIR(about.st_mode) && !is_out ? walk(search, path, folder, folder->brand) : GA4_OK;
}

static ga4_status walk(Search *search, const char *path, const Folder *parent, int brand) {
    Job *job = search->job;
    Folder folder = {.parent = parent};
    TRY(resolve(job, path, &folder.resolved));
    if (!folder.resolved.data) return cannot_read(job, path);
    for (const Folder *above = parent; above; above = above->parent) {
        if (text_equals(above->resolved, folder.resolved)) return GA4_OK; /* a loop of links */
    }
    folder.brand = brand_of_folder(search, folder.resolved, brand);
    DIR *listing = opendir(path);
    if (!listing) return cannot_read(job, path);
    ga4_status status = GA4_OK;
    while (status == GA4_OK) {
        errno = 0;
        const struct dirent *entry = readdir(listing);
        if (!entry && errno == 0) break;
        status = entry ? visit(search, &folder, path, entry->d_name) : cannot_read(job, path);
    }
    closedir(listing);
    return status;
}

static ga4_status add_given(Search *search, GivenInput given) {
    Job *job = search->job;
    if (given.feed_brand != NO_BRAND) return add(search, unnamed_input(given.name, INPUT_FEED, given.feed_brand));
    if (strcmp(given.name, "-") == 0) {
        return add(search,
                   unnamed_input("standard input", INPUT_STANDARD, brand_of_file(job->settings, NO_TEXT, NO_BRAND)));
    }
    struct stat about;
    if (stat(given.name, &about) != 0) return cannot_read(job, given.name);
    if (S_ISDIR(about.st_mode)) return walk(search, given.name, NULL, NO_BRAND);
    const char *above = job_printf(job, "%.*s.", (int)(last_part(text_of(given.name)).data - given.name), given.name);
    if (!above) return fail_memory(&job->error);
    Folder folder = {0};
    TRY(resolve(job, above, &folder.resolved));
    if (!folder.resolved.data) return cannot_read(job, given.name);
    folder.brand = brand_of_folder(search, folder.resolved, NO_BRAND);
    return add_file(search, &folder, given.name, &about, true);
}

static ga4_status add_exports(Search *search, int number, bool needs_folder) {
    Job *job = search->job;
    bool has_any = false;
    for (size_t i = 0; i < job->settings->brands.count; i++) has_any |= job->settings->brands.items[i].exports != NULL;
    if (!has_any) return fail(&job->error, GA4_BAD_CONFIG, "there is no input, and no brand has an `exports` folder");
    const Brand *brand = &job->settings->brands.items[number];
    if (search->exports[number].data) return walk(search, brand->exports, NULL, number);
    if (!brand->exports) return GA4_OK;
    if (!needs_folder) return job_notice(job, "brand %s: there is no folder %s", brand->name.data, brand->exports);
    return fail(&job->error, GA4_BAD_INPUT, "brand %s: there is no folder %s", brand->name.data, brand->exports);
}

static ga4_status begin_search(Job *job, Inputs *inputs, Search *search) {
    *search = (Search){.job = job, .inputs = inputs};
    search->has_out = job->out && stat(job->out, &search->out) == 0;
    search->exports = arena_zeroed(&job->scratch, job->settings->brands.count, sizeof *search->exports);
    if (!search->exports) return fail_memory(&job->error);
    for (size_t i = 0; i < job->settings->brands.count; i++) {
        const char *exports = job->settings->brands.items[i].exports;
        if (exports) TRY(resolve(job, exports, &search->exports[i]));
    }
    return GA4_OK;
}

ga4_status find_inputs(Job *job, Inputs *inputs) {
    Search search;
    TRY(begin_search(job, inputs, &search));
    for (size_t i = 0; i < job->given.count; i++) TRY(add_given(&search, job->given.items[i]));
    for (size_t i = 0; job->given.count == 0 && i < job->settings->brands.count; i++)
        TRY(add_exports(&search, (int)i, true));
    return GA4_OK;
}

ga4_status find_exports(Job *job, Inputs *inputs, BrandVerdict judge, void *context) {
    Search search;
    TRY(begin_search(job, inputs, &search));
    for (int i = 0; (size_t)i < job->settings->brands.count; i++)
        TRY(judge(context, i, add_exports(&search, i, false)));
    return GA4_OK;
}
