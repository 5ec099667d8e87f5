"""Functional dependencies. NULL is a value on both sides."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from workbench.conditions import Dissents, Unless, all_of, holding
from workbench.model.codes import Code, Remedy
from workbench.model.conditions import Link
from workbench.model.control import Skipped
from workbench.model.names import counted, listing
from workbench.model.plan import Request
from workbench.model.report import Level, Message, TableReport
from workbench.model.results import Dependency
from workbench.model.thresholds import TRIVIAL_DETERMINANT
from workbench.model.views import Cell, Chart, Detail, DetailKind, Grid, Rows, Share
from workbench.profiles import lattice
from workbench.profiles.base import (
    Search,
    TableProfile,
    View,
    data,
    known,
    label,
    part_note,
    rows_holding,
    rows_of,
    strength_share,
)
from workbench.profiles.equivalence import LEAST_GROUP, equivalent_groups
from workbench.profiles.options import IGNORE_CASE, MAX_VIOLATIONS, THRESHOLD, Option, exact
from workbench.tables.engine import DissentingGroups, Engine, Names

FD_WIDTH = Option(
    "fd-width", "Most columns in a determinant", 1, "Try determinants of up to this many columns.", 0, 1000
)
ALL_DEPENDENCIES = Option(
    "all-dependencies", "List trivial ones too", False, "Also list what a key, a constant or chance explains."
)
ON_SERVER = Option(
    "search-on-server", "Search on a server too", False, "Search even where each candidate is a query on a server."
)
MOST_LISTED = 5_000
# After this many dependencies' worth of violations has been listed, each further one lists only a few.
_LISTED_IN_FULL = 200
_FEW_VIOLATIONS = 1
_TOO_MANY = (
    f"The search stopped at {MOST_LISTED:,} dependencies, which is the limit. "
    "Choose fewer columns, a higher strength or a smaller width."
)
_ENOUGH_BY_CHANCE = 10


class DependencyProfile(TableProfile):
    name = "dependency"
    title = "Functional dependency"
    question = "Which columns determine others?"
    request_id = "FDReq"
    options = (FD_WIDTH, THRESHOLD, MAX_VIOLATIONS, IGNORE_CASE, ALL_DEPENDENCIES, ON_SERVER)

    def cost(self, request: Request, columns: int) -> int:
        free = columns - len(request.columns)
        sets = lattice.count_sets(free - 1, FD_WIDTH.of(request), bool(request.columns))
        return sets * (max(free, 0) if request.dependent is None else 1)

    def run(self, search: Search) -> Iterator[Dependency | Message]:
        request = search.request
        engine = self.comparing(search.engine, request)
        if not engine.rows:
            return
        if search.on_server and request.is_general and not ON_SERVER.of(request):
            if not (cost := self.cost(request, len(search.columns))):
                return
            raise Skipped(
                f"On a server this search can take a scan of the table for each of {cost:,} combinations, "
                f'so it runs only if you choose "{ON_SERVER.label}".',
                code=Code.TOO_COSTLY,
                options=(Remedy.SEARCH_ON_SERVER,),
            )
        groups = self._groups(search, engine)
        for first, *others in groups:
            for name in others:
                exact_one = _result(engine, request, (first,), name, 0, too_few=False, limit=0)
                yield replace(exact_one, stands_for_dependent=True)
            yield _about_a_group(request, first, others)
        stood_for = {name for group in groups for name in group[1:]}
        remaining = tuple(name for name in search.columns if name not in stood_for)
        yield from self._telling(replace(search, columns=remaining), engine)

    def _telling(self, search: Search, engine: Engine) -> Iterator[Dependency | Message]:
        """Yields the dependencies that no key, constant column or chance explains, unless all are wanted."""
        request = search.request
        by_name = bool(request.columns) and request.dependent is not None and not FD_WIDTH.of(request)
        tolerance = 1 if by_name else 1 - exact(THRESHOLD.of(request))
        commonest = cache(engine.largest_group)
        list_all = by_name or ALL_DEPENDENCIES.of(request)
        left_out = listed = violations_listed = 0
        for determinant, passing in self._minimal(search, engine, int(tolerance * engine.rows), list_all):
            repeats = engine.rows - (next(engine.combinations([determinant])) or 0)
            near_key = engine.rows - repeats >= TRIVIAL_DETERMINANT * engine.rows
            if near_key and not list_all:
                left_out += len(passing)
                continue
            for dependent, violations in passing.items():
                by_chance = repeats * (1 - Fraction(commonest(dependent), engine.rows))
                telling = commonest(dependent) < engine.rows and violations <= min(tolerance * repeats, by_chance / 2)
                if telling or list_all:
                    if (listed := listed + 1) > MOST_LISTED:
                        raise Skipped(_TOO_MANY, code=Code.TOO_COSTLY)
                    limit = MAX_VIOLATIONS.of(request)
                    if violations_listed > limit * _LISTED_IN_FULL:
                        limit = min(limit, _FEW_VIOLATIONS)
                    too_few = by_chance < _ENOUGH_BY_CHANCE
                    result = _result(engine, request, determinant, dependent, violations, too_few, limit)
                    violations_listed += len(result.violations)
                    yield replace(result, trivial=not by_name and (near_key or not telling))
                else:
                    left_out += 1
        if left_out:
            text = (
                f"Left out: {counted(left_out, 'dependency', 'dependencies')} that a key, a constant column or chance "
                f'would explain. "{ALL_DEPENDENCIES.label}" lists them.'
            )
            yield Message(
                Level.NOTE, text, request=request.id, code=Code.TRIVIAL_DEPENDENCIES, options=(Remedy.ALL_DEPENDENCIES,)
            )

    def _groups(self, search: Search, engine: Engine) -> list[Names]:
        """Finds the large groups of equivalent columns. Keys are equivalent too, but that is trivial."""
        request = search.request
        names = search.free_columns()
        if request.named_columns or not FD_WIDTH.of(request) or len(names) < LEAST_GROUP:
            return []
        lattice.refuse_if_too_many(self.cost(request, len(names)), Remedy.FD_WIDTH)
        return list(
            equivalent_groups(engine, names, max(_ENOUGH_BY_CHANCE, int((1 - TRIVIAL_DETERMINANT) * engine.rows) + 1))
        )

    def _minimal(
        self, search: Search, engine: Engine, most: int, list_all: bool
    ) -> Iterator[tuple[Names, dict[str, int]]]:
        """Each determinant with the dependents that it is the first to pass for, and their violating rows."""
        request = search.request
        named = request.columns
        width = FD_WIDTH.of(request)
        free = search.free_columns(request.named_columns)
        lattice.refuse_if_too_many(self.cost(request, len(free) + len(request.named_columns)), Remedy.FD_WIDTH)
        dependents = free if request.dependent is None else [request.dependent]
        level = {c: tuple(name for name in dependents if name not in c) for c in lattice.first_level(named, free)}
        size = 0 if named else 1
        # What a key or near key determines is left out, so its violations need not be counted.
        unwanted = 0 if list_all else min(most, int((1 - TRIVIAL_DETERMINANT) * engine.rows))
        while level and size <= width:
            failed: dict[Names, set[str]] = {}
            answers = engine.violating_rows({named + columns: rest for columns, rest in level.items()}, most, unwanted)
            for done, (columns, passing) in enumerate(zip(level, answers, strict=True)):
                search.say(f"determinants of {counted(len(named) + size, 'column')}, {done:,} of {len(level):,} tried")
                if passing:
                    yield named + columns, passing
                if size < width and (rest := set(level[columns]) - passing.keys()):
                    failed[columns] = rest
            level = {}
            size += 1
            for wider, subsets in lattice.next_level(failed, free):
                if rest := set.intersection(*(failed[subset] for subset in subsets)) - set(wider):
                    level[wider] = tuple(name for name in dependents if name in rest)


def _about_a_group(request: Request, first: str, others: list[str]) -> Message:
    text = (
        f'{len(others) + 1:,} columns each determine all the others. "{first}" is listed as determining them, '
        "and stands for them in the other dependencies."
    )
    return Message(
        Level.NOTE,
        text,
        f"They are {listing([first, *others], most=10)}.",
        request=request.id,
        code=Code.EQUIVALENT_COLUMNS,
    )


def _result(
    engine: Engine, request: Request, determinant: Names, dependent: str, violations: int, too_few: bool, limit: int
) -> Dependency:
    dissents = engine.dissents(determinant, dependent, limit) if violations else DissentingGroups(0, ())
    return Dependency(
        request=request.id,
        columns=determinant,
        dependent=dependent,
        rows=engine.rows,
        strength=(engine.rows - violations) / engine.rows,
        violating_rows=violations,
        violating_groups=dissents.groups,
        too_few_repeats=too_few,
        violations=dissents.largest,
    )


class DependencyView(View[Dependency]):
    result_type = Dependency
    name = "dependencies"
    profile = DependencyProfile.name
    title = "Functional dependencies"
    headings = ("Determinant", "Dependent", "Strength", "Violating rows", "Rows", "Note")
    nothing_found = "No dependency was found. To try more columns or a lower strength, choose Edit and open Options."
    no_details = "No violations to list."

    def subject(self, result: Dependency) -> str:
        return f"{', '.join(result.columns)} → {result.dependent}"

    def summary(self, result: Dependency, table: TableReport) -> tuple[Cell, ...]:
        rows = rows_of(result, table)
        violating = result.violating_rows
        strength = strength_share(None if violating is None else rows - violating, rows, result.strength)
        note = "too few repeats to tell" if result.too_few_repeats else ""
        if result.stands_for_dependent:
            note = "and the reverse, so both determine the same columns"
        return ", ".join(result.columns), result.dependent, strength, known(violating), rows, note

    def sentence(self, result: Dependency, table: TableReport) -> str:
        verb = "determines" if len(result.columns) == 1 else "together determine"
        rows = rows_holding(result.strength, table)
        doubt = " There are too few repeats to tell this from chance." if result.too_few_repeats else ""
        return f"{', '.join(result.columns)} {verb} {result.dependent} in {rows}.{doubt}"

    def details(self, result: Dependency, table: TableReport) -> list[Detail]:
        ordered = sorted(result.violations, key=lambda item: -item.violations)
        if not ordered:
            return []
        headings = (*result.columns, f"Commonest {result.dependent}", "Rows with it", "Other rows", "Support")
        rows: Rows = tuple(
            (
                *data((*item.determinant, item.commonest), (*result.columns, result.dependent), table),
                item.support,
                item.violations,
                Share(item.support, item.support + item.violations),
            )
            for item in ordered
        )
        note = part_note(len(ordered), result.violating_groups, "groups with violations")
        chart = Chart(
            f"Violations of {self.subject(result)}",
            ", ".join(result.columns),
            tuple(label(item.determinant) for item in ordered),
            tuple(item.violations for item in ordered),
            "Violating rows",
            violations=True,
            note=note,
        )
        folded = result.ignoring_case
        groups = [holding(result.columns, item.determinant, folded) for item in ordered]
        others = [Unless(holding([result.dependent], [item.commonest], folded)) for item in ordered]
        links = tuple(map(Link, map(all_of, groups, others), chart.heights))
        return [Detail(DetailKind.VIOLATIONS, "Violations", Grid(headings, rows), chart, note, links)]

    def link(self, result: Dependency, table: TableReport) -> Link:
        columns = (*result.columns, result.dependent)
        return Link(Dissents(columns, result.ignoring_case), result.violating_rows)

    def rank(self, result: Dependency) -> float:
        return (2 if result.too_few_repeats else 0) - result.strength
