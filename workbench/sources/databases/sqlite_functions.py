"""What SQLite lacks for counting, added to our own connection. Its own text functions stop at a NUL."""

import math
import re
import sqlite3
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from workbench.model.values import spell
from workbench.sources.databases.dialect import LETTER_STAND_INS

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d(:\d\d(:\d\d(\.\d{1,6})?)?)?(Z|[-+]\d\d(:?\d\d)?)?)?")


class _Mask(dict[int, str]):
    def __missing__(self, point: int) -> str:
        character = chr(point)
        is_digit = "0" <= character <= "9"
        self[point] = "9" if is_digit else LETTER_STAND_INS.get(unicodedata.category(character), character)
        return self[point]


class _Total:
    """SQLite's SUM fails past 64 bits; this one goes on as text."""

    def __init__(self) -> None:
        self.total = 0

    def step(self, value: int | None) -> None:
        self.total += value or 0

    def finalize(self) -> int | str:
        return self.total if abs(self.total) < 2**63 else str(self.total)


def _ticks(text: object, spelling: str) -> int | None:
    if not isinstance(text, str) or not _MOMENT.fullmatch(text) or (spelling == "date" and len(text) > 10):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    if (moment.tzinfo is not None) != (spelling == "zoned"):
        return None
    tick = timedelta(days=1) if spelling == "date" else timedelta(microseconds=1)
    return (moment - datetime(1970, 1, 1, tzinfo=moment.tzinfo and UTC)) // tick


def _trimmed(text: str, leading: int, trailing: int) -> str:
    return text.lstrip(" " if leading else "").rstrip(" " if trailing else "")


def _unless_null(function: Callable[..., Any], value: object, *others: object) -> Any:
    return None if value is None else function(value, *others)


def register(connection: sqlite3.Connection) -> None:
    mask = _Mask()
    functions: dict[str, Callable[..., Any]] = {
        "ticks": _ticks,
        "text": spell,
        "exponent": lambda value: math.frexp(value)[1] - 1,
        "scaled": math.ldexp,
        "lower": str.lower,
        "length": len,
        "octets": lambda text: len(text.encode(errors="replace")),
        "trimmed": _trimmed,
        "replaced": lambda text, expression, replacement: re.sub(expression, replacement, text),
        "starts_like": lambda text, expression: re.match(expression, text + "0") is not None,
        "mask": lambda text: text.translate(mask),
    }
    for name, function in functions.items():
        connection.create_function(f"workbench_{name}", -1, partial(_unless_null, function), deterministic=True)
    connection.create_aggregate("workbench_total", 1, _Total)  # type: ignore[arg-type]
