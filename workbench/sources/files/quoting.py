"""How a delimited file quotes its fields and escapes its quotes."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.selection import Reading

if TYPE_CHECKING:
    from _csv import Reader

QUOTES = {"double": '"', "single": "'", "none": ""}
ESCAPES = {"backslash": "\\", "none": ""}


@dataclass(frozen=True)
class Quoting:
    quote: str = '"'
    escape: str = ""

    def reader(self, lines: Iterable[str], separator: str, spaced: bool) -> "Reader":
        return csv.reader(
            self._protected(lines, separator) if self.escape else lines,
            delimiter=separator,
            quotechar=self.quote or None,
            quoting=csv.QUOTE_MINIMAL if self.quote else csv.QUOTE_NONE,
            escapechar=self.escape or None,
            strict=True,
            skipinitialspace=spaced,
        )

    def _protected(self, lines: Iterable[str], separator: str) -> Iterator[str]:
        r"""Python drops every backslash. One that escapes nothing, as in C:\temp or \N, is doubled so that it stays."""
        special = f"\\\"'\r\n{separator}"

        def protect(pair: re.Match[str]) -> str:
            return pair[0] if pair[1] and pair[1] in special else "\\" + pair[0]

        for line in lines:
            yield re.sub(r"(?s)\\(.|$)", protect, line)


def name_of(character: str, names: dict[str, str]) -> str:
    return next(name for name, known in names.items() if known == character)


def _chosen(text: str, names: dict[str, str], what: str) -> str:
    character = names.get(text.lower(), text)
    if character not in names.values():
        raise WorkbenchError(f"The {what} must be one of: {', '.join(names)}.", code=Code.WRONG_DIALECT)
    return character


def given_quoting(reading: Reading) -> Quoting:
    return Quoting(
        _chosen(reading.quote or "double", QUOTES, "quote"), _chosen(reading.escape or "none", ESCAPES, "escape")
    )


def find_quoting(sample: str, separator: str, reading: Reading) -> Quoting:
    """Double quotes without escapes, unless the user or plain evidence says otherwise."""
    quoting = given_quoting(reading)
    if not reading.quote and _has_single_quotes(sample, separator):
        quoting = replace(quoting, quote="'")
    if not reading.escape and re.search(rf"\\[{re.escape(quoting.quote + separator)}]", sample):
        escaped = replace(quoting, escape="\\")
        if _faults(sample, separator, escaped) < _faults(sample, separator, quoting):
            return escaped
    return quoting


def _has_single_quotes(sample: str, separator: str) -> bool:
    """Whether nearly every field that starts with a single quote ends with one, unlike 'tis or a spreadsheet's '007."""
    if "'" not in sample:
        return False
    ends = re.escape(separator) + r"\r\n"
    start = rf"(?<![^{ends}]) *"
    wrapped = re.compile(rf"{start}'(?:\\.|''|[^'\\])*+'(?![^{ends}])")
    rest, count = wrapped.subn("", sample)
    unwrapped = len(re.findall(f"{start}'", rest))
    lines = sample.count("\n")
    # A few quoted words in a long file are part of the text, unless they hold their rows together.
    is_usual = 2 * count >= lines or _faults(sample, separator, Quoting("'")) < _faults(sample, separator, Quoting())
    return count > 10 * unwrapped and is_usual and not re.search(f'{start}"', rest)


def _faults(sample: str, separator: str, quoting: Quoting) -> int:
    """How many records are broken, or unlike the others in width."""
    reader = quoting.reader(sample.splitlines(keepends=True), separator, spaced=separator == " ")
    widths = Counter[int]()
    broken = 0
    while True:
        try:
            widths[len(next(reader))] += 1
        except csv.Error:
            broken += 1
        except StopIteration:
            return broken + widths.total() - max(widths.values(), default=0)
