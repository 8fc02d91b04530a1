#include "input/origin.h"

#include "base/date.h"
#include "base/number.h"

/* Hive's layout, which Spark, DuckDB, Polars and pyarrow follow, escapes a value's bytes as %XX. */
static bool take_value(Text escaped, FolderColumn *column) {
    if (escaped.length > sizeof column->text) return false;
    char *to = column->text;
    for (const char *at = escaped.data, *end = text_end(escaped); at < end; at++) {
        bool is_escape = *at == '%' && end - at > 2 && hex_digit(at[1]) >= 0 && hex_digit(at[2]) >= 0;
        *to++ = (char)(is_escape ? hex_digit(at[1]) * 16 + hex_digit(at[2]) : *at);
        at += is_escape ? 2 : 0;
    }
    Text value = text_between(column->text, to);
    column->length = value.length;
    return utf8_is_valid(value) && !text_equals(value, TEXT("__HIVE_DEFAULT_PARTITION__")) &&
           !text_equals(value, TEXT("NULL"));
}

static bool convert(const FolderColumn *column, Value *value) {
    Text text = {column->text, column->length};
    switch (FIELDS[column->field].type) {
    case VALUE_TEXT: value->text = text; return true;
    case VALUE_INT: return parse_int(text, &value->integer);
    case VALUE_BOOL: return parse_truth(text, &value->integer);
    default: return false;
    }
}

static void add_folder(Origin *origin, Text name) {
    const char *equals = memchr(name.data, '=', name.length);
    if (!equals || origin->column_count == MAX_FOLDER_COLUMNS) return;
    FolderColumn *column = &origin->columns[origin->column_count];
    column->field = field_child(FIELD_ROOT, text_between(name.data, equals));
    Value value;
    if (column->field == NO_FIELD || column->field == FIELD_EVENT_TIMESTAMP ||
        !take_value(text_between(equals + 1, text_end(name)), column) || !convert(column, &value)) {
        return;
    }
    if (column->field == FIELD_EVENT_DATE &&
        (origin_date(origin) != NO_DATE || !parse_date_or_midnight(value.text, &origin->date))) {
        return;
    }
    origin->column_count++;
    origin->is_needed = true;
}

/* The nearest folder comes first, and so wins. */
void origin_add_folders(Origin *origin, Text folder) {
    for (const char *end = text_end(folder), *slash; end; end = slash) {
        slash = text_find_last(text_between(folder.data, end), '/');
        add_folder(origin, text_between(slash ? slash + 1 : folder.data, end));
    }
}

void origin_of_path(Origin *origin, Text path) {
    *origin = (Origin){0};
    const char *slash = text_find_last(path, '/');
    if (slash) origin_add_folders(origin, text_between(path.data, slash));
}

int32_t origin_date(const Origin *origin) {
    for (int i = 0; i < origin->column_count; i++) {
        if (origin->columns[i].field == FIELD_EVENT_DATE) return origin->date;
    }
    return NO_DATE;
}

void origin_apply(const Origin *origin, Event *event) {
    for (const FolderColumn *column = origin->columns; column < origin->columns + origin->column_count; column++) {
        if (event_has(event, column->field)) continue;
        convert(column, event_slot(event, LEVEL_EVENT, column->field));
        if (column->field != FIELD_EVENT_DATE) continue;
        event->date = origin->date;
        if (!event_has(event, FIELD_EVENT_TIMESTAMP)) event->time = event->date * MICROS_PER_DAY;
    }
    if (origin->sample) overlap_note(origin->sample, origin->table, event);
}
