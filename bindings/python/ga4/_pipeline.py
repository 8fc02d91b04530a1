"""The streaming interface: subscribe to tables, push events in any order, finish."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from ctypes import byref, c_void_p, string_at
from datetime import datetime
from typing import Any

from ._abi import Text, c_string, free_with, lib, native
from ._callbacks import Callbacks
from ._config import ConfigLike, PathLike, as_config
from ._errors import CAUSE_REJECTS, OK, ConfigError, InputError, UsageError, check_allocation
from ._feed import Feed
from ._table import Table
from ._values import column_types, micros_of, row_as_dict


class Pipeline:
    """Turns events into rows and hands them to callbacks, which run on the thread that pushes.

    A record that cannot be used becomes a row of `rejects` and costs no other. The call that meets it does the rest of
    its work and then raises InputError, unless `keep_going` is set. What a callback raises comes out unchanged and
    stops the pipeline. Leaving a `with` block finishes it, unless by an exception, and closes it.
    """

    def __init__(self, config: ConfigLike = None, *, keep_going: bool = False) -> None:
        self._config = as_config(config)
        handle = c_void_p()
        check_allocation(lib.ga4_pipeline_new(self._config._handle, byref(handle)))
        self._handle = handle.value or 0
        self._free = free_with(self, lib.ga4_pipeline_free, handle)
        self._keep_going = keep_going
        self._callbacks = Callbacks()
        self._lock = threading.RLock()
        self._depth = 0
        self._finished = False

    def on(self, table: str, callback: Callable[[dict[str, Any]], object]) -> None:
        """Calls `callback` with each row of the table, as a dict. Subscribe before the first push."""
        types = column_types(self._config._table(table))
        context = self._callbacks.context(lambda row, _: callback(row_as_dict(row, types)))
        self._call(lib.ga4_on_row, c_string(table), native.relay_one, context)

    def on_batch(self, table: str, callback: Callable[[Table], object]) -> None:
        """Calls `callback` with many rows at a time, as a Table that it may keep. Much faster than `on`."""
        definition = self._config._table(table)
        context = self._callbacks.context(lambda schema, batch: callback(Table(definition)._take(schema, batch)))
        self._call(lib.ga4_on_batch, c_string(table), native.relay_two, context)

    def begin_input(self, brand: str | None = None, name: str | None = None) -> None:
        """Says whose events follow (default: the first brand's) and what messages call their source."""
        self._call(lib.ga4_begin_input, c_string(brand), c_string(name), pushes=True)

    def push(self, events: object) -> None:
        """Takes one event as a dict, str or bytes; an Arrow table, batch or stream; a DataFrame; an open JSON file; or
        an iterable of any of these."""
        self._feed(Feed.push, events)

    def push_bytes(self, chunk: bytes | bytearray | memoryview) -> None:
        """Takes the next bytes of a JSON export, cut anywhere."""
        self._feed(Feed.push_bytes, bytes(chunk))

    def advance(self, time: datetime | int) -> None:
        """Promises that no event before `time` (UTC, or microseconds since 1970) will follow, and delivers the rows
        that this completes."""
        micros = micros_of(time) if isinstance(time, datetime) else time
        if not -(2**63) <= micros < 2**63:
            raise OverflowError(f"{time} is not a number of microseconds within 64 bits")
        self._call(lib.ga4_advance, micros, pushes=True)

    def flush(self) -> None:
        """Delivers every row that is ready, to `on_batch` callbacks too."""
        self._call(lib.ga4_flush, pushes=True)

    def finish(self) -> None:
        """Ends the input and delivers all remaining rows."""
        self._finished = self._depth == 0 or self._finished
        self._call(lib.ga4_finish, pushes=True)

    def save(self, path: PathLike, bookmark: bytes = b"") -> None:
        """Writes a snapshot, with a bookmark of your own such as an offset in a queue. The pipeline goes on."""
        self._call(lib.ga4_save_file, bookmark or None, len(bookmark), c_string(path))

    def restore(self, path: PathLike) -> bytes:
        """Loads a snapshot, after subscribing and before any push. Returns its bookmark."""
        bookmark = Text()
        with self._open():
            self._call(lib.ga4_restore_file, c_string(path), byref(bookmark))
            return string_at(bookmark.data, bookmark.length) if bookmark.length else b""

    def counter(self, name: str) -> int:
        """A count so far, such as "events", "rejected", "late_events" or "rows.sessions"."""
        with self._open() as handle:
            value: int = lib.ga4_counter(handle, c_string(name))
        if value < 0:
            raise ConfigError(f"there is no counter {name!r}")
        return value

    def close(self) -> None:
        """Frees the pipeline, and discards whatever it has not delivered."""
        with self._lock:
            if self._depth:
                raise UsageError("a pipeline cannot be closed from inside one of its own calls")
            self._free()

    def __enter__(self) -> "Pipeline":
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        try:
            if error_type is None and self._free.alive and not self._finished:
                self.finish()
        finally:
            self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError("a ga4.Pipeline cannot be pickled or copied; use save and restore")

    @contextmanager
    def _open(self) -> Iterator[int]:
        """The GIL is released inside the library, so it does not keep two threads apart."""
        with self._lock:
            if not self._free.alive:
                raise UsageError("the pipeline is closed")
            try:
                self._depth += 1
                yield self._handle
            finally:
                self._depth -= 1

    def _call(self, function: Callable[..., int], *arguments: object, pushes: bool = False) -> None:
        with self._open() as handle:
            status = function(handle, *arguments)
            forgiven = pushes and self._keep_going and lib.ga4_pipeline_cause(handle) == CAUSE_REJECTS
            self._callbacks.check(OK if forgiven else status, lib.ga4_pipeline_message, handle)

    def _feed(self, push: Callable[[Feed, Any], None], source: object) -> None:
        errors: list[Exception] = []

        def remember_first(error: Exception | None) -> None:
            if error and not errors and not (self._keep_going and isinstance(error, InputError)):
                errors.append(error)

        with self._open() as handle:
            push(Feed(handle, self._callbacks.reraise, remember_first), source)
        if errors:
            raise errors[0]
