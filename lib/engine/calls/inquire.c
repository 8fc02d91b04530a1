/* What can be asked of a pipeline. */
#include "engine/calls/handle.h"

const char *ga4_pipeline_message(const ga4_pipeline *pipeline) {
    return pipeline ? pipeline->error.message : NULL;
}

ga4_cause ga4_pipeline_cause(const ga4_pipeline *pipeline) {
    if (!pipeline) return GA4_CAUSE_NONE;
    return pipeline->broken != GA4_OK ? GA4_CAUSE_FATAL : pipeline->cause;
}

int64_t ga4_counter(const ga4_pipeline *pipeline, const char *name) {
    if (!pipeline || !name) return -1;
    const Counters *counters = &pipeline->counters;
    const Users *users = &pipeline->schedule.stream.users;
    if (strncmp(name, "rows.", 5) == 0) {
        TableId table = table_by_name(text_of(name + 5));
        return table == NO_TABLE ? -1 : counters->rows[table];
    }
    const struct {
        const char *name;
        int64_t value;
    } all[] = {
        {"records_read", counters->records},
        {"events", counters->events},
        {"rejected", counters->rejected},
        {"late_events", counters->late_events + users->late_events},
        {"bytes_read", counters->bytes},
        {"spilled_bytes", atomic_load(&pipeline->spill.spilled_bytes)},
        {"window_entries", (int64_t)users->windows.count},
        {"window_capacity", (int64_t)pipeline->context.settings->item_attribution.max_entries},
        {"window_evictions", users->window_evictions},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        if (strcmp(all[i].name, name) == 0) return all[i].value;
    }
    return -1;
}

const char *ga4_unknown_field(const ga4_pipeline *pipeline, int index) {
    return pipeline && index >= 0 && index < pipeline->ingest.unknown.count ? pipeline->ingest.unknown.names[index]
                                                                            : NULL;
}

const char *ga4_needed_field(const ga4_pipeline *pipeline, int index) {
    for (int field = 0; pipeline && field < FIELD_COUNT; field++) {
        if (pipeline->context.needs.fields.has[field] && index-- == 0) return FIELDS[field].path.data;
    }
    return NULL;
}
