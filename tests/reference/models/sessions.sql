-- The files of this folder state the rest of the rules, and run after ../tables.sql with each hit's `raw_row` added.
-- Options are DuckDB variables. Here: the columns of `sessions` that tables.sql leaves out, under `source_model` and
-- `key_events`.

CREATE OR REPLACE MACRO ga4_tags(c) AS tags(filled(c.source), filled(c.medium), filled(c.campaign_name), NULL, NULL);

CREATE OR REPLACE TABLE wide_hits AS
SELECT hits.*, raw.event_params AS params, raw.ecommerce AS amounts, raw.event_value_in_usd, raw.device, raw.geo,
  raw.app_info, raw.stream_id, raw.traffic_source AS acquired, raw.session_traffic_source_last_click AS last_click,
  is_order OR (NOT is_purchase AND list_contains(getvariable('key_events'), name)) AS is_key_event
FROM hits JOIN raw ON raw.rowid = raw_row;

CREATE OR REPLACE TABLE wide_sessions AS
WITH recorded AS (
  SELECT * REPLACE ((seq, hit) AS seq),
    coalesce(ga4_tags(last_click.cross_channel_campaign),
             if(ads_campaign IS NULL, NULL, tags('google', 'cpc', ads_campaign, NULL, NULL)),
             ga4_tags(last_click.manual_campaign)) AS told,
    filled(last_click.cross_channel_campaign.default_channel_group) AS label
  FROM wide_hits WHERE session_key IS NOT NULL
), grouped AS (
  SELECT session_key, any_value(split_part(session_key, '-', -1))::BIGINT AS ga_session_id,
    count(*) FILTER (is_key_event) AS key_events,
    if(count(DISTINCT currency) FILTER (is_order) = 1, min(currency) FILTER (is_order), NULL) AS currency,
    dollars(is_order::INT, if(is_order, revenue_usd, NULL)) AS revenue_usd,
    arg_min(coalesce(filled(device.web_info.hostname), filled(regexp_extract(url, '^\w+://([^/?#:]+)', 1))), seq) AS hostname,
    arg_min(filled(device.operating_system), seq) AS operating_system,
    arg_min(filled(device.web_info.browser), seq) AS browser,
    arg_min(filled(device.language), seq) AS language,
    arg_min(filled(geo.city), seq) AS city, arg_min(filled(geo.region), seq) AS region,
    arg_min(filled(stream_id), seq) AS stream_id, arg_min(filled(app_info.version), seq) AS app_version,
    arg_min_null(text_param(params, 'page_referrer'), seq) FILTER (name = 'page_view') AS landing_referrer,
    arg_min_null(repair, seq) FILTER (name = 'session_start') AS start_repair,
    arg_min(filled(acquired.source), seq) AS first_user_source,
    arg_min(filled(acquired.medium), seq) AS first_user_medium,
    arg_min(filled(acquired.name), seq) AS first_user_campaign,
    arg_min({touch: told, label: label}, (answer IS NULL, seq)) FILTER (told IS NOT NULL OR label IS NOT NULL) AS ga4
  FROM recorded GROUP BY session_key
), modelled AS (
  SELECT v.* EXCLUDE (own, credited, is_engaged, takes_answer), g.* EXCLUDE (session_key),
    getvariable('source_model') = 'session_start' AND has_session_start AS by_start,
    answer IS NOT NULL AND NOT self_referral(answer.touch, landing_page)
      AND NOT (coalesce(if(by_start, start_repair, repair) IN ('linked', 'paid'), false) AND unpaid(answer.touch.medium)) AS takes_answer,
    engagement_seconds > 10 OR key_events > 0 OR page_views + screen_views >= 2 AS is_engaged_by_rule,
    flagged OR is_engaged_by_rule AS is_engaged,
    CASE
      WHEN by_start THEN coalesce(start_touch, referred, acquired)
      WHEN getvariable('source_model') = 'ga4' AND ga4.touch IS NOT NULL THEN
        if((source_of(ga4.touch), medium_of(ga4.touch)) = (source_of(touch), medium_of(touch)),
           tags(ga4.touch.source, ga4.touch.medium, ga4.touch.campaign, touch.content, touch.term), ga4.touch)
      ELSE touch END AS own_touch
  FROM visits v JOIN grouped g USING (session_key)
), labelled AS (
  SELECT *, reported(own_touch, if((answer.touch.source, medium_of(answer.touch)) = (source_of(own_touch), medium_of(own_touch))
                                   AND answer IS NOT NULL, answer.label, NULL)) AS own
  FROM modelled
), inherited AS (
  SELECT s.*, CASE WHEN takes_answer THEN reported(answer.touch, answer.label) WHEN own.source <> '(direct)' THEN own
    ELSE coalesce((
      SELECT arg_max(e.own, (e.first_ts, e.session_key)) FROM labelled e
      WHERE e.user_pseudo_id = s.user_pseudo_id AND e.own.source <> '(direct)'
        AND (e.first_ts, e.session_key) < (s.first_ts, s.session_key) AND s.first_ts - e.first_ts <= 90 * 86400000000
    ), s.own) END AS credited
  FROM labelled s
)
SELECT * EXCLUDE (last_non_direct_origin), own.source AS source, own.medium AS medium, own.campaign AS campaign,
  own.channel AS channel, own_touch.content AS content, own_touch.term AS term, start_touch.campaign AS start_campaign,
  credited.source AS last_non_direct_source, credited.medium AS last_non_direct_medium,
  credited.campaign AS last_non_direct_campaign, credited.channel AS last_non_direct_channel,
  ga4.touch.source AS ga4_source, ga4.touch.medium AS ga4_medium, ga4.touch.campaign AS ga4_campaign, ga4.label AS ga4_channel
FROM inherited;

CREATE OR REPLACE VIEW landing_pages AS
WITH landed AS (
  SELECT session_key, session_date AS date, regexp_replace(landing_page, '[?#].*', '') AS landing_page, is_engaged
  FROM wide_sessions
)
SELECT l.date, landing_page, count(DISTINCT session_key) AS sessions,
  count(DISTINCT session_key) FILTER (is_engaged) AS engaged_sessions, count(hit) AS transactions,
  count(DISTINCT coalesce(o.currency, '')) FILTER (hit IS NOT NULL) <= 1 AS has_one_currency,
  if(has_one_currency, min(o.currency), NULL) AS currency, if(has_one_currency, coalesce(sum(o.revenue), 0), NULL) AS revenue,
  dollars((hit IS NOT NULL)::INT, o.revenue_usd) AS revenue_usd
FROM landed l LEFT JOIN orders o USING (session_key) GROUP BY l.date, landing_page;
