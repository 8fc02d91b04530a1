"""Holds the output of `ga4 run` against tables.sql, cell by cell. Exits 1 on any difference.

usage: compare.py 'EXPORTS/*.json' OUT [reports]

The exports are NDJSON, plain or .json.gz. OUT holds TABLE.parquet, or TABLE.ndjson with its nulls written out, made
under default settings. Only the columns that the SQL computes are compared. `reports` adds the tables of reports.sql.
"""

import os
import sys
from collections.abc import Callable
from pathlib import Path

import duckdb
import export

HERE = Path(__file__).resolve().parent
SOURCE_CATEGORIES = HERE.parents[1] / "lib/config/source-categories.csv"
DERIVED = ("sessions", "transactions", "attributed_items", "ecommerce")
REPORTS = ("traffic", "pages", "event_counts", "products", "funnels", "users", "identities", "cohorts")
VALUE = "string_value, int_value, float_value, double_value"
PARAM = ", ".join(f"p.value.{slot}" for slot in VALUE.split(", "))
EVENT = "event_timestamp, event_name, user_pseudo_id"
ITEM = ", ".join(name for name in export.schema()["items[]"] if not name.endswith("[]"))
LEAVES = ", ".join(f"{path} AS {path.replace('.', '_')}" for path in export.scalar_paths(export.schema())[1:])
# table: (the rows wanted, from the export; the product's rows, joined back through their keys)
FLAT = {
    "events": (f"SELECT {LEAVES} FROM raw", "{events}"),
    "event_params": (
        f"SELECT {EVENT}, p.key, {PARAM} FROM (SELECT {EVENT}, unnest(event_params) AS p FROM raw)",
        "{event_params} LEFT JOIN {events} USING (event_id)",
    ),
    "user_properties": (
        f"SELECT {EVENT}, p.key, {PARAM} FROM (SELECT {EVENT}, unnest(user_properties) AS p FROM raw)",
        "{user_properties} LEFT JOIN {events} USING (event_id)",
    ),
    "items": (
        f"SELECT {EVENT}, {ITEM} FROM (SELECT {EVENT}, unnest(items, max_depth := 2) FROM raw)",
        "{items} LEFT JOIN {events} USING (event_id)",
    ),
    "item_params": (
        f"SELECT item_id, p.key, {PARAM} FROM (SELECT i.item_id, unnest(i.item_params) AS p"
        " FROM (SELECT unnest(items) AS i FROM raw))",
        "{item_params} LEFT JOIN {items} USING (unique_item_id)",
    ),
}


def expected(files: str, amend: Callable[[str], str] = str) -> duckdb.DuckDBPyConnection:
    os.environ["TZ"] = "UTC"
    db = duckdb.connect(config={"autoinstall_known_extensions": False})
    db.execute("SET enable_progress_bar = false")
    db.execute(f"CREATE TABLE raw AS FROM {export.duckdb_scan(files, export.schema())}")
    db.execute(f"CREATE TABLE source_categories AS FROM '{SOURCE_CATEGORIES}'")
    for name in ("tables.sql", "reports.sql"):
        db.execute(amend((HERE / name).read_text(encoding="utf-8")))
    return db


def scan(db: duckdb.DuckDBPyConnection, path: Path) -> str:
    if path.suffix == ".parquet":
        return f"read_parquet('{path}')"
    # As text: left to guess, DuckDB rewrites strings that look like timestamps.
    columns = dict.fromkeys(db.sql(f"FROM read_json('{path}', sample_size=-1)").columns, "VARCHAR")
    return f"read_json('{path}', columns={columns})"


def differences(db: duckdb.DuckDBPyConnection, table: str, wanted: str, got: str) -> int:
    columns = {name: kind for name, kind, *_ in db.execute(f"DESCRIBE {wanted}").fetchall()}
    absent = [] if table in FLAT else sorted(columns.keys() - db.sql(f"FROM {got}").columns)
    if absent:
        print(f"{table}: no columns {absent}")
    cells = ", ".join(
        f'round("{name}"::DOUBLE, 6) AS "{name}"' if kind == "DOUBLE" else f'"{name}"::{kind} AS "{name}"'
        for name, kind in columns.items()
        if name not in absent
    )
    want, have = db.sql(f"SELECT {cells} FROM ({wanted})"), db.sql(f"SELECT {cells} FROM {got}")
    total = len(absent)
    for label, rows in (("missing", want.except_(have)), ("unexpected", have.except_(want))):
        if count := len(rows):
            total += count
            print(
                f"{table}: {count} {label}, first:",
                dict(zip(rows.columns, rows.order("ALL").fetchone() or (), strict=False)),
            )
    return total


def main(files: str, out: str, reports: str = "") -> int:
    db = expected(files)
    found = {p.stem: p for p in Path(out).iterdir() if p.suffix in (".parquet", ".ndjson")}
    scans = {name: scan(db, p) for name, p in found.items()}
    pairs = {name: (f"FROM {name}", f"{{{name}}}") for name in DERIVED + REPORTS * bool(reports)} | FLAT
    wrong = 0
    for table, (wanted, got) in pairs.items():
        if table not in found:
            print(f"{table}: not written")
            wrong += 1
        elif found[table].stat().st_size:
            wrong += differences(db, table, wanted, got.format(**scans))
        else:
            wrong += len(db.sql(wanted))
    for table, key in (("events", "event_id"), ("items", "unique_item_id")):
        if table in found and found[table].stat().st_size:
            shared = len(db.sql(f"SELECT {key} FROM {scans[table]} GROUP BY ALL HAVING count(*) > 1 OR {key} IS NULL"))
            if shared:
                print(f"{table}: {shared} values of {key} are null or not unique")
                wrong += shared
    print(f"{wrong} differences")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
