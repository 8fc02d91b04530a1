#include "rows/totals.h"

#include "base/error.h"
#include "base/fold.h"

/* The packed key follows the sums. */
typedef struct {
    HashNode node;
    uint32_t key_length, sum_count;
    Sum sums[];
} RunningTotal;

static char *key_of(RunningTotal *entry) {
    return (char *)(entry->sums + entry->sum_count);
}

void totals_init(Totals *totals, const Memory *memory, const Dictionary *dictionary) {
    *totals = (Totals){.dictionary = dictionary, .seed = hash_random_seed()};
    totals->pool.arena.memory = totals->packed.memory = memory;
}

void totals_free(Totals *totals) {
    arena_free(&totals->pool.arena);
    buffer_free(&totals->packed);
}

static Text pack_key(Totals *totals, const TotalKey *key) {
    size_t room = 5 * (size_t)VARINT_MAX + key->detail.length;
    for (int i = 0; i < key->dimension_count; i++) room += VARINT_MAX + key->dimensions[i].length;
    totals->packed.size = 0;
    char *start = buffer_room(&totals->packed, room), *to = start;
    if (!start) return NO_TEXT;
    *to++ = (char)key->table;
    *to++ = (char)key->dimension_count;
    to = store_varint(store_varint(to, (uint64_t)key->brand), zigzag(key->date));
    for (int i = 0; i < key->dimension_count; i++) to = store_shared(to, totals->dictionary, key->dimensions[i]);
    return text_between(start, store_shared(to, totals->dictionary, key->detail));
}

Sum *totals_find(Totals *totals, const TotalKey *key, int sum_count) {
    Text packed = pack_key(totals, key);
    uint64_t hash = hash_text(packed, totals->seed);
    for (HashNode *node = hash_table_find(&totals->table, hash); node; node = hash_chain_find(node->next, hash)) {
        RunningTotal *entry = (RunningTotal *)node;
        if (text_equals(packed, (Text){key_of(entry), entry->key_length})) return entry->sums;
    }
    size_t sums_size = (size_t)sum_count * sizeof(Sum);
    RunningTotal *entry =
        packed.data ? arena_alloc(&totals->pool.arena, sizeof *entry + sums_size + packed.length) : NULL;
    if (!entry) return totals->discarded;
    *entry = (RunningTotal){{NULL, hash}, (uint32_t)packed.length, (uint32_t)sum_count};
    memset(entry->sums, 0, sums_size);
    copy_bytes(key_of(entry), packed.data, packed.length);
    return hash_table_add(&totals->pool, &totals->table, &entry->node) ? entry->sums : totals->discarded;
}

static bool unpack_key(Reader *reader, const Dictionary *dictionary, Total *total) {
    TotalKey *key = &total->key;
    uint64_t table = read_varint(reader), count = read_varint(reader), brand = read_varint(reader);
    if (table >= TABLE_COUNT || count > MAX_DIMENSIONS || brand >= MAX_BRANDS) return false;
    *key = (TotalKey){(TableId)table, (int)brand, (int32_t)read_signed(reader), (int)count, total->dimensions, NO_TEXT};
    for (int i = 0; i < key->dimension_count; i++) total->dimensions[i] = read_shared(reader, dictionary);
    key->detail = read_shared(reader, dictionary);
    return !reader->failed;
}

/* Spend is known by source and medium in any case, and by campaign. */
enum { CASELESS_DIMENSIONS = 2, DIMENSIONS_OF_SPEND = 3 };

static int family_dimensions(const TotalKey *key) {
    return key->table == TABLE_CHANNEL_PERFORMANCE ? LESSER(key->dimension_count, DIMENSIONS_OF_SPEND)
                                                   : key->dimension_count;
}

static bool is_caseless(const TotalKey *key, int dimension) {
    return key->table == TABLE_CHANNEL_PERFORMANCE && dimension < CASELESS_DIMENSIONS;
}

static uint64_t hash_ignoring_case(Text text, uint64_t hash) {
    while (text.length) hash = hash_number(hash + lower_case(take_character(&text)), HASH_ODD_B);
    return hash;
}

static int compare_ignoring_case(Text a, Text b) {
    while (a.length && b.length) {
        uint32_t first = lower_case(take_character(&a)), second = lower_case(take_character(&b));
        if (first != second) return COMPARE(first, second);
    }
    return COMPARE(a.length, b.length);
}

/* Of the texts themselves: one text can be packed in more than one way. */
uint64_t total_family_hash(const TotalKey *key) {
    uint64_t hash =
        hash_number((uint64_t)key->table << 48 | (uint64_t)key->brand << 32 | (uint32_t)key->date, HASH_ODD_B);
    for (int i = 0; i < family_dimensions(key); i++) {
        Text text = key->dimensions[i];
        hash = hash_number(
            hash + (is_caseless(key, i) ? hash_ignoring_case(text, (uint64_t)i) : hash_text(text, (uint64_t)i)),
            HASH_ODD_A);
    }
    return hash;
}

/* The key with its length, then the sums that are not 0: each one's number and its two halves. */
static ga4_status hand_over(Totals *totals, RunningTotal *entry, TotalTaker take, void *context) {
    Buffer *packed = &totals->packed;
    packed->size = 0;
    Text key = {key_of(entry), entry->key_length};
    buffer_add_counted(packed, key);
    for (uint32_t i = 0; i < entry->sum_count; i++) {
        if (entry->sums[i] == 0) continue;
        int64_t low = (int64_t)entry->sums[i];
        buffer_add_varint(packed, i);
        buffer_add_signed(packed, low);
        buffer_add_signed(packed, (int64_t)((entry->sums[i] - low) >> 64));
    }
    Total total;
    Reader reader = reader_of(key);
    if (packed->failed || !unpack_key(&reader, totals->dictionary, &total)) return GA4_NO_MEMORY;
    return take(context, total_family_hash(&total.key), buffer_text(packed));
}

ga4_status totals_drain(Totals *totals, TotalTaker take, void *context) {
    ga4_status status = GA4_OK;
    for (HashNode *node = hash_table_next(&totals->table, NULL), *next; node && status == GA4_OK; node = next) {
        next = hash_table_next(&totals->table, node);
        for (int line = 0; next && line < 4; line++) __builtin_prefetch((const char *)next + 64 * line);
        status = hand_over(totals, (RunningTotal *)node, take, context);
    }
    totals->table = (HashTable){0};
    pool_reset(&totals->pool);
    return status;
}

Text total_packed_key(Text packed) {
    Reader reader = reader_of(packed);
    return read_counted(&reader);
}

bool total_add(Total *total, Text packed) {
    Reader reader = reader_of(packed);
    read_counted(&reader);
    while (reader.at != reader.end && !reader.failed) {
        uint64_t number = read_varint(&reader);
        int64_t low = read_signed(&reader), high = read_signed(&reader);
        if (number >= MAX_SUMS) return false;
        total->sums[number] = (Sum)((__uint128_t)total->sums[number] + ((__uint128_t)high << 64) + (__uint128_t)low);
    }
    return !reader.failed;
}

bool total_unpack(Text packed, const Dictionary *dictionary, Total *total) {
    Reader key = reader_of(total_packed_key(packed));
    memset(total->sums, 0, sizeof total->sums);
    return unpack_key(&key, dictionary, total) && total_add(total, packed);
}

int total_family_compare(const TotalKey *a, const TotalKey *b) {
    if (a->table != b->table) return COMPARE(a->table, b->table);
    if (a->brand != b->brand) return COMPARE(a->brand, b->brand);
    if (a->date != b->date) return COMPARE(a->date, b->date);
    int order = COMPARE(family_dimensions(a), family_dimensions(b));
    for (int i = 0; !order && i < family_dimensions(a); i++)
        order = (is_caseless(a, i) ? compare_ignoring_case : text_compare)(a->dimensions[i], b->dimensions[i]);
    return order;
}

int total_group_compare(const TotalKey *a, const TotalKey *b) {
    int order = total_family_compare(a, b);
    if (order || a->table != TABLE_CHANNEL_PERFORMANCE) return order;
    order = COMPARE(a->dimension_count, b->dimension_count);
    for (int i = 0; !order && i < a->dimension_count; i++) order = text_compare(a->dimensions[i], b->dimensions[i]);
    return order;
}
