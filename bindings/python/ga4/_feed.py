"""Pushes Python's forms of events into a pipeline: dicts, JSON, Arrow and pandas."""

import json
import sys
from collections.abc import Callable, Iterable
from contextlib import closing
from ctypes import addressof
from datetime import date, datetime
from decimal import Decimal
from itertools import count, takewhile
from typing import Any

from ._abi import lib
from ._arrow import batches_of, is_arrow, slice_of
from ._config import is_missing
from ._dicts import ENDED, push_dicts
from ._errors import CAUSE_REJECTS, OK, WINDOWS_FULL, InputError, exception_for
from ._optional import require
from ._values import micros_of

# Python sees Ctrl-C only between calls into C.
_ROWS_A_CALL = 1 << 17
_BYTES_A_CALL = 1 << 20


def _as_json(value: Any) -> object:
    """For what BigQuery's client, pandas and Spark put into rows."""
    if is_missing(value):
        return None
    if isinstance(value, datetime):
        return micros_of(value)
    if isinstance(value, date):
        return value.isoformat().replace("-", "")
    if isinstance(value, Decimal):
        return str(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "items"):
        return dict(value.items())
    raise TypeError(f"an event cannot hold a value of type {type(value).__name__}")


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, default=_as_json).encode


def _json_of(event: dict[str, Any]) -> bytes:
    text = _encode(event)
    if ":NaN" in text:  # in a row from pandas, a column's NaN is its null
        text = _encode({key: value for key, value in event.items() if not is_missing(value)})
    return text.encode()


def _is_pandas(source: object) -> bool:
    return "pandas" in sys.modules and isinstance(source, sys.modules["pandas"].DataFrame)


def is_one_source(source: object) -> bool:
    """A table, a stream, a file or a single event, though Python could iterate over any of them."""
    return is_arrow(source) or _is_pandas(source) or hasattr(source, "items") or hasattr(source, "read")


def needed_fields(pipeline: int) -> set[str]:
    paths = takewhile(bool, (lib.ga4_needed_field(pipeline, index) for index in count()))
    return {path.decode() for path in paths}


class Feed:
    """`after_push` is called after every push: with None, or with the error of records that were taken all the same.

    Any other error is raised, a callback's by `reraise`.
    """

    def __init__(
        self, pipeline: int, reraise: Callable[[], None], after_push: Callable[[Exception | None], None]
    ) -> None:
        self._pipeline, self._reraise, self._after_push = pipeline, reraise, after_push

    def push(self, source: Any) -> None:
        if isinstance(source, dict):
            self._push_each((source,))
        elif isinstance(source, str):
            self._push_json(source.encode(errors="surrogatepass"))
        elif isinstance(source, bytes | bytearray | memoryview):
            self._push_json(bytes(source))
        elif _is_pandas(source):
            self._push_pandas(source)
        elif is_arrow(source):
            self._push_arrow(source)
        elif hasattr(source, "items"):
            self.push(dict(source.items()))
        elif hasattr(source, "read"):
            while chunk := source.read(_BYTES_A_CALL):
                self.push_bytes(chunk.encode(errors="surrogateescape") if isinstance(chunk, str) else chunk)
        elif isinstance(source, Iterable):
            self._push_each(source)
        else:
            raise TypeError(
                f"cannot read events from {type(source).__name__}: give dicts, JSON, an open file, a DataFrame, "
                "or Arrow batches"
            )

    def push_bytes(self, chunk: bytes) -> None:
        self._settle(lib.ga4_push_bytes(self._pipeline, chunk, len(chunk)))

    def _push_each(self, parts: Iterable[Any]) -> None:
        iterator = iter(parts)
        others: list[Any] = []
        while (status := push_dicts(self._pipeline, iterator, others)) != ENDED:
            if not others:
                self._settle(status)
            elif isinstance(others[0], dict):
                self._push_json(_json_of(others.pop()))
            else:
                self.push(others.pop())

    def _push_json(self, text: bytes) -> None:
        self._settle(lib.ga4_push_json(self._pipeline, text, len(text)))

    def _push_pandas(self, frame: Any) -> None:
        pyarrow = require("pyarrow", "Reading a pandas DataFrame")
        needed = {path.partition(".")[0] for path in needed_fields(self._pipeline)}
        columns = [name for name in frame.columns if name in needed] or None
        try:
            table = pyarrow.Table.from_pandas(frame, columns=columns, preserve_index=False)
        except (pyarrow.ArrowInvalid, pyarrow.ArrowTypeError) as error:
            raise InputError("; ".join(map(str, reversed(error.args)))) from error
        self._push_arrow(table)

    def _push_arrow(self, source: object) -> None:
        with closing(batches_of(source)) as batches:
            for schema, batch in batches:
                for start in range(0, batch.length, _ROWS_A_CALL):
                    part = slice_of(batch, start, _ROWS_A_CALL)
                    self._settle(lib.ga4_push_arrow(self._pipeline, addressof(schema), addressof(part)))

    def _settle(self, status: int) -> None:
        error = None
        if status != OK:
            self._reraise()
            error = exception_for(status, lib.ga4_pipeline_message(self._pipeline))
            if status != WINDOWS_FULL and lib.ga4_pipeline_cause(self._pipeline) != CAUSE_REJECTS:
                raise error
        self._after_push(error)
