-- URL hygiene, for URLs that have their parameters in the query alone. `strip` is a list in lower case, or ['*'].

CREATE OR REPLACE MACRO kept_pairs(url, names) AS list_filter(string_split(regexp_extract(url, '^[^?#]*\?([^#]*)', 1), '&'),
  lambda pair: names <> ['*'] AND NOT list_contains(names, lower(split_part(pair, '=', 1))));
CREATE OR REPLACE MACRO stripped(url, names) AS if(NOT regexp_matches(url, '^[^?#]*\?'), url,
  regexp_extract(url, '^[^?#]*') || if(len(kept_pairs(url, names)) = 0, '', '?' || array_to_string(kept_pairs(url, names), '&'))
  || regexp_extract(url, '#.*'));

CREATE OR REPLACE TABLE sent_texts AS
SELECT raw_row, p.key, p.value.string_value AS text, regexp_matches(text, '^([a-z-]+:/)?/') AS is_url
FROM (SELECT rowid AS raw_row, unnest(event_params) AS p FROM raw);

CREATE OR REPLACE TABLE sent_pages AS
SELECT ts AS event_timestamp, name AS event_name, url AS page_location, filled(text) AS page_referrer
FROM hits LEFT JOIN sent_texts t ON t.raw_row = hits.raw_row AND key = 'page_referrer';

CREATE OR REPLACE TABLE urls AS
SELECT url, stripped(url, getvariable('strip')) AS clean FROM (SELECT DISTINCT text AS url FROM sent_texts WHERE is_url);
