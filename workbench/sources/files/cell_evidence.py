"""Whether a cell is more like a name for the values under it, or like one of them."""

import re
from collections.abc import Callable

from workbench.sources.files import header_words
from workbench.sources.files.records import is_datum, is_period, is_word

LIKE_A_VALUE = -2
_VALUES_FOR_A_HABIT = 5
_CODES_FOR_A_HABIT = 3
_LONGEST_CODE = 4
_ADDRESS = re.compile(r"\S+@\S+\.\w+|https?://\S+")
_IDENTIFIER = re.compile(r"[^\W_]+(_[^\W_]+)+|[a-z]+([A-Z][a-z]*)+")
# If all values have one of these traits and the cell above them lacks it, that cell is unlike them.
_TRAITS: list[Callable[[str], bool]] = [
    lambda text: any(map(str.isdigit, text)),
    lambda text: "@" in text or "://" in text,
    lambda text: not text[0].islower(),
    lambda text: not _IDENTIFIER.fullmatch(text),
]


def name_points(cell: str, values: list[str], typed: bool) -> float:
    """Scores a cell from LIKE_A_VALUE, through 0 for no evidence, up to 3 for a sure name."""
    if is_period(cell):
        return 0 if 2 * sum(map(is_period, values)) <= len(values) else LIKE_A_VALUE
    if cell in values or is_datum(cell) or _ADDRESS.fullmatch(cell):
        return LIKE_A_VALUE
    if not is_word(cell):
        return 0
    if typed:
        return _points_for_words(cell, [])
    if any(map(str.isdigit, cell)) and _mask(cell) in map(_mask, values):
        return LIKE_A_VALUE
    points = _points_for_words(cell, values) + int(_is_unlike(cell, values))
    return points or (LIKE_A_VALUE if _is_such_a_code(cell, values) else 0)


def _points_for_words(cell: str, values: list[str]) -> float:
    """Common words are no evidence in a column whose values are such words too."""
    if header_words.is_surely_a_name(cell):
        return 1 if _is_usual(header_words.is_surely_a_name, values) else 2
    if header_words.is_common_name(cell):
        return 0 if _is_usual(header_words.is_common_name, values) else 1
    if header_words.has_common_word(cell):
        return 0 if _is_usual(header_words.has_common_word, values) else 0.5
    return 0


def _is_usual(test: Callable[[str], bool], values: list[str]) -> bool:
    first = values[:40]
    return 4 * sum(map(test, first)) > len(first)


def _mask(text: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", text))


def _is_such_a_code(cell: str, values: list[str]) -> bool:
    """Whether the cell is a short code like the values under it, such as AD over BE, CL and DK."""
    codes = [cell, *values]
    is_alike = all(len(code) == len(cell) and code.isupper() and code.isalpha() for code in codes)
    return is_alike and len(set(values)) >= _CODES_FOR_A_HABIT and len(cell) <= _LONGEST_CODE


def _is_unlike(cell: str, values: list[str]) -> bool:
    if not values:
        return False
    if any(not has(cell) and all(map(has, values)) for has in _TRAITS):
        return True
    if len(values) < _VALUES_FOR_A_HABIT:
        return False
    lengths = {len(value) for value in values}
    other_length = len(lengths) == 1 and len(cell) not in lengths
    other_case = not cell.isupper() and all(map(str.isupper, values))
    all_others_repeat = len(values) >= _VALUES_FOR_A_HABIT * len(set(values))
    return other_length or other_case or all_others_repeat
