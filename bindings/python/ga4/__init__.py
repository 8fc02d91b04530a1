"""Google Analytics 4 export events in; flat rows, sessions, attributed items and channels out.

>>> tables = ga4.run("exports/", tables=["sessions", "ecommerce"])
>>> tables["sessions"].to_pandas()
"""

from . import report, spark
from ._abi import lib as _lib
from ._config import Config, classify
from ._errors import ConfigError, Error, FileError, InputError, Notice, UsageError, WindowsFullError
from ._job import Summary, forget, run, update
from ._pipeline import Pipeline
from ._progress import Progress
from ._table import Table

__version__: str = _lib.ga4_version().decode()

__all__ = [
    "Config",
    "ConfigError",
    "Error",
    "FileError",
    "InputError",
    "Notice",
    "Pipeline",
    "Progress",
    "Summary",
    "Table",
    "UsageError",
    "WindowsFullError",
    "classify",
    "forget",
    "report",
    "run",
    "spark",
    "update",
]
