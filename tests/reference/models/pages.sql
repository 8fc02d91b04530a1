-- session_events, and page_views and screen_views with the time spent on each.

CREATE OR REPLACE TABLE numbered_hits AS
SELECT h.*, s.source, s.medium, s.campaign, s.channel, name IN ('page_view', 'screen_view') AS is_view,
  if(session_key IS NULL, NULL, row_number() OVER (PARTITION BY session_key ORDER BY seq, hit)) AS event_number,
  if(abs(client_ts - ts) <= 172800000000, client_ts, ts) AS ordering_time
FROM wide_hits h LEFT JOIN wide_sessions s USING (session_key);

CREATE OR REPLACE VIEW session_events AS
SELECT date AS event_date, session_key, event_number, name AS event_name, ts AS event_timestamp,
  make_timestamp(ts) AS event_time, client AS user_pseudo_id, path_of(url) AS page_path, source, medium, campaign, channel
FROM numbered_hits;

CREATE OR REPLACE TABLE timed_views AS
WITH owned AS (
  SELECT e.session_key, e.engagement_ms,
    coalesce(max(v.event_number) FILTER (NOT e.is_view AND v.name = 'page_view' AND v.url = e.url), max(v.event_number)) AS event_number
  FROM numbered_hits e JOIN numbered_hits v ON v.session_key = e.session_key AND v.is_view AND v.event_number < e.event_number
  WHERE e.engagement_ms IS NOT NULL GROUP BY e.hit, e.session_key, e.engagement_ms
)
SELECT name, date AS event_date, session_key, ts AS event_timestamp, client AS user_pseudo_id, url, params, screen, platform,
  if(session_key IS NULL, NULL, row_number() OVER of_kind) AS number,
  number = count(*) OVER (PARTITION BY session_key, name) AS is_last,
  if(session_key IS NULL, NULL, (lead(ordering_time) OVER of_kind - ordering_time) / 1e6) AS seconds,
  if(session_key IS NULL, NULL, coalesce(ms, 0) / 1000) AS engagement_seconds,
  device_category, country, source, medium, campaign, channel
FROM numbered_hits LEFT JOIN (SELECT session_key, event_number, sum(engagement_ms) AS ms FROM owned GROUP BY ALL)
  USING (session_key, event_number)
WHERE is_view WINDOW of_kind AS (PARTITION BY session_key, name ORDER BY event_number);

CREATE OR REPLACE VIEW page_views AS
SELECT * EXCLUDE (name, url, params, screen, platform, number, is_last, seconds), url AS page_location, path_of(url) AS page_path,
  text_param(params, 'page_title') AS page_title, text_param(params, 'page_referrer') AS page_referrer,
  number AS page_number, number = 1 AS is_landing_page, is_last AS is_exit_page, seconds AS time_on_page_seconds
FROM timed_views WHERE name = 'page_view';

CREATE OR REPLACE VIEW screen_views AS
SELECT * EXCLUDE (name, url, params, number, is_last, seconds),
  number AS screen_number, number = 1 AS is_landing_screen, is_last AS is_exit_screen, seconds AS time_on_screen_seconds
FROM timed_views WHERE name = 'screen_view';
