/* The judging behind `checks`. */
#include "tables/checks.h"

#include "base/utf8.h"
#include "config/channel_rules.h"
#include "tables/advice/advice.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

enum { MESSAGE_SIZE = 1200, CODES_NAMED = 5, CODE_SHOWN = 40 };

/* Checks that judge one count as a percentage of another. */
static const struct {
    CheckName name;
    CheckCount found, total;
    double warn_above, fail_above;
    const char *what, *advice;
} SHARES[] = {
    {CHECK_SESSIONLESS_EVENTS, COUNT_SESSIONLESS, COUNT_EVENTS, 30, NEVER, "events have no session",
     "Look at consent settings, and at server-side events sent without a session id."},
    {CHECK_IDENTICAL_ROWS, COUNT_IDENTICAL, COUNT_EVENTS, 2, 20, "events are exact copies of another",
     "Look for an export that was given twice, or a tag that fires twice."},
    {CHECK_LATE_EVENTS, COUNT_LATE, COUNT_EVENTS, 0, NEVER,
     "events came behind the watermark or after their session closed",
     "Raise stream.max_lateness_seconds or sessions.hold_seconds."},
    {CHECK_OVERSIZED_AMOUNTS, COUNT_OVERSIZED, COUNT_EVENTS, 0, 0, "events have an amount or quantity too large to sum",
     "It is left out of every sum; look for it in events and items."},
    {CHECK_SESSION_SOURCES, COUNT_SOURCES_DISAGREE, COUNT_SESSIONS_WITH_START, 10, NEVER,
     "sessions have another source on session_start than on their first tagged event",
     "Compare source and start_source in sessions before choosing sessions.model."},
    {CHECK_GA4_SOURCES, COUNT_ANSWER_DIFFERS, COUNT_ANSWERED, 25, NEVER,
     "sessions with GA4's answer have another source or medium by our own reading",
     "GA4 also knows other devices and the days before the first export. Compare source and ga4_source in sessions."},
    {CHECK_TRANSACTIONS_WITHOUT_USD, COUNT_WITHOUT_USD, COUNT_TRANSACTIONS, 0, NEVER,
     "transactions have no revenue in dollars",
     "Sums of revenue_usd leave them out. Send a currency with each purchase."},
    {CHECK_UNMAPPED_SESSIONS, COUNT_UNMAPPED, COUNT_SESSIONS, 5, NEVER, "sessions match no custom channel",
     "Look at them in channels, and add a rule to channels.rules."},
};

void add_check_row(Output *out, Day day, Check check, const char *format, ...) {
    static const char *const statuses[] = {"pass", "warn", "fail"};
    Row row;
    if (out->settings->checks.is_off[check.name] || !start_row(out, TABLE_CHECKS, day, &row)) return;
    char message[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    utf8_printable(message, sizeof message, text_of(message));
    set_text(row, CHECKS_CHECK, text_of(check_name(check.name)));
    set_text(row, CHECKS_STATUS, text_of(statuses[check.status]));
    set_int(row, CHECKS_FOUND, check.found);
    set_int(row, CHECKS_TOTAL, check.total);
    if (!isnan(check.percent)) set_double(row, CHECKS_PERCENT, check.percent);
    set_text(row, CHECKS_MESSAGE, text_of(message));
}

Check share_check(CheckName name, Sum found, Sum total, double warn_above, double fail_above) {
    double percent = total ? 100.0 * (double)found / (double)total : NAN;
    CheckStatus status = percent > fail_above ? CHECK_FAIL : percent > warn_above ? CHECK_WARN : CHECK_PASS;
    return (Check){name, status, (int64_t)found, (int64_t)total, percent};
}

static void check_shares(Output *out, Day day, const Sum *counts) {
    for (size_t i = 0; i < COUNT_OF(SHARES); i++) {
        if (!counts[SHARES[i].total] || (SHARES[i].found == COUNT_UNMAPPED && !out->settings->has_custom_channels))
            continue;
        Check check = share_check(SHARES[i].name, counts[SHARES[i].found], counts[SHARES[i].total],
                                  SHARES[i].warn_above, SHARES[i].fail_above);
        /* Nobody can mend what visitors type. */
        if (check.name == CHECK_OVERSIZED_AMOUNTS && check.found && check.found == counts[COUNT_ONLY_TYPED])
            check.status = CHECK_WARN;
        add_check_row(out, day, check, "%" PRId64 " of %" PRId64 " %s.%s%s", check.found, check.total, SHARES[i].what,
                      unless_passed(check, " "), unless_passed(check, SHARES[i].advice));
    }
}

static void check_accounting(Output *out, Day day, const Sum *counts) {
    int64_t events = (int64_t)counts[COUNT_EVENTS], rejects = (int64_t)counts[COUNT_REJECTS];
    Check check = {CHECK_RECORDS, rejects ? CHECK_WARN : CHECK_PASS, events + rejects, (int64_t)counts[COUNT_RECORDS],
                   NAN};
    if (check.found != check.total) check.status = CHECK_FAIL;
    if (!check.found && !check.total) return;
    add_check_row(out, day, check, "%" PRId64 " records read gave %" PRId64 " events and %" PRId64 " rejects.%s",
                  check.total, events, rejects,
                  check.status == CHECK_FAIL ? " They do not add up, which is a fault in libga4."
                                             : unless_passed(check, " Look at rejects."));
}

static void check_orders(Output *out, Day day, const Sum *counts) {
    if (!counts[COUNT_ORDERS]) return;
    int64_t explained = (int64_t)counts[COUNT_ORDERS_EXPLAINED];
    Check check = share_check(CHECK_ORDER_REVENUE, counts[COUNT_ORDERS_OFF], counts[COUNT_ORDERS], 0, NEVER);
    if (check.found > explained) check.status = CHECK_FAIL;
    add_check_row(out, day, check,
                  "%" PRId64 " of %" PRId64
                  " orders differ from the sum of their items by more than the tolerance; shipping or tax "
                  "explains %" PRId64 ".%s",
                  check.found, check.total, explained,
                  unless_passed(check, " Compare revenue and item_revenue in transactions."));
}

static void check_session_counts(Output *out, Day day, const Sum *counts) {
    if (!counts[COUNT_SESSIONS]) return;
    Check check = share_check(CHECK_SESSION_COUNTS, counts[COUNT_SESSIONS] - counts[COUNT_SESSIONS_WITH_START],
                              counts[COUNT_SESSIONS], 2, 5);
    check.found = (int64_t)counts[COUNT_SESSIONS_WITH_START];
    add_check_row(out, day, check,
                  "Counted by first event there are %" PRId64 " sessions, by session_start %" PRId64 ".%s", check.total,
                  check.found, unless_passed(check, " Look at sessions where has_session_start is false."));
}

static void check_unassigned(Output *out, Day day, const Total *total, const TotalGroup *details) {
    if (!total->sums[COUNT_SESSIONS]) return;
    Check check =
        share_check(CHECK_UNASSIGNED_SESSIONS, total->sums[COUNT_UNASSIGNED], total->sums[COUNT_SESSIONS], 5, NEVER);
    Text advice = check.status == CHECK_PASS ? NO_TEXT : advise_on_unassigned(out, total, *details);
    add_check_row(out, day, check, "%" PRId64 " of %" PRId64 " sessions are Unassigned.%.*s", check.found, check.total,
                  TEXT_ARGS(advice));
}

static void check_required_code(Output *out, Day day, Text code, Sum found, Sum sessions) {
    Check check = share_check(CHECK_REQUIRED_CODE, found, sessions, NEVER, NEVER);
    if (!found) check.status = CHECK_FAIL;
    add_check_row(out, day, check, "%" PRId64 " sessions have the required response code %.*s.%s", check.found,
                  TEXT_ARGS(code), unless_passed(check, " Look at the links that should carry it."));
}

/* The day's totals after the first are per response code, or are cells of Unassigned pairs. */
static void check_codes(Output *out, const Total *first, TotalGroup *group) {
    Day day = {first->key.brand, first->key.date};
    TextList required = out->settings->required_codes;
    Sum *found = arena_zeroed(&out->scratch, required.count + 1, sizeof *found), unknown = 0;
    char named[CODES_NAMED * (CODE_SHOWN + 2) + 1] = "";
    size_t used = 0, codes = 0;
    for (Total code; next_detail(group, &first->key, &code);) {
        if (is_cell_of_pairs(&code)) continue;
        for (size_t i = 0; found && i < required.count; i++) {
            if (text_equals(required.items[i], code.key.detail)) found[i] += code.sums[COUNT_REQUIRED_CODE];
        }
        unknown += code.sums[COUNT_UNKNOWN_CODE];
        if (!code.sums[COUNT_UNKNOWN_CODE] || codes++ >= CODES_NAMED) continue;
        Text shown = {code.key.detail.data, LESSER(code.key.detail.length, (size_t)CODE_SHOWN)};
        used += (size_t)snprintf(named + used, sizeof named - used, "%s%.*s", used ? ", " : ": ", TEXT_ARGS(shown));
    }
    Sum sessions = first->sums[COUNT_SESSIONS];
    if (!sessions || !found) return;
    for (size_t i = 0; i < required.count; i++) check_required_code(out, day, required.items[i], found[i], sessions);
    if (out->settings->channels->code_parameters.count == 0) return;
    Check check = share_check(CHECK_UNKNOWN_RESPONSE_CODES, unknown, sessions, 0, NEVER);
    add_check_row(out, day, check, "%" PRId64 " sessions have a response code that no look-up knows%s%s.%s",
                  check.found, named, codes > CODES_NAMED ? " and more" : "",
                  unless_passed(check, " Add the codes to the look-up."));
}

static void add_check_rows(Output *out, Total *total, TotalGroup *group) {
    if (total->key.dimension_count) {
        add_advice_rows(out, total, group);
        return;
    }
    Day day = {total->key.brand, total->key.date};
    check_accounting(out, day, total->sums);
    check_orders(out, day, total->sums);
    check_session_counts(out, day, total->sums);
    check_shares(out, day, total->sums);
    check_unassigned(out, day, total, group);
    check_codes(out, total, group);
}

const TableModel CHECKS_MODEL = {.session = check_session,
                                 .lone_event = check_lone_event,
                                 .transaction = check_transaction,
                                 .total = add_check_rows};
