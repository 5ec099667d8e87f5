"""Sizes and samples as users type them."""

import re

from workbench.model.control import WorkbenchError
from workbench.model.scope import Scope

_UNITS = ("bytes", "kB", "MB", "GB", "TB")


def size_of(text: str) -> int:
    """Returns the number of bytes in a size such as "500MB". A kilobyte is 1,024 bytes."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])I?)?B?", text.strip().upper())
    if not match or not float(match[1]):
        raise WorkbenchError(f'"{text}" is not a size. Give one such as 500MB or 2GB.')
    return int(float(match[1]) * 1024 ** " KMGT".index(match[2] or " "))


def size_text(size: int) -> str:
    power = min(4, max(size.bit_length() - 1, 0) // 10)
    number = size / 1024**power
    return f"{number:,.0f} {_UNITS[power]}" if number >= 100 else f"{number:.3g} {_UNITS[power]}"


def scope_of(where: str, limit: int | None, offset: int, sample: str) -> Scope:
    """Builds a scope from typed options. `sample` is a number of rows, a percentage or empty."""
    match = re.fullmatch(r"(?:(\d+)|(\d*\.?\d+) ?%)?", sample.strip().replace("_", ""))
    if not match:
        raise WorkbenchError(f'"{sample}" is not a sample size. Give a number of rows, or a percentage such as 5%.')
    rows, percent = match.groups()
    return Scope(where.strip(), limit, offset, int(rows) if rows else None, float(percent) if percent else None)
