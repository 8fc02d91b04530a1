-- The report and people tables under default settings. Runs after tables.sql.

CREATE MACRO dollars(orders, usd) AS if(sum(orders) = 0, 0, sum(usd));

CREATE TABLE traffic AS
WITH counted AS (
  SELECT session_date AS date, credited, platform, device_category, country,
    (row_number() OVER (PARTITION BY user_pseudo_id, session_date ORDER BY first_ts, session_key) = 1)::INT AS users,
    (row_number() OVER (PARTITION BY user_pseudo_id, date_trunc('week', session_date) ORDER BY first_ts, session_key) = 1)::INT
      AS weekly_users,
    (row_number() OVER (PARTITION BY user_pseudo_id, date_trunc('month', session_date) ORDER BY first_ts, session_key) = 1)::INT
      AS monthly_users,
    is_new_user::INT AS new_users, 1 AS sessions, is_engaged::INT AS engaged, (transactions > 0)::INT AS converted,
    page_views + screen_views AS views, engagement_seconds, 0 AS orders, NULL::DOUBLE AS usd
  FROM visits
  UNION ALL
  SELECT o.date, o.credited, if(v.session_key IS NULL, o.platform, v.platform),
    if(v.session_key IS NULL, o.device_category, v.device_category), if(v.session_key IS NULL, o.country, v.country),
    0, 0, 0, 0, 0, 0, 0, 0, 0, 1, o.revenue_usd
  FROM orders o LEFT JOIN visits v USING (session_key)
)
SELECT date, coalesce(credited.source, '(no session)') AS source, coalesce(credited.medium, '(no session)') AS medium,
  credited.campaign AS campaign, coalesce(credited.channel, '(no session)') AS channel, platform, device_category, country,
  sum(users)::BIGINT AS users, sum(weekly_users)::BIGINT AS weekly_users, sum(monthly_users)::BIGINT AS monthly_users,
  sum(new_users)::BIGINT AS new_users, sum(sessions)::BIGINT AS sessions, sum(engaged)::BIGINT AS engaged_sessions,
  sum(converted)::BIGINT AS converted_sessions, sum(views)::BIGINT AS views, sum(engagement_seconds) AS engagement_seconds,
  sum(orders)::BIGINT AS transactions, dollars(orders, usd) AS revenue_usd
FROM counted GROUP BY ALL;

CREATE TABLE pages AS
WITH placed AS (
  SELECT *, name IN ('page_view', 'screen_view') AS is_view,
    row_number() OVER (PARTITION BY session_key ORDER BY seq, hit) AS place
  FROM hits
), owned AS (
  SELECT session_key, engagement_ms,
    coalesce(if(is_view OR url IS NULL, NULL, max(if(name = 'page_view', place, NULL)) OVER (PARTITION BY session_key, url ORDER BY place)),
             max(if(is_view, place, NULL)) OVER (PARTITION BY session_key ORDER BY place
                                                 ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)) AS place
  FROM placed WHERE session_key IS NOT NULL
), views AS (
  SELECT *, session_key IS NOT NULL AND place = min(place) OVER (PARTITION BY session_key) AS is_first,
    session_key IS NOT NULL AND place = max(place) OVER (PARTITION BY session_key) AS is_last
  FROM placed WHERE is_view
)
SELECT date, if(name = 'page_view', host_of(url), NULL) AS hostname, if(name = 'page_view', path_of(url), NULL) AS page_path,
  if(name = 'screen_view', screen, NULL) AS screen, count(*) AS views, count(DISTINCT session_key) AS sessions,
  count(*) FILTER (is_first) AS entrances, count(*) FILTER (is_last) AS exits, coalesce(sum(ms), 0) / 1000 AS engagement_seconds
FROM views LEFT JOIN (SELECT session_key, place, sum(engagement_ms) AS ms FROM owned GROUP BY ALL) USING (session_key, place)
GROUP BY ALL;

CREATE TABLE event_counts AS
SELECT date, name AS event_name, count(*) AS events, count(DISTINCT session_key) AS sessions FROM hits GROUP BY ALL;

CREATE TABLE products AS
SELECT event_date AS date, filled(item_id) AS item_id, filled(item_name) AS item_name, count(*) FILTER (event_name = 'view_item_list') AS list_views,
  count(*) FILTER (event_name = 'view_item') AS views, count(*) FILTER (event_name = 'add_to_cart') AS add_to_carts,
  count(*) FILTER (event_name = 'begin_checkout') AS checkouts, count(*) FILTER (event_name = 'purchase') AS purchases,
  units(event_name, 'purchase', quantity) AS units
FROM item_steps WHERE event_name IN ('view_item_list', 'view_item', 'add_to_cart', 'begin_checkout', 'purchase') GROUP BY ALL;

CREATE TABLE funnel_steps AS
SELECT funnel, unnest(steps) AS step, generate_subscripts(steps, 1) AS step_number FROM (VALUES
  ('purchase', ['view_item', 'add_to_cart', 'begin_checkout', 'purchase']),
  ('checkout', ['begin_checkout', 'add_shipping_info', 'add_payment_info', 'purchase'])) AS defaults(funnel, steps);

CREATE TABLE funnels AS
WITH met AS (
  SELECT DISTINCT funnel, step_number, step, session_key FROM hits JOIN funnel_steps ON step = if(is_purchase, 'purchase', name)
  WHERE session_key IS NOT NULL AND NOT repeated
), ranked AS (
  SELECT *, step_number = row_number() OVER (PARTITION BY funnel, session_key ORDER BY step_number) AS has_all_before FROM met
)
SELECT session_date AS date, funnel, step_number, step, credited.channel AS channel, device_category,
  count(*) FILTER (has_all_before) AS sessions, count(*) AS sessions_with_step
FROM ranked JOIN visits USING (session_key) GROUP BY ALL;

-- Every session, and every transaction that has none, with the person that it belongs to.
CREATE TABLE activity AS
WITH listed AS (
  SELECT session_key, user_pseudo_id AS client, user_id, session_date AS date, first_ts, last_ts, is_new_user, is_engaged, own
  FROM visits
  UNION ALL BY NAME
  SELECT hit, client, user_id, date, ts AS first_ts, ts AS last_ts FROM orders
  WHERE session_key IS NULL AND coalesce(client, user_id) IS NOT NULL
)
SELECT *, coalesce(user_id, if(client IS NULL, NULL, arg_max(user_id, (first_ts, user_id)) OVER (PARTITION BY client))) AS login,
  coalesce('id:' || login, 'device:' || client) AS user_key
FROM listed;

CREATE TABLE user_orders AS
SELECT a.user_key, o.date, o.ts, o.revenue_usd FROM orders o JOIN activity a USING (session_key)
UNION ALL SELECT a.user_key, o.date, o.ts, o.revenue_usd FROM orders o JOIN activity a USING (hit);

CREATE TABLE users AS
WITH seen AS (
  SELECT user_key, any_value(login) AS user_id, min(date) AS first_seen_date, count(DISTINCT client) AS devices,
    make_timestamp(min(first_ts)) AS first_seen_at, make_timestamp(max(last_ts)) AS last_seen_at,
    count(session_key) AS sessions, count(*) FILTER (is_engaged) AS engaged_sessions,
    coalesce(arg_min(is_new_user, (first_ts, session_key)), false) AS is_new,
    arg_min(own, (first_ts, session_key)).source AS first_source, arg_min(own, (first_ts, session_key)).channel AS first_channel
  FROM activity GROUP BY user_key
), bought AS (
  SELECT user_key, count(*) AS orders, sum(revenue_usd) AS usd, make_timestamp(min(ts)) AS first_purchase_at,
    make_timestamp(max(ts)) AS last_purchase_at
  FROM user_orders GROUP BY ALL
)
SELECT * EXCLUDE (orders, usd), coalesce(orders, 0) AS transactions, if(orders IS NULL, 0, usd) AS revenue_usd
FROM seen LEFT JOIN bought USING (user_key);

CREATE TABLE identities AS
SELECT client AS user_pseudo_id, user_id, min(date) AS first_seen_date, make_timestamp(min(first_ts)) AS first_seen_at,
  user_id = arg_max(user_id, (max(first_ts), user_id)) OVER (PARTITION BY client) AS is_latest
FROM activity WHERE client IS NOT NULL AND user_id IS NOT NULL GROUP BY client, user_id;

CREATE TABLE cohorts AS
SELECT date_trunc('week', first_seen_date)::DATE AS cohort_week, first_channel,
  (date_trunc('week', date)::DATE - cohort_week) // 7 AS weeks_since, count(DISTINCT active) AS users,
  sum(orders)::BIGINT AS transactions, dollars(orders, usd) AS revenue_usd
FROM (SELECT user_key, date, user_key AS active, 0 AS orders, NULL::DOUBLE AS usd FROM activity WHERE session_key IS NOT NULL
      UNION ALL SELECT user_key, date, NULL, 1, revenue_usd FROM user_orders) JOIN users USING (user_key)
WHERE is_new GROUP BY ALL;
