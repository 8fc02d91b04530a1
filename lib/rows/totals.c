#include "rows/totals.h"

#include "base/error.h"
#include "base/fold.h"

/* The sums follow the packed key. */
typedef struct {
    uint32_t key_length, sum_count;
    char key[];
} RunningTotal;

/* With the hash at hand, a search and a growth touch no total but the one wanted. */
typedef struct TotalSlot {
    uint64_t hash;
    RunningTotal *total;
} TotalSlot;

enum { FEWEST_SLOTS = 16, PREFETCH_DISTANCE = 8 };

static size_t sums_offset(size_t key_length) {
    return sizeof(RunningTotal) + (key_length + 7) / 8 * 8;
}

static Sum *sums_of(RunningTotal *total) {
    return (Sum *)(void *)((char *)total + sums_offset(total->key_length));
}

void totals_init(Totals *totals, const Memory *memory, const Dictionary *dictionary) {
    *totals = (Totals){.dictionary = dictionary, .seed = hash_random_seed()};
    totals->arena.memory = totals->packed.memory = memory;
}

void totals_free(Totals *totals) {
    arena_free(&totals->arena);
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

static TotalSlot *vacant_slot(const Totals *totals, uint64_t hash) {
    while (totals->slots[hash & (totals->capacity - 1)].total) hash++;
    return &totals->slots[hash & (totals->capacity - 1)];
}

static bool grow(Totals *totals) {
    TotalSlot *old = totals->slots;
    size_t old_capacity = totals->capacity, capacity = GREATER(old_capacity * 2, (size_t)FEWEST_SLOTS);
    TotalSlot *slots = arena_zeroed(&totals->arena, capacity, sizeof *slots);
    if (!slots) return false;
    totals->slots = slots;
    totals->capacity = capacity;
    for (size_t i = 0; i < old_capacity; i++) {
        if (old[i].total) *vacant_slot(totals, old[i].hash) = old[i];
    }
    return true;
}

static Sum *add_total(Totals *totals, Text key, uint64_t hash, int sum_count) {
    size_t sums_size = (size_t)sum_count * sizeof(Sum);
    bool has_room = key.data && (totals->count * 2 < totals->capacity || grow(totals));
    RunningTotal *total = has_room ? arena_alloc(&totals->arena, sums_offset(key.length) + sums_size) : NULL;
    if (!total) return totals->discarded;
    *total = (RunningTotal){(uint32_t)key.length, (uint32_t)sum_count};
    copy_bytes(total->key, key.data, key.length);
    *vacant_slot(totals, hash) = (TotalSlot){hash, total};
    totals->count++;
    return memset(sums_of(total), 0, sums_size);
}

Sum *totals_find(Totals *totals, const TotalKey *key, int sum_count) {
    Text packed = pack_key(totals, key);
    uint64_t hash = hash_text(packed, totals->seed);
    for (uint64_t at = hash; totals->count; at++) {
        const TotalSlot *slot = &totals->slots[at & (totals->capacity - 1)];
        if (!slot->total) break;
        if (slot->hash == hash && text_equals(packed, (Text){slot->total->key, slot->total->key_length}))
            return sums_of(slot->total);
    }
    return add_total(totals, packed, hash, sum_count);
}

/* Up to its texts. */
static bool open_key(Reader *reader, Total *total) {
    uint64_t table = read_varint(reader), count = read_varint(reader), brand = read_varint(reader);
    if (table >= TABLE_COUNT || count > MAX_DIMENSIONS || brand >= MAX_BRANDS) return false;
    total->key =
        (TotalKey){(TableId)table, (int)brand, (int32_t)read_signed(reader), (int)count, total->dimensions, NO_TEXT};
    return true;
}

static bool unpack_key(Reader *reader, const Dictionary *dictionary, Total *total) {
    TotalKey *key = &total->key;
    if (!open_key(reader, total)) return false;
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
    Text key = {entry->key, entry->key_length};
    const Sum *sums = sums_of(entry);
    buffer_add_counted(packed, key);
    for (uint32_t i = 0; i < entry->sum_count; i++) {
        if (sums[i] == 0) continue;
        int64_t low = (int64_t)sums[i];
        buffer_add_varint(packed, i);
        buffer_add_signed(packed, low);
        buffer_add_signed(packed, (int64_t)((sums[i] - low) >> 64));
    }
    Total total;
    Reader reader = reader_of(key);
    if (packed->failed || !unpack_key(&reader, totals->dictionary, &total)) return GA4_NO_MEMORY;
    return take(context, total_family_hash(&total.key), buffer_text(packed));
}

ga4_status totals_drain(Totals *totals, TotalTaker take, void *context) {
    ga4_status status = GA4_OK;
    size_t count = 0;
    TotalSlot *slots = totals->slots;
    for (size_t i = 0; i < totals->capacity; i++) {
        slots[count] = slots[i];
        count += slots[i].total != NULL;
    }
    for (size_t i = 0; i < count && status == GA4_OK; i++) {
        const char *coming = (const char *)slots[LESSER(i + PREFETCH_DISTANCE, count - 1)].total;
        for (int line = 0; line < 4; line++) __builtin_prefetch(coming + 64 * line);
        status = hand_over(totals, slots[i].total, take, context);
    }
    totals->count = totals->capacity = 0;
    arena_reset(&totals->arena);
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

bool total_renumber(Text packed, Excerpt *excerpt) {
    Total total;
    Reader key = reader_of(total_packed_key(packed));
    if (!open_key(&key, &total)) return false;
    for (int i = 0; i <= total.key.dimension_count; i++) renumber_shared(&key, excerpt);
    return !key.failed;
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
