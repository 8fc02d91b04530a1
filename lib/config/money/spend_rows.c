#include "config/money/spend_rows.h"

#include <stdlib.h>

typedef int (*SpendOrder)(const SpendRow *row, const SpendRow *wanted);

static int compare_days(const SpendRow *a, const SpendRow *b) {
    return a->brand != b->brand ? COMPARE(a->brand, b->brand) : COMPARE(a->date, b->date);
}

int compare_spend_sources(const SpendRow *a, const SpendRow *b) {
    int order = compare_days(a, b);
    if (!order) order = text_compare(a->source, b->source);
    return order ? order : text_compare(a->medium, b->medium);
}

static int compare_campaigns(const SpendRow *a, const SpendRow *b) {
    int order = compare_spend_sources(a, b);
    return order ? order : text_compare(a->campaign, b->campaign);
}

static int compare_ids(const SpendRow *a, const SpendRow *b) {
    int order = compare_spend_sources(a, b);
    return order ? order : text_compare(a->campaign_id, b->campaign_id);
}

static int rows_by_campaign(const void *a, const void *b) {
    return compare_campaigns(a, b);
}

static int addresses_by_id(const void *left, const void *right) {
    const SpendRow *a = *(const SpendRow *const *)left, *b = *(const SpendRow *const *)right;
    int order = compare_ids(a, b);
    return order ? order : COMPARE(a, b);
}

bool sort_spend(const Memory *memory, SpendRow *rows, size_t count) {
    if (count == 0) return true;
    qsort(rows, count, sizeof *rows, rows_by_campaign);
    const SpendRow **by_id = (const SpendRow **)memory_zeroed(memory, count, sizeof(const SpendRow *));
    if (!by_id) return false;
    for (size_t i = 0; i < count; i++) by_id[i] = &rows[i];
    qsort((void *)by_id, count, sizeof(const SpendRow *), addresses_by_id);
    for (size_t i = 0; i < count; i++) rows[i].by_id = by_id[i] - &rows[i];
    memory_free(memory, (void *)by_id);
    return true;
}

/* The position of the first row that is not before `wanted`. */
static size_t bisect(const Settings *settings, SpendOrder compare, const SpendRow *wanted) {
    size_t low = 0, high = settings->spend.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare(&settings->spend.items[middle], wanted) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static int through_day(const SpendRow *row, const SpendRow *wanted) {
    return compare_days(row, wanted) <= 0 ? -1 : 1;
}

size_t spend_after(const Settings *settings, int brand, int32_t date) {
    return bisect(settings, through_day, &(SpendRow){.brand = brand, .date = date});
}

static int compare_in_id_order(const SpendRow *place, const SpendRow *wanted) {
    return compare_ids(place + place->by_id, wanted);
}

static const SpendRow *find(const Settings *settings, SpendOrder compare, const SpendRow *wanted) {
    size_t position = bisect(settings, compare, wanted);
    const SpendRow *row = position < settings->spend.count ? &settings->spend.items[position] : NULL;
    return row && compare(row, wanted) == 0 ? row : NULL;
}

static const SpendRow *find_by_id(const Settings *settings, SpendRow wanted, Text id) {
    wanted.campaign_id = id;
    const SpendRow *place = id.data ? find(settings, compare_in_id_order, &wanted) : NULL;
    return place ? place + place->by_id : NULL;
}

const SpendRow *find_spend(const Settings *settings, const SpendRow *visit) {
    const SpendRow *row = find_by_id(settings, *visit, visit->campaign_id);
    if (!row) row = find(settings, compare_campaigns, visit);
    return row ? row : find_by_id(settings, *visit, visit->campaign);
}
