-- Lists and promotions under every option: `click_model`, `scope`, `hours`, `click_events`, `match`, `clears`.

CREATE OR REPLACE MACRO list_of(id, name, index) AS
  if(coalesce(id, name) IS NULL, NULL, {id: id, name: name, index: index});
CREATE OR REPLACE MACRO promotion_of(id, name, creative, slot) AS
  if(coalesce(id, name) IS NULL, NULL, {id: id, name: name, creative: creative, slot: slot});
CREATE OR REPLACE MACRO event_promotion(params) AS promotion_of(text_param(params, 'promotion_id'),
  text_param(params, 'promotion_name'), text_param(params, 'creative_name'), text_param(params, 'creative_slot'));
CREATE OR REPLACE MACRO shown(x) AS coalesce(x, '(not set)');

CREATE OR REPLACE TABLE lines AS
SELECT row_number() OVER () AS line, *,
  if(getvariable('match') = 'id', coalesce('id:' || filled(item.item_id), 'name:' || filled(item.item_name)),
     coalesce('name:' || filled(item.item_name), 'id:' || filled(item.item_id))) AS item_key,
  coalesce(list_of(filled(item.item_list_id), filled(item.item_list_name), filled(item.item_list_index)),
           list_of(list_id, list_name, filled(item.item_list_index))) AS own_list,
  coalesce(promotion_of(filled(item.promotion_id), filled(item.promotion_name), filled(item.creative_name),
                        filled(item.creative_slot)), promotion) AS own_promotion,
  own_list IS NOT NULL AND list_contains(getvariable('click_events'), name) AS is_click
FROM (
  SELECT raw_row, date, ts, seq, name, is_purchase, client, session_key, currency, list_id, list_name,
    event_promotion(params) AS promotion, unnest(items) AS item, generate_subscripts(items, 1) AS position
  FROM wide_hits WHERE NOT repeated AND len(items) > 0
);

-- Promotion events that name no product.
CREATE OR REPLACE TABLE banners AS
SELECT raw_row, date, ts, seq, name, client, session_key, 0 AS position, event_promotion(params) AS own_promotion
FROM wide_hits WHERE name IN ('view_promotion', 'select_promotion') AND coalesce(len(items), 0) = 0
UNION ALL BY NAME
SELECT raw_row, date, ts, seq, name, client, session_key, position, own_promotion
FROM lines WHERE name IN ('view_promotion', 'select_promotion') AND item_key IS NULL;

CREATE OR REPLACE TABLE clicks AS
SELECT 'list' AS kind, ts, seq, position, client, session_key, item_key, own_list
FROM lines WHERE is_click AND item_key IS NOT NULL
UNION ALL BY NAME
SELECT 'item_click' AS kind, ts, seq, position, client, session_key, item_key, own_promotion
FROM lines WHERE name = 'select_promotion' AND own_promotion IS NOT NULL AND item_key IS NOT NULL
UNION ALL BY NAME
SELECT 'event_click' AS kind, ts, seq, position, client, session_key, own_promotion
FROM banners WHERE name = 'select_promotion' AND own_promotion IS NOT NULL;

CREATE OR REPLACE TABLE winners AS
SELECT l.line, c.*
FROM lines l JOIN clicks c ON c.client = l.client AND c.ts <= l.ts
WHERE l.item_key IS NOT NULL AND (c.kind = 'event_click' OR c.item_key = l.item_key)
  AND if(getvariable('scope') = 'session', c.session_key = l.session_key, l.ts - c.ts <= getvariable('hours') * 3600000000)
  AND NOT if(c.kind = 'list', l.name IN ('view_item_list', 'select_item'),
             l.name IN ('view_promotion', 'select_promotion'))
  AND NOT (getvariable('clears') AND EXISTS (
    FROM (SELECT client, ts, item_key FROM lines WHERE is_purchase
          UNION ALL SELECT client, ts, NULL FROM wide_hits WHERE is_order) p
    WHERE p.client = l.client AND (c.kind = 'event_click' OR p.item_key = l.item_key)
      AND p.ts >= c.ts AND p.ts < l.ts))
QUALIFY if(getvariable('click_model') = 'first_click',
  row_number() OVER (PARTITION BY l.line, c.kind ORDER BY c.ts, c.seq, c.position),
  row_number() OVER (PARTITION BY l.line, c.kind ORDER BY c.ts DESC, c.seq DESC, c.position DESC)) = 1;

CREATE OR REPLACE TABLE credited_items AS
WITH credited AS (
  SELECT l.*, coalesce(a.own_list, l.own_list) AS list, coalesce(b.own_promotion, c.own_promotion, l.own_promotion) AS promo,
    CASE WHEN a.line IS NOT NULL THEN 'click' WHEN l.own_list IS NOT NULL THEN 'own' ELSE 'none' END AS list_origin,
    coalesce(b.kind, c.kind, if(l.own_promotion IS NULL, 'none', 'own')) AS promotion_origin,
    a.ts AS list_clicked_at, coalesce(b.ts, c.ts) AS promotion_clicked_at
  FROM lines l
  LEFT JOIN (FROM winners WHERE kind = 'list') a ON a.line = l.line
  LEFT JOIN (FROM winners WHERE kind = 'item_click') b ON b.line = l.line
  LEFT JOIN (FROM winners WHERE kind = 'event_click') c ON c.line = l.line
)
SELECT raw_row, date AS event_date, ts AS event_timestamp, name AS event_name, client AS user_pseudo_id,
  is_purchase, if(is_purchase, currency, NULL) AS currency, item.item_id, item.item_name, item.item_brand, item.price,
  item.item_revenue, coalesce(item.item_revenue_in_usd, if(is_purchase AND currency = 'USD', item.item_revenue, NULL)) AS item_revenue_usd,
  shown(list.id) AS item_list_id, shown(list.name) AS item_list_name, shown(list.index) AS item_list_index,
  list_origin, list_clicked_at,
  shown(promo.id) AS promotion_id, shown(promo.name) AS promotion_name, shown(promo.creative) AS creative_name,
  shown(promo.slot) AS creative_slot, promotion_origin, promotion_clicked_at
FROM credited;

CREATE OR REPLACE VIEW funnel_facts AS
SELECT *, event_date AS date, (event_name = 'add_to_cart')::INT AS add_to_carts, is_purchase::INT AS purchases,
  if(is_purchase, item_revenue, NULL) AS revenue, if(is_purchase, item_revenue_usd, NULL) AS revenue_usd
FROM credited_items;

CREATE OR REPLACE VIEW list_facts AS
SELECT *, (event_name = 'view_item_list')::INT AS views FROM funnel_facts WHERE views + add_to_carts + purchases > 0
UNION ALL BY NAME
SELECT date, shown(own_list.id) AS item_list_id, shown(own_list.name) AS item_list_name, 1 AS clicks FROM lines WHERE is_click;

CREATE OR REPLACE VIEW promotion_facts AS
FROM funnel_facts WHERE add_to_carts + purchases > 0
UNION ALL BY NAME
SELECT DISTINCT raw_row, date, shown(p.id) AS promotion_id, shown(p.name) AS promotion_name,
  shown(p.creative) AS creative_name, shown(p.slot) AS creative_slot,
  (name = 'view_promotion')::INT AS views, (name = 'select_promotion')::INT AS clicks
FROM (SELECT raw_row, date, name, own_promotion AS p FROM lines UNION ALL SELECT raw_row, date, name, own_promotion FROM banners)
WHERE p IS NOT NULL AND name IN ('view_promotion', 'select_promotion');
