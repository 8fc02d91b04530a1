/* Writing the manifest, and the names of the files that it stands for. */
#include "job/update/manifest.h"

#include "base/date.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

DateText date_text(int32_t date) {
    DateText text = {""};
    format_date(text.text, GREATER(LESSER(date, LAST_DATE), FIRST_DATE));
    return text;
}

static DateText compact(int32_t date) {
    DateText text = {""};
    format_compact_date(text.text, date);
    return text;
}

FileName partition_path(const Manifest *manifest, const char *brand, TableId table, int32_t date) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s/%s/%s.%s", BUILT_IN_TABLES[table].name, brand, compact(date).text,
             format_extension(manifest->format));
    return name;
}

FileName partition_draft_name(const char *brand, TableId table, int32_t date) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s.%s.%s", BUILT_IN_TABLES[table].name, compact(date).text, brand);
    return name;
}

FileName checkpoint_name(const char *brand, CheckpointRecord checkpoint) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s.%s.%" PRId64 ".checkpoint", brand, compact(checkpoint.next_day).text,
             checkpoint.run);
    return name;
}

BrandRecord *manifest_brand(const Manifest *manifest, const char *name) {
    for (size_t i = 0; i < manifest->brands.count; i++) {
        if (strcmp(manifest->brands.items[i].name, name) == 0) return &manifest->brands.items[i];
    }
    return NULL;
}

int compare_partitions(const void *left, const void *right) {
    const PartitionRecord *a = left, *b = right;
    return a->date != b->date ? COMPARE(a->date, b->date) : COMPARE(a->table, b->table);
}

void sort_partitions(BrandRecord *brand) {
    if (brand->partitions.count)
        qsort(brand->partitions.items, brand->partitions.count, sizeof(PartitionRecord), compare_partitions);
}

PartitionRecord *find_partition(const BrandRecord *brand, TableId table, int32_t date) {
    PartitionRecord key = {.date = date, .table = table};
    return brand->partitions.count
               ? bsearch(&key, brand->partitions.items, brand->partitions.count, sizeof key, compare_partitions)
               : NULL;
}

void manifest_begin_run(Manifest *manifest) {
    manifest->run++;
    for (size_t i = 0; i < manifest->brands.count; i++) {
        BrandRecord *brand = &manifest->brands.items[i];
        size_t kept = 0;
        for (size_t j = 0; j < brand->partitions.count; j++) {
            if (!brand->partitions.items[j].is_removed) brand->partitions.items[kept++] = brand->partitions.items[j];
        }
        brand->partitions.count = kept;
    }
}

void manifest_free(Manifest *manifest, const Memory *memory) {
    for (size_t i = 0; i < manifest->brands.count; i++) {
        BrandRecord *brand = &manifest->brands.items[i];
        ARRAY_FREE(memory, brand->days);
        ARRAY_FREE(memory, brand->spend);
        ARRAY_FREE(memory, brand->checkpoints);
        ARRAY_FREE(memory, brand->partitions);
    }
    ARRAY_FREE(memory, manifest->brands);
    *manifest = (Manifest){0};
}

/* Starts the next member of an object or a list on a line of its own. No name in a manifest needs an escape. */
static void next_line(Buffer *json, int depth) {
    bool is_first = json->size == 0 || strchr("{[", json->data[json->size - 1]);
    buffer_printf(json, "%s\n%*s", is_first ? "" : ",", depth, "");
}

static void print_changes(const Manifest *manifest, Buffer *json, const char *key, bool is_removed) {
    buffer_printf(json, ",\n \"%s\": [", key);
    for (size_t i = 0; i < manifest->brands.count; i++) {
        const BrandRecord *brand = &manifest->brands.items[i];
        for (size_t j = 0; j < brand->partitions.count; j++) {
            const PartitionRecord *partition = &brand->partitions.items[j];
            if (partition->run != manifest->run || partition->is_removed != is_removed) continue;
            next_line(json, 2);
            buffer_printf(json, "\"%s\"",
                          partition_path(manifest, brand->name, partition->table, partition->date).text);
        }
    }
    buffer_add_byte(json, ']');
}

static void print_partitions(const BrandRecord *brand, TableId table, Buffer *json) {
    next_line(json, 4);
    buffer_printf(json, "\"%s\": {", BUILT_IN_TABLES[table].name);
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->table != table || partition->is_removed) continue;
        next_line(json, 5);
        buffer_printf(json, "\"%s\": {\"rows\": %" PRId64 ", \"run\": %" PRId64 ", \"digest\": \"%016" PRIx64 "\"}",
                      compact(partition->date).text, partition->rows, partition->run, partition->digest);
    }
    buffer_add_byte(json, '}');
}

static void print_brand(const Manifest *manifest, const BrandRecord *brand, Buffer *json) {
    next_line(json, 2);
    buffer_printf(json,
                  "\"%s\": {\n   \"watermark\": \"%s\", \"reach\": \"%s\", \"rules\": \"%016" PRIx64
                  "\",\n   \"exports\": {",
                  brand->name, date_text(brand->first_open_date - 1).text, date_text(brand->reach).text, brand->rules);
    for (size_t i = 0; i < brand->days.count; i++) {
        const DayRecord *day = &brand->days.items[i];
        next_line(json, 4);
        buffer_printf(json,
                      "\"%s\": {\"kind\": \"%s\", \"stamp\": \"%016" PRIx64 "\", \"contents\": \"%016" PRIx64 "\"}",
                      compact(day->date).text, export_kind_name(day->kind), day->stamp, day->contents);
    }
    buffer_printf(json, "},\n   \"spend\": {");
    for (size_t i = 0; i < brand->spend.count; i++) {
        next_line(json, 4);
        buffer_printf(json, "\"%s\": \"%016" PRIx64 "\"", compact(brand->spend.items[i].date).text,
                      brand->spend.items[i].digest);
    }
    buffer_printf(json, "},\n   \"checkpoints\": {");
    for (size_t i = 0; i < brand->checkpoints.count; i++) {
        next_line(json, 4);
        buffer_printf(json, "\"%s\": %" PRId64, compact(brand->checkpoints.items[i].next_day).text,
                      brand->checkpoints.items[i].run);
    }
    buffer_printf(json, "},\n   \"partitions\": {");
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (manifest->tables & TABLE_BIT(table)) print_partitions(brand, table, json);
    }
    buffer_printf(json, "}}");
}

void manifest_print(const Manifest *manifest, Buffer *json) {
    buffer_printf(
        json, "{\n \"made_by\": \"libga4\", \"version\": %d, \"run\": %" PRId64 ", \"format\": \"%s\",\n \"tables\": [",
        MANIFEST_VERSION, manifest->run, format_name(manifest->format));
    for (int table = 0; table < TABLE_COUNT; table++) {
        if (!(manifest->tables & TABLE_BIT(table))) continue;
        next_line(json, 2);
        buffer_printf(json, "\"%s\"", BUILT_IN_TABLES[table].name);
    }
    buffer_add_byte(json, ']');
    print_changes(manifest, json, "replaced", false);
    print_changes(manifest, json, "removed", true);
    buffer_printf(json, ",\n \"brands\": {");
    for (size_t i = 0; i < manifest->brands.count; i++) print_brand(manifest, &manifest->brands.items[i], json);
    buffer_printf(json, "}\n}\n");
}
