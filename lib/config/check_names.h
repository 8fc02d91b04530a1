/* The names of the checks, as `checks` shows them and `checks.off` takes them. */
#ifndef GA4_CONFIG_CHECK_NAMES_H
#define GA4_CONFIG_CHECK_NAMES_H

#define CHECK_NAMES(X)                                            \
    X(CHECK_RECORDS, "records")                                   \
    X(CHECK_SESSIONLESS_EVENTS, "sessionless_events")             \
    X(CHECK_IDENTICAL_ROWS, "identical_rows")                     \
    X(CHECK_LATE_EVENTS, "late_events")                           \
    X(CHECK_OVERSIZED_AMOUNTS, "oversized_amounts")               \
    X(CHECK_EXPORT, "export")                                     \
    X(CHECK_ORDER_REVENUE, "order_revenue")                       \
    X(CHECK_TRANSACTIONS_WITHOUT_USD, "transactions_without_usd") \
    X(CHECK_SESSION_COUNTS, "session_counts")                     \
    X(CHECK_SESSION_SOURCES, "session_sources")                   \
    X(CHECK_GA4_SOURCES, "ga4_sources")                           \
    X(CHECK_UNASSIGNED_SESSIONS, "unassigned_sessions")           \
    X(CHECK_UNMAPPED_SESSIONS, "unmapped_sessions")               \
    X(CHECK_UNKNOWN_RESPONSE_CODES, "unknown_response_codes")     \
    X(CHECK_REQUIRED_CODE, "required_code")                       \
    X(CHECK_UNMATCHED_SPEND, "unmatched_spend")                   \
    X(CHECK_ITEM_IDS, "item_ids")                                 \
    X(CHECK_PAYMENT_REFERRAL, "payment_referral")                 \
    X(CHECK_NAME_CASE, "name_case")                               \
    X(CHECK_REUSED_TRANSACTION_ID, "reused_transaction_id")

#define AS_CHECK_NAME(id, name) id,
typedef enum { CHECK_NAMES(AS_CHECK_NAME) CHECK_NAME_COUNT } CheckName;

const char *check_name(CheckName check);

#endif
