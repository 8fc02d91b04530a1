"""Dicts go to the event builder in C, with no JSON between; see native/dicts.h."""

from collections.abc import Iterator
from ctypes import PYFUNCTYPE, c_int, c_void_p, cast, py_object, pythonapi, sizeof
from functools import cache
from typing import Any

from ._abi import lib
from ._config import Config

ENDED = -1
# Python sees Ctrl-C, and lets other threads run, only between calls into C.
_DICTS_A_CALL = 1000
_FUNCTIONS = (
    "PyIter_Next Py_DecRef PyErr_Clear PyDict_Next PyList_Size PyList_GetItem PyList_Append PyUnicode_AsUTF8AndSize "
    "PyLong_AsLongLongAndOverflow PyFloat_AsDouble"
)
_MEMBERS = [
    object.__basicsize__ - sizeof(c_void_p),
    *map(id, (None, True, False, dict, list, str, int, float)),
    *(cast(pythonapi[name], c_void_p).value for name in _FUNCTIONS.split()),
]
_PYTHON = (c_void_p * len(_MEMBERS))(*_MEMBERS)
_push = PYFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p, py_object, c_int, py_object)(("dicts_push", lib))
_any_config = cache(Config)


def push_dicts(pipeline: int, items: Iterator[Any], others: list[Any]) -> int:
    """Pushes some of the items, and gives a status or ENDED. One that needs another way is appended to `others`."""
    status: int = _push(_PYTHON, _any_config()._handle, pipeline, items, _DICTS_A_CALL, others)
    return status
