"""Makes one self-contained HTML page from the output of `ga4 run` or `ga4 update`."""

import argparse
import signal
import sys

from .._errors import ConfigError, Error
from . import write
from ._text import visible


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m ga4.report", description=__doc__)
    parser.add_argument("folder", metavar="DIR", help="the folder of tables, in any format")
    parser.add_argument("--out", metavar="FILE", default="report.html", help="default: %(default)s")
    parser.add_argument("--from", dest="start", metavar="YYYY-MM-DD", help="default: the first date of the tables")
    parser.add_argument("--to", dest="end", metavar="YYYY-MM-DD", help="default: the last")
    parser.add_argument("--brand", metavar="NAME", help="default: all brands")
    given = parser.parse_args()
    try:
        write(given.folder, given.out, start=given.start, end=given.end, brand=given.brand)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except (Error, ModuleNotFoundError) as error:
        print(f"ga4.report: {visible(str(error))}", file=sys.stderr)
        return 2 if isinstance(error, ConfigError) else 1
    print(f"Wrote {given.out}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
