/* A part is a seal, then records of the store of sums whose texts are written in full. */
#include "engine/calls/handle.h"

enum { SEAL_SIZE = 8, TOTALS_OF_A_PART = 4 * MIB };

static const Dictionary NO_DICTIONARY;

typedef struct {
    ga4_pipeline *pipeline;
    Totals totals;
    Buffer part;
} Packer;

/* Covers the records and all that gives them their meaning. */
static uint64_t seal_of(const ga4_pipeline *pipeline, Text records) {
    const Settings *settings = pipeline->context.settings;
    uint64_t seed = hash_number(pipeline->context.needs.tables & AGGREGATE_TABLES, settings->fingerprint);
    for (size_t i = 0; i < settings->brands.count; i++) {
        seed = hash_number(brand_fingerprint(&settings->brands.items[i]), seed);
    }
    return hash_text(records, hash_text(TEXT(GA4_VERSION), seed));
}

static ga4_status add_to_part(void *part, uint64_t group, Text packed) {
    buffer_add(part, &group, sizeof group);
    buffer_add_counted(part, packed);
    return GA4_OK;
}

static ga4_status send_part(Packer *packer) {
    ga4_pipeline *pipeline = packer->pipeline;
    Buffer *part = &packer->part;
    part->size = 0;
    buffer_add(part, (char[SEAL_SIZE]){0}, SEAL_SIZE);
    if (totals_failed(&packer->totals) || totals_drain(&packer->totals, add_to_part, part) != GA4_OK || part->failed) {
        return fail_memory(&pipeline->error);
    }
    store64(part->data, seal_of(pipeline, text_between(part->data + SEAL_SIZE, part->data + part->size)));
    if (pipeline->parts.callback(pipeline->parts.context, part->data, part->size) == 0) return GA4_OK;
    return fail(&pipeline->error, GA4_STOPPED, "the callback for parts stopped the pipeline");
}

static ga4_status pack_total(void *context, Record record) {
    Packer *packer = context;
    Total total;
    if (!total_unpack(record.bytes, &packer->pipeline->dictionary, &total)) {
        return fail_damaged_state(&packer->pipeline->error);
    }
    Sum *sums = totals_find(&packer->totals, &total.key, MAX_SUMS);
    for (int i = 0; i < MAX_SUMS; i++) sums[i] += total.sums[i];
    return packer->totals.pool.arena.size > TOTALS_OF_A_PART ? send_part(packer) : GA4_OK;
}

ga4_status pipeline_hand_over_parts(ga4_pipeline *pipeline) {
    Packer packer = {.pipeline = pipeline, .part.memory = pipeline->context.memory};
    totals_init(&packer.totals, pipeline->context.memory, &NO_DICTIONARY);
    ga4_status status = store_each(&pipeline->results.sums, pack_total, &packer, &pipeline->error);
    if (status == GA4_OK) status = send_part(&packer);
    totals_free(&packer.totals);
    buffer_free(&packer.part);
    return status;
}

ga4_status ga4_on_part(ga4_pipeline *pipeline, ga4_write_fn callback, void *context) {
    TRY(pipeline_enter(pipeline, callback != NULL));
    ga4_status status = GA4_OK;
    if (pipeline->has_started) {
        status = fail(&pipeline->error, GA4_MISUSE, "ask for parts before the first push");
    } else if (pipeline->context.settings->max_lateness >= 0) {
        status = fail(&pipeline->error, GA4_BAD_CONFIG, "parts cannot be made with stream.max_lateness_seconds set");
    } else {
        pipeline->parts.callback = callback;
        pipeline->parts.context = context;
    }
    return pipeline_leave(pipeline, status);
}

static ga4_status push_part(ga4_pipeline *pipeline, Text part) {
    Error *error = &pipeline->error;
    if (pipeline->schedule.stream.is_on) return fail(error, GA4_MISUSE, "a pipeline with a watermark takes no parts");
    Reader reader = reader_of(part);
    uint64_t seal = read_fixed64(&reader);
    if (reader.failed || seal != seal_of(pipeline, text_between(reader.at, reader.end))) {
        return fail(error, GA4_BAD_INPUT,
                    "the part is damaged, or was made by another version or under other rules, brands or tables");
    }
    TRY(chunks_wait(&pipeline->ingest)); /* workers add to the store too */
    while (reader.at != reader.end) {
        Record record = {.key = read_fixed64(&reader)};
        record.bytes = read_counted(&reader);
        Total total;
        if (reader.failed || !total_unpack(record.bytes, &NO_DICTIONARY, &total) ||
            (size_t)total.key.brand >= pipeline->context.settings->brands.count) {
            return fail_damaged_state(error);
        }
        TRY(store_add(&pipeline->results.sums, record, error));
    }
    return GA4_OK;
}

ga4_status ga4_push_part(ga4_pipeline *pipeline, const void *part, size_t size) {
    TRY(pipeline_enter_to_push(pipeline, part != NULL));
    return pipeline_leave(pipeline, push_part(pipeline, (Text){part, size}));
}
