#include "tables/aggregates.h"

#include "tables/model.h"

static void unpack(const void *partial, Total *total) {
    total_unpack(((const Partial *)partial)->packed, ((const Partial *)partial)->dictionary, total);
}

static bool has_same_packed_key(const Partial *a, const Partial *b) {
    return text_equals(total_packed_key(a->packed), total_packed_key(b->packed));
}

static int compare_partials(const void *a, const void *b) {
    if (has_same_packed_key(a, b)) return 0;
    Total first, second;
    unpack(a, &first);
    unpack(b, &second);
    int order = total_group_compare(&first.key, &second.key);
    return order ? order : text_compare(first.key.detail, second.key.detail);
}

static void take_total(TotalGroup *group, Total *total) {
    const Partial *first = *group->next++;
    unpack(first, total);
    for (; group->next < group->end && compare_partials(first, *group->next) == 0; group->next++) {
        total_add(total, ((const Partial *)*group->next)->packed);
    }
}

static bool next_like(TotalGroup *group, const TotalKey *of, int (*compare)(const TotalKey *, const TotalKey *),
                      Total *total) {
    if (group->next == group->end) return false;
    unpack(*group->next, total);
    if (compare(&total->key, of) != 0) return false;
    take_total(group, total);
    return true;
}

bool next_detail(TotalGroup *group, const TotalKey *of, Total *total) {
    return next_like(group, of, total_group_compare, total);
}

bool next_of_family(TotalGroup *group, const TotalKey *of, Total *total) {
    return next_like(group, of, total_family_compare, total);
}

void report_totals(Output *out, List *partials) {
    list_sort(partials, compare_partials);
    for (TotalGroup group = {partials->items, partials->items + partials->count}; group.next < group.end;) {
        Total total;
        take_total(&group, &total);
        const TableModel *model = model_of(total.key.table);
        if (model->total) model->total(out, &total, &group);
    }
}
