"""The functions, units and types that a formula may name, and how to write a column's name in one."""

import re
from dataclasses import dataclass
from fractions import Fraction

_ANY_NUMBER = 1_000


@dataclass(frozen=True)
class Function:
    usage: str
    least: int
    most: int


FUNCTIONS = {
    usage.partition("(")[0]: Function(usage, least, most)
    for usage, least, most in (
        ("ABS(number)", 1, 1),
        ("ROUND(number, decimals)", 1, 2),
        ("TRUNC(number, decimals)", 1, 2),
        ("FLOOR(number)", 1, 1),
        ("CEIL(number)", 1, 1),
        ("MOD(number, divisor)", 2, 2),
        ("POWER(number, exponent)", 2, 2),
        ("LEAST(value, value, …)", 2, _ANY_NUMBER),
        ("GREATEST(value, value, …)", 2, _ANY_NUMBER),
        ("COALESCE(value, value, …)", 2, _ANY_NUMBER),
        ("NULLIF(value, value)", 2, 2),
        ("IF(condition, value, otherwise)", 2, 3),
        ("CAST(value AS type)", 1, 1),
        ("LENGTH(text)", 1, 1),
        ("UPPER(text)", 1, 1),
        ("LOWER(text)", 1, 1),
        ("TRIM(text, characters)", 1, 2),
        ("LTRIM(text, characters)", 1, 2),
        ("RTRIM(text, characters)", 1, 2),
        ("LEFT(text, length)", 2, 2),
        ("RIGHT(text, length)", 2, 2),
        ("SUBSTRING(text, start, length)", 2, 3),
        ("REPLACE(text, old, new)", 3, 3),
        ("CONCAT(text, text, …)", 1, _ANY_NUMBER),
        ("REGEXP_LIKE(text, pattern)", 2, 2),
        ("YEAR(date)", 1, 1),
        ("QUARTER(date)", 1, 1),
        ("MONTH(date)", 1, 1),
        ("DAY(date)", 1, 1),
        ("HOUR(time)", 1, 1),
        ("MINUTE(time)", 1, 1),
        ("EXTRACT(unit FROM date)", 2, 2),
        ("DATE(date and time)", 1, 1),
        ("DATEDIFF(unit, start, end)", 2, 3),
        ("TIMESTAMPDIFF(unit, start, end)", 3, 3),
        ("DATEADD(unit, number, date)", 2, 3),
        ("DATE_SUB(date, interval)", 2, 2),
        ("TODAY()", 0, 0),
        ("NOW()", 0, 0),
    )
}
OTHER_NAMES = {
    "CEILING": "CEIL", "POW": "POWER", "TRUNCATE": "TRUNC", "IFNULL": "COALESCE", "NVL": "COALESCE",
    "ISNULL": "COALESCE", "IIF": "IF", "LEN": "LENGTH", "CHAR_LENGTH": "LENGTH", "UCASE": "UPPER", "LCASE": "LOWER",
    "SUBSTR": "SUBSTRING", "MID": "SUBSTRING", "REGEXP_MATCHES": "REGEXP_LIKE", "DATEPART": "EXTRACT",
    "DATE_PART": "EXTRACT", "DATE_DIFF": "DATEDIFF", "DATE_ADD": "DATEADD", "CURRENT_DATE": "TODAY",
    "CURDATE": "TODAY", "CURRENT_TIMESTAMP": "NOW", "GETDATE": "NOW",
}  # fmt: skip
# Words that end an unquoted name.
JOINING_WORDS = ("AND", "OR", "NOT", "IN", "IS", "LIKE", "ILIKE", "BETWEEN", "WHEN", "THEN", "ELSE", "AS", "ESCAPE")
VALUE_WORDS = ("NULL", "TRUE", "FALSE", "CURRENT_DATE", "CURRENT_TIMESTAMP")
KEYWORDS = (*JOINING_WORDS, *VALUE_WORDS, "CASE", "END", "INTERVAL")

DAYS_IN = {
    "WEEK": Fraction(7),
    "DAY": Fraction(1),
    "HOUR": Fraction(1, 24),
    "MINUTE": Fraction(1, 1_440),
    "SECOND": Fraction(1, 86_400),
}
MONTHS_IN = {"YEAR": 12, "QUARTER": 3, "MONTH": 1}
_SHORT_UNITS = {"D": "DAY", "DD": "DAY", "MM": "MONTH", "YY": "YEAR", "YYYY": "YEAR", "HH": "HOUR", "WK": "WEEK"}


def unit_of(word: str) -> str:
    """The unit of time that a word names, or "" if it names none."""
    word = word.strip().upper()
    unit = _SHORT_UNITS.get(word, word.removesuffix("S"))
    return unit if unit in DAYS_IN or unit in MONTHS_IN else ""


def quoted(name: str) -> str:
    """A column's name as a formula must have it."""
    if re.fullmatch(r"[^\W\d]\w*", name) and name.upper() not in (*KEYWORDS, "SELECT"):
        return name
    return '"' + name.replace('"', '""') + '"'
