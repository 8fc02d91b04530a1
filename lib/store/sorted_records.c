#include "store/sorted_records.h"

/* The records of one key. */
typedef struct {
    Pool pool;
    List few;      /* of Texts, while they fit */
    Store many;    /* after that */
    Text first;    /* of the many */
    size_t shared; /* so many bytes at the start are the same in all */
    bool differ;
    uint64_t key;
    RecordTaker take;
    void *context;
    Error *error;
} Group;

static int compare_texts(const void *a, const void *b) {
    return text_compare(*(const Text *)a, *(const Text *)b);
}

static ga4_status take_under_own_key(void *context, Record record) {
    const Group *group = context;
    return group->take(group->context, (Record){group->key, record.bytes});
}

static ga4_status add_to_many(Group *group, Text bytes) {
    size_t same = 0, most = LESSER(group->shared, bytes.length);
    while (same < most && bytes.data[same] == group->first.data[same]) same++;
    group->shared = same;
    group->differ |= !text_equals(bytes, group->first);
    return store_add(&group->many, (Record){0, bytes}, group->error);
}

typedef struct {
    const Group *group;
    Store store;
} Division;

/* Its key is the seven bytes after those that all share, and how many of them it has. */
static ga4_status divide(void *context, Record record) {
    Division *division = context;
    size_t start = division->group->shared, count = LESSER(record.bytes.length - start, (size_t)7);
    record.key = count;
    for (size_t i = 0; i < count; i++) record.key |= (uint64_t)(uint8_t)record.bytes.data[start + i] << (56 - 8 * i);
    return store_add(&division->store, record, division->group->error);
}

static ga4_status take_many(Group *group) {
    if (!group->differ) return store_each(&group->many, take_under_own_key, group, group->error);
    Division division = {.group = group};
    store_init(&division.store, group->many.spill, group->many.options);
    ga4_status status = store_each(&group->many, divide, &division, group->error);
    /* Nothing stays in memory while the smaller groups are sorted. */
    store_free(&group->many);
    pool_reset(&group->pool);
    if (status == GA4_OK) status = store_spill(&division.store, &division.store.table, group->error);
    if (status == GA4_OK) status = store_each_sorted(&division.store, take_under_own_key, group, group->error);
    store_free(&division.store);
    return status;
}

static ga4_status take_group(Group *group, Cursor *cursor) {
    Error *error = group->error;
    group->key = cursor->record.key;
    group->few = (List){0};
    pool_reset(&group->pool);
    for (size_t size = 0; cursor_has_key(cursor, group->key) && size <= group->many.options.budget / 4;) {
        Text *copy = pool_alloc(&group->pool, sizeof *copy);
        if (copy) *copy = cursor->is_lasting ? cursor->record.bytes : pool_copy(&group->pool, cursor->record.bytes);
        if (!list_push(&group->pool, &group->few, copy) || group->pool.arena.failed) return fail_memory(error);
        size += cursor->record.bytes.length + 2 * sizeof *copy;
        TRY(cursor_next(cursor, error));
    }
    Text **few = (Text **)group->few.items;
    if (!cursor_has_key(cursor, group->key)) {
        if (group->few.count > 1) list_sort(&group->few, compare_texts);
        for (uint32_t i = 0; i < group->few.count; i++) TRY(take_under_own_key(group, (Record){0, *few[i]}));
        return GA4_OK;
    }
    store_free(&group->many);
    group->first = *few[0];
    group->shared = group->first.length;
    group->differ = false;
    for (uint32_t i = 0; i < group->few.count; i++) TRY(add_to_many(group, *few[i]));
    while (cursor_has_key(cursor, group->key)) {
        TRY(add_to_many(group, cursor->record.bytes));
        TRY(cursor_next(cursor, error));
    }
    return take_many(group);
}

ga4_status store_each_sorted(Store *store, RecordTaker take, void *context, Error *error) {
    Group group = {.pool.arena.memory = store->spill->memory, .take = take, .context = context, .error = error};
    store_init(&group.many, store->spill, (StoreOptions){.budget = store->options.budget});
    Cursor cursor = {0};
    ga4_status status = cursor_open(&cursor, store, 0, UINT64_MAX, store->options.budget / 4, error);
    while (status == GA4_OK && cursor.record.bytes.data) status = take_group(&group, &cursor);
    cursor_free(&cursor);
    store_free(&group.many);
    arena_free(&group.pool.arena);
    return status;
}
