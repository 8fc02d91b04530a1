"""The library's statuses as exceptions."""

OK, BAD_INPUT, BAD_CONFIG, MISUSE, WINDOWS_FULL = range(5)
NO_MEMORY, IO_ERROR, STOPPED = range(16, 19)
CAUSE_REJECTS = 1


class Error(Exception):
    """The base of this package's exceptions. The message names the place and the cause."""


class InputError(Error, ValueError):
    """A record, file, column or snapshot could not be used."""


class ConfigError(Error, ValueError):
    """A setting, or the name of a table or brand, was refused."""


class UsageError(Error, RuntimeError):
    """A call came out of order, from a callback, or after the pipeline had stopped."""


class WindowsFullError(Error):
    """item_attribution.max_entries was reached. The events were taken: do not push them again."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class Notice(UserWarning):
    """Something worth knowing that did not stop the run, such as a file passed over or an unknown field."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    BAD_INPUT: InputError,
    BAD_CONFIG: ConfigError,
    MISUSE: UsageError,
    WINDOWS_FULL: WindowsFullError,
    NO_MEMORY: MemoryError,
    IO_ERROR: FileError,
    STOPPED: UsageError,
}

for _public in (Error, Notice, *Error.__subclasses__()):
    _public.__module__ = "ga4"


def exception_for(status: int, message: bytes) -> Exception:
    return _EXCEPTIONS.get(status, Error)(message.decode(errors="replace"))


def check_allocation(status: int) -> None:
    """For the calls that can fail in no other way."""
    if status != OK:
        raise MemoryError
