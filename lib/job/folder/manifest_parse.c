/* Reading the manifest. Its names become paths, so each is checked. */
#include "base/date.h"
#include "base/number.h"
#include "config/json.h"
#include "job/folder/manifest.h"

typedef struct {
    Manifest *manifest;
    const Memory *memory;
    int64_t version;
    const char *damaged; /* the first key that could not be read */
    bool lacks_memory;
} Parser;

#define EACH_MEMBER(name, parent) for (const cJSON *(name) = first_member(parser, parent); name; (name) = (name)->next)
#define KEEP(array, ...) (parser->lacks_memory |= !ARRAY_PUSH(parser->memory, array, __VA_ARGS__))

static bool expect(Parser *parser, bool holds, const cJSON *node) {
    if (!holds && !parser->damaged) parser->damaged = node && node->string ? node->string : "a list";
    return holds;
}

static const cJSON *member(Parser *parser, const cJSON *object, const char *key) {
    const cJSON *found = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    if (!found && !parser->damaged) parser->damaged = key;
    return found;
}

static const cJSON *first_member(Parser *parser, const cJSON *parent) {
    return expect(parser, cJSON_IsObject(parent) || cJSON_IsArray(parent), parent) && parent ? parent->child : NULL;
}

static Text text_in(Parser *parser, const cJSON *node) {
    return expect(parser, cJSON_IsString(node), node) && node ? text_of(node->valuestring) : TEXT("");
}

static int64_t count_in(Parser *parser, const cJSON *node) {
    int64_t count = 0;
    expect(parser,
           node && cJSON_IsNumber(node) && node->valuedouble >= 0 && node->valuedouble < 0x1p53 &&
               double_to_int(node->valuedouble, &count),
           node);
    return count;
}

static uint64_t hash_in(Parser *parser, const cJSON *node) {
    Text digits = text_in(parser, node);
    uint64_t hash = 0;
    expect(parser, digits.length == 16, node);
    for (size_t i = 0; i < digits.length && expect(parser, hex_digit(digits.data[i]) >= 0, node); i++) {
        hash = hash << 4 | (uint64_t)hex_digit(digits.data[i]);
    }
    return hash;
}

static int32_t date_in(Parser *parser, Text text, const cJSON *node) {
    int32_t date = 0;
    expect(parser, parse_date(text, &date), node);
    return date;
}

/* The keys of an object are dates, rising. */
static int32_t date_key(Parser *parser, const cJSON *node) {
    bool is_first = node->prev->next != node;
    int32_t date = date_in(parser, text_of(node->string), node);
    expect(parser, is_first || date_in(parser, text_of(node->prev->string), node) < date, node);
    return date;
}

static ExportKind kind_in(Parser *parser, const cJSON *node) {
    ExportKind kind = EXPORT_DAILY;
    while (is_dated(kind) && !text_equals(text_in(parser, node), text_of(export_kind_name(kind)))) kind++;
    expect(parser, is_dated(kind), node);
    return kind;
}

static TableId table_named(Parser *parser, Text name, const cJSON *node) {
    TableId table = table_by_name(name);
    return expect(parser, table != NO_TABLE, node) ? table : TABLE_EVENTS;
}

static bool has_flag(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) && cJSON_IsTrue(cJSON_GetObjectItemCaseSensitive(object, key));
}

static void parse_export(Parser *parser, const cJSON *node, BrandRecord *brand) {
    DayRecord day = {.date = date_key(parser, node),
                     .kind = kind_in(parser, member(parser, node, "kind")),
                     .stamp = hash_in(parser, member(parser, node, "stamp")),
                     .contents = hash_in(parser, member(parser, node, "contents")),
                     .is_left_out = has_flag(node, "left_out")};
    if (parser->version > 1) {
        day.rates = hash_in(parser, member(parser, node, "rates"));
        day.files = count_in(parser, member(parser, node, "files"));
        day.first_size = count_in(parser, member(parser, node, "first_size"));
    }
    KEEP(brand->days, day);
}

static void parse_partition(Parser *parser, const cJSON *node, TableId table, BrandRecord *brand) {
    PartitionRecord partition = {.date = date_key(parser, node),
                                 .table = table,
                                 .rows = count_in(parser, member(parser, node, "rows")),
                                 .run = count_in(parser, member(parser, node, "run")),
                                 .digest = hash_in(parser, member(parser, node, "digest")),
                                 .is_missing = has_flag(node, "missing")};
    const cJSON *failed = cJSON_IsObject(node) ? cJSON_GetObjectItemCaseSensitive(node, "failed") : NULL;
    for (const cJSON *name = failed ? first_member(parser, failed) : NULL; name; name = name->next) {
        CheckName check = check_by_name(text_in(parser, name));
        if (expect(parser, check != CHECK_NAME_COUNT, failed)) partition.failed_checks |= 1U << check;
    }
    KEEP(brand->partitions, partition);
}

static void parse_tables(Parser *parser, const cJSON *node, BrandRecord *brand) {
    EACH_MEMBER(entry, member(parser, node, "tables")) {
        TableId table = table_named(parser, text_of(entry->string), entry);
        brand->shapes[table] = (TableShape){hash_in(parser, member(parser, entry, "columns")),
                                            hash_in(parser, member(parser, entry, "lookups"))};
        EACH_MEMBER(rules, member(parser, entry, "rules")) {
            KEEP(brand->rules,
                 (RulesRecord){table, date_key(parser, rules), hash_in(parser, member(parser, rules, "digest")),
                               count_in(parser, member(parser, rules, "run"))});
        }
    }
    EACH_MEMBER(date, member(parser, node, "needs_backfill")) {
        KEEP(brand->needs_backfill, date_in(parser, text_in(parser, date), date));
    }
}

/* It had one digest for all tables and dates. */
static void parse_rules_of_version_1(Parser *parser, const cJSON *node, BrandRecord *brand) {
    uint64_t digest = hash_in(parser, member(parser, node, "rules"));
    for (uint64_t tables = parser->manifest->tables; tables;)
        KEEP(brand->rules, (RulesRecord){take_lowest_bit(&tables), FIRST_DATE, digest, 0});
}

static void parse_brand(Parser *parser, const cJSON *node, BrandRecord *brand) {
    const cJSON *watermark = member(parser, node, "watermark"), *reach = member(parser, node, "reach");
    brand->first_open_date = date_in(parser, text_in(parser, watermark), watermark) + 1;
    brand->reach = date_in(parser, text_in(parser, reach), reach);
    (parser->version == 1 ? parse_rules_of_version_1 : parse_tables)(parser, node, brand);
    EACH_MEMBER(day, member(parser, node, "exports")) parse_export(parser, day, brand);
    EACH_MEMBER(day, member(parser, node, "spend")) {
        KEEP(brand->spend, (SpendRecord){date_key(parser, day), hash_in(parser, day), false});
    }
    EACH_MEMBER(day, member(parser, node, "checkpoints")) {
        KEEP(brand->checkpoints, (CheckpointRecord){date_key(parser, day), count_in(parser, day)});
    }
    EACH_MEMBER(dates, member(parser, node, "partitions")) {
        TableId table = table_named(parser, text_of(dates->string), dates);
        EACH_MEMBER(day, dates) parse_partition(parser, day, table, brand);
    }
}

/* TABLE/BRAND/YYYYMMDD.EXT */
static void parse_removed(Parser *parser, const cJSON *node) {
    Manifest *manifest = parser->manifest;
    Text path = text_in(parser, node);
    const char *first = strchr(path.data, '/'), *last = strrchr(path.data, '/');
    if (!expect(parser, first != last && first && last, node) || !first || !last) return;
    PartitionRecord partition = {.date = date_in(parser, (Text){last + 1, strcspn(last + 1, ".")}, node),
                                 .table = table_named(parser, text_between(path.data, first), node),
                                 .run = manifest->run,
                                 .is_removed = true};
    for (size_t i = 0; i < manifest->brands.count; i++) {
        BrandRecord *brand = &manifest->brands.items[i];
        if (text_equals(text_of(brand->name), text_between(first + 1, last))) KEEP(brand->partitions, partition);
    }
}

static void parse_root(Parser *parser, const cJSON *root) {
    Manifest *manifest = parser->manifest;
    manifest->run = count_in(parser, member(parser, root, "run"));
    if (parser->version > 1) manifest->forgotten_ids = count_in(parser, member(parser, root, "forgotten_ids"));
    const cJSON *format = member(parser, root, "format");
    manifest->format = format_by_name(text_in(parser, format));
    expect(parser, manifest->format != NO_FORMAT, format);
    EACH_MEMBER(name, member(parser, root, "tables"))
    manifest->tables |= TABLE_BIT(table_named(parser, text_in(parser, name), name));
    EACH_MEMBER(node, member(parser, root, "brands")) {
        if (!expect(parser,
                    node->string && is_brand_name(text_of(node->string)) && !manifest_brand(manifest, node->string),
                    node))
            return;
        KEEP(manifest->brands, (BrandRecord){.name = node->string});
        if (parser->lacks_memory) return;
        parse_brand(parser, node, &manifest->brands.items[manifest->brands.count - 1]);
    }
    EACH_MEMBER(path, member(parser, root, "removed")) parse_removed(parser, path);
    for (size_t i = 0; i < manifest->brands.count; i++) sort_partitions(&manifest->brands.items[i]);
}

ga4_status manifest_parse(Text json, Arena *arena, Manifest *manifest, Error *error) {
    const cJSON *root;
    ga4_status status = json_parse(json, arena, &root, error);
    if (status == GA4_BAD_CONFIG) return fail(error, GA4_BAD_INPUT, "it is damaged: %s", error->message);
    TRY(status);
    Parser parser = {.manifest = manifest, .memory = arena->memory};
    if (!text_equals(text_in(&parser, member(&parser, root, "made_by")), TEXT("libga4"))) {
        return fail(error, GA4_BAD_INPUT, "it was not written by ga4 update");
    }
    int64_t version = parser.version = count_in(&parser, member(&parser, root, "version"));
    if (!parser.damaged && (version < 1 || version > MANIFEST_VERSION)) {
        return fail(error, GA4_BAD_INPUT, "it has version %lld, which needs a newer libga4", (long long)version);
    }
    manifest->is_of_version_1 = version == 1;
    parse_root(&parser, root);
    if (parser.lacks_memory) return fail_memory(error);
    return parser.damaged ? fail(error, GA4_BAD_INPUT, "it is damaged at \"%.80s\"", parser.damaged) : GA4_OK;
}
