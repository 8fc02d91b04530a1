#include "input/json/records.h"

#include "input/json/framing.h"
#include "input/json/reshaped.h"
#include "input/not_an_export.h"

enum { KEPT_OF_OVERSIZED = 1000, SHOWN_OF_SYNTAX_ERROR = 20 };

bool records_remain(Records *records) {
    skip_to_record(&records->json, &records->open_arrays);
    return records->json.at < records->marks.end;
}

ga4_status refuse_oversized_record(Text *record, Error *error) {
    record->length = LESSER(record->length, (size_t)KEPT_OF_OVERSIZED);
    return fail(error, GA4_BAD_INPUT, "the record is larger than the limit of %zu MiB", MAX_RECORD_SIZE / MIB);
}

static void explain_syntax_error(const Json *json, Text record, Error *error) {
    size_t offset = (size_t)(json->at - record.data);
    if (offset >= record.length) {
        fail(error, GA4_BAD_INPUT, "the record is cut short: it ends before its closing '}'");
    } else if (!json->expected) {
        fail(error, GA4_BAD_INPUT, "the record is nested deeper than the limit of %d levels", MAX_NESTING);
    } else {
        fail(error, GA4_BAD_INPUT, "invalid JSON at byte %zu of the record: expected %s, found `%.*s`", offset + 1,
             json->expected, (int)LESSER(record.length - offset, (size_t)SHOWN_OF_SYNTAX_ERROR), json->at);
    }
}

/* Finds the end of a record that the scanner gave up on, and settles the message. */
static void pass_failed_record(Records *records, const char *start, Error *error) {
    Text rest = text_between(start, records->marks.end);
    Json syntax = {.at = start};
    bool is_object = *start == '{', is_valid = is_object && json_skip_value(&syntax);
    const char *next = is_valid ? syntax.at : next_likely_record(rest), *end = next ? next : records->marks.end;
    Json stopped = records->json;
    records->json = (Json){end, records->newlines_before + count_newlines(text_between(start, end)), NULL};
    while (end > start + 1 && (is_json_space(end[-1]) || end[-1] == ',')) end--;
    records->record = text_between(start, end);
    if (!is_object) {
        fail(error, GA4_BAD_INPUT, "not a GA4 export event: expected a JSON object, found `%.*s`",
             (int)LESSER(records->record.length, (size_t)SHOWN_OF_SYNTAX_ERROR), start);
    } else if (!is_valid || error->status == GA4_OK) {
        explain_syntax_error(is_valid ? &stopped : &syntax, records->record, error);
    }
}

ga4_status records_read(Records *records, Scanner *scanner, Event *event, Error *error) {
    const char *start = records->json.at;
    records->newlines_before = records->json.newlines;
    int known_unknowns = scanner->unknown.count;
    error->status = GA4_OK;
    scanner->strays = 0;
    ga4_status status =
        *start == '{' ? scanner->path->scan(scanner, &records->json, &records->marks, event, error) : GA4_BAD_INPUT;
    if (LIKELY(status == GA4_OK)) {
        records->record = text_between(start, records->json.at);
        if (UNLIKELY(scanner->strays) && (!event->params.count || scanner->strays & STRAY_OF_UNNESTING))
            status = json_examine_row(start, event, &scanner->unknown, error);
        if (LIKELY(status == GA4_OK)) status = event_complete(event, error);
    } else if (status == GA4_BAD_INPUT) {
        pass_failed_record(records, start, error);
    }
    if (UNLIKELY(is_fatal(status))) return status;
    if (UNLIKELY(records->record.length > MAX_RECORD_SIZE)) status = refuse_oversized_record(&records->record, error);
    if (LIKELY(status == GA4_OK)) return status;
    /* The keys of something that is no event are not news about the export. */
    scanner_forget_unknown(scanner, known_unknowns);
    const char *other = event_has(event, FIELD_EVENT_NAME) ? NULL : describe_other_json(records->record);
    return other ? fail(error, GA4_BAD_INPUT, "%s", other) : status;
}
