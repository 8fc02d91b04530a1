"""What a user would run instead of libga4: the two benchmark jobs in DuckDB, ClickHouse and Polars.

usage: peers.py duckdb|clickhouse|polars marts|flatten THREADS 'EXPORTS/*.json' OUT [parquet|csv|ndjson]

marts = sessions + ecommerce; flatten = the five flat tables; written as Snappy Parquet, or by DuckDB and ClickHouse
also as csv or NDJSON. The exports are NDJSON; for those two also .json.gz, .json.zst or .parquet, and for ClickHouse
.avro. The peers get every advantage: a declared schema, only the columns they need, and simpler rules than tables.sql
(no URL parsing, channels or purchase deduplication).
Prints the seconds spent, start-up excluded.
ClickHouse is the npm package chdb (set NODE_PATH to its node_modules).
"""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

import export

FUNNEL = (
    "view_item_list", "select_item", "view_item", "add_to_cart",
    "begin_checkout", "add_shipping_info", "add_payment_info", "purchase",
)  # fmt: skip
MART_SCHEMA = export.schema((
    "event_date", "event_timestamp", "event_name", "event_params[].key", "event_params[].value.string_value",
    "event_params[].value.int_value", "user_pseudo_id", "device.category", "geo.country", "ecommerce.transaction_id",
    "ecommerce.purchase_revenue", "items[].item_id", "items[].item_name", "items[].item_category", "items[].quantity",
    "items[].item_revenue", "items[].item_list_name", "items[].item_list_index",
))  # fmt: skip
TEXT_PARAMS = ("page_location", "session_engaged", "source", "medium", "campaign")
INT_PARAMS = ("ga_session_id", "engagement_time_msec")
GROUPS = (
    "event_date", "transaction_id", "page_location", "item_list_name",
    "item_list_index", "item_name", "item_id", "item_category",
)  # fmt: skip
SLOTS = ("string_value", "int_value", "float_value", "double_value")
ITEM_FIELDS = [name for name in export.schema()["items[]"] if not name.endswith("[]")]
LEAVES = export.scalar_paths(export.schema())
DUCKDB_FORMATS = {"parquet": "parquet", "csv": "csv", "ndjson": "json"}
CLICKHOUSE_FORMATS = {"parquet": "Parquet", "avro": "Avro", "csv": "CSVWithNames", "ndjson": "JSONEachRow"}
DAY = 86_400_000_000


def mart_queries(first: str, last_click: str, item_rows: str) -> dict[str, str]:
    """The SQL that both engines share, given their spellings of three things. Reads the table `hits`."""
    listed = ", ".join(
        f"coalesce(if(event_name IN ('view_item_list', 'select_item'), item.{name},"
        f" {last_click.format(name)} OVER clicks), '(not set)') AS {name}"
        for name in ("item_list_name", "item_list_index")
    )
    units = ", ".join(f"sum(if(event_name = '{name}', quantity, 0)) AS {name}" for name in FUNNEL)
    firsts = ", ".join(
        f"{first}({name}, event_timestamp) AS first_{name}"
        for name in ("source", "medium", "campaign", "page_location", "category", "country")
    )
    return {
        "sessions": f"""SELECT user_pseudo_id, ga_session_id, min(event_date) AS session_date,
            min(event_timestamp) AS started_at, max(event_timestamp) AS ended_at, count(*) AS events,
            sum(if(event_name = 'page_view', 1, 0)) AS page_views, sum(engagement_time_msec) AS engagement,
            max(session_engaged) AS engaged, sum(purchase_revenue) AS revenue, {firsts}
            FROM hits WHERE ga_session_id IS NOT NULL GROUP BY user_pseudo_id, ga_session_id""",
        "ecommerce": f"""SELECT {", ".join(GROUPS)}, {units}, sum(revenue) AS item_revenue FROM (
            SELECT event_date, event_name, transaction_id, page_location, item.item_name AS item_name,
              item.item_id AS item_id, item.item_category AS item_category, item.quantity AS quantity,
              item.item_revenue AS revenue, {listed}
            FROM {item_rows} WHERE event_name IN {FUNNEL}
            WINDOW clicks AS (PARTITION BY user_pseudo_id, item.item_id ORDER BY WHEN_
              RANGE BETWEEN SPAN_ PRECEDING AND CURRENT ROW)) GROUP BY {", ".join(GROUPS)}""",
    }


def hits_query(param: str) -> str:
    params = [f"{param.format(key)}.string_value AS {key}" for key in TEXT_PARAMS]
    params += [f"{param.format(key)}.int_value AS {key}" for key in INT_PARAMS]
    return f"""SELECT event_date, event_timestamp, event_name, user_pseudo_id, items, device.category AS category,
        geo.country AS country, ecommerce.transaction_id AS transaction_id,
        ecommerce.purchase_revenue AS purchase_revenue, {", ".join(params)}"""


def flat_queries(each: str, item_rows: str) -> dict[str, str]:
    """Reads the table `hits`. `each` spells one row per element of a list, as p."""
    pair = "p.key AS key, " + ", ".join(f"p.value.{slot} AS {slot}" for slot in SLOTS)
    items = f"(SELECT event_date, event_id, concat(event_id, '-', n) AS unique_item_id, item FROM {item_rows})"
    fields = ", ".join(f"item.{name} AS {name}" for name in ITEM_FIELDS)

    def entries(parent: str, column: str, key: str) -> str:
        return f"SELECT event_date, {key}, {pair} FROM {each.format(parent, column, key)}"

    return {
        "events": f"SELECT event_id, {', '.join(p + ' AS ' + p.replace('.', '_') for p in LEAVES)} FROM hits",
        "event_params": entries("hits", "event_params", "event_id"),
        "user_properties": entries("hits", "user_properties", "event_id"),
        "items": f"SELECT event_date, event_id, unique_item_id, {fields} FROM {items}",
        "item_params": entries(items, "item.item_params", "unique_item_id"),
    }


def run_duckdb(job: str, threads: int, files: str | object, out: str, form: str = "parquet") -> float:
    """`files` is a pattern of NDJSON or .parquet files, or an Arrow table."""
    import duckdb

    db = duckdb.connect(config={"threads": threads, "preserve_insertion_order": False})
    db.execute("SET enable_progress_bar = false")

    def scan(tree: export.Tree) -> str:
        if isinstance(files, str) and not files.endswith(".parquet"):
            return export.duckdb_scan(files, tree)
        (db.read_parquet(files) if isinstance(files, str) else db.from_arrow(files)).create_view("export")
        # The cast keeps the fields that the job does not read out of `hits`.
        return f"(SELECT * REPLACE (items::{export.duckdb_type('items[]', tree['items[]'])} AS items) FROM export)"

    if job == "marts":
        hits = hits_query("list_filter(event_params, lambda p: p.key = '{}')[1].value")
        hits += f" FROM {scan(MART_SCHEMA)}"
        click = "last_value(if(event_name = 'select_item', item.{}, NULL) IGNORE NULLS)"
        queries = mart_queries("arg_min", click, "(SELECT * EXCLUDE (items), unnest(items) AS item FROM hits)")
    else:
        hits = "SELECT event_timestamp || '-' || hash(user_pseudo_id, event_name, batch_event_index) AS event_id, *"
        hits += f" FROM {scan(export.schema())}"
        queries = flat_queries(
            "(SELECT event_date, {2}, unnest({1}) AS p FROM {0})",
            "(SELECT event_date, event_id, unnest(items) AS item, generate_subscripts(items, 1) AS n FROM hits)",
        )
    started = time.perf_counter()
    db.execute(f"CREATE TABLE hits AS {hits}")
    for table, query in queries.items():
        query = query.replace("WHEN_", "event_timestamp").replace("SPAN_", str(DAY))
        db.execute(f"COPY ({query}) TO '{out}/{table}.{form}' (FORMAT {DUCKDB_FORMATS[form]})")
    return time.perf_counter() - started


def run_clickhouse(job: str, threads: int, files: str, out: str, form: str = "parquet") -> float:
    if job == "marts":
        hits, tree = hits_query("event_params.value[indexOf(event_params.key, '{}')]"), MART_SCHEMA
        click = "anyLast(if(event_name = 'select_item', item.{}, NULL))"
        queries = mart_queries("argMin", click, "hits ARRAY JOIN items AS item")
    else:
        identity = "cityHash64(ifNull(user_pseudo_id, ''), ifNull(event_name, ''), ifNull(batch_event_index, 0))"
        hits, tree = f"SELECT concat(event_timestamp, '-', {identity}) AS event_id, *", export.schema()
        queries = flat_queries("{0} ARRAY JOIN {1} AS p", "hits ARRAY JOIN items AS item, arrayEnumerate(items) AS n")
    stored_as = CLICKHOUSE_FORMATS.get(files.rpartition(".")[2], "JSONEachRow")
    if stored_as == "Avro":  # its reader skips columns, but not the fields of a record
        tree = {name: node for name, node in export.schema().items() if name in tree}
    scan = f"file('{files}', {stored_as}, '{export.clickhouse_columns(tree)}')"
    statements = [
        f"SET max_threads = {threads}, max_parsing_threads = {threads}, flatten_nested = 0,"
        " output_format_parquet_compression_method = 'snappy', engine_file_truncate_on_insert = 1",
        f"CREATE TABLE hits ENGINE = Memory AS {hits} FROM {scan}",
    ]
    for table, query in queries.items():
        # A RANGE offset must fit 32 bits here, so the window counts milliseconds.
        query = query.replace("WHEN_", "assumeNotNull(intDiv(event_timestamp, 1000))").replace(
            "SPAN_", str(DAY // 1000)
        )
        statements.append(f"INSERT INTO FUNCTION file('{out}/{table}.{form}', {CLICKHOUSE_FORMATS[form]}) {query}")
    driver = """const db = new (require('chdb').Session)(); db.query('SELECT 1'); const started = performance.now();
        for (const statement of process.argv.slice(1)) db.query(statement);
        console.log((performance.now() - started) / 1000); db.cleanup();"""
    return float(subprocess.run(["node", "-e", driver, *statements], check=True, stdout=subprocess.PIPE).stdout)


def run_polars(job: str, threads: int, files: str, out: str) -> float:
    os.environ["POLARS_MAX_THREADS"] = str(threads)
    import polars as pl

    def dtype(name: str, node: export.Tree | str) -> pl.DataType:
        if isinstance(node, str):
            # Polars does not read a quoted number into an integer column; those are cast after the scan.
            return {"FLOAT64": pl.Float64(), "BOOL": pl.Boolean()}.get(node, pl.String())
        record = pl.Struct({k.removesuffix("[]"): dtype(k, v) for k, v in node.items()})
        return pl.List(record) if name.endswith("[]") else record

    def leaf(path: str) -> pl.Expr:
        column, *fields = path.split(".")
        expression = pl.col(column)
        for field in fields:
            expression = expression.struct.field(field)
        return expression

    def param(key: str, slot: str) -> pl.Expr:
        match = pl.col("event_params").list.filter(pl.element().struct.field("key") == key).list.first()
        return match.struct.field("value").struct.field(slot).alias(key)

    def rows(frame: pl.LazyFrame, column: str, *keep: str) -> pl.LazyFrame:
        return (
            frame.select(*keep, column)
            .filter(pl.col(column).list.len() > 0)
            .explode(column, empty_as_null=False)
            .unnest(column)
        )

    tree = MART_SCHEMA if job == "marts" else export.schema()
    started = time.perf_counter()
    raw = pl.scan_ndjson(files, schema={k.removesuffix("[]"): dtype(k, v) for k, v in tree.items()})
    raw = raw.with_columns(pl.col("event_timestamp").cast(pl.Int64))
    if job == "marts":
        hits = raw.select(
            "event_date", "event_timestamp", "event_name", "user_pseudo_id", "items",
            *map(leaf, ("device.category", "geo.country", "ecommerce.transaction_id", "ecommerce.purchase_revenue")),
            *(param(key, "string_value") for key in TEXT_PARAMS),
            *(param(key, "int_value").cast(pl.Int64) for key in INT_PARAMS),
        ).collect(engine="streaming").sort("event_timestamp").lazy()  # fmt: skip
        name, when = pl.col("event_name"), pl.col("event_timestamp")
        lines = rows(hits.filter(name.is_in(FUNNEL)), "items", "event_date", "event_timestamp", "event_name",
                     "user_pseudo_id", "transaction_id", "page_location")  # fmt: skip
        lists = ("item_list_name", "item_list_index")
        clicks = lines.filter(name == "select_item").select("event_timestamp", "user_pseudo_id", "item_id", *lists)
        lines = lines.join_asof(
            clicks, on="event_timestamp", by=["user_pseudo_id", "item_id"], tolerance=DAY, check_sortedness=False
        )
        tables = {
            "sessions": hits.drop_nulls("ga_session_id").group_by("user_pseudo_id", "ga_session_id").agg(
                pl.col("event_date").min(), when.min().alias("started_at"), when.max().alias("ended_at"), pl.len(),
                (name == "page_view").sum(), pl.col("engagement_time_msec", "purchase_revenue").sum(),
                pl.col("session_engaged").max(),
                pl.col("source", "medium", "campaign", "page_location", "category", "country").drop_nulls().first(),
            ),
            "ecommerce": lines.with_columns(
                pl.when(name.is_in(FUNNEL[:2])).then(column).otherwise(f"{column}_right").fill_null("(not set)")
                for column in lists
            ).with_columns((pl.col("quantity").cast(pl.Int64) * (name == step)).alias(step) for step in FUNNEL)
            .group_by(GROUPS).agg(pl.col(*FUNNEL, "item_revenue").sum()),
        }  # fmt: skip
    else:
        hits = raw.with_columns(event_id=pl.format("{}-{}", "event_timestamp", pl.col("user_pseudo_id").hash()))
        hits = hits.collect(engine="streaming").lazy()
        items = rows(hits, "items", "event_date", "event_id").with_row_index("unique_item_id")
        tables = {
            "events": hits.select("event_id", *(leaf(path).alias(path.replace(".", "_")) for path in LEAVES)),
            "event_params": rows(hits, "event_params", "event_date", "event_id").unnest("value"),
            "user_properties": rows(hits, "user_properties", "event_date", "event_id").unnest("value"),
            "items": items.drop("item_params"),
            "item_params": rows(items, "item_params", "event_date", "unique_item_id").unnest("value"),
        }
    for table, frame in tables.items():
        frame.sink_parquet(f"{out}/{table}.parquet", compression="snappy")
    return time.perf_counter() - started


if __name__ == "__main__":
    peer, job_name, thread_count, pattern, folder, form_name = [*sys.argv[1:], "parquet"][:6]
    if peer == "polars" and form_name != "parquet":
        sys.exit(f"peers.py: polars does not write {form_name} here")
    os.makedirs(folder, exist_ok=True)
    runners: dict[str, Callable[[str, int, str, str], float]] = {
        "duckdb": partial(run_duckdb, form=form_name),
        "clickhouse": partial(run_clickhouse, form=form_name),
        "polars": run_polars,
    }
    runner = runners[peer]
    print(f"{runner(job_name, int(thread_count), os.path.abspath(pattern), os.path.abspath(folder)):.3f}")
