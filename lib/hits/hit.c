#include "hits/hit.h"

#include "hits/hit_item.h"

void hit_pack(Buffer *buffer, const Hit *hit, const Values *fields, const Dictionary *dictionary) {
    char *to = buffer_room(buffer, 64);
    if (!to) return;
    store64(to, (uint64_t)hit->time);
    to[8] = (char)hit->kind;
    to[9] = (char)hit->flags;
    to += HIT_OCCURRENCE_OFFSET;
    if (hit->flags & HAS_ID) {
        store32(to, hit->occurrence);
        store64(to + 4, hit->content);
        to += 12;
    }
    to = store_varint(to, (uint64_t)hit->day.brand);
    to = store_varint(to, zigzag((int64_t)hit->day.date - date_of(hit->time)));
    if (hit->flags & HAS_SESSION) to = store_varint(to, zigzag(hit->session_id));
    buffer_end_at(buffer, store_varint(to, zigzag(hit->engagement_msec)));
    buffer_add_counted(buffer, hit->user);
    pack_values(buffer, fields, ALL_FIELDS, HIT_LAYOUT, dictionary);
}

bool hit_unpack(Text packed, const Settings *settings, Hit *hit) {
    Reader reader = reader_of(packed);
    const char *start = read_bytes(&reader, HIT_OCCURRENCE_OFFSET).data;
    if (!start) return false;
    *hit = (Hit){.time = (int64_t)load64(start), .kind = (uint8_t)start[8], .flags = (uint8_t)start[9]};
    const char *id = hit->flags & HAS_ID ? read_bytes(&reader, 12).data : NULL;
    if (id) {
        hit->occurrence = load32(id);
        hit->content = load64(id + 4);
    }
    uint64_t brand = read_varint(&reader);
    hit->day = (Day){(int)brand, (int32_t)((uint64_t)date_of(hit->time) + (uint64_t)read_signed(&reader))};
    if (hit->flags & HAS_SESSION) hit->session_id = read_signed(&reader);
    hit->engagement_msec = read_signed(&reader);
    hit->user = read_counted(&reader);
    hit->fields = read_rest(&reader);
    return !reader.failed && brand < settings->brands.count && is_real_time(hit->time);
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
static int compare_items(const Hit *a, const Hit *b, const Dictionary *dictionary) {
    Values of_a, of_b;
    hit_read(a, BIT(HIT_ITEMS), dictionary, &of_a);
    hit_read(b, BIT(HIT_ITEMS), dictionary, &of_b);
    Reader first = reader_of(get_text(&of_a, HIT_ITEMS)), second = reader_of(get_text(&of_b, HIT_ITEMS));
    int order = 0;
    while (!order && items_remain(&first) && items_remain(&second)) {
        order = compare_packed(&first, &second, 0, HIT_ITEM_LAST_FIELD, HIT_ITEM_LAYOUT, dictionary);
    }
    return order ? order : COMPARE(items_remain(&first), items_remain(&second));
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
    if (!order) order = compare_fields(a, b, HIT_CONTENT, HIT_CURRENCY, dictionary);
    if (!order) order = COMPARE(a->engagement_msec, b->engagement_msec);
    if (!order) order = compare_fields(a, b, HIT_USER_ID, HIT_USER_ID, dictionary);
    if (!order) order = compare_fields(a, b, HIT_TITLE, HIT_LAST_FIELD, dictionary);
    if (!order) order = compare_items(a, b, dictionary);
    if (!order) order = COMPARE(a->flags, b->flags);
    /* After all that is shown without ids, since whether a hit carries these can depend on arrival. */
    if (!order) order = compare_fields(a, b, HIT_SESSION_NUMBER, HIT_GA4_CHANNEL, dictionary);
    if (!order) order = COMPARE(a->content, b->content);
    return order ? order : COMPARE(a->occurrence, b->occurrence);
}

uint64_t user_key(int brand, Text user, int64_t time) {
    return user.data ? hash_sturdy(user, (uint64_t)brand) : hash_number((uint64_t)time, HASH_ODD_A + (uint64_t)brand);
}
