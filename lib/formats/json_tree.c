#include "formats/json_tree.h"

#include <pthread.h>

/* cJSON's allocator and its record of the last error are globals, so one parse runs at a time. */
static pthread_mutex_t parse_lock = PTHREAD_MUTEX_INITIALIZER;
static Arena *parse_arena;

static void *allocate_node(size_t size) {
    return arena_alloc(parse_arena, size);
}

static void leave_node(void *node) {
    (void)node;
}

const cJSON *json_tree_parse(Text json, Arena *arena, const char **stop) {
    pthread_mutex_lock(&parse_lock);
    parse_arena = arena;
    cJSON_InitHooks(&(cJSON_Hooks){allocate_node, leave_node});
    const cJSON *root = cJSON_ParseWithLengthOpts(json.data, json.length, stop, false);
    cJSON_InitHooks(NULL);
    parse_arena = NULL;
    pthread_mutex_unlock(&parse_lock);
    return root;
}
