/* The public ways to divide the work. */
#include "engine/calls/handle.h"

static ga4_round round_of(TableId table) {
    if (!(TABLE_BIT(table) & DERIVED_TABLES)) return GA4_ROUND_PURCHASES;
    if (table == TABLE_REFUNDS || table == TABLE_USERS) return GA4_ROUND_SHARED;
    return TABLE_BIT(table) & AGGREGATE_TABLES ? GA4_ROUND_SUMS : GA4_ROUND_USERS;
}

int ga4_table_round(const ga4_table *table) {
    return table ? (int)round_of(table->id) : -1;
}

static ga4_status divide(ga4_pipeline *pipeline, Division division) {
    Error *error = &pipeline->error;
    if (pipeline->has_started) return fail(error, GA4_MISUSE, "ask for parts before the first push");
    if (pipeline->context.settings->max_lateness >= 0)
        return fail(error, GA4_BAD_CONFIG, "parts cannot be made with stream.max_lateness_seconds set");
    pipeline->division = division;
    pipeline->sinks.withheld = 0;
    for (int table = 0; division.round != NO_ROUND && table < TABLE_COUNT; table++) {
        if ((int)round_of(table) != division.round) pipeline->sinks.withheld |= TABLE_BIT(table);
    }
    return GA4_OK;
}

ga4_status ga4_on_part(ga4_pipeline *pipeline, ga4_write_fn callback, void *context) {
    TRY(pipeline_enter(pipeline, callback != NULL));
    return pipeline_leave(pipeline, divide(pipeline, (Division){NO_ROUND, 0, 1, callback, context, false}));
}

ga4_status ga4_divide(ga4_pipeline *pipeline, ga4_round round, uint32_t address, uint32_t addresses,
                      ga4_write_fn callback, void *context) {
    TRY(pipeline_enter(pipeline, true));
    if ((unsigned)round > GA4_ROUND_SUMS || addresses == 0)
        return pipeline_leave(pipeline, fail(&pipeline->error, GA4_MISUSE, "there is no such round, or no address"));
    Division division = {(int)round, address, addresses, round == GA4_ROUND_SUMS ? NULL : callback, context, false};
    return pipeline_leave(pipeline, divide(pipeline, division));
}

static ga4_status take_record(ga4_pipeline *pipeline, uint64_t kind, Record record, uint64_t sender) {
    SharedState *shared = &pipeline->results.shared;
    Error *error = &pipeline->error;
    if (kind == PART_SUM) return results_take_sum(&pipeline->results, record, &NO_DICTIONARY);
    if (kind != PART_CHAINS) return shared_take(shared, kind == PART_ORDER ? SHARED_ORDERS : SHARED_PERSONS, record);
    TRY(shared_merge_chains(shared, record, INT64_MIN));
    if (pipeline->division.round != GA4_ROUND_REPEATS) return GA4_OK;
    return store_add(&shared->buyers, (Record){record.key, {(const char *)&sender, sizeof sender}}, error);
}

static ga4_status push_part(ga4_pipeline *pipeline, Text part) {
    Error *error = &pipeline->error;
    if (pipeline->schedule.stream.is_on) return fail(error, GA4_MISUSE, "a pipeline with a watermark takes no parts");
    if (!part.data || part.length < PART_HEADER_SIZE ||
        load64(part.data + PART_SEAL_AT) != part_seal(&pipeline->context, pipeline->division.round, part)) {
        return fail(error, GA4_BAD_INPUT,
                    "the part is damaged, or was made for another round, by another version or under other rules, "
                    "brands or tables");
    }
    TRY(chunks_wait(&pipeline->ingest)); /* workers add to the stores too */
    pipeline->division.has_first_address |= load32(part.data) == 0;
    for (Reader reader = {part.data + PART_HEADER_SIZE, part.data + part.length, false}; reader.at != reader.end;) {
        uint64_t kind = read_varint(&reader);
        Record record = {.key = read_fixed64(&reader)};
        record.bytes = read_counted(&reader);
        ga4_status status =
            record.bytes.data ? take_record(pipeline, kind, record, load32(part.data + PART_SENDER_AT)) : GA4_BAD_INPUT;
        TRY(status == GA4_BAD_INPUT ? fail_damaged_state(error) : status);
    }
    return GA4_OK;
}

ga4_status ga4_push_part(ga4_pipeline *pipeline, const void *part, size_t size) {
    TRY(pipeline_enter_to_push(pipeline, part != NULL));
    return pipeline_leave(pipeline, push_part(pipeline, (Text){part, size}));
}
