"""Runs the library on every partition of a Spark DataFrame, for exports that outgrow one machine.

>>> sessions = ga4.spark.table(spark.read.parquet("exports/", mergeSchema=True), "sessions")
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from ctypes import string_at
from dataclasses import dataclass
from itertools import chain
from typing import Any

from ._abi import BOOL, DATE, DOUBLE, INT64, TEXT, TIMESTAMP, lib, native
from ._config import Config, ConfigLike
from ._errors import InputError
from ._feed import needed_fields
from ._optional import require
from ._pipeline import Pipeline
from ._table import Table
from ._values import column_types

__all__ = ["table"]

_SQL_TYPES = {TEXT: "string", INT64: "long", DOUBLE: "double", BOOL: "boolean", DATE: "date", TIMESTAMP: "timestamp"}
_PURCHASES, _USERS = 0, 2  # the rounds of ga4_divide that take the events
_ADDRESS, _PART = "ga4_address", "ga4_part"
_ADDRESSES_A_PARTITION = 4  # Spark hashes addresses to partitions, so one each would leave a third of them idle


def table(
    events: Any,
    name: str,
    *,
    config: ConfigLike = None,
    brand: str | None = None,
    partitions: int | None = None,
    keep_going: bool = False,
) -> Any:
    """Turns a DataFrame of export rows into a DataFrame of one table, with the rows that `ga4.run` would give.

    partitions: how many to divide the users among. Default: spark.sql.shuffle.partitions.
    The other arguments are those of `ga4.run`. Files that the configuration names must exist on the executors too.
    """
    settings = Config(config, {"stream": {"max_lateness_seconds": None}})  # a shuffle keeps no order of time
    definition = settings._table(name)
    schema = ", ".join(f"`{column}` {_SQL_TYPES[kind]}" for column, kind in column_types(definition).items())
    with Pipeline(settings) as pipeline:
        pipeline.on_batch(name, lambda _: None)
        pipeline.begin_input(brand)
        needed = set(needed_fields(pipeline._handle))
    _refuse_dropped_fields(events, needed)
    count = partitions or int(events.sparkSession.conf.get("spark.sql.shuffle.partitions"))
    last = lib.ga4_table_round(definition)
    addressed = frame = _addressed_by_user(events, needed)
    for number in range(last + 1):
        if number == _USERS:
            frame = addressed.unionByName(frame, allowMissingColumns=True)
        task = _Round(settings, name, brand, keep_going, number, number == last, count * _ADDRESSES_A_PARTITION)
        gives = schema if task.is_last else f"{_ADDRESS} int, {_PART} binary"
        # Left to itself Spark merges small partitions, but events that are read twice must be divided alike both times.
        fixed = [count] if partitions or (last != _PURCHASES and number in (_PURCHASES, _USERS)) else []
        frame = frame.repartition(*fixed, _ADDRESS).mapInArrow(task.run, gives)
    return frame


def _leaves(kind: Any, path: str = "") -> set[str]:
    while hasattr(kind, "elementType"):
        kind = kind.elementType
    if not hasattr(kind, "fields"):
        return {path[1:].lower()}
    return {leaf for field in kind.fields for leaf in _leaves(field.dataType, f"{path}.{field.name}")}


def _narrowed(kind: Any, needed: set[str], path: str = "") -> Any:
    """The type without the fields that no table reads. A record in which none is known stays whole."""
    if hasattr(kind, "elementType"):
        return type(kind)(_narrowed(kind.elementType, needed, path), kind.containsNull)
    kept = []
    for field in getattr(kind, "fields", []):
        inner = f"{path}{field.name.lower()}."
        if any(f"{leaf}.".startswith(inner) for leaf in needed):
            kept.append(type(field)(field.name, _narrowed(field.dataType, needed, inner), field.nullable))
    return type(kind)(kept) if kept else kind


def _refuse_dropped_fields(events: Any, needed: set[str]) -> None:
    """Spark takes the columns of one Parquet file for those of all, but the export has gained fields over the years."""
    present = _leaves(events.schema)
    lacking = needed - present
    files = [file for file in events.inputFiles() if file.endswith(".parquet")]
    if not lacking or len(files) < 2:
        return
    # Files whose types clash were read with a schema of the caller's own.
    with suppress(
        require("pyspark.errors", "ga4.spark").PySparkException, require("py4j.protocol", "ga4.spark").Py4JJavaError
    ):
        one, merged = (
            _leaves(events.sparkSession.read.parquet(*files, mergeSchema=merges).schema) for merges in (False, True)
        )
        if one <= present and (dropped := sorted(lacking & merged)):
            raise InputError(
                f"Spark has dropped {dropped[0]}, which only some files have: read them with mergeSchema=True"
            )


def _addressed_by_user(events: Any, needed: set[str]) -> Any:
    """Events without a user are spread by their time, so that identical ones are numbered together."""
    functions = require("pyspark.sql.functions", "ga4.spark")
    wanted = {path.partition(".")[0] for path in needed}
    columns = {column.lower(): column for column in events.columns if column.lower() in wanted}
    if not columns:
        raise InputError(f"these are not the columns of a GA4 export: {', '.join(events.columns)}")

    def text(column: str) -> Any:
        return (functions.col(columns[column]) if column in columns else functions.lit(None)).cast("string")

    user = text("user_pseudo_id")
    key = functions.when(~user.isin("", "(not set)"), user).otherwise(text("event_timestamp"))
    return events.to(_narrowed(events.schema, needed)).withColumn(_ADDRESS, functions.hash(key).bitwiseAND(2**31 - 1))


@dataclass
class _Round:
    config: Config
    table: str
    brand: str | None
    keep_going: bool
    number: int
    is_last: bool
    addresses: int

    def run(self, batches: Iterable[Any]) -> Iterator[Any]:
        """One partition's pipeline. It answers to its first row's address, which Spark sends here in every round."""
        pyarrow = require("pyarrow", "ga4.spark")
        batches = (batch for batch in batches if len(batch))
        first = next(batches, None)
        rows: list[Table] = []
        parts: list[bytes] = []

        def drain() -> Iterator[Any]:
            while rows:
                yield from pyarrow.table(rows.pop()).to_batches()
            while parts:
                address = pyarrow.array([int.from_bytes(parts[-1][:4], "little")], pyarrow.int32())
                yield pyarrow.record_batch({_ADDRESS: address, _PART: [parts.pop()]})

        with Pipeline(self.config, keep_going=self.keep_going) as pipeline:
            pipeline.on_batch(self.table, rows.append)
            keep = pipeline._callbacks.context(lambda part, size: parts.append(string_at(part, size)))
            address = first[_ADDRESS][0].as_py() if first else 0
            callback = None if self.is_last else native.relay_two
            pipeline._call(lib.ga4_divide, self.number, address, self.addresses, callback, keep)
            pipeline.begin_input(
                self.brand, f"partition {require('pyspark', 'ga4.spark').TaskContext.get().partitionId()}"
            )
            for batch in chain([first] if first else [], batches):
                self._push(pipeline, batch.drop_columns(_ADDRESS))
                yield from drain()
        yield from drain()

    def _push(self, pipeline: Pipeline, batch: Any) -> None:
        if self.number != _PURCHASES:
            parts, batch = batch[_PART], batch.drop_columns(_PART)
            for part in parts.drop_null().to_pylist():
                pipeline._call(lib.ga4_push_part, part, len(part))
            if parts.null_count == 0:
                return
            if parts.null_count < len(parts):
                batch = batch.filter(parts.is_null())
        pipeline.push(batch)
