"""The `ga4` command: the C one, run in this process."""

import os
import signal
import sys
from ctypes import c_char_p

from ._abi import lib


def main() -> int:
    # End as the C command does: by the signal, without a traceback.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = [b"ga4", *map(os.fsencode, sys.argv[1:])]
    argv = (c_char_p * (len(arguments) + 1))(*arguments)
    status: int = lib.ga4_cli_main(len(arguments), argv)
    return status


if __name__ == "__main__":
    sys.exit(main())
