#include "job/update/rule_history.h"

#include "base/hash.h"

#include <stdlib.h>

static uint64_t rules_digest(const Settings *settings, TableId table) {
    uint64_t gate = TABLE_BIT(table) & DERIVED_TABLES ? brand_fingerprint(settings->brands.items) : 0;
    return hash_text(TEXT(GA4_VERSION), hash_number(gate, settings->table_fingerprints[table].rules)) | 1;
}

static RulesRecord rules_on(const BrandRecord *brand, TableId table, int32_t date) {
    RulesRecord found = {table, FIRST_DATE, 0, 0};
    for (size_t i = 0; i < brand->rules.count; i++) {
        if (brand->rules.items[i].table == table && brand->rules.items[i].from <= date) found = brand->rules.items[i];
    }
    return found;
}

int32_t rules_hold_from(const Settings *settings, const BrandRecord *brand, TableId table) {
    RulesRecord last = rules_on(brand, table, NEVER_DATE);
    return last.digest == rules_digest(settings, table) ? last.from : NEVER_DATE;
}

bool has_rules_on(const BrandRecord *brand, TableId table, int32_t date) {
    return rules_on(brand, table, date).digest != 0;
}

static int by_table_and_date(const void *left, const void *right) {
    const RulesRecord *a = left, *b = right;
    return a->table != b->table ? COMPARE(a->table, b->table) : COMPARE(a->from, b->from);
}

static void join_equal_rules(BrandRecord *brand) {
    RulesRecord *all = brand->rules.items;
    qsort(all, brand->rules.count, sizeof *all, by_table_and_date);
    size_t kept = 0;
    for (size_t i = 0; i < brand->rules.count; i++) {
        uint64_t before = kept && all[kept - 1].table == all[i].table ? all[kept - 1].digest : 0;
        if (all[i].digest != before) all[kept++] = all[i];
    }
    brand->rules.count = kept;
}

ga4_status record_rules(const PartitionFolder *folder, TableId table, int32_t first, int32_t end) {
    Job *job = folder->kept->out.job;
    BrandRecord *brand = folder->brand;
    if (first >= rules_hold_from(job->settings, brand, table)) return GA4_OK;
    if (!ARRAY_RESERVE(&job->memory, brand->rules, brand->rules.count + 2)) return fail_memory(&job->error);
    RulesRecord *all = brand->rules.items, after = rules_on(brand, table, end);
    size_t kept = 0;
    for (size_t i = 0; i < brand->rules.count; i++) {
        if (all[i].table != table || all[i].from < first || all[i].from > end) all[kept++] = all[i];
    }
    all[kept++] = (RulesRecord){table, first, rules_digest(job->settings, table), folder->kept->manifest.run};
    after.from = end;
    if (end != NEVER_DATE) all[kept++] = after;
    brand->rules.count = kept;
    join_equal_rules(brand);
    return GA4_OK;
}
