"""Regular expressions for dates and times: the usual spellings, and patterns such as dd/MM/yyyy that users give."""

import re

from workbench.model.control import WorkbenchError
from workbench.sources.spelling.base import SPACES

_MONTH_NAMES = [
    "january jan januar jänner janvier janv enero ene",
    "february feb februar février févr fév febrero",
    "march mar märz mär mrz mars marzo",
    "april apr avril avr abril abr",
    "may mai mayo",
    "june jun juni juin junio",
    "july jul juli juillet juil julio",
    "august aug août agosto ago",
    "september sep sept septembre septiembre",
    "october oct oktober okt octobre octubre",
    "november nov novembre noviembre",
    "december dec dezember dez décembre déc diciembre dic",
]
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}

_NAME = rf"(?P<month_name>{'|'.join(MONTHS)})\.?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
_DAY = r"(?P<day>\d\d?)"
_MONTH = r"(?P<month>\d\d?)"
_YEAR = r"(?P<year>\d{4})"
_ANY_YEAR = r"(?P<year>\d{4}|\d\d)"
_ZONE = r"(?P<zone>z|utc|gmt|[-+]\d\d(?::?\d\d)?)"
_SECONDS = r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
_CLOCK = rf"(?P<hour>\d\d?):(?P<minute>\d\d){_SECONDS}(?:[{SPACES}]?(?P<half>[ap]m))?"
_TIME = rf"(?:(?:t|,? +){_CLOCK}(?: ?{_ZONE})?)?"

CLOCK_ONLY = [_CLOCK]
UNAMBIGUOUS = [
    rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{_TIME}",
    rf"{_WEEKDAY}{_DAY}(?:st|nd|rd|th|\.)?[-/ ]?{_NAME},?[-/ ]?{_ANY_YEAR}{_TIME}",
    rf"{_WEEKDAY}{_NAME}[- ]{_DAY}(?:st|nd|rd|th)?,?[- ]{_YEAR}{_TIME}",
    rf"{_YEAR}[-/ ]{_NAME}[-/ ]{_DAY}{_TIME}",
]


def in_order(order: str) -> list[str]:
    """All-digit dates that start with a day, a month or a two-digit year."""
    first, second, third = ({"d": "day", "m": "month", "y": "year"}[letter] for letter in order)
    # With dots or dashes, a short year needs two digits all round: 1.2.10 is a version.
    short = rf"(?P<{first}>\d\d)[-/.](?P<{second}>\d\d)[-/.](?P<{third}>\d\d){_TIME}"
    if order == "ymd":
        return [short]
    start = rf"(?P<{first}>\d\d?)"
    middle = rf"(?P<{second}>\d\d?)"
    return [rf"{start}[-/.]{middle}[-/.]{_YEAR}{_TIME}", rf"{start}/{middle}/(?P<year>\d\d){_TIME}", short]


_LETTERS = {
    "yyyy": _YEAR, "yy": r"(?P<year>\d\d)", "MMMM": _NAME, "MMM": _NAME, "MM": _MONTH, "M": _MONTH, "dd": _DAY,
    "d": _DAY, "HH": r"(?P<hour>\d\d?)", "mm": r"(?P<minute>\d\d)", "ss": r"(?P<second>\d\d)",
    "S": r"(?P<fraction>\d{1,9})", "a": r"(?P<half>[ap]m)", "X": _ZONE, "Z": _ZONE, "E": "[a-z]+", "T": "t",
}  # fmt: skip
_SYNONYMS = {"YYYY": "yyyy", "YY": "yy", "DD": "dd", "D": "d", "H": "HH", "hh": "HH", "h": "HH"}
_FIELD_LETTERS = {
    "year": "y", "month": "M", "day": "d", "hour": "H", "minute": "m", "second": "s", "fraction": "S",
}  # fmt: skip


def from_pattern(pattern: str) -> str:
    """The expression for a pattern in the letters that Talend and Java use."""
    if not re.search("[Hh]", pattern):
        pattern = pattern.replace("m", "M")  # without hours, mm can only mean the month
    pieces = []
    for token in re.finditer(r"'([^']*)'|([A-Za-z])\2*|.", pattern):
        letters = _SYNONYMS.get(token[0], token[0])
        if not token[2]:
            pieces.append(re.escape(token[0] if token[1] is None else token[1]))
        elif piece := _LETTERS.get(letters) or (token[2] in "SXZE" and _LETTERS[token[2]]):
            pieces.append(piece)
        else:
            raise WorkbenchError(
                f'The date pattern "{pattern}" has the unknown part "{token[0]}". Try dd/MM/yyyy HH:mm:ss.'
            )
    expression = "".join(pieces)
    fields = re.findall(r"\?P<([a-z]+)", expression)
    is_date = {"year", "month"} <= set(fields)
    if len(set(fields)) < len(fields) or not (is_date or {"hour", "minute"} <= set(fields) - {"day", "month", "year"}):
        raise WorkbenchError(f'The date pattern "{pattern}" needs a year and a month, or hours and minutes, once each.')
    return expression


def has_literal_digits(expression: str) -> bool:
    """Whether the expression demands particular digits, as only one from a user's pattern can."""
    return bool(re.search(r"\d", re.sub(r"\{[\d,]+\}", "", expression)))


def pattern_of(example: str, expression: str) -> str:
    """The pattern that describes one value, to show the user."""
    match = re.fullmatch(expression, example.strip(), re.IGNORECASE)
    if not match:
        return ""
    text = match.string
    for name in sorted((name for name, part in match.groupdict().items() if part), key=match.start, reverse=True):
        width = len(match[name]) if name in ("year", "fraction") else 2
        letters = {"month_name": "MMM", "half": "a", "zone": "XXX"}.get(name) or _FIELD_LETTERS[name] * width
        text = text[: match.start(name)] + letters + text[match.end(name) :]
    return text
