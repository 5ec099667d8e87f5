"""One thing under two names, such as Texas and TX, or Female and F."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells, looking_up
from workbench.conditions import OneOf
from workbench.model.names import counted
from workbench.tables.memory.column import top

KIND = "name-and-code"
_MOST_VALUES = 600
_MOST_CATEGORIES = 30  # in a longer list, a code is some name's initials by chance
_LEAST_KNOWN = 0.6
_SMALL_WORDS = {"of", "and", "the", "&"}
_ANSWERS = (("yes", "y", "true", "t", "1"), ("no", "n", "false", "f", "0"))
_GENDERS = (("female", "f", "woman"), ("male", "m", "man"))
_CUSTOMARY = {"GB": ("uk", "great britain"), "US": ("u.s.", "u.s.a.")}

Groups = list[list[str]]  # of the column's values that mean the same


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or len(cells.values) > 5 * _MOST_VALUES:
        return
    commonest = top(cells.values.texts, cells.weights, _MOST_VALUES)
    commonest = commonest[cells.unclaimed[commonest]]
    texts = cells.values.texts.take(commonest).to_pylist()
    rows = dict(zip(texts, cells.weights[commonest].tolist(), strict=True))
    codes = [text for text in rows if _is_code(text)]
    groups = _answers(rows) or _by_list(rows, _lookup(_GENDERS))
    if not groups and codes and len(codes) < len(rows):
        groups = _by_place(rows) or (_by_spelling(rows, codes) if len(rows) <= _MOST_CATEGORIES else [])
    suggested = _towards_the_usual_style(groups, rows)
    flags = np.zeros(len(cells.values), bool)
    flags[commonest] = [text in suggested for text in texts]
    if found := cells.objecting_to_values(
        KIND, flags, "has a rarer name for what other rows name in another way", looking_up(suggested)
    ):
        claim = f"{cells.name} has two names for one thing, and uses the rarer"
        demand = OneOf(cells.name, tuple(sorted(suggested)), as_written=True, negated=True)
        yield replace(found, claim=f"{claim} in {counted(found.count, 'row')}", demand=demand)


def _is_code(text: str) -> bool:
    return re.fullmatch(r"[A-Z]{1,4}|[a-z]{1,2}|[A-Z][a-z]{1,5}\.|(?:[A-Z]\.){2,3}", text) is not None


def _lookup(meanings: tuple[tuple[str, ...], ...]) -> dict[str, tuple[str, ...]]:
    return {word: words for words in meanings for word in words}


def _by_list(rows: dict[str, int], meanings: dict[str, tuple[str, ...]]) -> Groups:
    """Only if the list accounts for most of the column, since GA is Georgia among states but Gabon among countries."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for text in rows:
        if meaning := meanings.get(text.lower()):
            groups.setdefault(meaning, []).append(text)
    known = sum(rows[text] for group in groups.values() for text in group)
    return list(groups.values()) if known >= _LEAST_KNOWN * sum(rows.values()) else []


def _answers(rows: dict[str, int]) -> Groups:
    """N and F, or 1 and 0 beside 2, may mean anything. Both answers must occur, and one in full or both in two ways."""
    groups = _by_list(rows, _lookup(_ANSWERS))
    if len(groups) < 2 or any(text.isdigit() and text not in ("0", "1") for text in rows):
        return []
    return groups if any(len(text) > 1 for group in groups for text in group) or min(map(len, groups)) > 1 else []


@cache
def _places(country: str) -> dict[str, tuple[str, ...]]:
    """The countries of the world, or the states of one."""
    import pycountry

    if country:
        states = pycountry.subdivisions.get(country_code=country) or ()
        return _lookup(tuple((state.name.lower(), state.code[3:].lower()) for state in states))
    fields = ("name", "alpha_2", "alpha_3", "common_name", "official_name")
    names = {
        nation.alpha_2: [getattr(nation, name).lower() for name in fields if hasattr(nation, name)]
        for nation in pycountry.countries
    }
    return _lookup(tuple((*spellings, *_CUSTOMARY.get(code, ())) for code, spellings in names.items()))


def _by_place(rows: dict[str, int]) -> Groups:
    has_codes = any(re.fullmatch(r"[A-Za-z]{2}|[A-Z]{3}", text) for text in rows)
    if not has_codes or not any(re.fullmatch(r"[^\W\d][^\d]{3,}", text) for text in rows):
        return []
    candidates = [_by_list(rows, _places(country)) for country in ("US", "CA", "AU", "")]
    groups = max(candidates, key=lambda candidate: sum(rows[text] for group in candidate for text in group))
    names = [text for text in rows if not _is_code(text)]
    listed = {text for group in groups for text in group}
    for short in (text for text in rows if text.endswith(".") and text not in listed):  # such as Calif.
        meant = [group for group in groups if any(_is_short_for(short, name) for name in group if name in names)]
        if len(meant) == 1:
            meant[0].append(short)
    return groups


def _is_short_for(code: str, name: str) -> bool:
    letters = code.replace(".", "").lower()
    words = [word for word in re.split(r"[ -]", name.lower()) if word and word not in _SMALL_WORDS]
    if len(name) < max(4, len(letters) + 2) or not all(word.isalpha() for word in words):
        return False
    if len(words) > 1:
        return letters == "".join(word[0] for word in words)
    return name.lower().startswith(letters)


def _by_spelling(rows: dict[str, int], codes: list[str]) -> Groups:
    """A code that is the start or the initials of just one name. Most codes, or most names, must pair up."""
    names = [text for text in rows if text not in codes]
    groups = []
    for code in codes:
        meant = [name for name in names if _is_short_for(code, name)]
        if len(meant) == 1 and sum(_is_short_for(other, meant[0]) for other in codes) == 1:
            groups.append([code, meant[0]])
    is_habit = len(groups) > 1 or (len(groups) == 1 and len(groups[0][0]) > 2)
    return groups if is_habit and 3 * len(groups) >= 2 * min(len(codes), len(names)) else []


def _style(text: str) -> str:
    if text.lower() in ("true", "false"):
        return "truth"
    if text.isdigit():
        return "digit"
    if text.endswith("."):
        return "abbreviation"
    return f"code of {len(text)}" if _is_code(text) and text.lower() not in ("yes", "no") else "name"


def _towards_the_usual_style(groups: Groups, rows: dict[str, int]) -> dict[str, str]:
    """Within each group, the value in the style that the column mostly uses stands, and else the commonest."""
    styles = Counter[str]()
    for text in (text for group in groups for text in group):
        styles[_style(text)] += rows[text]
    suggested: dict[str, str] = {}
    for group in groups:
        usual = max(sorted(group), key=lambda text: (styles[_style(text)], rows[text]))
        suggested |= {text: usual for text in group if text.lower() != usual.lower()}
    return suggested
