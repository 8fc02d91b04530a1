-- The rest of transactions; refunds; channel_performance without spend.

CREATE OR REPLACE TABLE wide_transactions AS
SELECT o.date AS event_date, o.ts AS event_timestamp, o.seq, o.session_key, o.client AS user_pseudo_id, o.user_id,
  o.transaction_id, o.currency, o.revenue, o.revenue_usd, amounts.shipping_value AS shipping, amounts.tax_value AS tax,
  amounts.total_item_quantity, list_sum(list_transform(o.items, lambda i: i.item_revenue)) AS item_revenue,
  source, medium, campaign, channel, o.credited.source AS last_non_direct_source, o.credited.medium AS last_non_direct_medium,
  o.credited.campaign AS last_non_direct_campaign, o.credited.channel AS last_non_direct_channel
FROM orders o JOIN wide_hits USING (hit) LEFT JOIN wide_sessions s ON s.session_key = o.session_key;

CREATE OR REPLACE TABLE wide_refunds AS
WITH sent AS (
  SELECT *, name = 'app_store_refund' AS by_store,
    coalesce(amounts.refund_value, real_param(params, 'value') / if(by_store, 1e6, 1)) AS given,
    coalesce(amounts.refund_value_in_usd, event_value_in_usd, if(currency = 'USD', given, NULL)) AS given_usd
  FROM wide_hits WHERE name IN ('refund', 'app_store_refund')
)
SELECT r.date AS event_date, r.ts AS event_timestamp, r.session_key, r.client AS user_pseudo_id, r.transaction_id,
  r.currency, coalesce(r.currency, t.currency) AS order_currency, if(by_store, abs(given), given) AS amount,
  if(by_store, abs(given_usd), given_usd) AS amount_usd, t.seq IS NOT NULL AS is_matched, COLUMNS('^last_non_direct_')
FROM sent r LEFT JOIN wide_transactions t
  ON t.transaction_id = r.transaction_id AND r.ts - t.event_timestamp BETWEEN 0 AND 90 * 86400000000
QUALIFY row_number() OVER (PARTITION BY r.hit
  ORDER BY coalesce(t.user_pseudo_id = r.client, false) DESC, t.event_timestamp DESC, t.seq DESC) = 1;

CREATE OR REPLACE VIEW refunds AS SELECT * EXCLUDE (order_currency) FROM wide_refunds;

CREATE OR REPLACE VIEW performance_facts AS
WITH facts AS (
  SELECT session_date AS date, COLUMNS('^last_non_direct_'), 1 AS sessions, is_engaged::INT AS engaged_sessions
  FROM wide_sessions
  UNION ALL BY NAME
  SELECT event_date AS date, COLUMNS('^last_non_direct_'), 1 AS transactions, currency, revenue, revenue_usd
  FROM wide_transactions
  UNION ALL BY NAME
  SELECT event_date AS date, COLUMNS('^last_non_direct_'), order_currency AS currency, amount AS refunded_revenue
  FROM wide_refunds WHERE is_matched
)
SELECT *, coalesce(last_non_direct_source, '(no session)') AS source, coalesce(last_non_direct_medium, '(no session)') AS medium,
  last_non_direct_campaign AS campaign, coalesce(last_non_direct_channel, '(no session)') AS channel
FROM facts;
