/* `name_case`: campaigns, lists and promotions that are split in two by the case of their names. */
#include "tables/advice/advice.h"

#include "base/fold.h"
#include "rules/promotions.h"

#include <inttypes.h>

/* The subject is the kind's initial and the name in lower case; the details are its spellings. */
static void count_spelling(Output *out, Day day, NameKind kind, Text name) {
    char subject[1 + MAX_NAME_LENGTH];
    if (!filled(name).data || name.length > MAX_NAME_LENGTH || out->settings->lower_case[kind]) return;
    *subject = name_kind_word(kind)[0];
    advice_sums(out, day, CHECK_NAME_CASE, text_between(subject, fold_into(subject + 1, name)), name, 1)[0]++;
}

/* An event's items nearly always share their list or promotion, so the first speaks for all. */
void count_spellings(Output *out, const SessionSummary *summary) {
    count_spelling(out, summary->day, NAMES_OF_CAMPAIGNS, summary->source.last_non_direct.touch.campaign);
    const List *hits = &summary->session->hits;
    for (uint32_t i = 0; i < hits->count; i++) {
        const PendingHit *event = hit_at(out, hits, i);
        EventKind kind = event->hit.kind;
        bool is_of_promotion = kind == KIND_VIEW_PROMOTION || kind == KIND_SELECT_PROMOTION;
        bool is_of_list = kind == KIND_VIEW_ITEM_LIST || hit_is(&event->hit, IS_LIST_CLICK);
        if (!is_of_promotion && !is_of_list && kind != KIND_PURCHASE) continue;
        Values item;
        Reader items = promotion_items(event);
        if (!next_item(&items, event->dictionary, &item)) continue;
        if (!is_of_list)
            count_spelling(out, summary->day, NAMES_OF_PROMOTIONS, get_text(&item, HIT_ITEM_PROMOTION_NAME));
        if (!is_of_promotion)
            count_spelling(out, summary->day, NAMES_OF_ITEM_LISTS, get_text(&item, HIT_ITEM_LIST_NAME));
    }
}

typedef struct {
    Text name;
    Sum uses;
} Spelling;

void judge_spellings(Output *out, Day day, const Total *first, TotalGroup *rest) {
    Spelling usual = {first->key.detail, first->sums[0]}, other = {0};
    Sum uses = usual.uses;
    for (Total next; next_detail(rest, &first->key, &next); uses += next.sums[0]) {
        Spelling spelling = {next.key.detail, next.sums[0]};
        if (spelling.uses > other.uses) other = spelling.uses > usual.uses ? usual : spelling;
        if (spelling.uses > usual.uses) usual = spelling;
    }
    /* A visitor who retypes a link splits nothing worth telling. */
    Check check = share_check(CHECK_NAME_CASE, uses - usual.uses, uses, 2, NEVER);
    if (check.status == CHECK_PASS) return;
    /* The setting is a whole list, so it keeps the kinds that it has. */
    const char *kinds[NAME_KIND_COUNT] = {"", "", ""}, *own = "";
    int count = 0;
    for (NameKind kind = 0; kind < NAME_KIND_COUNT; kind++) {
        bool is_own = text_starts_with(advice_subject(first), (Text){name_kind_word(kind), 1});
        if (is_own) own = name_kind_word(kind);
        if (is_own || out->settings->lower_case[kind]) kinds[count++] = name_kind_word(kind);
    }
    add_check_row(out, day, check,
                  "The %s %s and %s differ only in case, so %" PRId64 " of %" PRId64
                  " uses have rows of their own. To join them: "
                  "--set lower_case=%s%s%s%s%s",
                  own, quoted(out, usual.name, NAME_SHOWN), quoted(out, other.name, NAME_SHOWN), check.found,
                  check.total, kinds[0], count > 1 ? "," : "", kinds[1], count > 2 ? "," : "", kinds[2]);
}
