#include "input/not_an_export.h"

#define EXTRACT "export the events_ table with `bq extract --destination_format NEWLINE_DELIMITED_JSON`"

const char *describe_other_format(Text start) {
    static const struct {
        Text magic;
        const char *message;
    } formats[] = {
        {TEXT_CONSTANT("PK\x03\x04"),
         "this is a zip archive or a spreadsheet: unzip it and give the JSON files inside"},
        {TEXT_CONSTANT("Obj\x01"), "this is an Avro file that was compressed as a whole: decompress it"},
        {TEXT_CONSTANT("PAR1"), "this is a Parquet file that was compressed as a whole: decompress it"},
        {TEXT_CONSTANT("ARROW1"), "this is an Arrow IPC file: open it with pyarrow and push its batches"},
        {TEXT_CONSTANT("\x1F\x8B"), "this was compressed twice, and still holds gzip: decompress it once"},
        {TEXT_CONSTANT("\x28\xB5\x2F\xFD"), "this was compressed twice, and still holds Zstandard: decompress it once"},
        {TEXT_CONSTANT("BZh"), "this is a bzip2 file: decompress it first"},
        {TEXT_CONSTANT("\xFD\x37zXZ"), "this is an xz file: decompress it first"},
        {TEXT_CONSTANT("<"), "this is HTML or XML, perhaps the error page of a failed download: " EXTRACT},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (text_starts_with(start, formats[i].magic)) return formats[i].message;
    }
    if (start.length > 262 && same_bytes(start.data + 257, "ustar", 5)) return "this is a tar archive: unpack it first";
    const char *newline = memchr(start.data, '\n', start.length);
    Text header = newline ? text_between(start.data, newline) : start;
    bool names_columns = text_contains(header, TEXT("event_name")) || text_contains(header, TEXT("event_date"));
    if (names_columns && !text_contains(header, TEXT("\":"))) {
        return "this is a CSV file, which cannot hold nested events: save the results as JSON, or " EXTRACT;
    }
    return NULL;
}

const char *describe_other_json(Text record) {
    static const struct {
        Text keys[2];
        const char *message;
    } kinds[] = {
        {{TEXT_CONSTANT("\"f\""), TEXT_CONSTANT("\"v\"")},
         "these are f/v rows of BigQuery's REST API, which have no field names: " EXTRACT},
        {{TEXT_CONSTANT("\"events\""), TEXT_CONSTANT("\"name\"")},
         "this is a Measurement Protocol payload, which goes into GA4, not an export: " EXTRACT},
        {{TEXT_CONSTANT("\"occurrence_date\""), TEXT_CONSTANT("")},
         "this is a user export (users_ or pseudonymous_users_), which has no events: " EXTRACT},
        {{TEXT_CONSTANT("\"user_info\""), TEXT_CONSTANT("")},
         "this is a user export (users_ or pseudonymous_users_), which has no events: " EXTRACT},
        {{TEXT_CONSTANT("\"name\""), TEXT_CONSTANT("\"type\"")},
         "this is a table's schema file, not its rows: " EXTRACT},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (text_contains(record, kinds[i].keys[0]) && text_contains(record, kinds[i].keys[1])) return kinds[i].message;
    }
    return NULL;
}
