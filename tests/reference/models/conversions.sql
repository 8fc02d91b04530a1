-- conversion_touches under `conversion_days` and `max_touches`.

CREATE OR REPLACE TABLE conversion_touches AS
WITH paired AS (
  SELECT c.raw_row, c.date AS event_date, c.name AS event_name, c.ts AS event_timestamp, c.client AS user_pseudo_id,
    if(c.is_order, c.transaction_id, NULL) AS transaction_id, if(c.is_order, c.currency, NULL) AS currency,
    if(c.is_order, c.revenue, NULL) AS revenue, s.session_key, make_timestamp(s.first_ts) AS session_started_at,
    coalesce(s.source, '(no touchpoint)') AS source, coalesce(s.medium, '(no touchpoint)') AS medium, s.campaign,
    coalesce(s.channel, '(no touchpoint)') AS channel,
    pow(0.5, coalesce(c.ts - s.first_ts, 0) / (7 * 86400e6)) AS weight
  FROM wide_hits c LEFT JOIN wide_sessions s
    ON s.user_pseudo_id = c.client AND c.ts - s.first_ts BETWEEN 0 AND getvariable('conversion_days') * 86400000000
  WHERE c.is_key_event
  QUALIFY row_number() OVER (PARTITION BY c.raw_row ORDER BY s.first_ts DESC, s.session_key DESC) <= getvariable('max_touches')
), placed AS (
  SELECT *, row_number() OVER (PARTITION BY raw_row ORDER BY session_started_at, session_key) AS position,
    count(*) OVER (PARTITION BY raw_row) AS touches
  FROM paired
)
SELECT * EXCLUDE (raw_row, weight),
  (position = 1)::DOUBLE AS first_touch,
  (position = touches)::DOUBLE AS last_touch,
  (position = coalesce(max(position) FILTER (source <> '(direct)') OVER conversion, touches))::DOUBLE AS last_non_direct,
  1 / touches AS linear,
  CASE WHEN touches <= 2 THEN 1 / touches WHEN position IN (1, touches) THEN 0.4 ELSE 0.2 / (touches - 2) END AS position_based,
  weight / sum(weight) OVER conversion AS time_decay
FROM placed WINDOW conversion AS (PARTITION BY raw_row);
