#include "engine/calls/division.h"

enum { FULL_PART = 4 * MIB };

typedef struct {
    const Division *division;
    Results *results;
    const Context *context;
    uint32_t address; /* of the part at hand */
    Buffer part;
    PartRecordKind kind;
    Totals totals; /* on their way into it */
    Store sorted;
    bool has_previous, has_answered_previous;
    uint64_t previous_key;
    uint64_t previous_sender;
} Outbox;

uint64_t part_seal(const Context *context, int round, Text part) {
    const Settings *settings = context->settings;
    TableSet tables = context->needs.tables & (round == NO_ROUND ? AGGREGATE_TABLES : DERIVED_TABLES);
    uint64_t seed =
        hash_number(tables, hash_number(load32(part.data), hash_number((uint32_t)round, settings->fingerprint)));
    for (size_t i = 0; i < settings->brands.count; i++) {
        seed = hash_number(brand_fingerprint(&settings->brands.items[i]), seed);
    }
    Text sealed = text_between(part.data + PART_SENDER_AT, part.data + part.length);
    return hash_text(sealed, hash_text(TEXT(GA4_VERSION), seed));
}

static ga4_status append_record(void *context, uint64_t key, Text bytes) {
    Outbox *outbox = context;
    buffer_add_byte(&outbox->part, (char)outbox->kind);
    buffer_add(&outbox->part, &key, sizeof key);
    buffer_add_counted(&outbox->part, bytes);
    return GA4_OK;
}

static ga4_status send_part(Outbox *outbox) {
    const Division *division = outbox->division;
    Buffer *part = &outbox->part;
    Error *error = outbox->context->error;
    if (totals_failed(&outbox->totals) || totals_drain(&outbox->totals, append_record, outbox) != GA4_OK ||
        part->failed)
        return fail_memory(error);
    store32(part->data, outbox->address);
    store32(part->data + PART_SENDER_AT, division->address);
    int next_round = division->round == NO_ROUND ? NO_ROUND : division->round + 1;
    store64(part->data + PART_SEAL_AT, part_seal(outbox->context, next_round, buffer_text(part)));
    int refusal = division->callback(division->context, part->data, part->size);
    part->size = PART_HEADER_SIZE;
    return refusal ? fail(error, GA4_STOPPED, "the callback for parts stopped the pipeline") : GA4_OK;
}

/* The first part goes to address 0 even if it is empty, so that one pipeline of the next round knows itself first. */
static ga4_status turn_to(Outbox *outbox, uint32_t address) {
    if (address == outbox->address && outbox->part.size + outbox->totals.arena.size <= FULL_PART) return GA4_OK;
    TRY(send_part(outbox));
    outbox->address = address;
    return GA4_OK;
}

/* Rising keys have rising addresses. */
static uint32_t address_of(const Outbox *outbox, uint64_t key) {
    return (uint32_t)((__uint128_t)key * outbox->division->addresses >> 64);
}

static ga4_status send_record(void *context, Record record) {
    TRY(turn_to(context, address_of(context, record.key)));
    return append_record(context, record.key, record.bytes);
}

static ga4_status send_sum(void *context, Record record) {
    Outbox *outbox = context;
    Total total;
    if (!total_unpack(record.bytes, outbox->context->dictionary, &total))
        return fail_damaged_state(outbox->context->error);
    TRY(turn_to(outbox, address_of(outbox, record.key)));
    Sum *sums = totals_find(&outbox->totals, &total.key, MAX_SUMS);
    for (int i = 0; i < MAX_SUMS; i++) sums[i] += total.sums[i];
    return GA4_OK;
}

static ga4_status send_each(Outbox *outbox, PartRecordKind kind, Store *store, RecordTaker send) {
    outbox->kind = kind;
    return store_each(store, send, outbox, outbox->context->error);
}

/* ---- Chains go to the address of their key, and merged ones back to all who sent any of them. */

static ga4_status sort_by_key(void *context, Record chains) {
    Outbox *outbox = context;
    return store_add(&outbox->sorted, chains, outbox->context->error);
}

static ga4_status sort_by_sender(void *context, Record record) {
    Outbox *outbox = context;
    Error *error = outbox->context->error;
    uint64_t sender = load64(record.bytes.data);
    Record key = {outbox->previous_sender, {(const char *)&record.key, sizeof record.key}};
    bool is_shared = outbox->has_previous && outbox->previous_key == record.key;
    if (is_shared && !outbox->has_answered_previous) TRY(store_add(&outbox->sorted, key, error));
    outbox->has_previous = true;
    outbox->has_answered_previous = is_shared;
    outbox->previous_key = record.key;
    key.key = outbox->previous_sender = sender;
    return is_shared ? store_add(&outbox->sorted, key, error) : GA4_OK;
}

static ga4_status send_back(void *context, Record wanted) {
    Outbox *outbox = context;
    SharedState *shared = &outbox->results->shared;
    Record chains = {.key = load64(wanted.bytes.data)};
    TRY(record_map_get(&shared->chains, chains.key, &shared->search, &chains.bytes, outbox->context->error));
    TRY(turn_to(outbox, (uint32_t)wanted.key));
    return append_record(outbox, chains.key, chains.bytes);
}

static ga4_status send_all(Outbox *outbox) {
    SharedState *shared = &outbox->results->shared;
    Error *error = outbox->context->error;
    if (outbox->division->round == GA4_ROUND_PURCHASES) {
        TRY(record_map_each(&shared->chains, sort_by_key, outbox, error));
        return send_each(outbox, PART_CHAINS, &outbox->sorted, send_record);
    }
    if (outbox->division->round == GA4_ROUND_REPEATS) {
        TRY(store_each(&shared->buyers, sort_by_sender, outbox, error));
        return send_each(outbox, PART_CHAINS, &outbox->sorted, send_back);
    }
    TRY(send_each(outbox, PART_ORDER, &shared->records[SHARED_ORDERS], send_record));
    TRY(send_each(outbox, PART_PERSON, &shared->records[SHARED_PERSONS], send_record));
    return send_each(outbox, PART_SUM, &outbox->results->sums, send_sum);
}

ga4_status send_parts(const Division *division, Results *results) {
    const Context *context = results->context;
    Outbox outbox = {division, results, context, .part.memory = context->memory};
    buffer_add(&outbox.part, (char[PART_HEADER_SIZE]){0}, PART_HEADER_SIZE);
    totals_init(&outbox.totals, context->memory, &NO_DICTIONARY);
    store_init(&outbox.sorted, context->spill, (StoreOptions){.budget = context->budget.shared});
    ga4_status status = send_all(&outbox);
    if (status == GA4_OK) status = send_part(&outbox);
    store_free(&outbox.sorted);
    totals_free(&outbox.totals);
    buffer_free(&outbox.part);
    return status;
}
