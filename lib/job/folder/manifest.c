/* Finding things in the manifest, and the names of the files that it stands for. */
#include "job/folder/manifest.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

FileName partition_path(const Manifest *manifest, const char *brand, TableId table, int32_t date) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s/%s/%s.%s", BUILT_IN_TABLES[table].name, brand,
             compact_date_text(date).text, format_extension(manifest->format));
    return name;
}

FileName partition_draft_name(const char *brand, TableId table, int32_t date) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s.%s.%s", BUILT_IN_TABLES[table].name, compact_date_text(date).text, brand);
    return name;
}

FileName checkpoint_name(const char *brand, CheckpointRecord checkpoint) {
    FileName name;
    snprintf(name.text, sizeof name.text, "%s.%s.%" PRId64 ".checkpoint", brand,
             compact_date_text(checkpoint.next_day).text, checkpoint.run);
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
        ARRAY_FREE(memory, brand->rules);
        ARRAY_FREE(memory, brand->needs_backfill);
    }
    ARRAY_FREE(memory, manifest->brands);
    *manifest = (Manifest){0};
}
