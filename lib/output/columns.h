/* Every table, and its columns after `brand` and the date: the one definition that batches, writers, the schema API
 * and docs/columns.md derive from. */
#ifndef GA4_OUTPUT_COLUMNS_H
#define GA4_OUTPUT_COLUMNS_H

// clang-format off

/* Each table's traits (see table.h), name, date column and description. Snapshots hold their places: only ever append. */
#define TABLES(X, with) \
    X(with, EVENTS, TRAIT_FLAT, "events", "event_date", "One row per event") \
    X(with, EVENT_PARAMS, TRAIT_FLAT, "event_params", "event_date", "One row per event parameter") \
    X(with, USER_PROPERTIES, TRAIT_FLAT, "user_properties", "event_date", "One row per user property of an event") \
    X(with, ITEMS, TRAIT_FLAT, "items", "event_date", "One row per item of an event") \
    X(with, ITEM_PARAMS, TRAIT_FLAT, "item_params", "event_date", "One row per item parameter") \
    X(with, SESSIONS, TRAIT_OF_SESSIONS, "sessions", "session_date", "One row per session, across midnight too") \
    X(with, CHANNELS, TRAIT_OF_SESSIONS, "channels", "session_date", "One row per session, with its channel labels") \
    X(with, PAGE_VIEWS, TRAIT_OF_SESSIONS | TRAIT_ALL_IDS, "page_views", "event_date", "One row per page_view event") \
    X(with, SESSION_EVENTS, TRAIT_OF_SESSIONS | TRAIT_ALL_IDS, "session_events", "event_date", "One row per event that passes the gate") \
    X(with, TRANSACTIONS, TRAIT_OF_SESSIONS | TRAIT_TRADE_IDS, "transactions", "event_date", "One row per purchase, repeats removed") \
    X(with, REFUNDS, TRAIT_OF_SESSIONS | TRAIT_TRADE_IDS, "refunds", "event_date", "One row per refund event") \
    X(with, ATTRIBUTED_ITEMS, TRAIT_OF_ITEMS | TRAIT_TRADE_IDS, "attributed_items", "event_date", "One row per item, with the list and promotion credited") \
    X(with, ECOMMERCE, TRAIT_OF_ITEMS | TRAIT_SUMS, "ecommerce", "date", "The item funnel per date, page, list and item") \
    X(with, ITEM_LISTS, TRAIT_OF_ITEMS | TRAIT_SUMS, "item_lists", "date", "The funnel per date and item list") \
    X(with, PROMOTIONS, TRAIT_OF_ITEMS | TRAIT_SUMS, "promotions", "date", "The funnel per date and promotion") \
    X(with, LANDING_PAGES, TRAIT_OF_SESSIONS | TRAIT_SUMS, "landing_pages", "date", "Sessions and transactions per date and landing page") \
    X(with, CHANNEL_PERFORMANCE, TRAIT_OF_SESSIONS | TRAIT_SUMS, "channel_performance", "date", "Sessions, revenue and spend per date and campaign") \
    X(with, CONVERSION_TOUCHES, TRAIT_OF_SESSIONS | TRAIT_ALL_IDS, "conversion_touches", "event_date", "One row per conversion and session before it") \
    X(with, EXCLUSIONS, TRAIT_OF_SESSIONS | TRAIT_ALL_IDS, "exclusions", "date", "One row per session, event or repeated purchase that was left out") \
    X(with, REJECTS, 0, "rejects", "date", "One row per input record that could not be used") \
    X(with, CHECKS, TRAIT_OF_SESSIONS | TRAIT_SUMS | TRAIT_ALL_IDS, "checks", "date", "One row per date and data quality check") \
    X(with, SCREEN_VIEWS, TRAIT_OF_SESSIONS | TRAIT_ALL_IDS, "screen_views", "event_date", "One row per screen_view event") \
    X(with, TRAFFIC, TRAIT_OF_SESSIONS | TRAIT_SUMS, "traffic", "date", "Users, sessions and revenue per date, source, device and country") \
    X(with, PAGES, TRAIT_OF_SESSIONS | TRAIT_SUMS, "pages", "date", "Views and engagement per date and page or screen") \
    X(with, EVENT_COUNTS, TRAIT_OF_SESSIONS | TRAIT_SUMS, "event_counts", "date", "Events and their sessions per date and event name") \
    X(with, PRODUCTS, TRAIT_OF_ITEMS | TRAIT_SUMS, "products", "date", "The funnel and revenue per date and item") \
    X(with, FUNNELS, TRAIT_OF_SESSIONS | TRAIT_SUMS, "funnels", "date", "Sessions per date, funnel step, channel and device") \
    X(with, USERS, TRAIT_OF_SESSIONS | TRAIT_SUMS | TRAIT_WHOLE_HISTORY, "users", "first_seen_date", "One row per person, over the whole history") \
    X(with, IDENTITIES, TRAIT_OF_SESSIONS | TRAIT_WHOLE_HISTORY, "identities", "first_seen_date", "One row per device and user_id, over the whole history") \
    X(with, COHORTS, TRAIT_OF_SESSIONS | TRAIT_SUMS | TRAIT_WHOLE_HISTORY, "cohorts", "cohort_week", "New persons and their revenue per first week, channel and week since")

#define EVENT_TIME_COLUMN(X, T) X(T##_EVENT_TIME, "event_time", TIMESTAMP, "event_timestamp as a timestamp")
#define FINAL_COLUMN(X, T) X(T##_DATA_IS_FINAL, "data_is_final", BOOL, "GA4 no longer rewrites this date")

/* Always these two, in this order. */
#define LABEL_COLUMNS(X, T, whose) \
    X(T##_CUSTOM_CHANNEL, "custom_channel", TEXT, whose ", by channels.rules") \
    X(T##_MARKETING_GROUP_ID, "marketing_group_id", TEXT, whose ", by channels.groups or the response code")

/* Always these three, in this order. */
#define REVENUE_COLUMNS(X, T, what) \
    X(T##_CURRENCY, "currency", TEXT, "Of the revenue; null unless all of it has the same") \
    X(T##_REVENUE, "revenue", DOUBLE, what "; null if their currencies differ") \
    X(T##_REVENUE_USD, "revenue_usd", DOUBLE, "The same in US dollars; null if none has any")

/* The export's leaves stand between these two lists. */
#define EVENTS_KEY_COLUMNS(X) \
    X(EVENTS_EVENT_ID, "event_id", TEXT, "Unique; the same whatever the order or dialect of the input") \
    X(EVENTS_SESSION_KEY, "session_key", TEXT, "user_pseudo_id, '-' and ga_session_id; null if either is missing")

#define EVENTS_PARAMETER_COLUMNS(X) \
    X(EVENTS_GA_SESSION_ID, "ga_session_id", INT64, "The parameter") \
    X(EVENTS_GA_SESSION_NUMBER, "ga_session_number", INT64, "The parameter") \
    X(EVENTS_PAGE_LOCATION, "page_location", TEXT, "The parameter") \
    X(EVENTS_PAGE_HOSTNAME, "page_hostname", TEXT, "The host of page_location") \
    X(EVENTS_PAGE_PATH, "page_path", TEXT, "The path of page_location, without query or fragment") \
    X(EVENTS_PAGE_TITLE, "page_title", TEXT, "The parameter") \
    X(EVENTS_PAGE_REFERRER, "page_referrer", TEXT, "The parameter") \
    X(EVENTS_ENGAGEMENT_TIME_MSEC, "engagement_time_msec", INT64, "The parameter") \
    X(EVENTS_SESSION_ENGAGED, "session_engaged", INT64, "The parameter") \
    X(EVENTS_ENTRANCES, "entrances", INT64, "The parameter") \
    EVENT_TIME_COLUMN(X, EVENTS)

/* In the order of a parameter's slots. */
#define KEY_AND_VALUE_COLUMNS(X, T) \
    X(T##_KEY, "key", TEXT, "As exported") \
    X(T##_STRING_VALUE, "string_value", TEXT, "As exported") \
    X(T##_INT_VALUE, "int_value", INT64, "As exported") \
    X(T##_FLOAT_VALUE, "float_value", DOUBLE, "As exported") \
    X(T##_DOUBLE_VALUE, "double_value", DOUBLE, "As exported")

#define EVENT_PARAMS_COLUMNS(X) \
    X(EVENT_PARAMS_EVENT_ID, "event_id", TEXT, "The event") \
    KEY_AND_VALUE_COLUMNS(X, EVENT_PARAMS)

#define USER_PROPERTIES_COLUMNS(X) \
    X(USER_PROPERTIES_EVENT_ID, "event_id", TEXT, "The event") \
    KEY_AND_VALUE_COLUMNS(X, USER_PROPERTIES) \
    X(USER_PROPERTIES_SET_TIMESTAMP, "set_timestamp_micros", INT64, "As exported")

/* The leaves of an item follow. */
#define ITEMS_KEY_COLUMNS(X) \
    X(ITEMS_EVENT_ID, "event_id", TEXT, "The event") \
    X(ITEMS_UNIQUE_ITEM_ID, "unique_item_id", TEXT, "event_id, '-' and the item's position from 0")

#define ITEM_PARAMS_COLUMNS(X) \
    X(ITEM_PARAMS_UNIQUE_ITEM_ID, "unique_item_id", TEXT, "The item") \
    KEY_AND_VALUE_COLUMNS(X, ITEM_PARAMS)

/* Always these four, in this order. */
#define SOURCE_COLUMNS(X, T, prefix, whose) \
    X(T##_SOURCE, prefix "source", TEXT, whose) \
    X(T##_MEDIUM, prefix "medium", TEXT, whose) \
    X(T##_CAMPAIGN, prefix "campaign", TEXT, whose) \
    X(T##_CHANNEL, prefix "channel", TEXT, "GA4's label for the three before, else Google's default channel rules'")

#define SESSIONS_COLUMNS(X) \
    X(SESSIONS_SESSION_KEY, "session_key", TEXT, "user_pseudo_id, '-' and ga_session_id") \
    X(SESSIONS_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(SESSIONS_GA_SESSION_ID, "ga_session_id", INT64, "The parameter") \
    X(SESSIONS_STARTED_AT, "started_at", TIMESTAMP, "The least event_timestamp") \
    X(SESSIONS_ENDED_AT, "ended_at", TIMESTAMP, "The greatest event_timestamp") \
    X(SESSIONS_DURATION_SECONDS, "duration_seconds", INT64, "Between those two, rounded down") \
    X(SESSIONS_EVENTS, "events", INT64, "All events, repeated purchases included") \
    X(SESSIONS_PAGE_VIEWS, "page_views", INT64, "page_view events") \
    X(SESSIONS_ENGAGEMENT_SECONDS, "engagement_seconds", DOUBLE, "The sum of engagement_time_msec / 1000") \
    X(SESSIONS_IS_ENGAGED, "is_engaged", BOOL, "is_engaged_by_rule, or session_engaged = 1 on an event that does not open the session") \
    X(SESSIONS_IS_ENGAGED_BY_RULE, "is_engaged_by_rule", BOOL, "Over 10 seconds engaged, a key event, or two page or screen views") \
    X(SESSIONS_KEY_EVENTS, "key_events", INT64, "Transactions, and events named in key_events") \
    X(SESSIONS_TRANSACTIONS, "transactions", INT64, "Its rows in transactions") \
    X(SESSIONS_IS_CONVERTED, "is_converted", BOOL, "It has a transaction") \
    X(SESSIONS_CURRENCY, "currency", TEXT, "Of its transactions; null if they name none, or several") \
    X(SESSIONS_REVENUE, "revenue", DOUBLE, "Of its transactions; null if they name several currencies") \
    X(SESSIONS_REVENUE_USD, "revenue_usd", DOUBLE, "Of its transactions; null if none has any") \
    X(SESSIONS_LANDING_PAGE, "landing_page", TEXT, "The page_location of its first page view, else of any event") \
    X(SESSIONS_EXIT_PAGE, "exit_page", TEXT, "That of its last") \
    X(SESSIONS_GA_SESSION_NUMBER, "ga_session_number", INT64, "The first filled") \
    X(SESSIONS_HOSTNAME, "hostname", TEXT, "The first filled: device.web_info.hostname, else the URL's") \
    X(SESSIONS_DEVICE_CATEGORY, "device_category", TEXT, "The first filled") \
    X(SESSIONS_OPERATING_SYSTEM, "operating_system", TEXT, "The first filled") \
    X(SESSIONS_BROWSER, "browser", TEXT, "The first filled device.web_info.browser") \
    X(SESSIONS_COUNTRY, "country", TEXT, "The first filled") \
    X(SESSIONS_CITY, "city", TEXT, "The first filled") \
    X(SESSIONS_USER_ID, "user_id", TEXT, "The last filled") \
    SOURCE_COLUMNS(X, SESSIONS, "", "The session's own, by sessions.model") \
    X(SESSIONS_CONTENT, "content", TEXT, "The session's own, by sessions.model") \
    X(SESSIONS_TERM, "term", TEXT, "The session's own, by sessions.model") \
    X(SESSIONS_HAS_SESSION_START, "has_session_start", BOOL, "It has a session_start event") \
    X(SESSIONS_START_SOURCE, "start_source", TEXT, "Of the first session_start event") \
    X(SESSIONS_START_MEDIUM, "start_medium", TEXT, "Of the first session_start event") \
    X(SESSIONS_START_CAMPAIGN, "start_campaign", TEXT, "Of the first session_start event") \
    SOURCE_COLUMNS(X, SESSIONS_LAST_NON_DIRECT, "last_non_direct_", "GA4's answer; else its own, or if direct that of the user's last non-direct session") \
    X(SESSIONS_FIRST_USER_SOURCE, "first_user_source", TEXT, "traffic_source.source: it describes the user, not the session") \
    X(SESSIONS_FIRST_USER_MEDIUM, "first_user_medium", TEXT, "traffic_source.medium") \
    X(SESSIONS_FIRST_USER_CAMPAIGN, "first_user_campaign", TEXT, "traffic_source.name") \
    X(SESSIONS_GA4_SOURCE, "ga4_source", TEXT, "GA4's own answer, from session_traffic_source_last_click") \
    X(SESSIONS_GA4_MEDIUM, "ga4_medium", TEXT, "GA4's own answer") \
    X(SESSIONS_GA4_CAMPAIGN, "ga4_campaign", TEXT, "GA4's own answer") \
    X(SESSIONS_GA4_CHANNEL, "ga4_channel", TEXT, "GA4's own label, where the export has it") \
    FINAL_COLUMN(X, SESSIONS) \
    X(SESSIONS_SOURCE_ORIGIN, "source_origin", TEXT, "Where its own source came from: tags, click_id, referrer, first_user or none") \
    X(SESSIONS_LAST_NON_DIRECT_ORIGIN, "last_non_direct_origin", TEXT, "ga4, own, earlier_session or none") \
    LABEL_COLUMNS(X, SESSIONS, "The session's") \
    X(SESSIONS_IS_NEW_USER, "is_new_user", BOOL, "It has a first_visit or first_open") \
    X(SESSIONS_PLATFORM, "platform", TEXT, "The first filled") \
    X(SESSIONS_STREAM_ID, "stream_id", TEXT, "The first filled") \
    X(SESSIONS_APP_VERSION, "app_version", TEXT, "The first filled app_info.version") \
    X(SESSIONS_REGION, "region", TEXT, "The first filled") \
    X(SESSIONS_LANGUAGE, "language", TEXT, "The first filled") \
    X(SESSIONS_SCREEN_VIEWS, "screen_views", INT64, "screen_view events") \
    X(SESSIONS_LANDING_SCREEN, "landing_screen", TEXT, "The first screen of those") \
    X(SESSIONS_LANDING_REFERRER, "landing_referrer", TEXT, "The page_referrer of its first page view") \
    X(SESSIONS_AD_REVENUE_USD, "ad_revenue_usd", DOUBLE, "Of its ad_impression events")

#define CHANNELS_COLUMNS(X) \
    X(CHANNELS_SESSION_KEY, "session_key", TEXT, "The session") \
    SOURCE_COLUMNS(X, CHANNELS, "", "The session's own") \
    X(CHANNELS_LAST_NON_DIRECT_CHANNEL, "last_non_direct_channel", TEXT, "As in sessions") \
    X(CHANNELS_CUSTOM_CHANNEL, "custom_channel", TEXT, "By channels.rules") \
    X(CHANNELS_MARKETING_GROUP_ID, "marketing_group_id", TEXT, "By channels.groups, or by the response code") \
    X(CHANNELS_RESPONSE_CODE, "response_code", TEXT, "The campaign response code in the landing URL") \
    X(CHANNELS_MATCHED_RULE, "matched_rule", TEXT, "The rule or look-up that decided")

#define PAGE_VIEWS_COLUMNS(X) \
    X(PAGE_VIEWS_EVENT_ID, "event_id", TEXT, "The event") \
    X(PAGE_VIEWS_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(PAGE_VIEWS_EVENT_TIMESTAMP, "event_timestamp", INT64, "Microseconds since 1970") \
    X(PAGE_VIEWS_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(PAGE_VIEWS_PAGE_LOCATION, "page_location", TEXT, "The parameter") \
    X(PAGE_VIEWS_PAGE_PATH, "page_path", TEXT, "Its path, without query or fragment") \
    X(PAGE_VIEWS_PAGE_TITLE, "page_title", TEXT, "The parameter") \
    X(PAGE_VIEWS_PAGE_REFERRER, "page_referrer", TEXT, "The parameter") \
    X(PAGE_VIEWS_PAGE_NUMBER, "page_number", INT64, "Its place among the session's page views, from 1") \
    X(PAGE_VIEWS_IS_LANDING_PAGE, "is_landing_page", BOOL, "The session's first page view") \
    X(PAGE_VIEWS_IS_EXIT_PAGE, "is_exit_page", BOOL, "The session's last page view") \
    X(PAGE_VIEWS_TIME_ON_PAGE_SECONDS, "time_on_page_seconds", DOUBLE, "Until the session's next page view; null for the last") \
    X(PAGE_VIEWS_ENGAGEMENT_SECONDS, "engagement_seconds", DOUBLE, "Reported by the events on its page, and by the next view") \
    X(PAGE_VIEWS_DEVICE_CATEGORY, "device_category", TEXT, "The event's") \
    X(PAGE_VIEWS_COUNTRY, "country", TEXT, "The event's") \
    SOURCE_COLUMNS(X, PAGE_VIEWS, "", "The session's own") \
    EVENT_TIME_COLUMN(X, PAGE_VIEWS)

#define SCREEN_VIEWS_COLUMNS(X) \
    X(SCREEN_VIEWS_EVENT_ID, "event_id", TEXT, "The event") \
    X(SCREEN_VIEWS_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(SCREEN_VIEWS_EVENT_TIMESTAMP, "event_timestamp", INT64, "Microseconds since 1970") \
    X(SCREEN_VIEWS_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(SCREEN_VIEWS_SCREEN, "screen", TEXT, "The parameter firebase_screen, else firebase_screen_class") \
    X(SCREEN_VIEWS_PLATFORM, "platform", TEXT, "The event's") \
    X(SCREEN_VIEWS_SCREEN_NUMBER, "screen_number", INT64, "Its place among the session's screen views, from 1") \
    X(SCREEN_VIEWS_IS_LANDING_SCREEN, "is_landing_screen", BOOL, "The session's first screen view") \
    X(SCREEN_VIEWS_IS_EXIT_SCREEN, "is_exit_screen", BOOL, "The session's last screen view") \
    X(SCREEN_VIEWS_TIME_ON_SCREEN_SECONDS, "time_on_screen_seconds", DOUBLE, "Until the session's next screen view; null for the last") \
    X(SCREEN_VIEWS_ENGAGEMENT_SECONDS, "engagement_seconds", DOUBLE, "Reported after it, up to and including the next view") \
    X(SCREEN_VIEWS_DEVICE_CATEGORY, "device_category", TEXT, "The event's") \
    X(SCREEN_VIEWS_COUNTRY, "country", TEXT, "The event's") \
    SOURCE_COLUMNS(X, SCREEN_VIEWS, "", "The session's own") \
    EVENT_TIME_COLUMN(X, SCREEN_VIEWS)

#define SESSION_EVENTS_COLUMNS(X) \
    X(SESSION_EVENTS_EVENT_ID, "event_id", TEXT, "The event") \
    X(SESSION_EVENTS_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(SESSION_EVENTS_EVENT_NUMBER, "event_number", INT64, "Its place in the session, from 1") \
    X(SESSION_EVENTS_EVENT_NAME, "event_name", TEXT, "As exported") \
    X(SESSION_EVENTS_EVENT_TIMESTAMP, "event_timestamp", INT64, "Microseconds since 1970") \
    SOURCE_COLUMNS(X, SESSION_EVENTS, "", "The session's own") \
    X(SESSION_EVENTS_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(SESSION_EVENTS_PAGE_PATH, "page_path", TEXT, "The path of page_location, without query or fragment") \
    EVENT_TIME_COLUMN(X, SESSION_EVENTS)

/* Always these six, in this order. */
#define ORDER_COLUMNS(X, T) \
    X(T##_EVENT_ID, "event_id", TEXT, "The event") \
    X(T##_EVENT_TIMESTAMP, "event_timestamp", INT64, "Microseconds since 1970") \
    X(T##_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(T##_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(T##_TRANSACTION_ID, "transaction_id", TEXT, "ecommerce.transaction_id, else the parameter") \
    X(T##_CURRENCY, "currency", TEXT, "The parameter, in upper case")

#define TRANSACTIONS_COLUMNS(X) \
    ORDER_COLUMNS(X, TRANSACTIONS) \
    X(TRANSACTIONS_REVENUE, "revenue", DOUBLE, "ecommerce.purchase_revenue, else the parameter value") \
    X(TRANSACTIONS_REVENUE_USD, "revenue_usd", DOUBLE, "ecommerce.purchase_revenue_in_usd, else event_value_in_usd, else a revenue in USD") \
    X(TRANSACTIONS_SHIPPING, "shipping", DOUBLE, "ecommerce.shipping_value") \
    X(TRANSACTIONS_TAX, "tax", DOUBLE, "ecommerce.tax_value") \
    X(TRANSACTIONS_TOTAL_ITEM_QUANTITY, "total_item_quantity", INT64, "ecommerce.total_item_quantity") \
    X(TRANSACTIONS_ITEM_REVENUE, "item_revenue", DOUBLE, "The sum over its items; null if none has any") \
    SOURCE_COLUMNS(X, TRANSACTIONS, "", "The session's own") \
    SOURCE_COLUMNS(X, TRANSACTIONS_LAST_NON_DIRECT, "last_non_direct_", "That of its session, or without one of its user's latest") \
    X(TRANSACTIONS_EVENT_NAME, "event_name", TEXT, "As exported") \
    X(TRANSACTIONS_USER_ID, "user_id", TEXT, "The event's") \
    LABEL_COLUMNS(X, TRANSACTIONS, "That session's") \
    EVENT_TIME_COLUMN(X, TRANSACTIONS)

#define REFUNDS_COLUMNS(X) \
    ORDER_COLUMNS(X, REFUNDS) \
    X(REFUNDS_AMOUNT, "amount", DOUBLE, "ecommerce.refund_value, else the parameter value") \
    X(REFUNDS_AMOUNT_USD, "amount_usd", DOUBLE, "ecommerce.refund_value_in_usd, else event_value_in_usd, else an amount in USD") \
    X(REFUNDS_IS_MATCHED, "is_matched", BOOL, "A transaction of that id is in the lookback") \
    SOURCE_COLUMNS(X, REFUNDS_LAST_NON_DIRECT, "last_non_direct_", "That transaction's") \
    EVENT_TIME_COLUMN(X, REFUNDS)

/* Always these, in this order. */
#define LIST_COLUMNS(X, T) \
    X(T##_ITEM_LIST_ID, "item_list_id", TEXT, "The list credited, or (not set)") \
    X(T##_ITEM_LIST_NAME, "item_list_name", TEXT, "The list credited, or (not set)")
#define PROMOTION_COLUMNS(X, T) \
    X(T##_PROMOTION_ID, "promotion_id", TEXT, "The promotion credited, or (not set)") \
    X(T##_PROMOTION_NAME, "promotion_name", TEXT, "The promotion credited, or (not set)") \
    X(T##_CREATIVE_NAME, "creative_name", TEXT, "Its creative, or (not set)") \
    X(T##_CREATIVE_SLOT, "creative_slot", TEXT, "Its slot, or (not set)")

#define ATTRIBUTED_ITEMS_COLUMNS(X) \
    X(ATTRIBUTED_EVENT_ID, "event_id", TEXT, "The event") \
    X(ATTRIBUTED_UNIQUE_ITEM_ID, "unique_item_id", TEXT, "The row of items") \
    X(ATTRIBUTED_EVENT_TIMESTAMP, "event_timestamp", INT64, "Microseconds since 1970") \
    X(ATTRIBUTED_EVENT_NAME, "event_name", TEXT, "As exported") \
    X(ATTRIBUTED_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(ATTRIBUTED_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(ATTRIBUTED_PAGE_LOCATION, "page_location", TEXT, "The parameter") \
    X(ATTRIBUTED_TRANSACTION_ID, "transaction_id", TEXT, "ecommerce.transaction_id, else the parameter") \
    X(ATTRIBUTED_CURRENCY, "currency", TEXT, "Of purchases") \
    X(ATTRIBUTED_ITEM_ID, "item_id", TEXT, "As exported") \
    X(ATTRIBUTED_ITEM_NAME, "item_name", TEXT, "As exported") \
    X(ATTRIBUTED_ITEM_BRAND, "item_brand", TEXT, "As exported") \
    X(ATTRIBUTED_ITEM_CATEGORY, "item_category", TEXT, "As exported") \
    X(ATTRIBUTED_PRICE, "price", DOUBLE, "As exported") \
    X(ATTRIBUTED_QUANTITY, "quantity", INT64, "1 where the export has none") \
    X(ATTRIBUTED_ITEM_REVENUE, "item_revenue", DOUBLE, "As exported") \
    X(ATTRIBUTED_ITEM_REVENUE_USD, "item_revenue_usd", DOUBLE, "item_revenue_in_usd, else the item_revenue of a purchase in USD") \
    LIST_COLUMNS(X, ATTRIBUTED) \
    X(ATTRIBUTED_ITEM_LIST_INDEX, "item_list_index", TEXT, "The position in that list, or (not set)") \
    X(ATTRIBUTED_LIST_ORIGIN, "list_origin", TEXT, "click, own or none") \
    X(ATTRIBUTED_CLICK_EVENT_ID, "click_event_id", TEXT, "The click that gave the list") \
    PROMOTION_COLUMNS(X, ATTRIBUTED) \
    X(ATTRIBUTED_PROMOTION_ORIGIN, "promotion_origin", TEXT, "item_click, event_click, own or none") \
    X(ATTRIBUTED_PROMOTION_EVENT_ID, "promotion_event_id", TEXT, "The click that gave the promotion") \
    EVENT_TIME_COLUMN(X, ATTRIBUTED)

#define ECOMMERCE_COLUMNS(X) \
    X(ECOMMERCE_TRANSACTION_ID, "transaction_id", TEXT, "As in attributed_items") \
    X(ECOMMERCE_PAGE_LOCATION, "page_location", TEXT, "As in attributed_items") \
    X(ECOMMERCE_ITEM_LIST_NAME, "item_list_name", TEXT, "As in attributed_items") \
    X(ECOMMERCE_ITEM_LIST_INDEX, "item_list_index", TEXT, "As in attributed_items") \
    X(ECOMMERCE_ITEM_NAME, "item_name", TEXT, "As exported") \
    X(ECOMMERCE_ITEM_ID, "item_id", TEXT, "As exported") \
    X(ECOMMERCE_ITEM_CATEGORY, "item_category", TEXT, "As exported") \
    X(ECOMMERCE_CURRENCY, "currency", TEXT, "Of purchases; null on other events") \
    FINAL_COLUMN(X, ECOMMERCE) \
    X(ECOMMERCE_VIEW_ITEM_LIST, "view_item_list", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_SELECT_ITEM, "select_item", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_VIEW_ITEM, "view_item", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_ADD_TO_CART, "add_to_cart", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_BEGIN_CHECKOUT, "begin_checkout", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_ADD_SHIPPING_INFO, "add_shipping_info", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_ADD_PAYMENT_INFO, "add_payment_info", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_PURCHASE, "purchase", INT64, "The summed quantity in these events") \
    X(ECOMMERCE_ITEM_REVENUE, "item_revenue", DOUBLE, "The sum") \
    X(ECOMMERCE_ITEM_REVENUE_USD, "item_revenue_usd", DOUBLE, "The sum; null for purchases of which none has any")

/* Always these, in this order. */
#define CREDIT_COLUMNS(X, T, viewed, clicked) \
    X(T##_VIEWS, "views", INT64, viewed) \
    X(T##_CLICKS, "clicks", INT64, clicked) \
    X(T##_ADD_TO_CARTS, "add_to_carts", INT64, "Credited items of add_to_cart events") \
    X(T##_PURCHASES, "purchases", INT64, "Credited items of purchases") \
    X(T##_CURRENCY, "currency", TEXT, "Of the revenue; each further currency has a row of its own") \
    X(T##_REVENUE, "revenue", DOUBLE, "The item_revenue of those purchases") \
    X(T##_REVENUE_USD, "revenue_usd", DOUBLE, "The same in US dollars; null if none has any") \
    FINAL_COLUMN(X, T)

#define ITEM_LISTS_COLUMNS(X) \
    LIST_COLUMNS(X, ITEM_LISTS) \
    CREDIT_COLUMNS(X, ITEM_LISTS, "Items of view_item_list events", "Items clicked in the list")

#define PROMOTIONS_COLUMNS(X) \
    PROMOTION_COLUMNS(X, PROMOTIONS) \
    CREDIT_COLUMNS(X, PROMOTIONS, "view_promotion events that name it", "select_promotion events that name it")

#define LANDING_PAGES_COLUMNS(X) \
    X(LANDING_PAGES_LANDING_PAGE, "landing_page", TEXT, "The sessions' landing page, without query or fragment") \
    X(LANDING_PAGES_SESSIONS, "sessions", INT64, "Sessions of this date") \
    X(LANDING_PAGES_ENGAGED_SESSIONS, "engaged_sessions", INT64, "Those with is_engaged") \
    X(LANDING_PAGES_TRANSACTIONS, "transactions", INT64, "Their transactions") \
    FINAL_COLUMN(X, LANDING_PAGES) \
    REVENUE_COLUMNS(X, LANDING_PAGES, "Of those transactions")

#define CHANNEL_PERFORMANCE_COLUMNS(X) \
    SOURCE_COLUMNS(X, PERFORMANCE, "", "Last non-direct; (no session) for a purchase that no session is credited with") \
    X(PERFORMANCE_SESSIONS, "sessions", INT64, "Sessions of this date") \
    X(PERFORMANCE_ENGAGED_SESSIONS, "engaged_sessions", INT64, "Those with is_engaged") \
    X(PERFORMANCE_TRANSACTIONS, "transactions", INT64, "Transactions of this date") \
    X(PERFORMANCE_CURRENCY, "currency", TEXT, "Of the amounts; each further currency has a row of its own") \
    X(PERFORMANCE_REVENUE, "revenue", DOUBLE, "Of those transactions") \
    X(PERFORMANCE_REVENUE_USD, "revenue_usd", DOUBLE, "The same in US dollars; null if none has any") \
    X(PERFORMANCE_REFUNDED_REVENUE, "refunded_revenue", DOUBLE, "Refunds of this date whose transaction came from this source") \
    X(PERFORMANCE_COST, "cost", DOUBLE, "From the spend files; null without a row there") \
    X(PERFORMANCE_CLICKS, "clicks", INT64, "From the spend files") \
    X(PERFORMANCE_IMPRESSIONS, "impressions", INT64, "From the spend files") \
    X(PERFORMANCE_RETURN_ON_SPEND, "return_on_spend", DOUBLE, "revenue / cost; null without a cost") \
    FINAL_COLUMN(X, PERFORMANCE) \
    LABEL_COLUMNS(X, PERFORMANCE, "The sessions'")

#define TRAFFIC_COLUMNS(X) \
    SOURCE_COLUMNS(X, TRAFFIC, "", "Last non-direct; (no session) for a purchase that no session is credited with") \
    X(TRAFFIC_PLATFORM, "platform", TEXT, "The sessions', or that of a transaction without one") \
    X(TRAFFIC_DEVICE_CATEGORY, "device_category", TEXT, "Likewise") \
    X(TRAFFIC_COUNTRY, "country", TEXT, "Likewise") \
    LABEL_COLUMNS(X, TRAFFIC, "The sessions'") \
    X(TRAFFIC_USERS, "users", INT64, "Devices whose first session of the day is in this row") \
    X(TRAFFIC_WEEKLY_USERS, "weekly_users", INT64, "Likewise of the ISO week: summed over a week, its distinct devices") \
    X(TRAFFIC_MONTHLY_USERS, "monthly_users", INT64, "Likewise of the month") \
    X(TRAFFIC_NEW_USERS, "new_users", INT64, "Sessions with is_new_user") \
    X(TRAFFIC_SESSIONS, "sessions", INT64, "Sessions of this date") \
    X(TRAFFIC_ENGAGED_SESSIONS, "engaged_sessions", INT64, "Those with is_engaged") \
    X(TRAFFIC_CONVERTED_SESSIONS, "converted_sessions", INT64, "Those with a transaction") \
    X(TRAFFIC_VIEWS, "views", INT64, "Their page and screen views") \
    X(TRAFFIC_ENGAGEMENT_SECONDS, "engagement_seconds", DOUBLE, "Theirs") \
    X(TRAFFIC_KEY_EVENTS, "key_events", INT64, "Theirs, and transactions without a session") \
    X(TRAFFIC_TRANSACTIONS, "transactions", INT64, "Transactions of this date") \
    REVENUE_COLUMNS(X, TRAFFIC, "Of those transactions") \
    X(TRAFFIC_AD_REVENUE_USD, "ad_revenue_usd", DOUBLE, "Of the sessions") \
    FINAL_COLUMN(X, TRAFFIC)

#define PAGES_COLUMNS(X) \
    X(PAGES_HOSTNAME, "hostname", TEXT, "Of a page view's page_location, in lower case") \
    X(PAGES_PAGE_PATH, "page_path", TEXT, "Its path, without query or fragment") \
    X(PAGES_SCREEN, "screen", TEXT, "Of a screen view") \
    X(PAGES_VIEWS, "views", INT64, "Views of this date, with or without a session") \
    X(PAGES_SESSIONS, "sessions", INT64, "The distinct sessions of those") \
    X(PAGES_ENTRANCES, "entrances", INT64, "Views that were their session's first") \
    X(PAGES_EXITS, "exits", INT64, "Views that were their session's last") \
    X(PAGES_ENGAGEMENT_SECONDS, "engagement_seconds", DOUBLE, "Of those views") \
    FINAL_COLUMN(X, PAGES)

#define EVENT_COUNTS_COLUMNS(X) \
    X(EVENT_COUNTS_EVENT_NAME, "event_name", TEXT, "As exported") \
    X(EVENT_COUNTS_EVENTS, "events", INT64, "Events of this date, repeated purchases included") \
    X(EVENT_COUNTS_SESSIONS, "sessions", INT64, "The distinct sessions of those") \
    X(EVENT_COUNTS_IS_KEY_EVENT, "is_key_event", BOOL, "A purchase, or named in key_events") \
    FINAL_COLUMN(X, EVENT_COUNTS)

#define PRODUCTS_COLUMNS(X) \
    X(PRODUCTS_ITEM_ID, "item_id", TEXT, "Null if blank") \
    X(PRODUCTS_ITEM_NAME, "item_name", TEXT, "Null if blank") \
    X(PRODUCTS_LIST_VIEWS, "list_views", INT64, "Its rows in view_item_list events") \
    X(PRODUCTS_VIEWS, "views", INT64, "Its rows in view_item events") \
    X(PRODUCTS_ADD_TO_CARTS, "add_to_carts", INT64, "Its rows in add_to_cart events") \
    X(PRODUCTS_CHECKOUTS, "checkouts", INT64, "Its rows in begin_checkout events") \
    X(PRODUCTS_PURCHASES, "purchases", INT64, "Its rows in transactions") \
    X(PRODUCTS_UNITS, "units", INT64, "The summed quantity of those") \
    REVENUE_COLUMNS(X, PRODUCTS, "The item_revenue of those") \
    FINAL_COLUMN(X, PRODUCTS)

#define FUNNELS_COLUMNS(X) \
    X(FUNNELS_FUNNEL, "funnel", TEXT, "Its name in the configuration's funnels") \
    X(FUNNELS_STEP_NUMBER, "step_number", INT64, "From 1") \
    X(FUNNELS_STEP, "step", TEXT, "The step's name") \
    X(FUNNELS_CHANNEL, "channel", TEXT, "The sessions' last non-direct") \
    X(FUNNELS_DEVICE_CATEGORY, "device_category", TEXT, "The sessions'") \
    X(FUNNELS_SESSIONS, "sessions", INT64, "Sessions of this date with this step and all before it, in any order") \
    X(FUNNELS_SESSIONS_WITH_STEP, "sessions_with_step", INT64, "Sessions of this date with this step") \
    FINAL_COLUMN(X, FUNNELS)

#define CONVERSION_TOUCHES_COLUMNS(X) \
    X(TOUCHES_EVENT_ID, "event_id", TEXT, "The conversion") \
    X(TOUCHES_EVENT_NAME, "event_name", TEXT, "The conversion's") \
    X(TOUCHES_EVENT_TIMESTAMP, "event_timestamp", INT64, "The conversion's, in microseconds since 1970") \
    X(TOUCHES_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(TOUCHES_TRANSACTION_ID, "transaction_id", TEXT, "Of a purchase") \
    X(TOUCHES_CURRENCY, "currency", TEXT, "Of a purchase") \
    X(TOUCHES_REVENUE, "revenue", DOUBLE, "The whole revenue of a purchase: multiply it by a share") \
    X(TOUCHES_SESSION_KEY, "session_key", TEXT, "The touch's session") \
    X(TOUCHES_STARTED_AT, "session_started_at", TIMESTAMP, "When that session started") \
    SOURCE_COLUMNS(X, TOUCHES, "", "That session's own; (no touchpoint) if there is none") \
    X(TOUCHES_POSITION, "position", INT64, "Its place among the conversion's touches, from 1") \
    X(TOUCHES_TOUCHES, "touches", INT64, "How many the conversion has") \
    X(TOUCHES_FIRST_TOUCH, "first_touch", DOUBLE, "Share: all to the first") \
    X(TOUCHES_LAST_TOUCH, "last_touch", DOUBLE, "Share: all to the last") \
    X(TOUCHES_LAST_NON_DIRECT, "last_non_direct", DOUBLE, "Share: all to the last that is not direct, else to the last") \
    X(TOUCHES_LINEAR, "linear", DOUBLE, "Share: equal") \
    X(TOUCHES_POSITION_BASED, "position_based", DOUBLE, "Share: 40% first, 40% last, 20% between; 50% each for two") \
    X(TOUCHES_TIME_DECAY, "time_decay", DOUBLE, "Share: halved for every 7 days before the conversion") \
    LABEL_COLUMNS(X, TOUCHES, "That session's") \
    EVENT_TIME_COLUMN(X, TOUCHES)

#define EXCLUSIONS_COLUMNS(X) \
    X(EXCLUSIONS_KIND, "kind", TEXT, "session, event or repeated_purchase") \
    X(EXCLUSIONS_SESSION_KEY, "session_key", TEXT, "The session, if any") \
    X(EXCLUSIONS_EVENT_ID, "event_id", TEXT, "The event; null for a whole session") \
    X(EXCLUSIONS_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The browser or app instance") \
    X(EXCLUSIONS_RULE, "rule", TEXT, "hostname, country, traffic_type, param:KEY, sessions_from or repeated_purchase") \
    X(EXCLUSIONS_VALUE, "value", TEXT, "The value that matched") \
    X(EXCLUSIONS_EVENTS, "events", INT64, "Events removed; 0 for a repeated purchase, which stays in its session") \
    X(EXCLUSIONS_TRANSACTIONS, "transactions", INT64, "Purchases removed") \
    X(EXCLUSIONS_CURRENCY, "currency", TEXT, "Of those; null if they name none, or several") \
    X(EXCLUSIONS_REVENUE, "revenue", DOUBLE, "Of those; null if they name several currencies")

#define USERS_COLUMNS(X) \
    X(USERS_USER_KEY, "user_key", TEXT, "id: and the user_id, else device: and the user_pseudo_id") \
    X(USERS_USER_ID, "user_id", TEXT, "Null for a person who is known only as a device") \
    X(USERS_DEVICES, "devices", INT64, "Their user_pseudo_ids") \
    X(USERS_FIRST_SEEN_AT, "first_seen_at", TIMESTAMP, "The start of their first session, or transaction without one") \
    X(USERS_LAST_SEEN_AT, "last_seen_at", TIMESTAMP, "The end of their last") \
    X(USERS_IS_NEW, "is_new", BOOL, "Their first session here has is_new_user") \
    X(USERS_FIRST_SOURCE, "first_source", TEXT, "That session's own") \
    X(USERS_FIRST_MEDIUM, "first_medium", TEXT, "That session's own") \
    X(USERS_FIRST_CAMPAIGN, "first_campaign", TEXT, "That session's own") \
    X(USERS_FIRST_CHANNEL, "first_channel", TEXT, "That session's own") \
    X(USERS_SESSIONS, "sessions", INT64, "On all their devices") \
    X(USERS_ENGAGED_SESSIONS, "engaged_sessions", INT64, "Those with is_engaged") \
    X(USERS_TRANSACTIONS, "transactions", INT64, "With or without a session") \
    REVENUE_COLUMNS(X, USERS, "Of those transactions") \
    X(USERS_FIRST_PURCHASE_AT, "first_purchase_at", TIMESTAMP, "Of their first transaction") \
    X(USERS_LAST_PURCHASE_AT, "last_purchase_at", TIMESTAMP, "Of their last")

#define IDENTITIES_COLUMNS(X) \
    X(IDENTITIES_USER_PSEUDO_ID, "user_pseudo_id", TEXT, "The device") \
    X(IDENTITIES_USER_ID, "user_id", TEXT, "Of one of its sessions, or transactions without one") \
    X(IDENTITIES_FIRST_SEEN_AT, "first_seen_at", TIMESTAMP, "The start of the first of those") \
    X(IDENTITIES_IS_LATEST, "is_latest", BOOL, "The device's sessions without a user_id are this person's")

#define COHORTS_COLUMNS(X) \
    X(COHORTS_FIRST_CHANNEL, "first_channel", TEXT, "Of the new persons first seen in this ISO week") \
    X(COHORTS_WEEKS_SINCE, "weeks_since", INT64, "0 is that week itself") \
    X(COHORTS_USERS, "users", INT64, "Those with a session in the week") \
    X(COHORTS_TRANSACTIONS, "transactions", INT64, "Theirs in the week") \
    REVENUE_COLUMNS(X, COHORTS, "Of those transactions")

#define REJECTS_COLUMNS(X) \
    X(REJECTS_INPUT, "input", TEXT, "The file or other input") \
    X(REJECTS_LINE, "line", INT64, "The line where the record starts, from 1; null unless the input is bytes") \
    X(REJECTS_RECORD, "record", INT64, "Its place among the input's records, from 1") \
    X(REJECTS_REASON, "reason", TEXT, "Why it could not be used") \
    X(REJECTS_TEXT, "text", TEXT, "The record; of one past the size limit, its start")

#define CHECKS_COLUMNS(X) \
    X(CHECKS_CHECK, "check", TEXT, "Its name") \
    X(CHECKS_STATUS, "status", TEXT, "pass, warn or fail") \
    X(CHECKS_FOUND, "found", INT64, "The count that is judged") \
    X(CHECKS_TOTAL, "total", INT64, "The count that it is judged against") \
    X(CHECKS_PERCENT, "percent", DOUBLE, "The share, or the difference, between those") \
    X(CHECKS_MESSAGE, "message", TEXT, "What it means and what to look at")

// clang-format on

#endif
