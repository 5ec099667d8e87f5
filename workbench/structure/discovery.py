"""Which inclusions are likely foreign keys.

Small integers are included in nearly any id column, so inclusion alone proves little. A name proposes a parent and the
values must bear it out; the weaker the name, the more they must show.
"""

import math
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from workbench.model.names import counted
from workbench.model.report import Relationship
from workbench.model.values import Kind
from workbench.model.views import percent
from workbench.structure.key_facts import Facts
from workbench.structure.key_index import KeyIndex, Lead, Proof, nearness
from workbench.structure.key_names import ANY_PART, IN_FULL, LAST_WORDS
from workbench.tables.inclusion import Overlap

Compare = Callable[[Facts, Facts], Overlap]
_POSSIBLE = 0.45  # a weight that cannot reach a likely score
_BY_VALUES = 0.68
_MOST_GUESSES = 2  # possible parents for one column
_LEAST_COVERAGE = 0.05
_CHANCE = math.log(0.001)


@dataclass(frozen=True)
class _Trial:
    child: Facts
    lead: Lead
    overlap: Overlap

    @property
    def parent(self) -> Facts:
        return self.lead.parent

    @property
    def strength(self) -> float:
        return 1 - self.overlap.missing_rows / self.overlap.rows

    @property
    def coverage(self) -> float:
        return (self.overlap.values - self.overlap.missing_values) / self.overlap.superset_values

    @property
    def score(self) -> float:
        return self.lead.weight * (0.8 + 0.2 * self.coverage) * (0.5 + 0.5 * self.strength)

    @property
    def reach(self) -> float:
        """The share of the keys that are no higher than the child's highest value."""
        values = self.child.span
        keys = self.parent.span
        held = self.parent.held
        if not values or not keys:
            return 1
        if held and held.numbers is not None:
            return int(np.searchsorted(held.numbers, values[1], "right")) / self.parent.rows
        return min(1, (values[1] - keys[0] + 1) / (keys[1] - keys[0] + 1))

    @property
    def is_distinctive(self) -> bool:
        """Whether the values could hardly be found by chance: codes, or numbers that miss all the key's gaps."""
        span = self.child.span
        held = self.parent.held
        if not span:
            values = self.child.held
            is_code = values is not None and any(len(text) > 1 for text in values.texts[:20].to_pylist())
            return is_code and self.child.column.kind is not Kind.DATE
        if not held or held.numbers is None:
            return False
        inside = int(np.searchsorted(held.numbers, span[1], "right") - np.searchsorted(held.numbers, span[0]))
        density = max(1, inside) / (span[1] - span[0] + 1)
        return not self.overlap.missing_values and (self.child.distinct - 2) * math.log(density) < 2 * _CHANCE

    @property
    def is_proven(self) -> bool:
        proof = self.lead.proof
        name, key = self.child.name, self.parent.name
        if self.child.span and not name.is_firm and proof is not Proof.COVER:
            is_keys_name = name.mark == key.mark and bool(name.mark or name.stem == key.stem)
            if not (is_keys_name or name.is_role or name.is_relative):  # a line number, or a rating
                proof = Proof.SPREAD
        if proof is Proof.MOST:
            return self.strength >= 0.5
        if proof is Proof.COVER:
            return self.strength >= 0.97 and self.coverage >= 0.9 and self.child.distinct > 2
        if proof is Proof.SPREAD:
            return self.strength >= 0.9 and (self.is_distinctive or (self.reach >= 0.7 and self.child.distinct > 1))
        return self.strength >= 0.9

    def weighing(self, weight: float, reason: str) -> "_Trial":
        return replace(self, lead=replace(self.lead, weight=weight, reason=reason))

    def relationship(self) -> Relationship:
        reasons = (
            self.lead.reason,
            "every value is found" if self.strength == 1 else f"{percent(self.strength)} of rows are found",
            f"it uses {percent(self.coverage)} of the {counted(self.overlap.superset_values, 'key')}",
        )
        return _relationship(self.child, self.parent, self.strength, self.overlap.missing_rows, self.score, reasons)


def _relationship(
    child: Facts, parent: Facts, strength: float, orphans: int, score: float, reasons: Sequence[str]
) -> Relationship:
    ends = child.table, (child.column.name,), parent.table, (parent.column.name,)
    return Relationship(*ends, strength, orphans, round(score, 3), reasons=tuple(filter(None, reasons)))


def discover(columns: Sequence[Facts], compare: Compare, settled: Container[Facts] = ()) -> Iterator[Relationship]:
    """A column gets one likely parent, or a few possible ones. Those that are `settled` get none."""
    search = _Search(KeyIndex(columns), compare)
    for child in columns:
        if child not in settled and not child.is_prose:
            yield from search.parents_of(child)


class _Search:
    def __init__(self, index: KeyIndex, compare: Compare) -> None:
        self._index = index
        self._compare = compare

    def parents_of(self, child: Facts) -> list[Relationship]:
        leads = [lead for lead in self._index.by_name(child) if self._may_refer(child, lead.parent)]
        if not child.distinct:
            return _by_name_alone(child, leads)
        # If the table that its name refers to is empty, a fit with any lesser lead is a coincidence.
        floor = max((lead.weight for lead in leads if lead.weight >= 0.9 and not lead.parent.rows), default=0)
        leads = [lead for lead in leads if lead.weight >= floor]
        trials = [self._try(child, lead) for lead in leads if lead.parent.rows and _is_worth_trying(child, lead)]
        if proven := [trial for trial in trials if trial.is_proven]:
            return [self._best(proven).relationship()]
        return [] if floor else [trial.relationship() for trial in self._by_values(child, trials)]

    def _try(self, child: Facts, lead: Lead) -> _Trial:
        return _Trial(child, lead, self._compare(child, lead.parent))

    def _may_refer(self, child: Facts, parent: Facts) -> bool:
        """Of two keys with one name, the parent is the one whose table the name describes, or else the larger."""
        claim = self._index.claim(child)
        if claim == IN_FULL:
            return not child.name.words and not child.is_key  # a bare `sku`
        if child.span and child.name.is_measure and not _is_called(child, parent):
            return False
        if not child.is_key:
            return True
        theirs = self._index.claim(parent)
        if child not in self._index.identifiers:
            return parent in self._index.identifiers or theirs > claim
        if child.name.stem != parent.name.stem:
            return not claim or parent.table_words.short_forms().get(child.name.stem, 0) > claim
        if claim == theirs == LAST_WORDS:
            return False
        child_brevity, parent_brevity = (-len(facts.table_words.stem) if claim else 0 for facts in (child, parent))
        return (theirs, parent.rows, parent_brevity) > (claim, child.rows, child_brevity)

    def _best(self, trials: list[_Trial]) -> _Trial:
        def merit(trial: _Trial) -> tuple[float, ...]:
            fit = trial.lead.weight if trial.strength >= 0.9 else trial.lead.weight - 2 * (1 - trial.strength)
            is_alike = trial.child.name.mark == trial.parent.name.mark
            identifies = trial.parent in self._index.identifiers
            near = nearness(trial.child, trial.parent)
            if trial.lead.weight >= 0.8:  # the name says what the parent is called, and leaves only which of them
                return round(fit, 3), near, identifies, is_alike, trial.strength, trial.coverage
            return round(fit, 3), trial.strength, identifies, is_alike, near, trial.coverage

        best = max(trials, key=merit)
        if best.parent.name.stem != best.child.name.stem:
            return best
        subtypes = [trial for trial in trials if self._is_subtype(trial, best)]
        if not subtypes:
            return best
        closest = max(subtypes, key=lambda trial: (_is_named_after(trial.child, trial.parent), -trial.parent.rows))
        return closest.weighing(
            0.9, f"the columns have the same name, and it keeps to this part of {best.parent.table}"
        )

    def _is_subtype(self, trial: _Trial, whole: _Trial) -> bool:
        """Whether this table holds a kind of the whole's rows under the same key, and the child keeps to that kind."""
        child, parent = trial.child, trial.parent
        if (
            parent.name != whole.parent.name
            or parent not in self._index.identifiers
            or self._index.claim(parent) > ANY_PART
        ):
            return False
        if trial.overlap.missing_rows > whole.overlap.missing_rows or parent.rows >= whole.parent.rows:
            return False
        if _is_named_after(child, parent):
            return True
        if _is_named_after(child, whole.parent) or _is_named_after(parent, whole.parent):
            return False  # these add details to the whole
        share = parent.rows / whole.parent.rows
        return share <= 0.5 and child.distinct * math.log(share) < _CHANCE

    def _by_values(self, child: Facts, named: list[_Trial]) -> list[_Trial]:
        is_own_key = child in self._index.identifiers or self._index.claim(child) == IN_FULL
        is_running = child.span is not None and 2 * child.distinct > child.span[1] - child.span[0]
        if child.distinct < 2 or (is_own_key and is_running):
            return []  # but an id with wide gaps may be a subtype's
        trials = {trial.parent: trial for trial in named}
        for parent in self._index.by_value(child):
            is_enough = child.name.mark or not child.span or child.distinct > _LEAST_COVERAGE * parent.rows
            is_below = not child.is_key or (child.rows < parent.rows and parent in self._index.identifiers)
            if parent not in trials and is_enough and is_below:
                trials[parent] = self._try(child, Lead(parent, _POSSIBLE, Proof.NEARLY_ALL, ""))
        fitting = [trial for trial in trials.values() if trial.strength >= (0.99 if child.span else 0.95)]
        fitting.sort(key=lambda trial: (-trial.coverage * trial.strength, -nearness(child, trial.parent)))
        if fitting and not is_own_key and (reason := self._telling(fitting)):
            return [fitting[0].weighing(_BY_VALUES, reason)]
        return [trial.weighing(_POSSIBLE, trial.lead.reason) for trial in fitting[:_MOST_GUESSES]]

    def _telling(self, fitting: list[_Trial]) -> str:
        """Why the best fit is likely though no name speaks for it, if it is."""
        best = fitting[0]
        child = best.child
        if child.span and child.name.is_measure:
            return ""
        if best.is_distinctive and (best.coverage >= 0.2 or child.distinct >= 10 or child.name.mark):
            is_named = best.parent in self._index.identifiers or child.name.mark
            return "its values are too distinctive to coincide" if is_named and child.distinct > 2 else ""
        ends_together = (1 - best.reach) * child.distinct <= 2 and best.coverage >= 0.5
        stands_out = len(fitting) == 1 or fitting[1].coverage < best.coverage
        if child.name.is_firm and child.distinct >= 10 and not child.is_key and ends_together and stands_out:
            return "it is named like an id, and its values end where the keys do"
        return ""


def _is_called(child: Facts, parent: Facts) -> bool:
    """Whether the child is named as the key is, or as one row of its table.

    `size` may refer to `sizes`, but `orders` counts them.
    """
    is_one_row = child.name.stem == parent.table_words.stem and not child.name.text.endswith("s")
    return is_one_row or child.name == parent.name


def _is_named_after(facts: Facts, other: Facts) -> bool:
    return other.table_words.stem in facts.table_words.stem


def _is_worth_trying(child: Facts, lead: Lead) -> bool:
    """Only a strong name is worth comparing values of different kinds."""
    parent = lead.parent
    is_alike = bool(child.span) == bool(parent.span) and child.is_uuid == parent.is_uuid
    if is_alike and (child.span or child.column.kind is parent.column.kind):
        return True
    return lead.weight >= 0.8 and parent.name.mark != "" and Kind.DATE not in (child.column.kind, parent.column.kind)


def _by_name_alone(child: Facts, leads: list[Lead]) -> list[Relationship]:
    """Without values, nothing is more than possible."""
    for lead in leads:
        if lead.weight >= 0.8 and child.name.mark and child.column.kind is lead.parent.column.kind:
            reasons = lead.reason, "the column has no values to bear that out"
            return [_relationship(child, lead.parent, 1, 0, _POSSIBLE * lead.weight, reasons)]
    return []
