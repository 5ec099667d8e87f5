"""Tests of how a value is written, and of what it can be read as."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from workbench.conditions import flaws
from workbench.conditions.base import HIDDEN, Offer, Table, ValueTest
from workbench.conditions.expressions import regex_flags, with_unicode_classes
from workbench.conditions.measuring import Scale, parses, scale_of
from workbench.conditions.truth import Truth, truth_of
from workbench.conditions.values import Measures, Values, among, shortened
from workbench.model.conditions import Wording
from workbench.model.values import Kind
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.text_bytes import mask_of

_PATTERN_INPUTS = {"column": "column", "pattern": "pattern"}


@dataclass(frozen=True)
class Matches(ValueTest):
    """The whole text, as the source spells it, matches a regular expression."""

    test = "matches"
    offers = (
        Offer("matches the pattern", _PATTERN_INPUTS),
        Offer("does not match", _PATTERN_INPUTS, {"negated": True}),
    )

    pattern: str
    ignore_case: bool = False

    def describe(self, wording: Wording) -> str:
        match = self.verb(wording, "match", "matches", "does not match")
        return f"{self.column} {match} the pattern {HIDDEN if wording.hide else self.pattern}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        regex_flags(pa.array([""], TEXT), self.pattern, whole=True)  # raises for one that is not valid
        return lambda values: truth_of(regex_flags(values.texts, self.pattern, True, self.ignore_case))


@dataclass(frozen=True)
class Contains(ValueTest):
    r"""Great Expectations' test of a pattern: it may match anywhere, and \w, \d and \s go beyond ASCII."""

    test = "contains"

    pattern: str
    ignore_case: bool = False

    def describe(self, wording: Wording) -> str:
        match = self.verb(wording, "match", "matches", "does not match")
        return f"{self.column} {match} the pattern somewhere: {HIDDEN if wording.hide else self.pattern}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        pattern = with_unicode_classes(self.pattern)
        regex_flags(pa.array([""], TEXT), pattern, whole=False)  # raises for one that is not valid
        return lambda values: truth_of(regex_flags(values.texts, pattern, False, self.ignore_case))


@dataclass(frozen=True)
class Spelled(ValueTest):
    """The value, as a report spells it, matches `pattern`. `meaning` says so in words."""

    test = "spelled"

    pattern: str
    meaning: str

    def describe(self, wording: Wording) -> str:
        return f"{self.column} {self.be(wording)} {self.meaning}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        return lambda values: truth_of(regex_flags(values.meant(), self.pattern, whole=True))


@dataclass(frozen=True)
class HasMask(ValueTest):
    """The text has this mask, in which each letter and digit is replaced by a sign for its class."""

    test = "mask"

    mask: str

    def describe(self, wording: Wording) -> str:
        match = self.verb(wording, "match", "matches", "does not match")
        return f"{self.column} {match} the mask {HIDDEN if wording.hide else self.mask}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        return lambda values: truth_of(among(shortened(mask_of(values.texts)), [self.mask]))


@dataclass(frozen=True)
class HasType(ValueTest):
    test = "type"
    offers = (Offer("has the semantic type", {"column": "column", "type_name": "semantic type"}),)

    type_name: str

    def describe(self, wording: Wording) -> str:
        return f"{self.column} {self.be(wording)} a valid {self.type_name}"

    def is_excused_by_blanks(self) -> bool:
        return True  # a blank is empty, not invalid

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        fits = table.type_test(self.type_name)
        return lambda values: truth_of(fits(values.texts))


@dataclass(frozen=True)
class Parses(ValueTest):
    """The cell is a number, a date or a time. Without a `scale`, it is of the type that most of its column has."""

    test = "parses"
    offers = tuple(Offer(f"is a {scale}", {"column": "column"}, {"scale": scale}) for scale in Scale)

    scale: Scale | None = None

    def describe(self, wording: Wording) -> str:
        what = f"a {self.scale}" if self.scale else "of its column's type"
        return f"{self.column} {self.be(wording)} {what}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        column = table.column(self.column)
        if self.scale is None:
            return lambda values: truth_of(to_numpy(values.typed.is_valid()))
        gauge = table.gauge(self.column, self.scale)
        if column.kind is not Kind.TEXT or scale_of(column) is self.scale:
            return lambda values: truth_of(Measures.of(gauge.convert(values)).known)

        def test(values: Values) -> Truth:
            first, *others = (parses(values.texts, gauge.scale, convention) for convention in gauge.conventions)
            if any((other != first).any() for other in others):  # only then does the convention matter here
                gauge.checked()
            return truth_of(first)

        return test


@dataclass(frozen=True)
class HasFlaw(ValueTest):
    test = "flaw"

    flaw: str

    def validate(self) -> None:
        if self.flaw not in flaws.TEXT_FLAWS:
            raise ValueError(f"the flaw must be one of {', '.join(flaws.TEXT_FLAWS)}")

    def describe(self, wording: Wording) -> str:
        return f"{self.column} {self.have(wording)} {flaws.TITLES.get(self.flaw, self.flaw).lower()}"

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        if table.column(self.column).kind is not Kind.TEXT:
            return lambda values: truth_of(np.zeros(len(values), bool))
        if self.flaw != flaws.VARIANT:
            return lambda values: truth_of(flaws.TEXT_FLAWS[self.flaw](values))
        everything = table.distinct(self.column)  # a variant is one only beside a commoner spelling
        variants = everything.whole.filter(flaws.variants(everything))
        return lambda values: truth_of(among(values.whole, variants))
