-- URL hygiene, for URLs that are not encoded inside others. `strip` is a list in lower case, or ['*'].

CREATE OR REPLACE MACRO is_kept(pair, names) AS names <> ['*'] AND NOT list_contains(names, lower(split_part(pair, '=', 1)));
-- A second '?' starts a parameter too, which then runs to the next '&'.
CREATE OR REPLACE MACRO kept_pairs(pairs, names) AS list_transform(
  list_filter(string_split(pairs, '&'), lambda pair: is_kept(pair, names)),
  lambda pair: if(is_kept(split_part(pair, '?', 2), names), pair, split_part(pair, '?', 1)));
CREATE OR REPLACE MACRO kept_part(part, names) AS
  if(part = '' OR len(kept_pairs(part[2:], names)) = 0, '', part[1] || array_to_string(kept_pairs(part[2:], names), '&'));
CREATE OR REPLACE MACRO stripped(url, names) AS
  regexp_extract(url, '^[^?#]*') || kept_part(regexp_extract(url, '^[^?#]*(\?[^#]*)', 1), names)
  || if(regexp_matches(url, '#.*='), kept_part(regexp_extract(url, '#.*'), names), regexp_extract(url, '#.*'));

CREATE OR REPLACE TABLE sent_texts AS
SELECT raw_row, p.key, p.value.string_value AS text, regexp_matches(text, '^([a-z-]+:/)?/') AS is_url
FROM (SELECT rowid AS raw_row, unnest(event_params) AS p FROM raw);

CREATE OR REPLACE TABLE sent_pages AS
SELECT ts AS event_timestamp, name AS event_name, url AS page_location, filled(text) AS page_referrer
FROM hits LEFT JOIN sent_texts t ON t.raw_row = hits.raw_row AND key = 'page_referrer';

CREATE OR REPLACE TABLE urls AS
SELECT url, stripped(url, getvariable('strip')) AS clean FROM (SELECT DISTINCT text AS url FROM sent_texts WHERE is_url);
