"""Whether a value is in a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.base import Offer, RowTest, Table, ValueTest
from workbench.conditions.groups import all_of
from workbench.conditions.measuring import Gauge, Scale, are_codes, is_code, parse, parses, scale_of, scale_of_literal
from workbench.conditions.presence import IsNull
from workbench.conditions.truth import Truth, truth_of
from workbench.conditions.values import Flags, Measures, Values, among, literal, nearest_float, shortened
from workbench.model.conditions import Wording
from workbench.model.names import counted, listing
from workbench.model.values import Kind
from workbench.model.views import visible
from workbench.sources.arrow import TEXT

_INPUTS = {"column": "column", "values": "list"}


@dataclass(frozen=True)
class OneOf(ValueTest):
    """A listed number, date or time is compared by value, so that 1.5 is 1,50. Anything else is compared as text."""

    test = "one-of"
    offers = (Offer("is one of", _INPUTS), Offer("is none of", _INPUTS, {"negated": True}))
    can_be_undecided = True

    values: tuple[str, ...] = ()
    ignore_case: bool = False
    as_written: bool = False  # compare nothing by value
    as_reported: bool = False  # the values are from a report, which lists a text column's as they are written

    def describe(self, wording: Wording) -> str:
        if wording.hide:
            listed = f"among {counted(len(self.values), 'hidden value')}"
        else:
            listed = listing([visible(text)[:60] for text in self.values], "or", 8) or "in an empty set"
        manner = " in any case" if self.ignore_case else ""
        return f"{self.column} {self.be(wording)} {listed}{manner}"

    def by_value(self, kind: Kind) -> dict[Scale, list[str]]:
        """The listed values that have a worth, in a column of this kind."""
        by_scale: dict[Scale, list[str]] = {}
        if self.as_written or (self.as_reported and kind is Kind.TEXT):
            return by_scale
        for text in self.values:
            if is_code(text):
                continue
            if scale := scale_of_literal(text):
                by_scale.setdefault(scale, []).append(text)
        return by_scale

    def is_wholly_by_value(self, kind: Kind) -> bool:
        return sum(map(len, self.by_value(kind).values())) == len(self.values)

    def judge(self, table: Table) -> Callable[[Values], Truth]:
        column = table.column(self.column)
        listed = self.by_value(column.kind)
        column_scale = scale_of(column)
        gauges = [
            table.gauge(self.column, scale) for scale in listed if column.kind is Kind.TEXT or scale is column_scale
        ]
        # In a typed column a listed number goes by its value alone: 1.000 is one, even where the file so spells 1,000.
        by_text = [
            text
            for text in self.values
            if column.kind is Kind.TEXT or not column_scale or text not in listed.get(column_scale, ())
        ]
        respelled = (
            _respellings(by_text, column_scale) if column_scale and not (self.as_written or self.as_reported) else []
        )

        def test(values: Values) -> Truth:
            member = self._among_texts(values, by_text)
            doubt = np.zeros(len(values), bool)
            for gauge in gauges:
                equal, perhaps = _equal_by_value(values, gauge, listed[gauge.scale], member)
                member = member | equal
                doubt |= perhaps
            if respelled:
                doubt |= _equal(Measures.of(values.typed), respelled)
            return truth_of(member, member | ~doubt)

        return test

    def _among_texts(self, values: Values, texts: Sequence[str]) -> Flags:
        member = np.zeros(len(values), bool)
        if not texts:
            return member
        kind = values.column.kind
        wanted = pa.array(texts, TEXT)
        folded = kind is Kind.BOOLEAN or (self.ignore_case and kind is Kind.TEXT)
        is_one_form = self.as_written or values.texts is values.whole
        for form in [values.texts] if is_one_form else [values.whole, values.texts]:
            cells = pc.utf8_lower(form) if folded else form
            listed = pc.utf8_lower(wanted) if folded else wanted
            member |= among(cells, listed)
            if (short := shortened(cells)) is not cells:  # a value that was taken from a report may be cut short
                member |= among(short, listed)
        return member


def _respellings(texts: Sequence[str], scale: Scale) -> list[Fraction]:
    """What listed values such as 1,5 or 31/01/2024 might stand for."""
    odd = pa.array([text for text in texts if not scale_of_literal(text)], TEXT)
    readings = [Measures.of(parse(odd, scale, convention)) for convention in scale.conventions] if len(odd) else []
    return [Fraction(entry) * reading.unit for reading in readings for entry in reading.entries[reading.known].tolist()]


def _equal(measures: Measures, numbers: Sequence[Fraction]) -> Flags:
    in_units = [number / measures.unit for number in numbers]
    if measures.are_floats:
        wanted = set(map(nearest_float, in_units))
    else:
        wanted = {int(number) for number in in_units if number.denominator == 1}
    if len(wanted) < 20:
        is_wanted = np.any(
            [np.zeros(len(measures.known), bool), *(measures.entries == entry for entry in wanted)], axis=0
        )
    else:
        is_wanted = np.fromiter(map(wanted.__contains__, measures.entries.tolist()), bool, len(measures.known))
    return np.asarray(measures.known & is_wanted)


def _equal_by_value(values: Values, gauge: Gauge, texts: Sequence[str], decided: Flags) -> tuple[Flags, Flags]:
    """The values that equal one of `texts`, and those that would if the column had another convention."""
    numbers = [literal(text, gauge.column) for text in texts]
    measures = Measures.of(gauge.convert(values))
    doubt = np.zeros(len(values), bool)
    if values.column.kind is not Kind.TEXT:
        return _equal(measures, numbers), doubt
    open_to_question = ~decided & ~are_codes(values.texts)
    if gauge.problem:
        for convention in gauge.conventions:
            if (open_to_question & parses(values.texts, gauge.scale, convention)).any():
                gauge.checked()
        return doubt, doubt
    misfits = open_to_question & ~measures.known
    for convention in gauge.scale.conventions if misfits.any() else ():
        doubt[misfits] |= _equal(Measures.of(parse(values.texts.filter(misfits), gauge.scale, convention)), numbers)
    return open_to_question & _equal(measures, numbers), doubt


def holding(columns: Sequence[str], values: Sequence[str | None], ignore_case: bool = False) -> RowTest:
    """The rows that have these values, as a report lists them."""
    tests = [
        IsNull(name) if value is None else OneOf(name, (value,), ignore_case, as_reported=True)
        for name, value in zip(columns, values, strict=True)
    ]
    return all_of(*tests)
