"""Sizes and samples as users type them."""

import re

from workbench.model.control import WorkbenchError
from workbench.model.scope import Scope

_UNITS = ("bytes", "kB", "MB", "GB", "TB")


def size_of(text: str) -> int:
    found = re.fullmatch(r"(\d+(?:\.\d+)?) ?(?:([KMGT])I?)?B?", text.strip().upper())
    if not found or not float(found[1]):
        raise WorkbenchError(f'"{text}" is not a size. Give one such as 500MB or 2GB.')
    return int(float(found[1]) * 1024 ** " KMGT".index(found[2] or " "))


def size_text(size: int) -> str:
    power = min(4, max(size.bit_length() - 1, 0) // 10)
    number = size / 1024**power
    return f"{number:,.0f} {_UNITS[power]}" if number >= 100 else f"{number:.3g} {_UNITS[power]}"


def scope_of(where: str, limit: int | None, offset: int, sample: str) -> Scope:
    found = re.fullmatch(r"(?:(\d+)|(\d*\.?\d+) ?%)?", sample.strip().replace("_", ""))
    if not found:
        raise WorkbenchError(f'"{sample}" is not a sample size. Give a number of rows, or a percentage such as 5%.')
    return Scope(
        where.strip(), limit, offset, int(found[1]) if found[1] else None, float(found[2]) if found[2] else None
    )
