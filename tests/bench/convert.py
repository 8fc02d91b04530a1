"""Rewrites NDJSON exports as BigQuery writes the other formats. Runs in the peers' environment.

usage: convert.py parquet|avro OUT FILE...

Both have today's whole schema. Lists are never null; records and scalars may be.
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import export

AVRO_TYPES = {"STRING": "string", "INT64": "long", "FLOAT64": "double", "BOOL": "boolean"}
PARSERS: dict[str, Callable[[Any], Any]] = {"STRING": str, "INT64": int, "FLOAT64": float, "BOOL": bool}


def write_parquet(source: Path, target: Path) -> None:
    """One row group, Snappy, and a dictionary for every column however many values it has."""
    import duckdb
    import pyarrow as pa
    import pyarrow.parquet

    def field(name: str, node: export.Tree | str) -> pa.Field:
        if isinstance(node, str):
            return pa.field(name, pa.type_for_alias(node.lower()))
        record = pa.struct([field(*child) for child in node.items()])
        if not name.endswith("[]"):
            return pa.field(name, record)
        return pa.field(name.removesuffix("[]"), pa.list_(pa.field("element", record, False)), False)

    tree = export.schema()
    query = f"""SELECT * REPLACE (
        coalesce(event_params, []) AS event_params, coalesce(user_properties, []) AS user_properties,
        [struct_update(i, item_params := coalesce(i.item_params, [])) FOR i IN coalesce(items, [])] AS items)
        FROM {export.duckdb_scan(str(source), tree)}"""
    table = duckdb.sql(query).to_arrow_table().cast(pa.schema([field(*column) for column in tree.items()]))
    pyarrow.parquet.write_table(
        table, target, version="1.0", compression="snappy", dictionary_pagesize_limit=1 << 30, store_schema=False
    )


def avro_record(name: str, tree: export.Tree) -> dict[str, Any]:
    fields: list[dict[str, Any]] = []
    for key, node in tree.items():
        plain = key.removesuffix("[]")
        kind = AVRO_TYPES[node] if isinstance(node, str) else avro_record(f"{name}_{plain}", node)
        if key.endswith("[]"):
            fields.append({"name": plain, "type": {"type": "array", "items": kind}, "default": []})
        else:
            fields.append({"name": plain, "type": ["null", kind], "default": None})
    return {"type": "record", "name": name, "fields": fields}


def avro_values(name: str, tree: export.Tree, record: dict[str, Any]) -> dict[str, Any]:
    """Names the branch of each union, which spares fastavro trying them."""
    values: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, list):
            values[key] = [avro_values(f"{name}_{key}", export.record(tree[f"{key}[]"]), each) for each in value]
        elif isinstance(node := tree[key], str):
            values[key] = (AVRO_TYPES[node], PARSERS[node](value))
        else:
            values[key] = (f"{name}_{key}", avro_values(f"{name}_{key}", node, value))
    return values


def write_avro(source: Path, target: Path) -> None:
    """Uncompressed, which is BigQuery's default."""
    import fastavro

    tree = export.schema()
    with source.open("rb") as lines, target.open("wb") as out:
        rows = (avro_values("Root", tree, json.loads(line)) for line in lines)
        fastavro.writer(out, avro_record("Root", tree), rows, sync_interval=64_000)


if __name__ == "__main__":
    form, folder, *paths = sys.argv[1:]
    write = {"parquet": write_parquet, "avro": write_avro}[form]
    for path in map(Path, paths):
        write(path, Path(folder, f"{path.stem}.{form}"))
