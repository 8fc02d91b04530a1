"""What the tests of the Python package share."""

import gzip
import io
import json
import os
import sys
from collections import Counter
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("GA4_BUILD", "build")
SAMPLE = ROOT / "examples/data"
DAYS = sorted(SAMPLE.glob("*.json.gz"))
NOON = 1_772_452_800_000_000  # of 2026-03-02, UTC

sys.path.append(str(ROOT / "tests/reference"))
import export  # noqa: E402


def event(name="page_view", user="u", seconds=0, items=(), **params):
    slots = {str: "string_value", int: "int_value", float: "double_value"}
    params = {"ga_session_id": 1, **params}
    return {
        "event_date": "20260302",
        "event_timestamp": NOON + seconds * 1_000_000,
        "event_name": name,
        "user_pseudo_id": user,
        "event_params": [{"key": key, "value": {slots[type(value)]: value}} for key, value in params.items()],
        "items": list(items),
    }


def sample_dicts():
    return [json.loads(line) for day in DAYS for line in gzip.decompress(day.read_bytes()).splitlines()]


@cache
def as_arrow(*files):
    """JSON exports in the types of BigQuery's client, decoded by Python and not by the library."""
    import pyarrow as pa

    def convert(value, node):
        if isinstance(value, list):
            return [convert(element, node) for element in value]
        if isinstance(value, dict):
            return {key: convert(inner, node.get(key) or node[f"{key}[]"]) for key, inner in value.items()}
        return {"INT64": int, "FLOAT64": float}.get(node, lambda same: same)(value)

    def field(name, node):
        if isinstance(node, str):
            return name, {"STRING": pa.string(), "INT64": pa.int64(), "FLOAT64": pa.float64(), "BOOL": pa.bool_()}[node]
        struct = pa.struct([field(*member) for member in node.items()])
        return name.removesuffix("[]"), pa.list_(struct) if name.endswith("[]") else struct

    tree = export.schema()
    lines = [line for file in files for line in gzip.decompress(file.read_bytes()).splitlines()]
    schema = pa.schema([field(*member) for member in tree.items()])
    return pa.Table.from_pylist([convert(json.loads(line), tree) for line in lines], schema)


def as_avro(table, nullable=lambda kind: ["null", kind], **options):
    """An Arrow table as fastavro writes it. By default the schema is in BigQuery's manner."""
    import fastavro
    import pyarrow as pa

    def record(name, fields):
        members = [{"name": field.name, "type": optional(f"{name}.{field.name}", field.type)} for field in fields]
        return {"type": "record", "name": name, "fields": members}

    def optional(name, kind):
        return "null" if pa.types.is_null(kind) else nullable(plain(name, kind))

    def plain(name, kind):
        if pa.types.is_struct(kind):
            return record(name, kind)
        if pa.types.is_map(kind):
            return {"type": "map", "values": optional(name, kind.item_type)}
        if pa.types.is_list(kind):
            return {"type": "array", "items": plain(name, kind.value_type)}
        if pa.types.is_decimal(kind):
            return {"type": "bytes", "logicalType": "decimal", "precision": kind.precision, "scale": kind.scale}
        return {"int64": "long", "bool": "boolean"}.get(str(kind), str(kind))

    file = io.BytesIO()
    fastavro.writer(file, record("Root", table.schema), table.to_pylist(maps_as_pydicts="strict"), **options)
    return file.getvalue()


def write_parquet_days(folder):
    import pyarrow.parquet as pq

    folder.mkdir(exist_ok=True)
    for day in DAYS:
        pq.write_table(as_arrow(day), folder / day.name.replace(".json.gz", ".parquet"), row_group_size=500)
    return folder


def bag(rows):
    """Dicts in a form that compares whatever their order."""
    return Counter(tuple(row.values()) for row in rows)


def assert_same_tables(got, wanted):
    import pyarrow as pa

    assert list(got) == list(wanted)
    for name in wanted:
        tables = [pa.table(side[name]) for side in (got, wanted)]
        first, second = (table.sort_by([(column, "ascending") for column in table.column_names]) for table in tables)
        if not first.equals(second):
            assert bag(first.to_pylist()) == bag(second.to_pylist()), name
