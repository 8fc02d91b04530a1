"""Whole jobs: what the `ga4 run` and `ga4 update` commands do."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterable
from ctypes import byref, c_void_p, string_at
from dataclasses import dataclass, fields
from datetime import date
from typing import Literal, TypeAlias, overload

from ._abi import c_string, lib, native
from ._callbacks import Callbacks
from ._config import Config, ConfigLike, PathLike
from ._errors import ConfigError, Notice, check_allocation
from ._feed import Feed
from ._inputs import sort_inputs
from ._progress import Progress, show_progress
from ._table import Table

Format: TypeAlias = Literal["parquet", "ndjson", "csv", "csv-raw"]
ProgressLike: TypeAlias = bool | Callable[[Progress], object]

_FEED_NAME = "input"
_PROGRESS_SECONDS = 0.1


@dataclass(frozen=True)
class Summary:
    """What a job that wrote files did."""

    files_read: int
    events: int
    rejected: int
    failed_checks: int
    partitions_replaced: int  # by `update`
    rows: dict[str, int]  # written, by table
    rows_erased: int = 0  # by `forget`
    failures: str = ""  # names the failed checks


class _Job:
    def __init__(
        self, config: ConfigLike, tables: Iterable[str] | None, keep_going: bool, progress: ProgressLike
    ) -> None:
        self.config = Config({"threads": 0}, config)
        names = self.config.tables if tables is None else tables.split(",") if isinstance(tables, str) else tables
        self.definitions = {name.strip(): self.config._table(name.strip()) for name in names}
        if not self.definitions:
            raise ConfigError("tables is empty; leave it out to get every table")
        self.events: object = None
        self._keep_going = keep_going
        self._report = show_progress if progress is True else progress or None
        self._bytes, self._reported = (0, 0), 0.0
        self._notices: list[str] = []
        self._callbacks = Callbacks()
        handle = c_void_p()
        check_allocation(lib.ga4_job_new(self.config._handle, byref(handle)))
        self._handle = handle.value or 0

    def __enter__(self) -> "_Job":
        return self

    def __exit__(self, *_: object) -> None:
        lib.ga4_job_free(self._handle)
        self.events = None
        del self._callbacks  # they refer to this object, and through it would keep the results alive

    def call(self, function: Callable[..., int], *arguments: object) -> None:
        self._callbacks.check(function(self._handle, *arguments), lib.ga4_job_message, self._handle)

    def set(self, option: str, value: PathLike) -> None:
        self.call(lib.ga4_job_set, c_string(option), c_string(value))

    def write_to(self, out: PathLike, format: Format) -> None:
        self.set("out", os.path.expanduser(out))
        self.set("format", format)
        self.set("tables", ",".join(self.definitions))

    def collect(self) -> dict[str, Table]:
        tables = {name: Table(definition) for name, definition in self.definitions.items()}

        def subscribe(pipeline: int, _: int) -> None:
            callbacks = self._callbacks
            for name, table in tables.items():
                status = lib.ga4_on_batch(pipeline, c_string(name), native.relay_two, callbacks.context(table._take))
                callbacks.check(status, lib.ga4_pipeline_message, pipeline)

        self.call(lib.ga4_job_on_start, native.relay_one, self._callbacks.context(subscribe))
        return tables

    def perform(self, action: Callable[[int], int]) -> Summary:
        context = self._callbacks.context
        self.set("keep_going", "true" if self._keep_going else "false")
        self.call(lib.ga4_job_on_read, native.relay_two, context(self._read))
        self.call(lib.ga4_job_on_notice, native.relay_one, context(self._note))
        # Also without a display: this is where Python gets to see Ctrl-C.
        self.call(lib.ga4_job_on_progress, native.relay_progress, context(self._advance))
        try:
            self.call(action)
            if self._report:
                self._report(Progress(self._count("events"), self._bytes[1], self._bytes[1]))
        finally:
            if self._report is show_progress:
                print(file=sys.stderr)
        if rejected := self._count("rejected"):
            self._notices.append(f"{rejected:,} records could not be used; the table rejects says why")
        if self.events is not None and not self._count("records_read"):
            self._notices.append("the source gave no events, so the tables are empty")
        for notice in self._notices:
            warnings.warn(notice, Notice, stacklevel=3)
        failures = lib.ga4_job_failed_checks(self._handle).decode()
        counts = {field.name: self._count(field.name) for field in fields(Summary) if field.type is int}
        return Summary(
            **counts, rows={name: self._count(f"rows.{name}") for name in self.definitions}, failures=failures
        )

    def _count(self, name: str) -> int:
        return int(lib.ga4_job_counter(self._handle, c_string(name)))

    def _note(self, notice: int, _: int) -> None:
        self._notices.append(string_at(notice).decode(errors="replace"))

    def _advance(self, done: int, total: int) -> None:
        self._bytes = (done, total)
        self._tick()

    def _tick(self) -> None:
        if self._report and time.monotonic() - self._reported >= _PROGRESS_SECONDS:
            self._reported = time.monotonic()
            self._report(Progress(self._count("events"), *self._bytes))

    def _after_push(self, error: Exception | None) -> None:
        if error and not self._keep_going:
            raise error
        self._tick()

    def _read(self, pipeline: int, _: int) -> None:
        Feed(pipeline, self._callbacks.reraise, self._after_push).push(self.events)


@overload
def run(
    source: object = None,
    *,
    tables: Iterable[str] | None = None,
    config: ConfigLike = None,
    brand: str | None = None,
    keep_going: bool = False,
    progress: ProgressLike = False,
) -> dict[str, Table]: ...


@overload
def run(
    source: object = None,
    *,
    out: PathLike,
    format: Format = "parquet",
    tables: Iterable[str] | None = None,
    config: ConfigLike = None,
    brand: str | None = None,
    keep_going: bool = False,
    progress: ProgressLike = False,
) -> Summary: ...


def run(
    source: object = None,
    *,
    out: PathLike | None = None,
    format: Format = "parquet",
    tables: Iterable[str] | None = None,
    config: ConfigLike = None,
    brand: str | None = None,
    keep_going: bool = False,
    progress: ProgressLike = False,
) -> dict[str, Table] | Summary:
    """Turns an export into tables, and returns them by name.

    source: a file, folder or glob (JSON, gzip, Parquet) or a list of them; an Arrow table or stream; a DataFrame; an
        open JSON file; or an iterable of record batches or of dicts. Without one, each brand's `exports` is read.
    out: a folder in which to write TABLE.EXT in `format` instead. The result is then a Summary.
    tables: default all. Those left out cost nothing.
    config: a dict, the path of a JSON file, or a Config. All cores are used unless it sets `threads`.
    brand: whose events these are, for a source that is not a path. Default: the first brand's.
    keep_going: put a record that cannot be used into `rejects` and go on, rather than raise InputError.
    progress: True to show it on standard error, or a function to call with a Progress.
    """
    with _Job(config, tables, keep_going, progress) as job:
        paths, job.events = sort_inputs(source)
        for path in paths:
            job.call(lib.ga4_job_add_path, c_string(path))
        if job.events is not None:
            job.call(lib.ga4_job_add_feed, c_string(brand), c_string(_FEED_NAME))
        elif brand is not None:
            raise ConfigError(
                "brand is for events held in Python; a file belongs to the brand whose `exports` holds it"
            )
        if out is not None:
            job.write_to(out, format)
            return job.perform(lib.ga4_job_run)
        results = job.collect()
        job.perform(lib.ga4_job_run)
        return results


def update(
    config: ConfigLike,
    out: PathLike,
    *,
    format: Format = "parquet",
    tables: Iterable[str] | None = None,
    backfill: date | str | None = None,
    keep_going: bool = False,
    progress: ProgressLike = False,
) -> Summary:
    """Brings OUT/TABLE/BRAND/YYYYMMDD.EXT up to date with each brand's `exports` folder, JSON or Parquet.

    backfill: redo everything from this date on. The other arguments are those of `run`.
    """
    with _Job(config, tables, keep_going, progress) as job:
        job.write_to(out, format)
        if backfill is not None:
            job.set("backfill", backfill if isinstance(backfill, str) else backfill.strftime("%Y-%m-%d"))
        return job.perform(lib.ga4_job_update)


def forget(config: ConfigLike, out: PathLike, users: str | Iterable[str], *, progress: ProgressLike = False) -> Summary:
    """Erases users from a folder that `update` keeps, and keeps them out of later updates.

    users: one id or several, each a user_pseudo_id or a user_id; a user_id takes its devices with it.
    """
    with _Job(config, None, False, progress) as job:
        job.set("out", os.path.expanduser(out))
        for user in [users] if isinstance(users, str) else users:
            job.call(lib.ga4_job_add_user, c_string(user))
        return job.perform(lib.ga4_job_forget)
