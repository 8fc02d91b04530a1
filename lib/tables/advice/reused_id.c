/* `reused_transaction_id`: one id on many different orders, of which some are then dropped as repeats. */
#include "tables/advice/advice.h"

#include "base/hash.h"

#include <inttypes.h>

/* An id's details are its buyers and its amounts: a letter, and one byte of a hash, which is enough to see many. */
enum { BUYER = 'b', AMOUNT = 'a' };

/* A browser and a server may each send an order, with and without its tax, and a link to it may be shared. */
enum { MANY_BUYERS = 5, MANY_AMOUNTS = 3 };

static void count_detail(Output *out, Day day, Text id, char letter, Text what) {
    const char detail[] = {letter, (char)hash_sturdy(what, 0)};
    advice_sums(out, day, CHECK_REUSED_TRANSACTION_ID, id, (Text){detail, sizeof detail}, 1)[0]++;
}

void count_transaction_id(Output *out, const PendingHit *event) {
    if (!is_purchase_with_id(&event->hit)) return;
    Values fields;
    read_fields(event, &fields);
    Text id = get_text(&fields, HIT_TRANSACTION_ID);
    double revenue = get_double(&fields, HIT_REVENUE);
    count_detail(out, event->hit.day, id, BUYER, text_or(event->hit.user, TEXT("")));
    if (revenue != 0) count_detail(out, event->hit.day, id, AMOUNT, (Text){(const char *)&revenue, sizeof revenue});
}

void judge_transaction_id(Output *out, Day day, const Total *first, TotalGroup *rest) {
    int buyers = 0, amounts = 0;
    int64_t purchases = 0;
    Total next;
    for (const Total *total = first; total; total = next_detail(rest, &first->key, &next) ? &next : NULL) {
        bool is_buyer = total->key.detail.length && total->key.detail.data[0] == BUYER;
        ++*(is_buyer ? &buyers : &amounts);
        if (is_buyer) purchases += (int64_t)total->sums[0];
    }
    if (buyers < MANY_BUYERS && amounts < MANY_AMOUNTS) return;
    Check check = {CHECK_REUSED_TRANSACTION_ID, CHECK_WARN, purchases, purchases, NAN};
    const char *id = quoted(out, advice_subject(first), NAME_PASTED);
    bool has_list = out->settings->placeholder_ids.names.count > 0;
    add_check_row(
        out, day, check,
        "%" PRId64 " purchases of different buyers or amounts have the transaction id %s, so real orders can be "
        "dropped as repeats. To count each, %s%s%s",
        check.found, id,
        has_list ? "add to transactions.placeholder_ids: " : "configure {\"transactions\": {\"placeholder_ids\": [", id,
        has_list ? "" : "]}}");
}
