#include "hits/compact.h"

#include "hits/custom_values.h"
#include "hits/hit_item.h"

#include <math.h>

void compactor_init(Compactor *compactor, const Memory *memory, const Settings *settings, const Needs *needs,
                    Dictionary *dictionary) {
    /* The gate judges an event that turns out to have no session by its own description. */
    bool spares_descriptions = needs->sessions && needs->ids != IDS_OF_ALL && !settings->gate.is_configured;
    memset(compactor, 0, spares_descriptions ? offsetof(Compactor, shared) : offsetof(Compactor, described));
    compactor->needs = needs;
    compactor->dictionary = dictionary;
    compactor->spares_descriptions = spares_descriptions;
    compactor->seed = hash_random_seed();
    compactor->items.memory = compactor->promotion.memory = compactor->custom.memory = memory;
}

void compactor_free(Compactor *compactor) {
    buffer_free(&compactor->items);
    buffer_free(&compactor->promotion);
    buffer_free(&compactor->custom);
}

static ALWAYS_INLINE void copy_field(const EventFacts *facts, HitField field, HitFieldType type, FieldId column,
                                     int parameter, Values *fields) {
    const Event *event = facts->event;
    const Param *sent = parameter >= 0 ? facts->parameters.all[parameter] : NULL;
    bool in_column = column != NO_FIELD && event_has(event, column);
    int64_t whole;
    double real;
    if (type == HIT_TYPE_INT) {
        if (in_column) put_int(fields, field, event->values[column].integer);
        if (!in_column && sent && parameter_int(sent, &whole)) put_int(fields, field, whole);
    } else if (type == HIT_TYPE_DOUBLE) {
        in_column = in_column && isfinite(event->values[column].real);
        if (in_column) put_double(fields, field, event->values[column].real);
        if (!in_column && sent && parameter_double(sent, &real)) put_double(fields, field, real);
    } else {
        Text text = in_column ? filled(event->values[column].text) : NO_TEXT;
        put_text(fields, field, text.data || !sent ? text : fact_text(facts, sent));
    }
}

/* A statement for each row of the table, which the compiler reduces to the few that copy. */
#define COPY_IF_WANTED(name, number, type, from, ...)                                      \
    if (wanted & BIT(name)) {                                                              \
        const HitOrigin origin = HIT_FROM_##from;                                          \
        copy_field(facts, name, HIT_TYPE_##type, origin.column, origin.parameter, fields); \
    }

static ALWAYS_INLINE void copy_fields(const EventFacts *facts, uint64_t wanted, Values *fields) {
    HIT_FIELDS(COPY_IF_WANTED)
}

void copy_event_fields(const EventFacts *facts, EventKind kind, uint64_t wanted, Values *fields) {
    copy_fields(facts, wanted & hit_fields_on(ON_ALL), fields);
    if (kind == KIND_PAGE_VIEW) copy_fields(facts, wanted & hit_fields_on(ON_PAGE_VIEWS), fields);
    if (kind == KIND_PURCHASE) copy_fields(facts, wanted & hit_fields_on(ON_PURCHASES), fields);
    if (kind == KIND_PURCHASE || kind == KIND_REFUND) copy_fields(facts, wanted & hit_fields_on(ON_ORDERS), fields);
}

void copy_description(const EventFacts *facts, uint64_t wanted, Values *fields) {
    copy_fields(facts, wanted & hit_fields_on(ON_SESSION), fields);
}

static void copy_amount(Values *item, HitItemField field, const Item *sent, ItemSlot slot) {
    if (item_has(sent, slot) && isfinite(sent->values[slot].real)) put_double(item, field, sent->values[slot].real);
}

void copy_item_fields(Compactor *compactor, const EventFacts *facts, size_t position, Values *item) {
    const Item *sent = &facts->event->items.items[position];
    put_text(item, HIT_ITEM_ID, item_text(sent, ITEM_ID));
    put_text(item, HIT_ITEM_NAME, item_text(sent, ITEM_NAME));
    put_text(item, HIT_ITEM_CATEGORY, item_text(sent, ITEM_CATEGORY));
    if (item_has(sent, ITEM_QUANTITY)) put_int(item, HIT_ITEM_QUANTITY, sent->values[ITEM_QUANTITY].integer);
    copy_amount(item, HIT_ITEM_REVENUE, sent, ITEM_REVENUE);
    copy_amount(item, HIT_ITEM_REVENUE_USD, sent, ITEM_REVENUE_IN_USD);
    if (needs_table(compactor->needs, TABLE_ATTRIBUTED_ITEMS)) {
        put_text(item, HIT_ITEM_BRAND, item_text(sent, ITEM_BRAND));
        copy_amount(item, HIT_ITEM_PRICE, sent, ITEM_PRICE);
    }
    if (facts->settings->columns.count)
        put_text(item, HIT_ITEM_CUSTOM, pack_custom_values(facts, true, position, &compactor->custom));
}

static size_t described_slot(const Compactor *compactor, uint64_t session) {
    return session % COUNT_OF(compactor->described);
}

/* An event with an id, and a purchase, always carry their own description: it breaks their ties. */
uint64_t expect_description(Compactor *compactor, const Hit *hit) {
    if (!compactor->spares_descriptions || hit_is(hit, HAS_ID) || !hit_is(hit, HAS_SESSION)) return 0;
    if (hit->kind == KIND_PURCHASE || hit->kind == KIND_REFUND) return 0;
    uint64_t session =
        hash_text(hit->user, hash_number((uint64_t)hit->session_id, compactor->seed + (uint64_t)hit->day.brand));
    __builtin_prefetch(&compactor->described[described_slot(compactor, session)]);
    return session;
}

/* By the server's clock and the device's alike, and for a day only, since a long stream forgets its sessions. */
bool follows_description(const Compactor *compactor, uint64_t session, const Hit *hit, const Values *fields,
                         uint64_t *lacking) {
    const Described *earliest = &compactor->described[described_slot(compactor, session)];
    if (!session || earliest->session != session) return false;
    *lacking = earliest->lacking;
    return earliest->time < hit->time + LESSER(get_int(fields, HIT_DEVICE_DELAY), 0) &&
           hit->time - earliest->time < MICROS_PER_DAY;
}

void note_description(Compactor *compactor, uint64_t session, const Hit *hit, const Values *fields, uint64_t wanted) {
    if (!session) return;
    compactor->described[described_slot(compactor, session)] =
        (Described){session, hit->time + GREATER(get_int(fields, HIT_DEVICE_DELAY), 0),
                    wanted & hit_fields_on(ON_SESSION) & ~with_whole_groups(fields->present)};
}

void compactor_expect(Compactor *compactor, const Text *input_dictionaries, size_t count) {
    compactor->input_dictionaries = input_dictionaries;
    compactor->input_dictionary_count = count;
    if (count) text_memo_clear(&compactor->shared);
}

static Text share_and_note(Compactor *compactor, Text text) {
    Text shared = dictionary_share(compactor->dictionary, &compactor->sightings, text);
    for (size_t i = 0; shared.data != text.data && i < compactor->input_dictionary_count; i++) {
        Text bytes = compactor->input_dictionaries[i];
        if ((uintptr_t)text.data - (uintptr_t)bytes.data >= bytes.length) continue;
        text_memo_note(&compactor->shared, text, 0, (size_t)(shared.data - compactor->dictionary->entries));
        break;
    }
    return shared;
}

static ALWAYS_INLINE void share_texts(Compactor *compactor, Values *values, uint64_t texts) {
    const char *entries = compactor->dictionary->entries;
    texts &= values->present;
    while (texts && !compactor->input_dictionary_count) {
        Text *text = &values->at[take_lowest_bit(&texts)].text;
        *text = dictionary_share(compactor->dictionary, &compactor->sightings, *text);
    }
    while (texts) {
        Text *text = &values->at[take_lowest_bit(&texts)].text;
        uint32_t place;
        text->data = text_memo_find(&compactor->shared, *text, 0, &place) ? entries + place
                                                                          : share_and_note(compactor, *text).data;
    }
}

void compact_item(Compactor *compactor, Values *item) {
    share_texts(compactor, item, ~(HIT_ITEM_LAYOUT.integers | HIT_ITEM_LAYOUT.words | BIT(HIT_ITEM_CUSTOM)));
    pack_values(&compactor->items, item, ALL_FIELDS, HIT_ITEM_LAYOUT, compactor->dictionary);
}

bool compact_hit(Compactor *compactor, const Hit *hit, Values *fields, Buffer *hits) {
    share_texts(compactor, fields, hit_fields_of_type(HIT_TYPE_TEXT));
    hit_pack(hits, hit, fields, compactor->dictionary);
    return !(hits->failed || compactor->items.failed || compactor->promotion.failed || compactor->custom.failed);
}
