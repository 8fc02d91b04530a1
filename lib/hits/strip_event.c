#include "hits/strip_event.h"

#include "hits/url_hygiene.h"

static void strip_text(const Settings *settings, Text *text, bool is_page, Arena *arena) {
    bool is_one_url = is_page || text_starts_with(*text, TEXT("/")) || url_host(*text).data;
    *text = is_one_url ? url_strip(settings, *text, arena) : url_strip_in_text(settings, *text, arena);
}

static void strip_parameters(const Settings *settings, ParamList list, Arena *arena) {
    for (Param *parameter = list.items; list.count--; parameter++) {
        if (!param_has(parameter, PARAM_STRING)) continue;
        Text key = param_has(parameter, PARAM_KEY) ? parameter->values[PARAM_KEY].text : NO_TEXT;
        bool is_page = text_equals(key, TEXT("page_location")) || text_equals(key, TEXT("page_referrer"));
        strip_text(settings, &parameter->values[PARAM_STRING].text, is_page, arena);
    }
}

void strip_event(const Settings *settings, Event *event) {
    Arena *arena = &event->arena;
    strip_parameters(settings, event->params, arena);
    strip_parameters(settings, event->properties, arena);
    strip_parameters(settings, event->item_params, arena);
    for (FieldId field = 0; field < (FieldId)EVENT_SLOT_COUNT; field++) {
        /* Shortened ids would merge users. */
        if (!event_has(event, field) || FIELDS[field].type != VALUE_TEXT || field_names_a_user(field)) continue;
        strip_text(settings, &event->values[field].text, false, arena);
    }
    for (size_t i = 0; i < event->items.count; i++) {
        Item *item = &event->items.items[i];
        for (uint64_t present = item->present; present;) {
            int slot = take_lowest_bit(&present);
            if (FIELDS[ITEM_FIELD(slot)].type == VALUE_TEXT)
                strip_text(settings, &item->values[slot].text, false, arena);
        }
    }
}
