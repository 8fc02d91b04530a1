-- docs/tables.md under default settings: an independent statement in DuckDB SQL of the right answers.
-- Expects the views `raw` (the export) and `source_categories`. Written for clarity, not speed. Assumes that every event has a
-- name, a date and a timestamp, and no oversized amount. Events that tie on all of `seq` may be ordered in any fixed way.

CREATE MACRO filled(x) AS nullif(nullif(x, ''), '(not set)');
CREATE MACRO slot(params, name) AS list_filter(params, lambda p: p.key = name)[1].value;
CREATE MACRO finite(x) AS if(isfinite(x), x, NULL);
CREATE MACRO as_text(v) AS coalesce(filled(v.string_value), v.int_value::VARCHAR,
  regexp_replace(coalesce(finite(v.double_value), finite(v.float_value))::VARCHAR, '\.0$', ''));
CREATE MACRO as_int(text) AS try_cast(regexp_extract(text, '^([-+]?\d+)(\.0*)?$', 1) AS BIGINT);
CREATE MACRO text_param(params, name) AS as_text(slot(params, name));
CREATE MACRO int_param(params, name) AS as_int(text_param(params, name));
CREATE MACRO real_param(params, name) AS try_cast(text_param(params, name) AS DOUBLE);
-- Escapes above %7F must form whole UTF-8 sequences. (try(url_decode(...)) crashes DuckDB 1.5.1.)
CREATE MACRO broken_utf8(text) AS regexp_matches(regexp_replace(lower(text),
  '(%c[2-9a-f]|%d[0-9a-f]|%e0%[ab][0-9a-f]|%ed%[89][0-9a-f]|(%e[1-9a-cef]|%f0%[9ab][0-9a-f]|%f4%8[0-9a-f]'
  || '|%f[1-3]%[89ab][0-9a-f])%[89ab][0-9a-f])%[89ab][0-9a-f]', '_', 'g'), '%[89a-f][0-9a-f]');
CREATE MACRO decoded(text) AS if(broken_utf8(text), text, url_decode(replace(text, '+', ' ')));
CREATE MACRO url_param(url, name) AS
  filled(decoded(regexp_extract(url, '(?i)^[^?#]*\?(?:[^#]*?&)??' || name || '(?:=([^&#]*)|[&#]|$)', 1)));
CREATE MACRO host_of(url) AS nullif(lower(regexp_extract(url, '^[\w-]+://(?:[^/?#]*@)?(\[[^\]]*\]|[^/?#:]+)', 1)), '');
CREATE MACRO path_of(url) AS
  if(url IS NULL, NULL, coalesce(nullif(regexp_extract(url, '^(?:[\w-]+://[^/?#]*)?([^?#]*)', 1), ''), '/'));
CREATE MACRO site(host) AS if(regexp_full_match(host, '[\d.]+'), host, regexp_extract(regexp_replace(lower(host), '^www\.|\.$', '', 'g'),
  '[^.]+\.((co|com|org|net|gov|edu|ac|or|ne|go)\.[a-z]{2}|myshopify\.com|blogspot\.com|wordpress\.com|wixsite\.com'
  || '|substack\.com|github\.io|vercel\.app|netlify\.app|web\.app|pages\.dev)$|[^.]+(\.[^.]+)?$'));
CREATE MACRO self_referral(t, url) AS coalesce(lower(t.medium) = 'referral' AND site(t.source) = site(host_of(url)), false);
CREATE MACRO unpaid(medium) AS lower(coalesce(medium, '(none)')) IN ('(none)', 'organic', 'referral');
CREATE MACRO whole(t) AS if(t.source IS NOT NULL AND t.medium IS NOT NULL, t, NULL);
CREATE MACRO order_id(id) AS if(lower(trim(id)) IN ('', '0', 'undefined', 'null'), NULL, id);
CREATE MACRO tags(s, m, ca, co, t) AS
  if(coalesce(s, m, ca, co, t) IS NULL, NULL,
     {source: s, medium: m, campaign: ca::VARCHAR, content: co::VARCHAR, term: t::VARCHAR});
CREATE MACRO source_of(t) AS coalesce(t.source, if(t.medium IS NULL, '(direct)', '(not set)'));
CREATE MACRO medium_of(t) AS coalesce(t.medium, if(coalesce(t.source, '(direct)') = '(direct)', '(none)', '(not set)'));

CREATE MACRO paid(m) AS regexp_full_match(m, '.*cp.*|ppc|retargeting|paid.*');
CREATE MACRO shop(kind, c) AS kind = 'shopping' OR regexp_matches(c, '([^a-df-z]|^)shop|shopping');
CREATE MACRO channel_rule(s, m, c, kind) AS CASE
  WHEN s = '(direct)' AND m IN ('(none)', '(not set)') THEN 'Direct'
  WHEN contains(c, 'cross-network') THEN 'Cross-network'
  WHEN paid(m) AND shop(kind, c) THEN 'Paid Shopping'
  WHEN paid(m) AND kind = 'search' THEN 'Paid Search'
  WHEN paid(m) AND kind = 'social' THEN 'Paid Social'
  WHEN paid(m) AND kind = 'video' THEN 'Paid Video'
  WHEN m IN ('display', 'banner', 'expandable', 'interstitial', 'cpm') THEN 'Display'
  WHEN paid(m) THEN 'Paid Other'
  WHEN shop(kind, c) THEN 'Organic Shopping'
  WHEN kind = 'social' OR regexp_full_match(m, 'sm|social([- ](network|media))?') THEN 'Organic Social'
  WHEN kind = 'video' OR contains(m, 'video') THEN 'Organic Video'
  WHEN kind = 'search' OR m = 'organic' THEN 'Organic Search'
  WHEN m = 'ai-assistant' OR m IN ('referral', '(not set)') AND s IN ('chatgpt.com', 'chat.openai.com', 'perplexity',
    'perplexity.ai', 'gemini.google.com', 'claude.ai', 'copilot.microsoft.com', 'copilot.com', 'chat.deepseek.com',
    'grok.com') THEN 'AI Assistant'
  WHEN m IN ('referral', 'app', 'link') THEN 'Referral'
  WHEN regexp_full_match(s, 'e[-_ ]?mail') OR regexp_full_match(m, 'e[-_ ]?mail') THEN 'Email'
  WHEN m = 'affiliate' THEN 'Affiliates'
  WHEN m = 'audio' THEN 'Audio'
  WHEN 'sms' IN (s, m) THEN 'SMS'
  WHEN regexp_matches(m, 'push$|mobile|notification') OR s = 'firebase' THEN 'Mobile Push Notifications'
  ELSE 'Unassigned' END;
CREATE MACRO channel_of(s, m, c) AS channel_rule(lower(s), lower(m), lower(coalesce(c, '')),
  coalesce((SELECT min(category) FROM source_categories k WHERE lower(k.source) = lower(s)), ''));

CREATE TABLE hits AS
WITH picked AS (
  SELECT strptime(event_date, '%Y%m%d')::DATE AS date, event_timestamp AS ts, event_name AS name, items,
    filled(user_pseudo_id) AS client, filled(user_id) AS user_id,
    if(name IN ('app_remove', 'app_update', 'app_clear_data', 'os_update', 'notification_receive', 'notification_dismiss',
                'app_store_subscription_renew', 'app_store_subscription_convert', 'app_store_subscription_cancel',
                'app_store_refund'), NULL,
       client || '-' || as_int(regexp_replace(text_param(event_params, 'ga_session_id'), '^s(\d+)\$.*', '\1'))) AS sent_key,
    int_param(event_params, 'ga_session_number') AS session_number,
    int_param(event_params, 'actual_timestamp')::HUGEINT * 1000 AS client_ts,
    coalesce(batch_page_id, int_param(event_params, 'batch_page_id')) AS page_id,
    coalesce(batch_ordering_id, int_param(event_params, 'batch_ordering_id')) AS ordering_id,
    batch_event_index, event_bundle_sequence_id,
    url, host_of(text_param(event_params, 'page_referrer')) AS referrer,
    coalesce(text_param(event_params, 'firebase_screen'), text_param(event_params, 'firebase_screen_class')) AS screen,
    int_param(event_params, 'engagement_time_msec') AS engagement_ms,
    int_param(event_params, 'session_engaged') = 1 AND name NOT IN ('session_start', 'first_visit', 'first_open') AS engaged,
    text_param(event_params, 'item_list_id') AS list_id, text_param(event_params, 'item_list_name') AS list_name,
    name IN ('in_app_purchase', 'app_store_subscription_renew', 'app_store_subscription_convert') AS from_store,
    from_store OR name IN ('purchase', 'ecommerce_purchase') AS is_purchase,
    coalesce(order_id(filled(ecommerce.transaction_id)), order_id(text_param(event_params, 'transaction_id'))) AS transaction_id,
    coalesce(finite(ecommerce.purchase_revenue),
             finite(real_param(event_params, 'value')) / if(from_store, 1e6, 1)) AS revenue,
    upper(text_param(event_params, 'currency')) AS currency,
    coalesce(finite(ecommerce.purchase_revenue_in_usd), finite(event_value_in_usd),
             if(currency = 'USD', revenue, NULL)) AS revenue_usd,
    if(name = 'ad_impression', coalesce(finite(publisher.ad_revenue_in_usd), finite(event_value_in_usd)), NULL) AS ad_usd,
    coalesce(lower(text_param(event_params, 'ignore_referrer')) = 'true', false) AS ignore_referrer,
    filled(session_traffic_source_last_click.google_ads_campaign.campaign_name) AS ads_campaign,
    if(filled(cross_channel.source) IS NULL, NULL,
       {touch: tags(cross_channel.source, filled(cross_channel.medium), filled(cross_channel.campaign_name), NULL, NULL),
        label: filled(cross_channel.default_channel_group)}) AS answer,
    if(filled(traffic_source.source) IS NULL, NULL,
       tags(traffic_source.source, filled(traffic_source.medium), filled(traffic_source.name), NULL, NULL)) AS first_user,
    filled(platform) AS platform, filled(device.category) AS device_category, filled(geo.country) AS country,
    tags(filled(collected_traffic_source.manual_source), filled(collected_traffic_source.manual_medium),
         filled(collected_traffic_source.manual_campaign_name), filled(collected_traffic_source.manual_content),
         filled(collected_traffic_source.manual_term)) AS collected,
    tags(text_param(event_params, 'source'), text_param(event_params, 'medium'), text_param(event_params, 'campaign'),
         text_param(event_params, 'content'), text_param(event_params, 'term')) AS parameters,
    tags(url_param(url, 'utm_source'), url_param(url, 'utm_medium'), url_param(url, 'utm_campaign'),
         url_param(url, 'utm_content'), url_param(url, 'utm_term')) AS utm,
    CASE
      WHEN url_param(url, 'msclkid') IS NOT NULL THEN 'bing'
      WHEN coalesce(filled(collected_traffic_source.gclid), text_param(event_params, 'gclid'), url_param(url, 'gclid'),
                    url_param(url, 'gbraid'), url_param(url, 'wbraid')) IS NOT NULL THEN 'google'
      WHEN coalesce(filled(collected_traffic_source.dclid), text_param(event_params, 'dclid'),
                    url_param(url, 'dclid')) IS NOT NULL THEN 'dfa'
      WHEN url_param(url, 'ttclid') IS NOT NULL THEN 'tiktok'
      WHEN url_param(url, 'twclid') IS NOT NULL THEN 'twitter'
      WHEN url_param(url, 'li_fat_id') IS NOT NULL THEN 'linkedin'
      WHEN url_param(url, 'sccid') IS NOT NULL THEN 'snapchat'
      WHEN url_param(url, 'rdt_cid') IS NOT NULL THEN 'reddit'
      WHEN url_param(url, 'yclid') IS NOT NULL THEN 'yandex' END AS ad_network
  FROM (SELECT *, text_param(event_params, 'page_location') AS url,
          session_traffic_source_last_click.cross_channel_campaign AS cross_channel FROM raw)
), chosen AS (
  SELECT *, coalesce(whole(collected), whole(parameters), whole(utm),
      if(name IN ('page_view', 'session_start', 'first_visit', 'first_open', 'firebase_campaign', 'campaign_details'),
         coalesce(collected, parameters), NULL), utm) AS tagged
  FROM picked
), screened AS (
  SELECT *, if(lower(tagged.medium) = 'referral' AND lower(utm.medium) IS DISTINCT FROM 'referral'
      AND (ignore_referrer OR self_referral(tagged, url)), NULL, tagged) AS sent
  FROM chosen
), touched AS (
  SELECT *, CASE
      WHEN ad_network = 'google' AND ads_campaign IS NOT NULL THEN 'linked'
      WHEN ad_network IS NOT NULL AND unpaid(sent.medium) THEN 'paid'
      WHEN coalesce(sent.source, sent.medium) IS NULL AND url_param(url, 'fbclid') IS NOT NULL THEN 'fbclid' END AS repair,
    CASE repair
      WHEN 'linked' THEN tags('google', 'cpc', ads_campaign, sent.content, sent.term)
      WHEN 'paid' THEN tags(ad_network, if(ad_network = 'dfa', 'cpm', 'cpc'),
        if(sent.campaign IN ('(organic)', '(referral)', '(direct)'), NULL, sent.campaign), sent.content, sent.term)
      WHEN 'fbclid' THEN tags('facebook', 'referral', sent.campaign, sent.content, sent.term)
      ELSE sent END AS repaired
  FROM screened
), completed AS (
  SELECT * EXCLUDE (collected, parameters, utm, tagged, sent, repaired),
    if(repaired IS NULL, NULL, tags(repaired.source, repaired.medium,
       coalesce(repaired.campaign, utm.campaign,
                if(repaired.source = 'google' AND repaired.medium = 'cpc', ads_campaign, NULL)),
       repaired.content, repaired.term)) AS touch
  FROM touched
), ordered AS MATERIALIZED (
  SELECT *, dense_rank() OVER (ORDER BY if(abs(client_ts - ts) <= 172800000000, client_ts, ts), page_id NULLS FIRST,
      ordering_id NULLS FIRST, batch_event_index NULLS FIRST, event_bundle_sequence_id NULLS FIRST,
      name, url NULLS FIRST, touch.source NULLS FIRST, touch.medium NULLS FIRST, touch.campaign NULLS FIRST,
      if(is_purchase, revenue, NULL) NULLS FIRST) AS seq,
    if(ts - min(ts) OVER (PARTITION BY sent_key) > 7 * 86400000000, NULL, sent_key) AS session_key,
    row_number() OVER (ORDER BY completed) AS hit
  FROM completed
), repeats AS (
  SELECT hit,
    client IS NOT NULL AND due - lag(due) OVER (PARTITION BY client, transaction_id ORDER BY due, seq, hit) <= 90 * 86400000000
    OR revenue IS NOT NULL AND due - lag(due) OVER (PARTITION BY transaction_id, currency, revenue
                                                    ORDER BY due, client NULLS LAST, seq, hit) <= 90 * 86400000000 AS again
  FROM (SELECT *, ts + if(session_key IS NULL, 3600000000, 0) AS due FROM ordered)
  WHERE is_purchase AND transaction_id IS NOT NULL
)
SELECT * EXCLUDE (again), coalesce(again, false) AS repeated, is_purchase AND NOT repeated AS is_order
FROM ordered LEFT JOIN repeats USING (hit);

CREATE MACRO referred_by(host) AS CASE
  WHEN host = 'com.google.android.googlequicksearchbox' THEN tags('google', 'organic', NULL, NULL, NULL)
  WHEN host = 'com.google.android.gm' THEN tags('mail.google.com', 'referral', NULL, NULL, NULL)
  WHEN host = 'search.yahoo.com' THEN tags('yahoo', 'organic', NULL, NULL, NULL)
  WHEN regexp_full_match(host, '(www\.)?(google|bing|duckduckgo|baidu)\.[a-z]{2,3}(\.[a-z]{2})?')
    THEN tags(regexp_extract(host, '^(?:www\.)?([^.]+)', 1), 'organic', NULL, NULL, NULL)
  WHEN host IS NOT NULL THEN tags(regexp_replace(host, '^www\.', ''), 'referral', NULL, NULL, NULL) END;
CREATE MACRO unless_own_site(t, url) AS if(self_referral(t, url), NULL, t);
CREATE MACRO reported(t, channel) AS
  {source: source_of(t), medium: medium_of(t), campaign: t.campaign,
   channel: coalesce(channel, channel_of(source_of(t), medium_of(t), t.campaign))};

CREATE TABLE visits AS
WITH grouped AS (
  SELECT session_key, any_value(client) AS user_pseudo_id, min(date) AS session_date,
    min(ts) AS first_ts, max(ts) AS last_ts, count(*) AS events,
    count(*) FILTER (name = 'page_view') AS page_views, count(*) FILTER (name = 'screen_view') AS screen_views,
    coalesce(sum(engagement_ms), 0) / 1000 AS engagement_seconds,
    count(*) FILTER (is_order) AS transactions,
    coalesce(bool_or(engaged), false) AS flagged,
    bool_or(name IN ('first_visit', 'first_open')) AS is_new_user,
    if(count(DISTINCT currency) FILTER (is_order) > 1, NULL, coalesce(sum(revenue) FILTER (is_order), 0)) AS revenue,
    coalesce(sum(ad_usd), 0) AS ad_revenue_usd,
    arg_max(user_id, seq) AS user_id, arg_min(session_number, seq) AS ga_session_number,
    coalesce(arg_min(url, seq) FILTER (name = 'page_view'), arg_min(url, seq)) AS landing_page,
    coalesce(arg_max(url, seq) FILTER (name = 'page_view'), arg_max(url, seq)) AS exit_page,
    arg_min(screen, seq) FILTER (name = 'screen_view') AS landing_screen,
    arg_min_null(if(ignore_referrer, NULL, referrer), seq) FILTER (name = 'page_view') AS referrer,
    arg_min(platform, seq) AS platform, arg_min(device_category, seq) AS device_category, arg_min(country, seq) AS country,
    arg_min(touch, seq) AS sent, arg_min_null(repair, seq) FILTER (touch IS NOT NULL) AS repair,
    arg_min(answer, seq) AS answer, arg_min(first_user, seq) AS first_user,
    bool_or(name = 'session_start') AS has_session_start,
    arg_min_null(touch, seq) FILTER (name = 'session_start') AS start_touch
  FROM (SELECT * REPLACE ((seq, hit) AS seq) FROM hits) WHERE session_key IS NOT NULL GROUP BY session_key
), sourced AS (
  SELECT *, unless_own_site(referred_by(referrer), landing_page) AS referred,
    if(is_new_user AND first_user.source <> '(direct)', unless_own_site(first_user, landing_page), NULL) AS acquired,
    coalesce(sent, referred, acquired) AS touch,
    CASE WHEN repair IS NOT NULL THEN 'click_id' WHEN sent IS NOT NULL THEN 'tags' WHEN referred IS NOT NULL THEN 'referrer'
         WHEN acquired IS NOT NULL THEN 'first_user' ELSE 'none' END AS source_origin
  FROM grouped
), labelled AS (
  SELECT *, reported(touch, if(answer.touch.source = source_of(touch) AND medium_of(answer.touch) = medium_of(touch),
                               answer.label, NULL)) AS own,
    answer IS NOT NULL AND NOT self_referral(answer.touch, landing_page)
      AND NOT (coalesce(repair IN ('linked', 'paid'), false) AND unpaid(answer.touch.medium)) AS takes_answer
  FROM sourced
), preceded AS (
  SELECT *, last_value(if(own.source = '(direct)', NULL, {own: own, ts: first_ts}) IGNORE NULLS)
      OVER (PARTITION BY user_pseudo_id ORDER BY first_ts, session_key ROWS UNBOUNDED PRECEDING) AS earlier
  FROM labelled
)
SELECT *, CASE WHEN takes_answer THEN 'ga4' WHEN own.source <> '(direct)' THEN 'own'
               WHEN first_ts - earlier.ts <= 90 * 86400000000 THEN 'earlier_session' ELSE 'none' END AS last_non_direct_origin,
  CASE last_non_direct_origin WHEN 'ga4' THEN reported(answer.touch, answer.label)
       WHEN 'earlier_session' THEN earlier.own ELSE own END AS credited,
  flagged OR engagement_seconds > 10 OR transactions > 0 OR page_views + screen_views > 1 AS is_engaged
FROM preceded;

CREATE TABLE sessions AS
SELECT session_key, user_pseudo_id, session_date, events, page_views, screen_views, engagement_seconds, is_engaged,
  is_new_user, transactions, revenue, ad_revenue_usd, user_id, ga_session_number, landing_page, exit_page, landing_screen,
  platform, device_category, country, has_session_start,
  make_timestamp(first_ts) AS started_at, make_timestamp(last_ts) AS ended_at,
  (last_ts - first_ts) // 1000000 AS duration_seconds, transactions > 0 AS is_converted,
  own.source AS source, own.medium AS medium, own.campaign AS campaign, own.channel AS channel, source_origin,
  if(has_session_start, source_of(start_touch), NULL) AS start_source,
  if(has_session_start, medium_of(start_touch), NULL) AS start_medium,
  credited.source AS last_non_direct_source, credited.medium AS last_non_direct_medium,
  credited.campaign AS last_non_direct_campaign, credited.channel AS last_non_direct_channel, last_non_direct_origin
FROM visits;

-- A purchase without a session is credited as the user's latest session in the lookback is.
CREATE TABLE orders AS
SELECT h.*, coalesce(v.credited, (
    SELECT arg_max(e.credited, (e.first_ts, e.session_key)) FROM visits e
    WHERE e.user_pseudo_id = h.client AND h.ts - e.first_ts BETWEEN 0 AND 90 * 86400000000)) AS credited
FROM hits h LEFT JOIN visits v USING (session_key) WHERE is_order;

CREATE TABLE transactions AS
SELECT date AS event_date, ts AS event_timestamp, name AS event_name, session_key, client AS user_pseudo_id, transaction_id,
  currency, revenue, revenue_usd, credited.source AS last_non_direct_source, credited.channel AS last_non_direct_channel
FROM orders;

CREATE TABLE attributed_items AS
WITH lines AS (
  SELECT * EXCLUDE (items), unnest(items) AS item, generate_subscripts(items, 1) AS position FROM hits WHERE NOT repeated
), listed AS (
  SELECT *, coalesce('id:' || filled(item.item_id), 'name:' || filled(item.item_name)) AS item_key,
    CASE WHEN coalesce(filled(item.item_list_id), filled(item.item_list_name)) IS NOT NULL
           THEN {name: filled(item.item_list_name), index: filled(item.item_list_index)}
         WHEN coalesce(list_id, list_name) IS NOT NULL THEN {name: list_name, index: filled(item.item_list_index)} END AS own
  FROM lines
), clicked AS (
  SELECT *, if(client IS NULL OR item_key IS NULL OR name IN ('view_item_list', 'select_item'), NULL,
      arg_max(if(name = 'select_item', own, NULL), (ts, seq, position, coalesce(own.name, ''), coalesce(own.index, '')))
        OVER (PARTITION BY client, item_key ORDER BY ts RANGE BETWEEN 86400000000 PRECEDING AND CURRENT ROW)) AS click
  FROM listed
)
SELECT date AS event_date, ts AS event_timestamp, name AS event_name, client AS user_pseudo_id, session_key,
  url AS page_location, transaction_id, if(is_purchase, currency, NULL) AS currency, item.item_id, item.item_name, item.item_category,
  coalesce(item.quantity, 1) AS quantity, finite(item.item_revenue) AS item_revenue,
  coalesce(coalesce(click, own).name, '(not set)') AS item_list_name,
  coalesce(coalesce(click, own).index, '(not set)') AS item_list_index,
  CASE WHEN click IS NOT NULL THEN 'click' WHEN own IS NOT NULL THEN 'own' ELSE 'none' END AS list_origin
FROM clicked;

CREATE VIEW item_steps AS
SELECT * REPLACE (if(event_name IN ('ecommerce_purchase', 'in_app_purchase', 'app_store_subscription_renew',
  'app_store_subscription_convert'), 'purchase', event_name) AS event_name) FROM attributed_items;

CREATE MACRO units(name, wanted, quantity) AS
  sum(if(name = wanted AND (name = 'purchase' OR quantity <= 10000), quantity, 0))::BIGINT;
CREATE TABLE ecommerce AS
SELECT event_date AS date, transaction_id, page_location, item_list_name, item_list_index, item_name, item_id, item_category, currency,
  units(event_name, 'view_item_list', quantity) AS view_item_list, units(event_name, 'select_item', quantity) AS select_item,
  units(event_name, 'view_item', quantity) AS view_item, units(event_name, 'add_to_cart', quantity) AS add_to_cart,
  units(event_name, 'begin_checkout', quantity) AS begin_checkout,
  units(event_name, 'add_shipping_info', quantity) AS add_shipping_info,
  units(event_name, 'add_payment_info', quantity) AS add_payment_info, units(event_name, 'purchase', quantity) AS purchase,
  coalesce(sum(item_revenue), 0) AS item_revenue
FROM item_steps
WHERE event_name IN ('view_item_list', 'select_item', 'view_item', 'add_to_cart', 'begin_checkout',
                     'add_shipping_info', 'add_payment_info', 'purchase')
GROUP BY ALL;
