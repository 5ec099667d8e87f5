"""The number formats that change what a cell means: codes with leading zeros, and dates before the calendar starts."""

import re
from dataclasses import dataclass
from datetime import datetime, time, timedelta

from workbench.model.values import Kind

_TOKEN = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|.', re.DOTALL)
_CONDITION = re.compile(r"\[[<>=]")
_PLAIN_LITERALS = "-+() :"
_BUILT_IN_DATES = {14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58}
_BUILT_IN_TIMES = {18, 19, 20, 21, 45, 47}


@dataclass(frozen=True)
class CodeFormat:
    """A format such as 00000 or 000-00-0000, as the texts before, between and after its digits."""

    literals: tuple[str, ...]

    def show(self, digits: str) -> str:
        places = len(self.literals) - 1
        padded = digits.zfill(places)
        first = len(padded) - places + 1  # the first place takes any digits that are left over
        pieces = [padded[:first], *padded[first:], ""]
        return "".join(literal + piece for literal, piece in zip(self.literals, pieces, strict=True)).strip()


def code_format(pattern: str) -> CodeFormat | None:
    """Reads a format that pads a whole number with zeros. Any other format gives None."""
    literals = [""]
    for token in _TOKEN.findall(pattern):
        if token == ";":  # the other sections are for negative numbers, zero and text
            break
        if token == "0" or (token == "#" and len(literals) > 1):
            literals.append("")
        elif token[0] == '"':
            literals[-1] += token[1:-1]
        elif token[0] == "\\" or token in _PLAIN_LITERALS:
            literals[-1] += token[-1]
        elif token[0] not in "[_*" or _CONDITION.match(token):  # colours and spacing show nothing
            return None
    return CodeFormat(tuple(literals)) if len(literals) > 2 else None


def moment_kind(number: int, pattern: str) -> Kind | None:
    """A date if the format shows a day or a year, and a time if it shows only a clock. A built-in has no pattern."""
    letters = {token for token in _TOKEN.findall(pattern.lower().partition(";")[0]) if len(token) == 1}
    if letters & {"d", "y"} or (not pattern and number in _BUILT_IN_DATES):
        return Kind.DATE
    if letters & {"h", "s"} or (not pattern and number in _BUILT_IN_TIMES):
        return Kind.TIME
    return None


def early_date(days: float, from_1904: bool) -> str | None:
    """A negative day number, counted back as LibreOffice does. None if that is before the year 1."""
    start = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    try:
        moment = start + timedelta(milliseconds=round(days * 86_400_000))
    except OverflowError:
        return None
    return str(moment.date() if moment.time() == time() else moment)
