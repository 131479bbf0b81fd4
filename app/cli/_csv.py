"""CSV whose text stays text in a spreadsheet."""

import csv
import sys
from collections.abc import Iterable, Sequence

from plysight.engine._errors import printable

# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def print_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a table. Numbers stay numbers, None is an empty cell, and a row is always one line."""
    # Standard output adds the carriage return where the system wants one.
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in (header, *rows):
        writer.writerow(map(_cell, row))


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if value is None or isinstance(value, int | float):
        return value
    text = printable(str(value), limit=sys.maxsize)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
