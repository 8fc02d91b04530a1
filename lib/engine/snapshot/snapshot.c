#include "engine/snapshot/snapshot.h"

#include "engine/calls/handle.h"

void save_rules(const ga4_pipeline *pipeline, Buffer *buffer) {
    const Settings *settings = pipeline->context.settings;
    buffer_add_varint(buffer, settings->fingerprint);
    buffer_add_varint(buffer, pipeline->context.needs.tables);
    buffer_add_varint(buffer, pipeline->context.needs.ids);
    buffer_add_varint(buffer, settings->brands.count);
    for (size_t i = 0; i < settings->brands.count; i++)
        buffer_add_varint(buffer, brand_fingerprint(&settings->brands.items[i]));
}

ga4_status check_rules(ga4_pipeline *pipeline, Reader *reader, uint32_t version) {
    const Settings *settings = pipeline->context.settings;
    Error *error = &pipeline->error;
    uint64_t fingerprint = read_varint(reader);
    pipeline->restored_tables = (TableSet)read_varint(reader);
    if (pipeline->takes_any_rules) return GA4_OK;
    if (fingerprint != settings->fingerprint) {
        return fail(error, GA4_BAD_CONFIG,
                    "the snapshot was made under settings that give other results: restore it "
                    "with the configuration that it was made with, or start afresh");
    }
    /* Hits hold only what the tables of that time read, and ids are counted only when they are shown. */
    uint64_t missing = pipeline->context.needs.tables & DERIVED_TABLES & ~pipeline->restored_tables;
    /* A table that its release did not have is made from what it holds. */
    if (version == 1) missing &= BITS(0, TABLE_CHECKS);
    uint64_t counted_ids = read_varint(reader);
    if (!missing && pipeline->context.needs.ids > counted_ids) missing = pipeline->context.needs.tables & FLAT_TABLES;
    if (missing) {
        return fail(error, GA4_BAD_CONFIG,
                    "the snapshot was made without a subscriber to %s, so it lacks what that "
                    "table needs: subscribe to the same tables, or start afresh",
                    settings->tables[take_lowest_bit(&missing)].name);
    }
    uint64_t brand_count = read_varint(reader);
    for (uint64_t i = 0; i < brand_count; i++) {
        if (i < settings->brands.count && read_varint(reader) == brand_fingerprint(&settings->brands.items[i]))
            continue;
        return fail(error, GA4_BAD_CONFIG,
                    "the snapshot was made with other brands: keep their names, hostnames and "
                    "order, and add new ones last");
    }
    return GA4_OK;
}

void save_position(const ga4_pipeline *pipeline, Text bookmark, Buffer *buffer) {
    const Counters *counters = &pipeline->counters;
    buffer_add_counted(buffer, bookmark);
    int64_t numbers[] = {counters->records,         counters->events,
                         counters->rejected,        counters->late_events + pipeline->schedule.stream.users.late_events,
                         counters->bytes,           pipeline->schedule.stream.users.window_evictions,
                         pipeline->ingest.late_ids, pipeline->schedule.stream.is_on};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) buffer_add_signed(buffer, numbers[i]);
    buffer_add_signed(buffer, pipeline->context.finality.history_from);
    buffer_add_varint(buffer, TABLE_COUNT);
    for (int table = 0; table < TABLE_COUNT; table++) buffer_add_signed(buffer, counters->rows[table]);
    buffer_add_varint(buffer, pipeline->context.settings->brands.count);
    for (size_t i = 0; i < pipeline->context.settings->brands.count; i++) {
        const BrandStream *brand = &pipeline->schedule.stream.brands[i];
        int64_t times[] = {pipeline->schedule.stream.watermarks[i], brand->reached, brand->finished.of_items,
                           brand->finished.of_sessions};
        for (size_t j = 0; j < COUNT_OF(times); j++) buffer_add_signed(buffer, times[j]);
        clock_save(&brand->clock, buffer);
    }
    source_save(pipeline->ingest.input, buffer);
}

ga4_status load_position(ga4_pipeline *pipeline, Reader *reader, uint32_t version) {
    Counters *counters = &pipeline->counters;
    buffer_add_text(&pipeline->bookmark, read_counted(reader));
    if (pipeline->bookmark.failed) return fail_memory(&pipeline->error);
    int64_t *numbers[] = {&counters->records,     &counters->events, &counters->rejected,
                          &counters->late_events, &counters->bytes,  &pipeline->schedule.stream.users.window_evictions};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) *numbers[i] = read_time(reader);
    pipeline->ingest.late_ids = (uint32_t)read_signed(reader);
    if (read_signed(reader)) schedule_become_stream(&pipeline->schedule);
    if (version > 1) pipeline->context.finality.history_from = (int32_t)read_signed(reader);
    uint64_t table_count = read_varint(reader);
    if (table_count > TABLE_COUNT || counters->events < 0) return GA4_BAD_INPUT;
    for (uint64_t table = 0; table < table_count; table++) counters->rows[table] = read_time(reader);
    uint64_t brand_count = read_varint(reader);
    if (brand_count > pipeline->context.settings->brands.count) return GA4_BAD_INPUT;
    for (uint64_t i = 0; i < brand_count; i++) {
        BrandStream *brand = &pipeline->schedule.stream.brands[i];
        pipeline->schedule.stream.watermarks[i] = read_time(reader);
        pipeline->results.shared.passed[i] = brand->reached = read_time(reader);
        brand->finished.of_items = (int32_t)read_signed(reader);
        brand->finished.of_sessions = (int32_t)read_signed(reader);
        clock_load(&brand->clock, reader, version);
    }
    return source_load(&pipeline->ingest, reader);
}
