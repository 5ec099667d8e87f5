"""Value inclusion. A subset row with a NULL in any of its columns is left out."""

from collections.abc import Iterator
from dataclasses import replace

from workbench.conditions import FoundIn
from workbench.model.conditions import Link
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Request
from workbench.model.report import Column, TableReport
from workbench.model.results import Inclusion
from workbench.model.selection import Superset
from workbench.model.values import Kind
from workbench.model.views import NOT_APPLICABLE, Cell, Detail
from workbench.profiles.base import Search, TableProfile, View, known, rows_holding, strength_share
from workbench.profiles.key import repeat_details
from workbench.profiles.options import IGNORE_CASE, MAX_VIOLATIONS, THRESHOLD, Option, exact

SUPERSET_KEY = Option(
    "superset-key-threshold", "Least key strength there", 0.95, "With any column, try only supersets this near a key."
)


def alike(one: Column, other: Column) -> bool:
    """Whether it makes sense to look for one column's values in the other unasked."""
    return (one.kind.is_number and other.kind.is_number) or one.kind is other.kind is not Kind.NESTED


class InclusionProfile(TableProfile):
    name = "inclusion"
    title = "Value inclusion"
    question = "Are a column's values all found in another table?"
    request_id = "InclusionReq"
    options = (THRESHOLD, SUPERSET_KEY, MAX_VIOLATIONS, IGNORE_CASE)
    general = False

    def validate(self, request: Request) -> None:
        super().validate(request)
        if request.superset and (len(request.columns) or 1) != (len(request.superset.choice.columns) or 1):
            raise WorkbenchError("An inclusion needs as many columns on one side as on the other.")

    def cost(self, request: Request, columns: int) -> int:
        return 1 if request.columns else columns

    def run(self, search: Search) -> Iterator[Inclusion]:
        from workbench.tables.inclusion import Side

        request = search.request
        opened = search.comparison()
        assert request.superset is not None
        other = request.superset.choice
        source = request.superset.source
        subset, superset = (self.comparing(engine, request) for engine in (opened.subset, opened.superset))
        by_name = bool(request.columns and other.columns)
        parents = [other.columns] if other.columns else [(name,) for name in opened.superset_columns]
        if not by_name:
            needed = exact(SUPERSET_KEY.of(request)) * superset.rows
            parents = [p for p, n in zip(parents, superset.combinations(parents), strict=True) if (n or 0) >= needed]
        for child in [request.columns] if request.columns else [(name,) for name in search.columns]:
            for parent in parents:
                if not by_name and not alike(subset.column(child[0]), superset.column(parent[0])):
                    continue
                if not by_name and child == parent and source is None and other.table == request.table:
                    continue
                search.say(f"{', '.join(child)} in {other.table}")
                overlap = opened.comparer.overlap(
                    Side(subset, child), Side(superset, parent), MAX_VIOLATIONS.of(request)
                )
                if by_name or 0 < overlap.rows - overlap.missing_rows >= exact(THRESHOLD.of(request)) * overlap.rows:
                    yield Inclusion(
                        request=request.id,
                        columns=child,
                        rows=subset.rows,
                        superset=other.table,
                        superset_columns=parent,
                        superset_source=source.name if source else "",
                        strength=(overlap.rows - overlap.missing_rows) / overlap.rows if overlap.rows else 1.0,
                        reference=Superset(replace(other, columns=parent), source),
                        compared=overlap.rows,
                        missing_rows=overlap.missing_rows,
                        missing_values=overlap.missing_values,
                        violations=overlap.missing,
                    )


class InclusionView(View[Inclusion]):
    result_type = Inclusion
    name = "inclusions"
    profile = InclusionProfile.name
    title = "Value inclusions"
    headings = ("Subset", "Superset", "Strength", "Missing rows", "Missing values", "Rows compared")
    nothing_found = "No inclusion is strong enough."
    no_details = "No missing values to list."

    def _superset(self, result: Inclusion) -> str:
        elsewhere = result.superset_source not in ("", str(result.superset))
        source = f"{result.superset_source} › " if elsewhere else ""
        return f"{source}{result.superset} ({', '.join(result.superset_columns)})"

    def subject(self, result: Inclusion) -> str:
        return f"{', '.join(result.columns)} in {self._superset(result)}"

    def summary(self, result: Inclusion, table: TableReport) -> tuple[Cell, ...]:
        compared = result.compared
        missing = result.missing_rows or 0
        strength = strength_share(None if compared is None else compared - missing, compared or 0, result.strength)
        counts = map(known, (result.missing_rows, result.missing_values, compared))
        return ", ".join(result.columns), self._superset(result), strength if compared != 0 else NOT_APPLICABLE, *counts

    def sentence(self, result: Inclusion, table: TableReport) -> str:
        columns = ", ".join(result.columns)
        if result.compared == 0:
            return f"{columns} has no values to look up."
        rows = rows_holding(result.strength, table)
        missing = f"; it is missing for {counted(result.missing_rows, 'row')}" if result.missing_rows else ""
        return f"{columns} is found in {self._superset(result)} for {rows}{missing}."

    def details(self, result: Inclusion, table: TableReport) -> list[Detail]:
        subject = f"of {self.subject(result)}"
        return repeat_details("Missing values", subject, result.violations, result.missing_values, result, table)

    def link(self, result: Inclusion, table: TableReport) -> Link | None:
        if result.reference is None:
            return None
        return Link(FoundIn(result.columns, result.reference, result.ignoring_case, negated=True), result.missing_rows)

    def rank(self, result: Inclusion) -> float:
        return -result.strength
