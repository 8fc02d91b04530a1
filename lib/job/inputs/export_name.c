#include "job/inputs/export_name.h"

#include "base/date.h"
#include "base/number.h"

enum { DATE_DIGITS = 8 };

static const char *const LITTER_STARTS[] = {".",         "_SUCCESS",   "_committed", "_started",  "_common_metadata",
                                            "_metadata", "_temporary", "__MACOSX",   "Thumbs.db", "desktop.ini"};
static const char *const LITTER_ENDS[] = {"~", ".crc", ":Zone.Identifier", "_$folder$"};
static const char *const PARTIAL_ENDS[] = {".tmp", ".part", ".partial", ".crdownload", ".download", ".gstmp"};

static const struct {
    const char *extension;
    ExportForm form;
} EXTENSIONS[] = {{".json", FORM_PLAIN},   {".ndjson", FORM_PLAIN}, {".jsonl", FORM_PLAIN},
                  {".snappy", FORM_PLAIN}, {".zst", FORM_ZSTD},     {".zstd", FORM_ZSTD},
                  {".gz", FORM_GZIP},      {".gzip", FORM_GZIP},    {".parquet", FORM_PARQUET},
                  {".pq", FORM_PARQUET},   {".avro", FORM_AVRO},    {".deflate", FORM_PLAIN}};

static bool any_of(bool (*test)(Text, Text), Text name, const char *const *parts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (test(name, text_of(parts[i]))) return true;
    }
    return false;
}

static Text after(Text text, size_t count) {
    return (Text){text.data + count, text.length - count};
}

static bool skip(Text *text, Text prefix) {
    if (!text_starts_with(*text, prefix)) return false;
    *text = after(*text, prefix.length);
    return true;
}

static size_t leading_digits(Text text) {
    size_t count = 0;
    while (count < text.length && is_digit(text.data[count])) count++;
    return count;
}

Text property_in(Text path) {
    for (size_t at = path.length; at-- > 0;) {
        Text rest = after(path, at);
        if (skip(&rest, TEXT("analytics_")) && leading_digits(rest)) return (Text){rest.data, leading_digits(rest)};
    }
    return NO_TEXT;
}

/* A name can start with its project and dataset, as in "shop.analytics_123.events_20260302". */
static Text without_dataset(Text name) {
    Text property = property_in(name);
    if (!property.length) return name;
    return after(name, LESSER((size_t)(property.data - name.data) + property.length + 1, name.length));
}

static ExportForm strip_extensions(Text *name) {
    ExportForm form = FORM_PLAIN;
    size_t whole = name->length;
    for (size_t i = 0; i < COUNT_OF(EXTENSIONS);) {
        Text extension = text_of(EXTENSIONS[i].extension);
        if (name->length > extension.length &&
            text_equals_ignoring_case(after(*name, name->length - extension.length), extension)) {
            name->length -= extension.length;
            form = GREATER(form, EXTENSIONS[i].form);
            i = 0;
        } else {
            i++;
        }
    }
    const char *dot = name->length == whole ? text_find_last(*name, '.') : NULL;
    if (!dot || leading_digits(after(*name, (size_t)(dot - name->data) + 1))) return form;
    name->length = (size_t)(dot - name->data);
    return FORM_OTHER;
}

/* Real shard numbers start with zeros, which tells them from the end of a UUID. */
static int64_t strip_shard(Text *stem) {
    if (stem->length < SHARD_DIGITS) return -1;
    Text digits = after(*stem, stem->length - SHARD_DIGITS);
    int64_t shard;
    if (!text_starts_with(digits, TEXT("00000")) || leading_digits(digits) != SHARD_DIGITS) return -1;
    stem->length -= SHARD_DIGITS;
    if (stem->length && strchr("_-.", stem->data[stem->length - 1])) stem->length--;
    return parse_int(digits, &shard) ? shard : -1;
}

/* What a copy's name gains, such as " (1)" or "_old", is none of these characters. */
static bool is_numbered_part(Text stem) {
    bool has_prefix = skip(&stem, TEXT("part-")) || skip(&stem, TEXT("data_"));
    for (size_t i = 0; i < stem.length; i++) {
        char c = stem.data[i];
        if (!is_digit(c) && c != '_' && !(has_prefix && (hex_digit(c) >= 0 || c == '-' || c == '.'))) return false;
    }
    return leading_digits(stem) > 0 && (has_prefix || stem.data[0] == '0');
}

static ExportKind table_kind(Text name, int32_t *date) {
    ExportKind kind = EXPORT_UNDATED;
    if (skip(&name, TEXT("events_intraday_"))) {
        kind = EXPORT_INTRADAY;
    } else if (skip(&name, TEXT("events_fresh_"))) {
        kind = EXPORT_FRESH;
    } else if (skip(&name, TEXT("events_"))) {
        kind = EXPORT_DAILY;
    } else if (skip(&name, TEXT("users_")) || skip(&name, TEXT("pseudonymous_users_"))) {
        return leading_digits(name) == DATE_DIGITS ? EXPORT_USERS : EXPORT_UNDATED;
    }
    return is_dated(kind) && name.length == DATE_DIGITS && parse_date(name, date) ? kind : EXPORT_UNDATED;
}

ExportName export_name_of(Text folder_name, Text file_name) {
    ExportName name = {.date = NO_DATE, .shard = -1, .stem = file_name};
    if (any_of(text_starts_with, file_name, LITTER_STARTS, COUNT_OF(LITTER_STARTS)) ||
        any_of(text_ends_with, file_name, LITTER_ENDS, COUNT_OF(LITTER_ENDS))) {
        name.kind = EXPORT_LITTER;
    } else if (any_of(text_ends_with, file_name, PARTIAL_ENDS, COUNT_OF(PARTIAL_ENDS))) {
        name.kind = EXPORT_PARTIAL;
    } else {
        Text table = without_dataset(file_name);
        name.form = strip_extensions(&table);
        name.stem = text_between(file_name.data, table.data + table.length);
        name.shard = strip_shard(&table);
        name.is_part = name.shard >= 0 || is_numbered_part(table);
        name.kind = table_kind(table, &name.date);
        if (name.kind == EXPORT_UNDATED) name.kind = table_kind(without_dataset(folder_name), &name.date);
    }
    return name;
}

bool bears_table_name(const ExportName *name) {
    return is_dated(export_name_of(TEXT(""), name->stem).kind);
}

const char *export_kind_name(ExportKind kind) {
    return kind == EXPORT_DAILY ? "daily" : kind == EXPORT_FRESH ? "fresh" : "intraday";
}
