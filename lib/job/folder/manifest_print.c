/* Writing the manifest. No name in it needs an escape. */
#include "job/folder/manifest.h"

#include <inttypes.h>

#define HASH "\"%016" PRIx64 "\""

/* Starts the next member of an object or a list on a line of its own. */
static void next_line(Buffer *json, int depth) {
    bool is_first = json->size == 0 || strchr("{[", json->data[json->size - 1]);
    buffer_printf(json, "%s\n%*s", is_first ? "" : ",", depth, "");
}

static void next_key(Buffer *json, int depth, const char *key) {
    next_line(json, depth);
    buffer_printf(json, "\"%s\": ", key);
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
    next_key(json, 4, BUILT_IN_TABLES[table].name);
    buffer_add_byte(json, '{');
    for (size_t i = 0; i < brand->partitions.count; i++) {
        const PartitionRecord *partition = &brand->partitions.items[i];
        if (partition->table != table || partition->is_removed) continue;
        next_key(json, 5, compact_date_text(partition->date).text);
        buffer_printf(json, "{\"rows\": %" PRId64 ", \"run\": %" PRId64 ", \"digest\": " HASH "%s", partition->rows,
                      partition->run, partition->digest, partition->is_missing ? ", \"missing\": true" : "");
        const char *before = ", \"failed\": [";
        for (uint64_t failed = partition->failed_checks; failed; before = ", ")
            buffer_printf(json, "%s\"%s\"", before, check_name(take_lowest_bit(&failed)));
        buffer_printf(json, partition->failed_checks ? "]}" : "}");
    }
    buffer_add_byte(json, '}');
}

static void print_table(const BrandRecord *brand, TableId table, Buffer *json) {
    next_key(json, 4, BUILT_IN_TABLES[table].name);
    buffer_printf(json, "{\"columns\": " HASH ", \"lookups\": " HASH ", \"rules\": {", brand->shapes[table].columns,
                  brand->shapes[table].lookups);
    for (size_t i = 0; i < brand->rules.count; i++) {
        const RulesRecord *rules = &brand->rules.items[i];
        if (rules->table != table) continue;
        next_key(json, 5, compact_date_text(rules->from).text);
        buffer_printf(json, "{\"digest\": " HASH ", \"run\": %" PRId64 "}", rules->digest, rules->run);
    }
    buffer_printf(json, "}}");
}

static void print_exports(const BrandRecord *brand, Buffer *json) {
    for (size_t i = 0; i < brand->days.count; i++) {
        const DayRecord *day = &brand->days.items[i];
        next_key(json, 4, compact_date_text(day->date).text);
        buffer_printf(json,
                      "{\"kind\": \"%s\", \"stamp\": " HASH ", \"contents\": " HASH ", \"rates\": " HASH
                      ", \"files\": %" PRId64 ", \"first_size\": %" PRId64 "%s}",
                      export_kind_name(day->kind), day->stamp, day->contents, day->rates, day->files, day->first_size,
                      day->is_left_out ? ", \"left_out\": true" : "");
    }
}

static void print_brand(const Manifest *manifest, const BrandRecord *brand, Buffer *json) {
    next_key(json, 2, brand->name);
    buffer_printf(json, "{\n   \"watermark\": \"%s\", \"reach\": \"%s\",\n   \"needs_backfill\": [",
                  date_text(brand->first_open_date - 1).text, date_text(brand->reach).text);
    for (size_t i = 0; i < brand->needs_backfill.count; i++)
        buffer_printf(json, "%s\"%s\"", i ? ", " : "", date_text(brand->needs_backfill.items[i]).text);
    buffer_printf(json, "],\n   \"tables\": {");
    for (uint64_t tables = manifest->tables; tables;) print_table(brand, take_lowest_bit(&tables), json);
    buffer_printf(json, "},\n   \"exports\": {");
    print_exports(brand, json);
    buffer_printf(json, "},\n   \"spend\": {");
    for (size_t i = 0; i < brand->spend.count; i++) {
        next_key(json, 4, compact_date_text(brand->spend.items[i].date).text);
        buffer_printf(json, HASH, brand->spend.items[i].digest);
    }
    buffer_printf(json, "},\n   \"checkpoints\": {");
    for (size_t i = 0; i < brand->checkpoints.count; i++) {
        next_key(json, 4, compact_date_text(brand->checkpoints.items[i].next_day).text);
        buffer_printf(json, "%" PRId64, brand->checkpoints.items[i].run);
    }
    buffer_printf(json, "},\n   \"partitions\": {");
    for (uint64_t tables = manifest->tables; tables;) print_partitions(brand, take_lowest_bit(&tables), json);
    buffer_printf(json, "}}");
}

void manifest_print(const Manifest *manifest, Buffer *json) {
    buffer_printf(json,
                  "{\n \"made_by\": \"libga4\", \"version\": %d, \"run\": %" PRId64
                  ", \"format\": \"%s\", \"forgotten_ids\": %" PRId64 ",\n \"tables\": [",
                  MANIFEST_VERSION, manifest->run, format_name(manifest->format), manifest->forgotten_ids);
    for (uint64_t tables = manifest->tables; tables;) {
        next_line(json, 2);
        buffer_printf(json, "\"%s\"", BUILT_IN_TABLES[take_lowest_bit(&tables)].name);
    }
    buffer_add_byte(json, ']');
    print_changes(manifest, json, "replaced", false);
    print_changes(manifest, json, "removed", true);
    buffer_printf(json, ",\n \"brands\": {");
    for (size_t i = 0; i < manifest->brands.count; i++) {
        if (manifest->brands.items[i].first_open_date != NO_DATE)
            print_brand(manifest, &manifest->brands.items[i], json);
    }
    buffer_printf(json, "}\n}\n");
}
