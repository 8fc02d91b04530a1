#include "config/config.h"

#include "base/file.h"
#include "config/nearest.h"
#include "formats/csv/saved_text.h"

#include <limits.h>
#include <unistd.h>

struct ga4_config {
    const Compiled *compiled;
    FileSource read_file;
    Error error;
};

/* A change in the making: the current values with the new ones laid over them. */
typedef struct {
    Given given[MAX_OPTIONS];
    bool is_new[MAX_OPTIONS];
    Arena arena;
    Loader loader; /* for its messages only */
} Change;

static bool is_inside(Text key, Text section) {
    return key.length > section.length && text_starts_with(key, section) && key.data[section.length] == '.';
}

/* Also compares with the last part of each key, which finds a key that stands in the wrong section. */
static Text nearest_key(Text typed) {
    Nearest nearest = {.typed = typed}, misplaced = {.typed = typed};
    const char *last_dot = text_find_last(typed, '.');
    if (last_dot) misplaced.typed = text_between(last_dot + 1, typed.data + typed.length);
    for (int i = 0; i < OPTION_COUNT; i++) {
        const char *key = OPTIONS[i].key, *part = key;
        for (const char *dot; (dot = strchr(part, '.')); part = dot + 1) {
            nearest_consider(&nearest, text_between(key, dot), text_between(key, dot));
        }
        nearest_consider(&nearest, text_of(key), text_of(key));
        nearest_consider(&misplaced, text_of(part), text_of(key));
    }
    return misplaced.distance == 0 && nearest.distance > 4 ? misplaced.best : nearest.best;
}

static void set_option(Change *change, int option, const Node *node) {
    if (change->is_new[option]) refuse(&change->loader, node, "is given twice; keep one");
    change->given[option] = (Given){*node, change->loader.origin};
    change->is_new[option] = true;
}

/* Sections merge key by key; an option's value is replaced whole, and null restores its default. */
static void merge(Change *change, const Node *node) {
    NodePath spelled = node_path(node);
    Text path = text_of(spelled.text);
    const char *first_inside = node->key.data ? NULL : OPTIONS[0].key;
    for (int i = 0; i < OPTION_COUNT; i++) {
        Text key = text_of(OPTIONS[i].key);
        if (text_equals(key, path)) {
            set_option(change, i, node);
            return;
        }
        if (!is_inside(key, path)) continue;
        if (!first_inside) first_inside = key.data;
        if (node->kind == NODE_NULL) set_option(change, i, node);
    }
    if (!first_inside && choice_position(BRAND_KEYS, path) >= 0) {
        refuse(&change->loader, node, "is a key of a brand: write {\"brands\": [{\"name\": \"shop\", ...}]}");
    } else if (!first_inside) {
        Text nearest = nearest_key(path);
        refuse(&change->loader, node, "unknown key; did you mean '%.*s'?", TEXT_ARGS(nearest));
    } else if (node->kind == NODE_OBJECT) {
        for (size_t i = 0; i < node->count; i++) merge(change, &node->items[i]);
    } else if (node->kind != NODE_NULL || !node->key.data) {
        refuse(&change->loader, node, "must be an object {...} with keys such as %s", first_inside);
    }
}

/* Absolute where possible, so that the host may change its working directory later. */
static Text folder_of(Change *change, const char *file) {
    char here[PATH_MAX];
    const char *slash = file ? strrchr(file, '/') : NULL;
    Text folder = slash ? text_between(file, slash + 1) : TEXT("");
    if ((file && file[0] == '/') || !getcwd(here, sizeof here)) return folder;
    return keep_printed(&change->loader, "%s/%.*s", here, TEXT_ARGS(folder));
}

static bool looks_like_json(Text value) {
    value = text_trim(value);
    return value.length && (strchr("{[\"", value.data[0]) || text_equals(value, TEXT("null")));
}

/* `key` is null for a whole configuration. */
static ga4_status parse(Change *change, Text key, Text bytes, Node *root, Error *error) {
    if (bytes.length > MAX_CONFIG_SIZE) return fail(error, GA4_BAD_CONFIG, "a configuration can be 4 MiB at most");
    Text text;
    TRY(saved_text(bytes, &change->arena, &text, error));
    if (!key.data || looks_like_json(text)) return node_parse(text, key, &change->arena, root, error);
    *root = (Node){.kind = NODE_SCALAR, .key = key, .text = text};
    return GA4_OK;
}

static ga4_status commit(ga4_config *config, const Change *change) {
    const Compiled *current = config->compiled, *basis = current;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (change->is_new[i] && OPTIONS[i].kind != OPTION_RUNNING) basis = NULL;
    }
    TRY(settings_compile(&current->settings.memory, change->given, basis, config->read_file, &config->compiled,
                         &config->error));
    settings_release(&current->settings);
    return GA4_OK;
}

static ga4_status change_config(ga4_config *config, const char *file, Text key, Text bytes) {
    Memory memory = config->compiled->settings.memory;
    Change change = {.arena.memory = &memory};
    change.loader = (Loader){.arena = &change.arena, .error = &config->error};
    change.loader.origin = (Origin){text_of(file), folder_of(&change, file)};
    memcpy(change.given, config->compiled->given, sizeof change.given);
    error_clear(&config->error);

    Node root = {0};
    Error cause;
    if (parse(&change, key, bytes, &root, &cause) == GA4_OK) {
        merge(&change, &root);
    } else {
        refuse_with(&change.loader, &(Node){0}, &cause);
    }
    if (change.arena.failed) fail_memory(&config->error);
    if (config->error.status == GA4_OK) commit(config, &change);
    arena_free(&change.arena);
    return config->error.status;
}

static ga4_status misuse(ga4_config *config) {
    return config ? fail(&config->error, GA4_MISUSE, "an argument is null") : GA4_MISUSE;
}

ga4_status ga4_config_new(ga4_allocate_fn allocate, void *context, ga4_config **config) {
    if (!config) return GA4_MISUSE;
    Memory memory = {allocate, context};
    Given none[MAX_OPTIONS] = {0};
    ga4_config *made = memory_zeroed(&memory, 1, sizeof *made);
    *config = NULL;
    if (!made || settings_compile(&memory, none, NULL, file_load, &made->compiled, &made->error) != GA4_OK) {
        memory_free(&memory, made);
        return GA4_NO_MEMORY;
    }
    made->read_file = file_load;
    *config = made;
    return GA4_OK;
}

void ga4_config_free(ga4_config *config) {
    if (!config) return;
    Memory memory = config->compiled->settings.memory;
    settings_release(&config->compiled->settings);
    memory_free(&memory, config);
}

const char *ga4_config_message(const ga4_config *config) {
    return config ? config->error.message : NULL;
}

ga4_status ga4_config_set(ga4_config *config, const char *key, const char *value) {
    return config && key && value ? change_config(config, NULL, text_of(key), text_of(value)) : misuse(config);
}

ga4_status ga4_config_load_json(ga4_config *config, const char *json, size_t length) {
    return config && json ? change_config(config, NULL, NO_TEXT, (Text){json, length}) : misuse(config);
}

ga4_status ga4_config_load_file(ga4_config *config, const char *path) {
    if (!config || !path) return misuse(config);
    Memory memory = config->compiled->settings.memory;
    Buffer contents = {.memory = &memory};
    ga4_status status = config->read_file(path, MAX_CONFIG_SIZE, &contents, &config->error);
    if (status == GA4_OK) {
        status = change_config(config, path, NO_TEXT, buffer_text(&contents));
    } else if (status != GA4_NO_MEMORY) {
        status = config->error.status = GA4_BAD_CONFIG;
    }
    buffer_free(&contents);
    return status;
}

const ga4_table *ga4_config_table(const ga4_config *config, int index) {
    return config && index >= 0 && index < TABLE_COUNT ? &config->compiled->settings.tables[index] : NULL;
}

const Settings *settings_acquire(const ga4_config *config) {
    Settings *settings = (Settings *)&config->compiled->settings;
    atomic_fetch_add(&settings->references, 1);
    return settings;
}

void config_read_files_with(ga4_config *config, FileSource read_file) {
    config->read_file = read_file;
}
