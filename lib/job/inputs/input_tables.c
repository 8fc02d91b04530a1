#include "job/inputs/input_tables.h"

#include "base/date.h"
#include "base/text_map.h"

bool has_regular_name(const Input *input) {
    return input->name.form != FORM_OTHER && (input->name.is_part || bears_table_name(&input->name));
}

static const char *table_key(Job *job, const Input *input) {
    Text stem = input->name.stem;
    stem.length = input->name.shard >= 0 ? stem.length - SHARD_DIGITS : 0;
    return job_printf(job, "%d/%d/%d/%.*s/%.*s", input->brand, (int)input->name.date, (int)input->name.form,
                      TEXT_ARGS(input->table_folder), TEXT_ARGS(stem));
}

ga4_status number_tables(Job *job, Inputs *inputs) {
    TextMap first_parts = {0};
    bool has_memory = true;
    int count = 0;
    for (size_t i = 0; has_memory && i < inputs->count; i++) {
        Input *input = &inputs->items[i];
        const Input *first = NULL;
        if (has_regular_name(input)) {
            Text key = text_of(table_key(job, input));
            first = key.data ? text_map_get(&first_parts, key) : NULL;
            has_memory = first || (key.data && text_map_put(&job->memory, &first_parts, key, input));
        }
        input->table = first ? first->table : count++;
    }
    text_map_free(&job->memory, &first_parts);
    return has_memory ? GA4_OK : fail_memory(&job->error);
}

ga4_status watch_for_overlaps(Job *job, Inputs *inputs) {
    int count = 0;
    bool has_several = false, has_doubt = false;
    for (size_t i = 0; i < inputs->count; i++) count = GREATER(count, inputs->items[i].table + 1);
    SampledTable *tables = arena_zeroed(&job->scratch, (size_t)count, sizeof *tables);
    if (!tables) return fail_memory(&job->error);
    for (size_t i = 0; i < inputs->count; i++) {
        const Input *input = &inputs->items[i];
        tables[input->table] = (SampledTable){input->brand, is_dated(input->name.kind) && has_regular_name(input)};
        has_several |= input->table != inputs->items->table;
        has_doubt |= !tables[input->table].is_whole_day;
    }
    if (!has_several || !has_doubt) return GA4_OK;
    OverlapSample *sample = overlap_new(&job->scratch, tables, count);
    if (!sample) return fail_memory(&job->error);
    for (size_t i = 0; i < inputs->count; i++) inputs->items[i].sample = sample;
    return GA4_OK;
}

static const char *first_path_of(const Input *input, int table) {
    while (input->table != table) input++;
    return input->path;
}

ga4_status refuse_overlaps(Job *job, const Input *inputs, size_t count) {
    Overlap overlap;
    if (!count || !inputs->sample || !overlap_find(inputs->sample, &overlap)) return GA4_OK;
    char date[sizeof "2026-03-02"] = "";
    format_date(date, overlap.date);
    return fail(&job->error, GA4_BAD_INPUT,
                "%s and %s overlap: they hold the same events of %s, which would be counted twice; leave one out",
                first_path_of(inputs, overlap.tables[0]), first_path_of(inputs, overlap.tables[1]), date);
}

Origin input_origin(const Input *input) {
    Origin origin;
    origin_of_path(&origin, text_of(input->path));
    /* The path as it was given may start below those folders. */
    if (origin_date(&origin) == NO_DATE && input->folder.data) origin_add_folders(&origin, input->folder);
    origin.sample = input->sample;
    origin.table = input->table;
    origin.is_needed |= origin.sample != NULL;
    return origin;
}
