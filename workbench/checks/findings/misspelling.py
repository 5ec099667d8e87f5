"""A rare value that is a slip of the hand away from a frequent one."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from workbench.checks.findings.base import Detection
from workbench.checks.findings.cells import Cells, looking_up
from workbench.conditions import OneOf
from workbench.model.thresholds import MOST_CATEGORIES, PEOPLE_S_NAMES
from workbench.profiles.semantic.code_lists import code_list
from workbench.tables.memory.column import Ints, top

KIND = "misspelling"
_LEAST_FREQUENT = 3  # rows
_MOST_FREQUENT = 1_000  # values
_VALUES_TO_SCREEN = 200
_CROWDED = 0.1  # of the values, that are close to another
_MOST_PAIRS = 10_000_000
_LONGEST = 200
_LEAST_COVERED = 0.2  # of the rows, by the frequent values
_RATIO = 10  # of a value's rows to those of a slip
_RATIO_AMONG_SLIPS = 2.5  # where the value has several
_CHANCE_BY_LENGTH = (0.2, 0.2, 0.2, 0.2, 0.06, 0.03, 0.01, 0.01, 0.005)  # that a real value is close to a frequent one
_FEW_VALUES = 5  # among so few, none is close to another by chance
_PREFIXES = {"de", "re", "un", "in", "on", "im", "em", "ex", "en"}  # Reactivated is no slip for Deactivated
_NUMBER = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d_]+|\d+")


@dataclass(frozen=True)
class _Slip:
    position: int
    meant: str
    is_clear: bool  # no other value is as close


def find(cells: Cells) -> Iterator[Detection]:
    if not cells.is_text or cells.gauge or cells.share_masked(r".*[Aax]{3}.*") < 0.5:
        return
    weights = cells.weights
    if cells.share_masked(r"[^Aax]*A{3}[^Aax]*9[^Aax]*") > 0.9:  # codes such as SKU-123, whose letters are no word
        return
    if len(weights) < 2 or weights[weights >= _LEAST_FREQUENT].sum() < max(1, _LEAST_COVERED * weights.sum()):
        return
    # A near miss says little where the real values are close to one another, as first names and codes are.
    commonest = top(cells.values.texts, weights, _MOST_FREQUENT)
    commonest = commonest[weights[commonest] >= _LEAST_FREQUENT]
    rare = np.flatnonzero(cells.unclaimed & (weights * _RATIO_AMONG_SLIPS <= weights.max()))
    if not len(rare) or weights[commonest].sum() < _LEAST_COVERED * weights.sum():
        return
    frequent = commonest[: max(1, _MOST_PAIRS // len(rare))]
    if len(rare) * len(frequent) > 5 * _VALUES_TO_SCREEN**2 and _are_crowded(cells, commonest):
        return
    slips = _slips(cells, rare, frequent)
    if not slips:
        return
    slipped = np.zeros(len(weights), bool)
    slipped[[slip.position for slip in slips]] = True
    real = frequent[~slipped[frequent]]
    unexplained = int(np.count_nonzero(cells.unclaimed & ~slipped)) - len(real)
    usual_chance = fmean(_CHANCE_BY_LENGTH[: len(slip.meant) + 1][-1] for slip in slips)
    by_chance = (unexplained + max(0, len(real) - _FEW_VALUES)) * max(usual_chance, _crowding(cells, real)) / len(slips)
    if by_chance > 0.5:
        return
    texts = cells.values.texts
    mend = looking_up({texts[slip.position].as_py(): slip.meant for slip in slips if slip.is_clear})
    is_fault = by_chance <= 0.15 and not cells.is_called(PEOPLE_S_NAMES)
    if found := cells.objecting_to_values(
        KIND, slipped, "is misspelt" if is_fault else "may be misspelt", mend, is_fault
    ):
        is_closed = len(real) + unexplained <= MOST_CATEGORIES
        listed = texts.filter(cells.unclaimed & ~slipped if is_closed else slipped).to_pylist()
        yield replace(
            found, demand=OneOf(cells.name, tuple(sorted(listed)[:200]), as_written=True, negated=not is_closed)
        )


def _close_pairs(rare: list[str], frequent: list[str]) -> Iterator[tuple[int, int, int]]:
    """Positions in both lists, and the number of slips between the two texts."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    allowed = np.array([_allowed(len(text)) for text in frequent], np.uint8)
    cut = [[text[:_LONGEST] for text in texts] for texts in (rare, frequent)]
    distances = process.cdist(cut[1], cut[0], scorer=OSA.distance, score_cutoff=int(allowed.max()), dtype=np.uint8)
    numbers: dict[tuple[str, ...], int] = {}
    rare_numbers, frequent_numbers = (
        np.array([numbers.setdefault((*_NUMBER.findall(text),), len(numbers)) for text in texts]) for texts in cut
    )
    is_close = (
        (distances <= allowed[:, None]) & (distances > 0) & (frequent_numbers[:, None] == rare_numbers)
    )  # another number is no slip
    for meant, at in zip(*np.nonzero(is_close), strict=True):
        if len(rare[at]) < _LONGEST and _is_slip(rare[at], frequent[meant]):
            yield int(at), int(meant), int(distances[meant, at])


def _allowed(length: int) -> int:
    """The most slips that a text of this length may have."""
    return min(1 + length // 8, 3)


def _is_slip(text: str, meant: str) -> bool:
    """Whether two close texts differ as a typing error does, and not by a short code or a whole word."""
    from rapidfuzz.distance import OSA, Postfix, Prefix

    words, meant_words = _WORD.findall(text), _WORD.findall(meant)
    if words == meant_words:  # only punctuation differs, as it does between A and A+, or C and C#
        return re.sub(r"[ .,'’_/-]", "", text) == re.sub(r"[ .,'’_/-]", "", meant) and len(meant) > 5
    if "".join(words) == "".join(meant_words):
        return len(meant) > 5
    start = Prefix.similarity(words, meant_words)
    end = Postfix.similarity(words[start:], meant_words[start:])
    typed, intended = (" ".join(side[start : len(side) - end]) for side in (words, meant_words))
    least = 3 if intended.islower() and len(meant_words) == 1 else 4
    if len(intended) < least or len(typed) < least - 1 or re.fullmatch("[IVX]+", intended):
        return False
    if typed[2:] == intended[2:] and {typed[:2].lower(), intended[:2].lower()} <= _PREFIXES:
        return False
    distance = OSA.distance(typed, intended)
    return distance == 1 or (distance <= _allowed(min(len(typed), len(intended))) and typed[:2] == intended[:2])


def _are_crowded(cells: Cells, commonest: Ints) -> bool:
    """Estimates the crowding from the commonest few values, to spare comparing them all."""
    some = commonest[:_VALUES_TO_SCREEN]
    return _crowding(cells, some) * len(commonest) / len(some) > _CROWDED


def _crowding(cells: Cells, positions: Ints) -> float:
    """The share of these values that are close to another of them which is about as frequent."""
    texts = cells.values.texts.take(positions).to_pylist()
    rows = cells.weights[positions]
    pairs = _close_pairs(texts, texts) if len(texts) > 1 else ()
    slips = set()
    close = set()
    for at, other, _ in pairs:
        if rows[at] * _RATIO_AMONG_SLIPS <= rows[other]:
            slips.add(at)
        elif rows[at] <= rows[other]:
            close.add(at)
    close -= slips
    return len(close) / max(len(texts), 10)


def _slips(cells: Cells, rare: Ints, frequent: Ints) -> list[_Slip]:
    weights = cells.weights
    texts = cells.values.texts.take(rare).to_pylist()
    targets = cells.values.texts.take(frequent).to_pylist()
    candidates: dict[int, list[tuple[int, int]]] = {}
    for at, meant, distance in _close_pairs(texts, targets):
        if weights[rare[at]] * _RATIO_AMONG_SLIPS <= weights[frequent[meant]]:
            candidates.setdefault(at, []).append((distance, meant))
    doubtful = {rare[at] for at in candidates}  # a slip of a slip is one of the value behind that
    nearest = {}
    for at, matches in candidates.items():
        if real := sorted(pair for pair in matches if frequent[pair[1]] not in doubtful):
            nearest[at] = real
    siblings = Counter(matches[0][1] for matches in nearest.values())
    places = {name for kind in ("country names", "state names") for name in code_list(kind)} if nearest else set()
    slips = []
    for at, ((distance, meant), *others) in nearest.items():
        rows, meant_rows = weights[rare[at]], weights[frequent[meant]]
        is_rare = rows * _RATIO <= meant_rows or (rows == 1 and meant_rows > _LEAST_FREQUENT)
        if distance > 1:  # as Polyether is from Polyester
            is_rare &= rows == 1 or len(nearest) > 1 or len(targets[meant]) > 15
        is_rare |= siblings[meant] > 2 or (distance == 1 and len(nearest) > 1 and len(targets[meant]) > 4)
        if is_rare and texts[at] not in places:
            rivals = [other for far, other in others if far == distance and 5 * weights[frequent[other]] > meant_rows]
            slips.append(_Slip(int(rare[at]), targets[meant], not rivals))
    return slips
