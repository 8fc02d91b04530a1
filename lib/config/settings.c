#include "base/date.h"
#include "config/options.h"

#include <time.h>

/* Gives the digest of what it read. */
static uint64_t apply(Loader *loader, Compiled *compiled, const Option *option, const Node *node) {
    loader->digest = 0;
    if (option->read) {
        option->read(loader, node);
    } else {
        option->store(loader, node, option, (char *)compiled + option->offset);
    }
    return loader->digest;
}

/* An option at its default adds nothing to the fingerprint, so a release that adds options leaves it as it was. */
static void read_option(Loader *loader, Compiled *compiled, const Option *option, const Given *given) {
    Node fallback = {.kind = NODE_SCALAR, .key = text_of(option->key), .text = text_of(option->fallback)};
    loader->origin = given->origin;
    uint64_t usual = apply(loader, compiled, option, option->fallback ? &fallback : NULL);
    if (given->node.kind == NODE_NULL || !loader_ok(loader)) return;
    uint64_t chosen = apply(loader, compiled, option, &given->node);
    if (option->kind == OPTION_RULE && chosen != usual && loader_ok(loader)) {
        add_to_fingerprints(loader, fallback.key, option->reach);
    }
}

bool has_gate(const Settings *settings) {
    for (size_t i = 0; i < settings->brands.count; i++) {
        if (settings->brands.items[i].hostnames.names.count) return true;
    }
    return settings->gate.countries.names.count || settings->gate.traffic_types.names.count ||
           settings->gate.sessions_from.names.count || settings->gate.params.count;
}

int32_t as_of_date(const Settings *settings) {
    return settings->as_of != NO_DATE ? settings->as_of : date_of((int64_t)time(NULL) * MICROS_PER_SECOND);
}

ga4_status find_brand(const Settings *settings, const char *name, int *brand, Error *error) {
    for (*brand = 0; (size_t)*brand < settings->brands.count; ++*brand) {
        if (!name || strcmp(name, settings->brands.items[*brand].name.data) == 0) return GA4_OK;
    }
    return fail(error, GA4_BAD_CONFIG, "the configuration has no brand \"%s\"", name);
}

static void derive_flags(Compiled *compiled) {
    Settings *settings = &compiled->settings;
    const ChannelRules *channels = &compiled->channels;
    settings->gate.is_configured = has_gate(settings);
    settings->has_custom_channels = channels->rules.count || channels->groups.count || channels->code_parameters.count;
}

static void share(Compiled *compiled, const Compiled *basis) {
    /* What comes before the fingerprint is each one's own, and other threads may be counting references there. */
    size_t own = offsetof(Settings, fingerprint);
    memcpy((char *)&compiled->settings + own, (const char *)&basis->settings + own, sizeof(Settings) - own);
    compiled->basis = basis->basis ? basis->basis : basis;
    atomic_fetch_add(&((Compiled *)compiled->basis)->settings.references, 1);
}

static void start_afresh(Compiled *compiled) {
    Settings *settings = &compiled->settings;
    settings->channels = &compiled->channels;
    settings->lookups = &compiled->lookups;
    index_source_categories(&compiled->channels.sources);
    for (int table = 0; table < TABLE_COUNT; table++) {
        settings->tables[table] = BUILT_IN_TABLES[table];
        settings->tables[table].memory = &settings->memory;
    }
}

static void keep_given(Compiled *compiled, const Given *given) {
    Arena *arena = &compiled->settings.arena;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (given[i].node.kind == NODE_NULL) continue;
        Given *kept = &compiled->given[i];
        node_copy(&kept->node, &given[i].node, NULL, arena);
        kept->node.key = text_of(OPTIONS[i].key);
        kept->origin = (Origin){arena_copy(arena, given[i].origin.file), arena_copy(arena, given[i].origin.folder)};
    }
}

ga4_status settings_compile(const Memory *memory, const Given *given, const Compiled *basis, FileSource read_file,
                            const Compiled **result, Error *error) {
    Compiled *compiled = memory_zeroed(memory, 1, sizeof *compiled);
    if (!compiled) return fail_memory(error);
    Settings *settings = &compiled->settings;
    settings->memory = *memory;
    settings->arena.memory = &settings->memory;
    atomic_init(&settings->references, 1);
    if (basis) {
        share(compiled, basis);
    } else {
        start_afresh(compiled);
    }
    keep_given(compiled, given);

    Loader loader = {settings, &compiled->channels, &compiled->lookups, &settings->arena, read_file, .error = error};
    for (int i = 0; i < OPTION_COUNT && loader_ok(&loader); i++) {
        if (basis && OPTIONS[i].kind != OPTION_RUNNING) continue;
        read_option(&loader, compiled, &OPTIONS[i], &compiled->given[i]);
    }
    if (!loader_ok(&loader)) {
        if (settings->arena.failed) fail_memory(error);
        settings_release(settings);
        return error->status;
    }
    if (!basis) derive_flags(compiled);
    *result = compiled;
    return GA4_OK;
}

void settings_release(const Settings *settings) {
    Compiled *compiled = (Compiled *)settings;
    if (!compiled || atomic_fetch_sub(&compiled->settings.references, 1) > 1) return;
    Memory memory = settings->memory;
    if (compiled->basis) settings_release(&compiled->basis->settings);
    lookups_free(&memory, &compiled->lookups);
    memory_free(&memory, compiled->basis ? NULL : (void *)settings->spend.items);
    arena_free(&compiled->settings.arena);
    memory_free(&memory, compiled);
}
