#include "tables/advice/advice.h"

#include "base/fold.h"
#include "base/utf8.h"

#include <stdio.h>

/* The check goes by its name, so that snapshots do not depend on the order of the checks. */
Sum *advice_sums(Output *out, Day day, CheckName check, Text subject, Text detail, int count) {
    Text dimensions[] = {text_of(check_name(check)), subject};
    return totals_for(out, TABLE_CHECKS, day, dimensions, COUNT_OF(dimensions), detail, count);
}

void add_advice_rows(Output *out, Total *first, TotalGroup *rest) {
    static const struct {
        CheckName check;
        void (*judge)(Output *out, Day day, const Total *first, TotalGroup *rest);
    } JUDGES[] = {{CHECK_ITEM_IDS, judge_item_matches},
                  {CHECK_NAME_CASE, judge_spellings},
                  {CHECK_PAYMENT_REFERRAL, judge_referrer},
                  {CHECK_REUSED_TRANSACTION_ID, judge_transaction_id},
                  {CHECK_UNMATCHED_SPEND, judge_spend}};
    for (size_t i = 0; first->key.dimension_count == 2 && i < COUNT_OF(JUDGES); i++) {
        if (text_equals(first->dimensions[0], text_of(check_name(JUDGES[i].check))))
            JUDGES[i].judge(out, (Day){first->key.brand, first->key.date}, first, rest);
    }
}

/* What would steer a terminal is escaped, so that a pasted setting still holds it. */
const char *quoted(Output *out, Text text, size_t most) {
    enum { LONGEST_ESCAPE = sizeof "\\u0000" };
    char *start = arena_alloc(&out->scratch, most + LONGEST_ESCAPE + sizeof "\"...\""), *to = start;
    if (!start) return "";
    *to++ = '"';
    while (text.length && (size_t)(to - start) <= most) {
        const char *from = text.data;
        uint32_t character = take_character(&text);
        Text written = text_between(from, text.data);
        char printable[8];
        utf8_printable(printable, sizeof printable, written);
        if (character == '"' || character == '\\') *to++ = '\\';
        bool is_safe = text_equals(text_of(printable), written);
        to = is_safe ? text_copy(to, written) : to + snprintf(to, LONGEST_ESCAPE, "\\u%04x", character & 0xFFFF);
    }
    *text_copy(to, text.length ? TEXT("...\"") : TEXT("\"")) = '\0';
    return start;
}
