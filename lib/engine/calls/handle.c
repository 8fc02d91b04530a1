#include "engine/calls/handle.h"

#include "engine/pipeline.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static ga4_status pipeline_new(const Settings *settings, int64_t max_lateness, ga4_pipeline **result) {
    const Memory *memory = &settings->memory;
    ga4_pipeline *pipeline = memory_zeroed(memory, 1, sizeof *pipeline);
    Threads *threads = pipeline ? threads_new(memory, settings->threads) : NULL;
    *result = threads ? pipeline : NULL;
    if (!threads) {
        memory_free(memory, pipeline);
        return GA4_NO_MEMORY;
    }
    atomic_fetch_add(&((Settings *)settings)->references, 1);
    pipeline->context = (Context){.settings = settings,
                                  .memory = memory,
                                  .max_lateness = max_lateness,
                                  .finality.first_open_date = as_of_date(settings) - settings->final_after_days,
                                  .finality.history_from = NO_DATE,
                                  .threads = threads,
                                  .stock = &pipeline->stock,
                                  .spill = &pipeline->spill,
                                  .dictionary = &pipeline->dictionary,
                                  .error = &pipeline->error,
                                  .notice = &pipeline->notice,
                                  .counters = &pipeline->counters};
    pipeline->division.round = NO_ROUND;
    needs_of(settings, 0, &pipeline->context.needs);
    pipeline->spill.memory = pipeline->bookmark.memory = memory;
    pipeline->spill.temp_folder = settings->temp_folder;
    batch_stock_init(&pipeline->stock, settings->tables);
    sinks_init(&pipeline->sinks, &pipeline->context);
    ingest_init(&pipeline->ingest, &pipeline->context, &pipeline->results, &pipeline->schedule);
    return GA4_OK;
}

ga4_status ga4_pipeline_new(const ga4_config *config, ga4_pipeline **pipeline) {
    if (pipeline) *pipeline = NULL;
    if (!config || !pipeline) return GA4_MISUSE;
    const Settings *settings = settings_acquire(config);
    ga4_status status = pipeline_new(settings, settings->max_lateness, pipeline);
    settings_release(settings);
    return status;
}

ga4_status pipeline_new_for_files(const Settings *settings, ga4_pipeline **pipeline) {
    return pipeline_new(settings, -1, pipeline);
}

bool pipeline_note_provisional(ga4_pipeline *pipeline, int brand, int32_t date) {
    Finality *finality = &pipeline->context.finality;
    if (date >= finality->first_open_date) return true;
    for (size_t i = finality->provisional.count; i-- > 0;) {
        if (finality->provisional.items[i].brand == brand && finality->provisional.items[i].date == date) return true;
    }
    return ARRAY_PUSH(pipeline->context.memory, finality->provisional, (Day){brand, date});
}

void pipeline_skip_users(ga4_pipeline *pipeline, UserFilter filter) {
    pipeline->context.filter = filter;
}

bool pipeline_has_history(const ga4_pipeline *pipeline) {
    return pipeline->restored_tables & WHOLE_HISTORY_TABLES;
}

void pipeline_begin_history_at(ga4_pipeline *pipeline, int32_t date) {
    pipeline->context.finality.history_from = date;
}

Files *pipeline_files(ga4_pipeline *pipeline) {
    return &pipeline->sinks.files;
}

Output *pipeline_output(ga4_pipeline *pipeline) {
    return &pipeline->results.own.out;
}

static void free_state(ga4_pipeline *pipeline) {
    if (!pipeline->has_started) return;
    seen_free(&pipeline->ingest.seen);
    schedule_free(&pipeline->schedule);
    results_free(&pipeline->results);
    dictionary_free(&pipeline->dictionary, pipeline->context.memory);
}

ga4_status pipeline_reset(ga4_pipeline *pipeline) {
    const Context *context = &pipeline->context;
    workers_free(&pipeline->ingest);
    free_state(pipeline);
    pipeline->has_started = true;
    pipeline->counters = (Counters){0};
    bool is_ready = results_init(&pipeline->results, context, &pipeline->sinks);
    is_ready &= schedule_init(&pipeline->schedule, context, &pipeline->results);
    ingest_start(&pipeline->ingest);
    if (is_ready && needs_any(&context->needs, DERIVED_TABLES))
        is_ready = dictionary_init(&pipeline->dictionary, context->memory, context->budget.dictionary, 0);
    return is_ready ? GA4_OK : fail_memory(&pipeline->error);
}

void ga4_pipeline_free(ga4_pipeline *pipeline) {
    if (!pipeline || pipeline->is_busy) return;
    const Settings *settings = pipeline->context.settings;
    threads_free(pipeline->context.threads);
    ingest_free(&pipeline->ingest);
    sinks_free(&pipeline->sinks);
    free_state(pipeline);
    batch_stock_free(&pipeline->stock);
    ARRAY_FREE(&settings->memory, pipeline->context.finality.provisional);
    buffer_free(&pipeline->bookmark);
    memory_free(&settings->memory, pipeline);
    settings_release(settings);
}

ga4_status pipeline_enter(ga4_pipeline *pipeline, bool arguments_are_given) {
    if (!pipeline) return GA4_MISUSE;
    TRY(pipeline->broken);
    Error *error = &pipeline->error;
    if (pipeline->is_busy) return fail(error, GA4_MISUSE, "a pipeline cannot be used from one of its own callbacks");
    pipeline->cause = GA4_CAUSE_NONE;
    if (!arguments_are_given) return fail(error, GA4_MISUSE, "an argument is NULL");
    if (pipeline->has_finished) return fail(error, GA4_MISUSE, "the pipeline has finished: make a new one");
    pipeline->is_busy = true;
    return GA4_OK;
}

static ga4_status start(ga4_pipeline *pipeline) {
    Context *context = &pipeline->context;
    if (!pipeline->ingest.scan_path)
        return fail(context->error, GA4_BAD_CONFIG, "scanner: this processor has no %s; use auto",
                    context->settings->scanner);
    if (context->filter.skips)
        context->needs.fields.has[FIELD_USER_PSEUDO_ID] = context->needs.fields.has[FIELD_USER_ID] = true;
    context->budget = budget_of(context->settings, &context->needs);
    return pipeline_reset(pipeline);
}

ga4_status pipeline_enter_to_push(ga4_pipeline *pipeline, bool arguments_are_given) {
    TRY(pipeline_enter(pipeline, arguments_are_given));
    ga4_status status = LIKELY(pipeline->has_started) ? GA4_OK : start(pipeline);
    return status == GA4_OK ? GA4_OK : pipeline_leave(pipeline, status);
}

ga4_status pipeline_leave(ga4_pipeline *pipeline, ga4_status status) {
    pipeline->is_busy = false;
    if (UNLIKELY(status != GA4_OK)) {
        if (is_fatal(status)) pipeline->broken = status;
        if (status == GA4_BAD_INPUT && pipeline->cause == GA4_CAUSE_NONE) pipeline->cause = GA4_CAUSE_UNUSABLE;
        return status;
    }
    if (LIKELY(pipeline->notice.status == GA4_OK)) return GA4_OK;
    if (pipeline->notice.status == GA4_BAD_INPUT) pipeline->cause = GA4_CAUSE_REJECTS;
    pipeline->error = pipeline->notice;
    pipeline->notice.status = GA4_OK;
    return pipeline->error.status;
}

ga4_status pipeline_open_file(ga4_pipeline *pipeline, const char *path, int *descriptor) {
    struct stat about;
    *descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (*descriptor >= 0) {
        if (fstat(*descriptor, &about) != 0 || !S_ISDIR(about.st_mode)) return GA4_OK;
        close(*descriptor);
        errno = EISDIR;
    }
    pipeline->cause = errno == ENOENT ? GA4_CAUSE_MISSING : errno == EISDIR ? GA4_CAUSE_UNUSABLE : GA4_CAUSE_IO;
    fail_errno(&pipeline->error, "cannot open %s", path);
    return pipeline->error.status = GA4_BAD_INPUT;
}
