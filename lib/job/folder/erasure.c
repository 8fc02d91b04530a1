#include "job/folder/erasure.h"

bool is_identifying(const char *column) {
    static const char *const names[] = {"user_pseudo_id", "user_id",        "session_key", "user_key",
                                        "event_id",       "unique_item_id", "text"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(column, names[i]) == 0) return true;
    }
    return false;
}

bool has_rows_of_users(const Table *table) {
    const Table *built_in = &BUILT_IN_TABLES[table->id];
    for (int i = 0; i < built_in->column_count; i++) {
        if (is_identifying(built_in->columns[i].name)) return true;
    }
    return false;
}

static void find_columns(Erasure *erasure, const Table *table) {
    const Table *built_in = &BUILT_IN_TABLES[table->id];
    erasure->table = table;
    erasure->device = ga4_column_index(built_in, "user_pseudo_id");
    erasure->user = ga4_column_index(built_in, "user_id");
    erasure->session = ga4_column_index(built_in, "session_key");
    erasure->person = ga4_column_index(built_in, "user_key");
    erasure->event = ga4_column_index(built_in, "event_id");
    erasure->item = ga4_column_index(built_in, "unique_item_id");
}

/* Of a key that is an id, '-' and a number. */
static Text id_in_key(Text key) {
    const char *dash = key.data ? text_find_last(key, '-') : NULL;
    if (dash && dash > key.data && dash[-1] == '-') dash--;
    return dash ? text_between(key.data, dash) : NO_TEXT;
}

static bool names_forgotten(const Erasure *erasure, const ga4_row *row) {
    const Forgotten *forgotten = erasure->forgotten;
    Text person = ga4_row_text(row, erasure->person);
    const char *colon = person.data ? memchr(person.data, ':', person.length) : NULL;
    Text device = text_or(ga4_row_text(row, erasure->device), id_in_key(ga4_row_text(row, erasure->session)));
    return is_forgotten_user(forgotten, device, ga4_row_text(row, erasure->user)) ||
           (colon && is_forgotten(forgotten, text_between(colon + 1, text_end(person)))) ||
           (colon && erasure->owners && is_forgotten(erasure->owners, ga4_row_text(row, erasure->user)));
}

bool is_erased_row(void *context, const ga4_row *row) {
    Erasure *erasure = context;
    const Table *table = row->batch->table;
    if (table->id == TABLE_REJECTS) return mentions_forgotten(erasure->forgotten, ga4_row_text(row, REJECTS_TEXT));
    if (erasure->table != table) find_columns(erasure, table);
    Text event = text_or(ga4_row_text(row, erasure->event), id_in_key(ga4_row_text(row, erasure->item)));
    if (text_map_get(&erasure->events, event)) return true;
    if (!names_forgotten(erasure, row)) return false;
    Text kept = arena_copy(&erasure->event_ids, event);
    if (kept.data && !text_map_put(erasure->event_ids.memory, &erasure->events, kept, kept.data))
        erasure->event_ids.failed = true;
    return true;
}

void erasure_free(Erasure *erasure) {
    text_map_free(erasure->event_ids.memory, &erasure->events);
    arena_free(&erasure->event_ids);
}
