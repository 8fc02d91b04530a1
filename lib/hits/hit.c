#include "hits/hit.h"

#include "hits/hit_item.h"

/* Set in the byte of the kind when there are flags past the first eight, which then follow the brand. */
enum { HAS_MORE_FLAGS = 0x80 };
_Static_assert((int)KIND_COUNT <= (int)HAS_MORE_FLAGS, "the kind shares its byte");

void hit_pack(Buffer *buffer, const Hit *hit, const Values *fields, const Dictionary *dictionary) {
    char *to = buffer_room(buffer, 80);
    if (!to) return;
    store64(to, (uint64_t)hit->time);
    to[8] = (char)(hit->kind | (hit->flags >> 8 ? HAS_MORE_FLAGS : 0));
    to[9] = (char)hit->flags;
    to += HIT_OCCURRENCE_OFFSET;
    if (hit->flags & HAS_ID) {
        store32(to, hit->occurrence);
        store64(to + 4, hit->content);
        to += 12;
    }
    to = store_varint(to, (uint64_t)hit->day.brand);
    if (hit->flags >> 8) to = store_varint(to, hit->flags >> 8);
    to = store_varint(to, zigzag((int64_t)hit->day.date - date_of(hit->time)));
    if (hit->flags & HAS_SESSION) to = store_varint(to, zigzag(hit->session_id));
    buffer_end_at(buffer, store_varint(to, zigzag(hit->engagement_msec)));
    buffer_add_counted(buffer, hit->user);
    pack_values(buffer, fields, ALL_FIELDS, HIT_LAYOUT, dictionary);
}

EventKind packed_hit_kind(Text packed) {
    return (uint8_t)packed.data[8] & ~HAS_MORE_FLAGS;
}

bool hit_unpack(Text packed, const Settings *settings, Hit *hit) {
    Reader reader = reader_of(packed);
    const char *start = read_bytes(&reader, HIT_OCCURRENCE_OFFSET).data;
    if (!start) return false;
    *hit = (Hit){.time = (int64_t)load64(start), .kind = packed_hit_kind(packed), .flags = (uint8_t)start[9]};
    const char *id = hit->flags & HAS_ID ? read_bytes(&reader, 12).data : NULL;
    if (id) {
        hit->occurrence = load32(id);
        hit->content = load64(id + 4);
    }
    uint64_t brand = read_varint(&reader);
    if (start[8] & HAS_MORE_FLAGS) hit->flags |= (HitFlags)read_varint(&reader) << 8;
    hit->day = (Day){(int)brand, (int32_t)((uint64_t)date_of(hit->time) + (uint64_t)read_signed(&reader))};
    if (hit->flags & HAS_SESSION) hit->session_id = read_signed(&reader);
    hit->engagement_msec = read_signed(&reader);
    hit->user = read_counted(&reader);
    hit->fields = read_rest(&reader);
    return !reader.failed && brand < settings->brands.count && is_real_time(hit->time);
}

bool items_renumber(Text packed, Excerpt *excerpt) {
    Reader items = reader_of(packed);
    while (items_remain(&items)) renumber_values(&items, -1, HIT_ITEM_LAYOUT, excerpt);
    return !items.failed;
}

bool hit_renumber(Text packed, const Settings *settings, Excerpt *excerpt) {
    Hit hit;
    if (!hit_unpack(packed, settings, &hit)) return false;
    Reader fields = reader_of(hit.fields);
    return items_renumber(renumber_values(&fields, HIT_ITEMS, HIT_LAYOUT, excerpt), excerpt) && !fields.failed;
}

int64_t hit_ordering_time(const Hit *hit) {
    Reader reader = reader_of(hit->fields);
    read_varint(&reader);
    return (int64_t)((uint64_t)hit->time + (uint64_t)read_signed(&reader));
}

static int compare_fields(const Hit *a, const Hit *b, HitField first, HitField last, const Dictionary *dictionary) {
    Reader of_a = reader_of(a->fields), of_b = reader_of(b->fields);
    return compare_packed(&of_a, &of_b, first, last, HIT_LAYOUT, dictionary);
}

/* By their values, since the same text can be packed in more than one way. */
static int compare_items(Text a, Text b, uint64_t fields, const Dictionary *dictionary) {
    Reader first = reader_of(a), second = reader_of(b);
    while (items_remain(&first) && items_remain(&second)) {
        Values x, y;
        next_item(&first, dictionary, &x);
        next_item(&second, dictionary, &y);
        for (uint64_t left = fields; left;) {
            int order = compare_values(&x, &y, take_lowest_bit(&left), HIT_ITEM_LAYOUT);
            if (order) return order;
        }
    }
    return COMPARE(items_remain(&first), items_remain(&second));
}

/* The order of a session's other events decides nothing about their items. Of two purchases it decides which counts. */
static int break_tie(const Hit *a, const Hit *b, const Dictionary *dictionary) {
    Values x, y;
    hit_read(a, ALL_FIELDS, dictionary, &x);
    hit_read(b, ALL_FIELDS, dictionary, &y);
    int order = 0;
    for (size_t i = 0; !order && i < HIT_FIELD_COUNT; i++) {
        if (HIT_FIELD_SPECS[i].breaks_ties) order = compare_values(&x, &y, HIT_FIELD_SPECS[i].field, HIT_LAYOUT);
    }
    if (order || a->kind != KIND_PURCHASE) return order;
    Text first = get_text(&x, HIT_ITEMS), second = get_text(&y, HIT_ITEMS);
    order = compare_items(first, second, HIT_ITEM_BASICS, dictionary);
    return order ? order : compare_items(first, second, HIT_ITEM_PROMOTION, dictionary);
}

int hit_compare_order(const Hit *a, const Hit *b, const Dictionary *dictionary) {
    if (a->time == b->time) return compare_fields(a, b, HIT_DEVICE_DELAY, HIT_REVENUE, dictionary);
    int64_t first = hit_ordering_time(a), second = hit_ordering_time(b);
    return first != second ? COMPARE(first, second) : compare_fields(a, b, HIT_PAGE_ID, HIT_REVENUE, dictionary);
}

int hit_compare_fully(const Hit *a, const Hit *b, const Dictionary *dictionary) {
    int order = hit_compare_order(a, b, dictionary);
    if (!order) order = COMPARE(a->time, b->time);
    if (!order) order = COMPARE(a->session_id, b->session_id);
    if (!order) order = COMPARE(a->day.date, b->day.date);
    if (!order) order = COMPARE(a->engagement_msec, b->engagement_msec);
    const HitFlags as_sent =
        HAS_SESSION | IS_ENGAGED | LACKS_TIMESTAMP | IGNORES_REFERRER | HAS_CLICK_ID | HAS_PAID_CLICK_ID;
    if (!order) order = COMPARE(a->flags & as_sent, b->flags & as_sent);
    if (!order) order = break_tie(a, b, dictionary);
    if (!order) order = COMPARE(a->content, b->content);
    return order ? order : COMPARE(a->occurrence, b->occurrence);
}

uint64_t user_key(int brand, Text user, int64_t time) {
    return user.data ? hash_sturdy(user, (uint64_t)brand) : hash_number((uint64_t)time, HASH_ODD_A + (uint64_t)brand);
}
