"""The trust score: a weighted mean of shares, each of which is two counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from workbench.conditions import IsNull, Parses
from workbench.model import results
from workbench.model.conditions import Link
from workbench.model.history import Portion
from workbench.model.report import TableReport
from workbench.model.rules import Outcome, Verdict
from workbench.profiles import view_of

DEFAULT_WEIGHTS = {"validity": 3, "completeness": 2, "uniqueness": 2, "rules": 3, "freshness": 1}


@dataclass(frozen=True)
class Part:
    name: str
    good: int
    total: int
    link: Link | None = None  # to the rows that are not good


@dataclass(frozen=True)
class Dimension:
    name: str
    unit: str
    parts: tuple[Part, ...]

    @property
    def good(self) -> int:
        return sum(part.good for part in self.parts)

    @property
    def total(self) -> int:
        """0 means that it was not measured."""
        return sum(part.total for part in self.parts)


def dimensions(table: TableReport, outcomes: Sequence[Outcome]) -> list[Dimension]:
    rows = table.rows or 0
    validity = {
        found.columns[0]: Part(found.columns[0], found.count or 0, (found.count or 0) + found.unparsed_rows, link)
        for found in table.all(results.Statistics)
        if table.column(found.columns[0]).parses_as
        and (link := Link(Parses(found.columns[0], negated=True), found.unparsed_rows))
    }
    for meaning in (found for found in table.all(results.Meaning) if found.validates):
        name = meaning.columns[0]
        invalid = view_of(meaning).link(meaning, table)
        validity[name] = Part(f"{name} ({meaning.type_name})", meaning.valid, meaning.valid + meaning.invalid, invalid)
    filled = [
        Part(n.columns[0], rows - n.nulls, rows, Link(IsNull(n.columns[0]), n.nulls))
        for n in table.all(results.NullRatio)
    ]
    unique = [
        Part("Whole rows", rows - d.surplus, rows, view_of(d).link(d, table)) for d in table.all(results.DuplicateRows)
    ]

    def passed(fresh: bool) -> tuple[Part, ...]:
        return tuple(
            Part(o.title, int(o.verdict in (Verdict.PASSED, Verdict.INCOMPLETE)), 1, o.link)
            for o in outcomes
            if o.about_freshness == fresh
        )

    return [
        Dimension("validity", "values with a type are valid", tuple(validity.values())),
        Dimension("completeness", "cells are not null", tuple(filled)),
        Dimension("uniqueness", "rows are not copies", tuple(unique)),
        Dimension("rules", "rules hold", passed(fresh=False)),
        Dimension("freshness", "freshness rules hold", passed(fresh=True)),
    ]


def score(measured: Sequence[Dimension | Portion], weights: Mapping[str, int]) -> float | None:
    """The weighted score, from 0 to 1. A dimension that was not measured, or weighs 0, is left out."""
    counted = [
        (weights[found.name], found.good / found.total) for found in measured if found.total and weights[found.name] > 0
    ]
    return sum(weight * share for weight, share in counted) / sum(weight for weight, _ in counted) if counted else None
