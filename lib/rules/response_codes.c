#include "rules/response_codes.h"

#include "config/added_columns.h"
#include "formats/url.h"

Text response_code_in(const Settings *settings, Text url, Arena *scratch) {
    TextList parameters = settings->channels->code_parameters;
    for (size_t i = 0; i < parameters.count; i++) {
        Text code = filled(text_trim(url_parameter(url, parameters.items[i], scratch)));
        if (code.data) return code;
    }
    return NO_TEXT;
}

/* `row` is the session's row of `channels`, as far as the code decides it. The first look-up to fill a cell wins. */
static bool follow(const Lookup *lookup, Cell *row, Arena *scratch) {
    const Join *join = lookup->joins[TABLE_CHANNELS];
    Cell key[MAX_KEY_COLUMNS];
    for (size_t i = 0; i < lookup->key_count; i++) key[i] = row[join->keys[i]];
    const LookupRow *found = lookup_find(lookup, key, scratch);
    for (size_t i = 0; found && i < lookup->value_count; i++) {
        if (!row[join->values[i]].text.data) row[join->values[i]] = found->values[i];
    }
    return found != NULL;
}

CodeMeaning follow_response_code(const Settings *settings, Text code, Arena *scratch) {
    Cell row[CHANNELS_COLUMN_COUNT + MAX_ADDED_COLUMNS];
    memset(row, 0, (size_t)settings->tables[TABLE_CHANNELS].column_count * sizeof *row);
    row[CHANNELS_RESPONSE_CODE].text = code;
    CodeMeaning meaning = {0};
    bool is_known = false;
    for (size_t i = 0; i < settings->lookups->count; i++) {
        const Lookup *lookup = &settings->lookups->items[i];
        if (!lookup->follows_code) continue;
        is_known |= follow(lookup, row, scratch);
        meaning.is_unknown = !is_known;
        if (!meaning.rule.data && row[CHANNELS_CUSTOM_CHANNEL].text.data) meaning.rule = lookup->rule;
    }
    meaning.channel = row[CHANNELS_CUSTOM_CHANNEL].text;
    meaning.marketing_group_id = row[CHANNELS_MARKETING_GROUP_ID].text;
    return meaning;
}
