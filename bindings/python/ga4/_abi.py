"""The C functions, as include/ga4 and native/native.h declare them. ctypes releases the GIL around each call."""

import os
import sys
import weakref
from collections.abc import Callable
from ctypes import CDLL, POINTER, Structure, c_char_p, c_double, c_int, c_int64, c_size_t, c_uint32, c_void_p
from pathlib import Path
from typing import Any

TEXT, INT64, DOUBLE, BOOL, DATE, TIMESTAMP = range(1, 7)


class Text(Structure):
    _fields_ = (("data", c_void_p), ("length", c_size_t))


def _load(name: str, functions: dict[str, tuple[Any, ...]]) -> CDLL:
    """Each function is given as its result's type, then its arguments'."""
    name += ".dylib" if sys.platform == "darwin" else ".so"
    path = Path(os.environ.get("GA4_LIBRARY_DIR") or Path(__file__).parent).resolve() / name
    if not path.exists():
        raise ImportError(f"{path} is missing: install the package with pip, or set GA4_LIBRARY_DIR to a build folder")
    library = CDLL(str(path))
    for function, (result, *arguments) in functions.items():
        getattr(library, function).restype = result
        getattr(library, function).argtypes = arguments
    return library


_STATUS, _POINTER, _STRING = c_int, c_void_p, c_char_p
_CALLBACK = (_POINTER, _POINTER)

lib = _load(
    "libga4_cli",
    {
        "ga4_version": (_STRING,),
        "ga4_cli_main": (c_int, c_int, POINTER(_STRING)),
        "ga4_config_new": (_STATUS, *_CALLBACK, _POINTER),
        "ga4_config_free": (None, _POINTER),
        "ga4_config_message": (_STRING, _POINTER),
        "ga4_config_set": (_STATUS, _POINTER, _STRING, _STRING),
        "ga4_config_load_file": (_STATUS, _POINTER, _STRING),
        "ga4_config_load_json": (_STATUS, _POINTER, _STRING, c_size_t),
        "ga4_config_table": (_POINTER, _POINTER, c_int),
        "ga4_classify": (_STATUS, _POINTER, _STRING, _STRING, _STRING, _STRING, c_int, POINTER(_STRING)),
        "ga4_field": (c_int, _STRING),
        "ga4_table_name": (_STRING, _POINTER),
        "ga4_table_arrow_schema": (_STATUS, _POINTER, _POINTER),
        "ga4_table_round": (c_int, _POINTER),
        "ga4_column_count": (c_int, _POINTER),
        "ga4_column_name": (_STRING, _POINTER, c_int),
        "ga4_column_type": (c_int, _POINTER, c_int),
        "ga4_row_is_null": (c_int, _POINTER, c_int),
        "ga4_row_text": (Text, _POINTER, c_int),
        "ga4_row_int": (c_int64, _POINTER, c_int),
        "ga4_row_double": (c_double, _POINTER, c_int),
        "ga4_pipeline_new": (_STATUS, _POINTER, _POINTER),
        "ga4_pipeline_free": (None, _POINTER),
        "ga4_pipeline_message": (_STRING, _POINTER),
        "ga4_pipeline_cause": (c_int, _POINTER),
        "ga4_on_row": (_STATUS, _POINTER, _STRING, *_CALLBACK),
        "ga4_on_batch": (_STATUS, _POINTER, _STRING, *_CALLBACK),
        "ga4_divide": (_STATUS, _POINTER, c_int, c_uint32, c_uint32, *_CALLBACK),
        "ga4_push_part": (_STATUS, _POINTER, _STRING, c_size_t),
        "ga4_begin_input": (_STATUS, _POINTER, _STRING, _STRING),
        "ga4_push_json": (_STATUS, _POINTER, _STRING, c_size_t),
        "ga4_push_bytes": (_STATUS, _POINTER, _STRING, c_size_t),
        "ga4_push_file": (_STATUS, _POINTER, _STRING),
        "ga4_push_arrow": (_STATUS, _POINTER, _POINTER, _POINTER),
        "ga4_needed_field": (_STRING, _POINTER, c_int),
        "ga4_advance": (_STATUS, _POINTER, c_int64),
        "ga4_flush": (_STATUS, _POINTER),
        "ga4_finish": (_STATUS, _POINTER),
        "ga4_save_file": (_STATUS, _POINTER, _STRING, c_size_t, _STRING),
        "ga4_restore_file": (_STATUS, _POINTER, _STRING, POINTER(Text)),
        "ga4_counter": (c_int64, _POINTER, _STRING),
        "ga4_job_new": (_STATUS, _POINTER, _POINTER),
        "ga4_job_free": (None, _POINTER),
        "ga4_job_message": (_STRING, _POINTER),
        "ga4_job_set": (_STATUS, _POINTER, _STRING, _STRING),
        "ga4_job_add_path": (_STATUS, _POINTER, _STRING),
        "ga4_job_add_feed": (_STATUS, _POINTER, _STRING, _STRING),
        "ga4_job_on_read": (_STATUS, _POINTER, *_CALLBACK),
        "ga4_job_on_start": (_STATUS, _POINTER, *_CALLBACK),
        "ga4_job_on_notice": (_STATUS, _POINTER, *_CALLBACK),
        "ga4_job_on_progress": (_STATUS, _POINTER, *_CALLBACK),
        "ga4_job_run": (_STATUS, _POINTER),
        "ga4_job_update": (_STATUS, _POINTER),
        "ga4_job_add_user": (_STATUS, _POINTER, _STRING),
        "ga4_job_forget": (_STATUS, _POINTER),
        "ga4_job_failed_checks": (_STRING, _POINTER),
        "ga4_job_counter": (c_int64, _POINTER, _STRING),
    },
)

native = _load(
    "libga4_python",
    {
        "held_new": (_POINTER, _POINTER),
        "held_add": (c_int, _POINTER, _POINTER),
        "held_drop": (None, _POINTER),
        "held_batch": (_POINTER, _POINTER, c_size_t),
        "held_stream": (_POINTER, _POINTER),
        "capsule_setup": (None, _POINTER),
    },
)


def c_string(text: str | os.PathLike[str] | None) -> bytes | None:
    """C would stop at a NUL and so act on another name than the one given."""
    if text is None:
        return None
    encoded = os.fspath(text).encode(errors="surrogateescape")
    if b"\0" in encoded:
        raise ValueError(f"{text!r} holds a NUL character")
    return encoded


def free_with(owner: object, free: Callable[[Any], None], handle: object) -> Any:
    """Returns a weakref.finalize. It does not run at exit, when another thread may still be using the handle."""
    finalizer: Any = weakref.finalize(owner, free, handle)
    finalizer.atexit = False
    return finalizer
