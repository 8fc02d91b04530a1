/* Nothing may be read twice, and nothing dropped unsaid: one copy of each table, and one table of each day. */
#include "base/hash.h"
#include "base/text_map.h"
#include "job/inputs/contents.h"
#include "job/inputs/input_tables.h"

#include <stdlib.h>

#define ORDER_BY(comparison)      \
    do {                          \
        int order = (comparison); \
        if (order) return order;  \
    } while (0)

/* The files of one copy of a table: side by side once sorted. */
typedef struct {
    Input *files;
    size_t count;
} Copy;

static void sort_by(Inputs *inputs, int (*compare)(const void *, const void *)) {
    size_t kept = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!inputs->items[i].is_passed_over) inputs->items[kept++] = inputs->items[i];
    }
    inputs->count = kept;
    if (kept) qsort(inputs->items, kept, sizeof *inputs->items, compare);
}

static int compare_days(const Input *a, const Input *b) {
    ORDER_BY(COMPARE(a->brand, b->brand));
    ORDER_BY(COMPARE(is_dated(b->name.kind), is_dated(a->name.kind)));
    ORDER_BY(COMPARE(a->name.date, b->name.date));
    return text_compare(a->property, b->property);
}

static int compare_copies(const Input *a, const Input *b) {
    ORDER_BY(compare_days(a, b));
    ORDER_BY(COMPARE(a->name.kind, b->name.kind));
    ORDER_BY(COMPARE(GREATER(a->name.form, FORM_GZIP), GREATER(b->name.form, FORM_GZIP)));
    ORDER_BY(text_compare(a->table_folder, b->table_folder));
    return COMPARE(a->name.shard >= 0, b->name.shard >= 0);
}

static int in_reading_order(const void *left, const void *right) {
    const Input *a = left, *b = right;
    ORDER_BY(compare_copies(a, b));
    ORDER_BY(COMPARE(a->name.shard, b->name.shard));
    ORDER_BY(text_compare(a->name.stem, b->name.stem));
    ORDER_BY(COMPARE(a->name.form, b->name.form));
    return strcmp(a->path, b->path);
}

static int compare_stems(const Input *a, const Input *b) {
    ORDER_BY(COMPARE(a->brand, b->brand));
    ORDER_BY(text_compare(a->folder, b->folder));
    ORDER_BY(COMPARE(a->name.kind, b->name.kind));
    return text_compare(a->name.stem, b->name.stem);
}

static int by_stem(const void *left, const void *right) {
    const Input *a = left, *b = right;
    ORDER_BY(compare_stems(a, b));
    ORDER_BY(COMPARE(a->size == 0, b->size == 0)); /* what a failed `zcat x.gz > x` leaves */
    ORDER_BY(COMPARE(a->name.form, b->name.form));
    ORDER_BY(COMPARE(a->inode, b->inode));
    return strcmp(a->path, b->path);
}

static bool is_sure_table(const Input *input) {
    return is_dated(input->name.kind) && has_regular_name(input);
}

static int by_size(const void *left, const void *right) {
    const Input *a = left, *b = right;
    ORDER_BY(COMPARE(a->brand, b->brand));
    ORDER_BY(COMPARE(a->size, b->size));
    ORDER_BY(COMPARE(is_sure_table(b), is_sure_table(a)));
    ORDER_BY(COMPARE(has_regular_name(b), has_regular_name(a)));
    return in_reading_order(a, b);
}

static ga4_status pass_over(Job *job, Copy copy, const char *reason, const char *other) {
    for (size_t i = 0; i < copy.count; i++) copy.files[i].is_passed_over = true;
    if (copy.count == 1) return job_notice(job, "passed over %s: %s%s", copy.files->path, reason, other);
    return job_notice(job, "passed over %s and %zu more shards: %s%s", copy.files->path, copy.count - 1, reason, other);
}

static bool may_be_events(const Input *input) {
    if (input->name.kind > EXPORT_UNDATED) return false;
    /* A table's own name counts whatever follows it; a note in the table's folder does not. */
    return input->was_named || input->name.form != FORM_OTHER || bears_table_name(&input->name);
}

/* If there is nothing else, these are read after all, so that the error says what they are. */
static ga4_status drop_other_files(Job *job, Inputs *inputs) {
    bool has_events = false;
    for (size_t i = 0; i < inputs->count; i++) has_events |= may_be_events(&inputs->items[i]);
    for (size_t i = 0; has_events && i < inputs->count; i++) {
        Input *input = &inputs->items[i];
        if (may_be_events(input)) continue;
        const char *reason = input->name.kind == EXPORT_USERS ? "a user export holds no events"
                             : input->name.kind == EXPORT_PARTIAL
                                 ? "it looks like an unfinished download"
                                 : "it is not named as an export is; give its path to read it";
        TRY(pass_over(job, (Copy){input, 1}, reason, ""));
    }
    return GA4_OK;
}

/* A file given twice, and x.json.gz beside x.json. Sharded copies are compared whole, by `choose_of_day`. */
static ga4_status drop_other_forms(Job *job, Inputs *inputs) {
    sort_by(inputs, by_stem);
    for (size_t i = 1, kept = 0; i < inputs->count; i++) {
        Input *input = &inputs->items[i];
        const Input *first = &inputs->items[kept], *before = input - 1;
        bool is_alike = input->kind != INPUT_FEED && compare_stems(first, input) == 0;
        bool is_whole_copy = is_dated(input->name.kind) && input->name.form >= FORM_PARQUET;
        if (is_alike && input->inode == before->inode && input->device == before->device) {
            input->is_passed_over = true;
            if (job->given.count) TRY(pass_over(job, (Copy){input, 1}, "it was given twice", ""));
        } else if (is_alike && input->name.form != first->name.form && !is_whole_copy) {
            TRY(pass_over(job, (Copy){input, 1}, "it is another form of ", first->path));
        } else {
            kept = i;
        }
    }
    return GA4_OK;
}

static ga4_status have_same_contents(Job *job, const Input *a, const Input *b, bool *same) {
    *same = a->kind == INPUT_FILE && b->kind == INPUT_FILE && a->size == b->size;
    if (!*same || (a->inode == b->inode && a->device == b->device)) return GA4_OK;
    uint64_t first, second;
    TRY(hash_contents(job, a->path, a->size, &first));
    TRY(hash_contents(job, b->path, b->size, &second));
    *same = first == second;
    return GA4_OK;
}

static ga4_status check_shards(Job *job, Copy copy) {
    for (size_t i = 0; i < copy.count && copy.files->name.shard >= 0; i++) {
        const Input *file = &copy.files[i];
        if (file->name.shard < (int64_t)i) {
            return fail(&job->error, GA4_BAD_INPUT, "%s and %s have the same shard number: remove the older export",
                        file[-1].path, file->path);
        }
        if (file->name.shard > (int64_t)i) {
            return fail(&job->error, GA4_BAD_INPUT, "shard %012zu is missing before %s: copy the whole table again", i,
                        file->path);
        }
    }
    return GA4_OK;
}

static Copy copy_at(Input *first, const Input *end) {
    Copy copy = {first, 1};
    while (first + copy.count != end && compare_copies(first, first + copy.count) == 0) copy.count++;
    return copy;
}

static ga4_status drop_copy(Job *job, Copy chosen, Copy other) {
    const Input *best = chosen.files;
    if (other.files->name.kind != best->name.kind) return pass_over(job, other, "its day is taken from ", best->path);
    if (other.files->name.form != best->name.form) return pass_over(job, other, "it is another form of ", best->path);
    bool same = chosen.count == other.count;
    for (size_t i = 0; same && i < other.count; i++) TRY(have_same_contents(job, best + i, other.files + i, &same));
    if (same) return pass_over(job, other, "it is a copy of ", best->path);
    return fail(&job->error, GA4_BAD_INPUT,
                "%s and %s are named for the same table but differ: remove the older one, or if they come from two "
                "properties give each a brand",
                best->path, other.files->path);
}

static bool is_empty(Copy copy) {
    for (size_t i = 0; i < copy.count; i++) {
        if (copy.files[i].kind != INPUT_FILE || copy.files[i].size) return false;
    }
    return true;
}

static ga4_status choose_of_day(Job *job, Input *first, const Input *end) {
    Copy chosen = copy_at(first, end);
    /* A download that has not begun must not hide the day's other table, nor pass for a day without visits. */
    for (; is_empty(chosen); chosen = copy_at(first, end)) {
        TRY(pass_over(job, chosen, "it is empty", ""));
        first += chosen.count;
        if (first == end) return GA4_OK;
    }
    /* Two files that each bear the table's own name, such as x.json and x.ndjson, are two copies. */
    if (first->name.shard < 0 && bears_table_name(&first->name)) chosen.count = 1;
    for (Input *next = first + chosen.count; next != end;) {
        Copy other = copy_at(next, end);
        TRY(drop_copy(job, chosen, other));
        next += other.count;
    }
    return check_shards(job, chosen);
}

static ga4_status choose_of_days(Job *job, Inputs *inputs) {
    sort_by(inputs, in_reading_order);
    for (size_t first = 0, end; first < inputs->count; first = end) {
        Input *day = &inputs->items[first];
        for (end = first + 1; end < inputs->count && compare_days(day, &inputs->items[end]) == 0;) end++;
        if (is_dated(day->name.kind)) TRY(choose_of_day(job, day, inputs->items + end));
    }
    return GA4_OK;
}

static bool may_be_renamed(const Input *original, const Input *input) {
    return !is_dated(input->name.kind) || (!has_regular_name(input) && compare_days(original, input) == 0);
}

/* "events_20260302 (1).json" and the like, among files of one brand and size. The sure tables stand first. */
static ga4_status drop_renamed_among(Job *job, Input *files, size_t count) {
    TextMap seen = {0};
    uint64_t *hashes = arena_alloc(&job->scratch, count * sizeof *hashes);
    ga4_status status = hashes ? GA4_OK : fail_memory(&job->error);
    for (size_t i = 0; hashes && status == GA4_OK && i < count; i++) {
        if (files[i].kind != INPUT_FILE) continue;
        status = hash_contents(job, files[i].path, files[i].size, &hashes[i]);
        if (status != GA4_OK) break;
        /* Two partitions differ by their columns even if their files do not. */
        if (files[i].folder.length != files[i].table_folder.length)
            hashes[i] = hash_text(
                (Text){text_end(files[i].table_folder), files[i].folder.length - files[i].table_folder.length},
                hashes[i]);
        Text key = {(const char *)&hashes[i], sizeof *hashes};
        const Input *original = text_map_get(&seen, key);
        if (original && original->table != files[i].table && may_be_renamed(original, &files[i])) {
            status = pass_over(job, (Copy){&files[i], 1}, "it is a copy of ", original->path);
        } else if (!text_map_put(&job->memory, &seen, key, &files[i])) {
            status = fail_memory(&job->error);
        }
    }
    text_map_free(&job->memory, &seen);
    return status;
}

static ga4_status drop_renamed(Job *job, Inputs *inputs) {
    const int64_t smallest_event = 40;
    sort_by(inputs, by_size);
    for (size_t first = 0, end; first < inputs->count; first = end) {
        Input *files = inputs->items;
        end = first + 1;
        while (end < inputs->count && files[end].brand == files[first].brand && files[end].size == files[first].size)
            end++;
        if (end - first > 1 && files[first].size >= smallest_event && !is_sure_table(&files[end - 1])) {
            TRY(drop_renamed_among(job, files + first, end - first));
        }
    }
    return GA4_OK;
}

ga4_status choose_inputs(Job *job, Inputs *inputs) {
    sort_by(inputs, in_reading_order);
    TRY(drop_other_files(job, inputs));
    TRY(drop_other_forms(job, inputs));
    TRY(choose_of_days(job, inputs));
    sort_by(inputs, in_reading_order);
    TRY(number_tables(job, inputs));
    TRY(drop_renamed(job, inputs));
    sort_by(inputs, in_reading_order);
    return watch_for_overlaps(job, inputs);
}
