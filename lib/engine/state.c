#include "engine/pipeline.h"
#include "users/frozen_user.h"

static bool user_is_forgotten(void *context, Record record) {
    const ga4_pipeline *pipeline = context;
    FrozenUser user;
    return frozen_user_open(record.bytes, pipeline->settings, &user) &&
           user.forgotten_at < pipeline->state.stream.brands[user.brand].reached;
}

ga4_status state_init(ga4_pipeline *pipeline, Text dictionary) {
    State *state = &pipeline->state;
    const Budget *budget = &pipeline->budget;
    size_t brand_count = pipeline->settings->brands.count;
    memset(state, 0, sizeof *state);
    state->watermarks = memory_alloc(pipeline->memory, brand_count * sizeof *state->watermarks);
    state->spill.table.arena.memory = pipeline->memory;
    state->spill_line.takes_long = true;
    seen_init(&state->seen, &pipeline->spill, budget->seen, state->watermarks);
    store_init(&state->hits, &pipeline->spill, (StoreOptions){.budget = budget->hits / 2});
    store_init(&state->sums, &pipeline->spill, (StoreOptions){.budget = budget->sums});
    store_init(&state->frozen_users, &pipeline->spill,
               (StoreOptions){budget->hits / 6, true, true, budget->hits / 128 * 8, user_is_forgotten, pipeline});
    bool ready = stream_init(&state->stream, pipeline) && state->watermarks;
    if (ready && (dictionary.length || needs_any(&pipeline->needs, DERIVED_TABLES))) {
        ready = dictionary_init(&state->dictionary, pipeline->memory, budget->dictionary, dictionary);
    }
    if (!ready) return fail_memory(&pipeline->error);
    for (size_t brand = 0; brand < brand_count; brand++) state->watermarks[brand] = NO_WATERMARK;
    return GA4_OK;
}

void state_free(ga4_pipeline *pipeline) {
    State *state = &pipeline->state;
    stream_free(&state->stream);
    seen_free(&state->seen);
    memtable_free(&state->spill.table);
    store_free(&state->hits);
    store_free(&state->frozen_users);
    store_free(&state->sums);
    dictionary_free(&state->dictionary, pipeline->memory);
    memory_free(pipeline->memory, state->watermarks);
}

static void spill_hits(Task *task, int thread) {
    (void)thread;
    HitSpill *spill = (HitSpill *)task;
    store_spill(spill->store, &spill->table, &spill->error);
}

ga4_status state_wait(ga4_pipeline *pipeline) {
    State *state = &pipeline->state;
    if (!threads_collect(pipeline->threads, &state->spill_line, true) || state->spill.error.status == GA4_OK)
        return GA4_OK;
    pipeline->error = state->spill.error;
    return pipeline->error.status;
}

ga4_status state_spill_hits_if_full(ga4_pipeline *pipeline) {
    State *state = &pipeline->state;
    if (LIKELY(state->hits.table.size <= state->hits.options.budget)) return GA4_OK;
    TRY(state_wait(pipeline));
    state->spill.task.run = spill_hits;
    state->spill.store = &state->hits;
    state->spill.table = state->hits.table;
    state->hits.table = (Memtable){.arena.memory = pipeline->memory};
    threads_submit(pipeline->threads, &state->spill_line, &state->spill.task);
    return pipeline->budget.tasks ? GA4_OK : state_wait(pipeline);
}

ga4_status state_gather_sums(ga4_pipeline *pipeline) {
    for (int thread = 0; thread < pipeline->settings->threads; thread++) {
        if (pipeline->workers[thread]) TRY(desk_store_totals(&pipeline->workers[thread]->desk, &pipeline->error));
    }
    return desk_store_totals(&pipeline->desk, &pipeline->error);
}
