"""Judging a table once it is profiled and its rules are checked: findings, explanations, and the count of defects."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from workbench.checks import inspection, why
from workbench.checks.account import account_of
from workbench.checks.findings import FROM_RESULTS, blank_in_group, orphans, total_row
from workbench.checks.findings.base import Detection, such_as
from workbench.checks.findings.cells import Cells
from workbench.checks.telling import findings_from
from workbench.conditions import Flagged, FoundIn, OneOf, Unless, all_of, any_of
from workbench.conditions.base import Names, row_test
from workbench.model.codes import Code
from workbench.model.control import Cancelled, ConnectionLost, Skipped, explain
from workbench.model.findings import Finding
from workbench.model.names import is_called
from workbench.model.report import GapKind, Level, Message, Relationship, TableReport
from workbench.model.results import Flaw, Hygiene
from workbench.model.rules import Outcome, Verdict
from workbench.model.selection import Superset, TableChoice
from workbench.model.values import shorten
from workbench.profiles.hygiene import can_have_faults
from workbench.tables.open_table import OpenTable

Explainable = TypeVar("Explainable", Finding, Outcome)

OWN_CODES = (Code.FINDINGS_NOT_SOUGHT, Code.NO_SCORE)  # of the messages that an assessment gives
_MOST_EXPLAINED = 100
_MOST_EXPLAINED_BY_SQL = 5  # each takes four more statements
_FLAW_EXAMPLES = 3
_EXCUSABLE = ("negative", "zero", "wrong-total", "blank-in-group", "dates-out-of-order")
_KINDS_OF_ROW = r"\b(type|kind|status|state|mode|reason|is|flag)\b|coupon|promo|voucher|refund|return|cancel"
_NOT_SOUGHT = (
    "These findings need the table in memory, and were not sought: values that slipped into another column, "
    "dissenters and blanks in a group, conflicting reports, wrong totals, dates out of order, and columns that are "
    "empty together."
)


def flaws_in(table: OpenTable, name: str) -> tuple[Flaw, ...]:
    """A column's own findings, as its Hygiene result lists them."""
    return tuple(
        Flaw(
            detection.kind,
            detection.count,
            tuple(correction.found or "" for correction in detection.corrections[:_FLAW_EXAMPLES]),
            Flagged(detection.kind, detection.columns),
        )
        for detection in inspection.in_column(table, name).found
    )


class Assessment:
    """Findings are sought in the columns that have a Hygiene result. A step that fails leaves the others standing."""

    def __init__(
        self,
        table: OpenTable,
        report: TableReport,
        is_whole_width: bool,
        say: Callable[[str], None] = lambda text: None,
    ) -> None:
        self._table = table
        self._say = say
        messages = tuple(message for message in report.messages if message.code not in OWN_CODES)
        self._report = replace(report, messages=messages)
        self._sought = [result.columns[0] for result in report.all(Hygiene)]
        unread = {
            message.column for message in report.messages if message.level is Level.FAILED and not message.request
        }
        self._readable = tuple(column.name for column in report.columns if column.name not in unread)
        self._names: Names = tuple(
            name for name in self._readable if name in self._sought or not can_have_faults(table.column(name))
        )
        self._among = () if is_whole_width and self._names == tuple(table.names) else self._names
        self._is_partial = len(self._names) < len(report.columns)

    def report(self, keys: Sequence[Relationship] = (), explains: bool = True) -> TableReport:
        """`keys` are the source's relationships. Without `explains`, the columns need not be at hand any more."""
        self._say("Looking for faults")
        detections = self._in_columns()
        with self._step(Code.FINDINGS_NOT_SOUGHT, "Not all findings could be sought."):
            detections += self._from_results(detections, keys)
        if self._sought and len(self._names) > 1:
            with self._step(Code.FINDINGS_NOT_SOUGHT, "The findings across columns could not be sought."):
                detections += self._across_columns()
        with self._step(Code.FINDINGS_NOT_SOUGHT, "Some cells may be in more than one finding."):
            detections = self._told_once(detections)
        findings = (*total_row.findings(self._table, self._report), *findings_from(detections, self._table.count))
        self._report = replace(self._report, findings=findings, account=None)
        if explains:
            with self._step(Code.FINDINGS_NOT_SOUGHT, "What sets the rows of each check apart could not be found."):
                self._explain()
        if self._sought and 2 * len(self._names) >= len(self._report.columns):
            self._say("Counting the defects")
            with self._step(Code.NO_SCORE, "The defects could not be counted, so there is no score."):
                account = account_of(self._table, self._report, self._names, self._is_partial)
                self._report = replace(self._report, account=account)
        return self._report

    @contextmanager
    def _step(self, code: Code, problem: str) -> Iterator[None]:
        try:
            yield
        except (Cancelled, ConnectionLost):
            raise
        except Exception as error:
            cause = explain(error)
            if isinstance(cause, Skipped):
                message = Message(Level.SKIPPED, cause.message if cause.code is code else f"{problem} {cause.message}")
            else:
                message = Message(Level.WARNING, problem, str(cause), gap=GapKind.FAILED_REQUEST)
            self._is_partial = True
            self._report = replace(self._report, messages=(*self._report.messages, replace(message, code=code)))

    def _in_columns(self) -> list[Detection]:
        found = (detection for name in self._sought for detection in inspection.in_column(self._table, name).found)
        return [replace(detection, rows=Flagged(detection.kind, detection.columns)) for detection in found]

    def _across_columns(self) -> list[Detection]:
        if not self._table.in_memory:
            raise Skipped(_NOT_SOUGHT, code=Code.FINDINGS_NOT_SOUGHT)
        found = inspection.across_columns(self._table, self._names).found
        optional = {name for key in self._report.declared.foreign_keys for name in key.columns}
        return [
            replace(detection, rows=Flagged(detection.kind, detection.columns, self._among))
            for detection in found
            if detection.kind != blank_in_group.KIND or detection.columns[-1] not in optional
        ]

    def _from_results(self, earlier: Sequence[Detection], keys: Sequence[Relationship]) -> list[Detection]:
        found = [detection for find in FROM_RESULTS for detection in find(self._table, self._report)]
        told = {(detection.kind, detection.columns) for detection in found}
        found += [detection for detection in self._orphans(keys) if (detection.kind, detection.columns) not in told]
        remaining = (self._apart_from(earlier, detection) if detection.gives_way else detection for detection in found)
        return list(filter(None, remaining))

    def _told_once(self, detections: Sequence[Detection]) -> list[Detection]:
        """A doubt about some values leaves out the cells of likely faults, as an orphan need not be an outlier too."""
        faults = [detection for detection in detections if detection.is_fault]
        remaining = (
            self._apart_from(faults, detection) if detection.texts and not detection.is_fault else detection
            for detection in detections
        )
        return list(filter(None, remaining))

    def _orphans(self, keys: Sequence[Relationship]) -> Iterator[Detection]:
        for key in keys:
            if key.child == self._report.table and key.orphans and key.is_likely:
                reference = FoundIn(key.child_columns, Superset(TableChoice(key.parent, key.parent_columns)))
                if set(key.child_columns) <= set(self._readable) and (rows := self._table.count(reference.opposite())):
                    yield orphans.lacking(reference, rows, is_fault=key.is_firm)

    def _apart_from(self, earlier: Sequence[Detection], detection: Detection) -> Detection | None:
        """Leaves out the cells of earlier faults. A placeholder is no valid e-mail address either, but is told once."""
        as_grave = [other for other in earlier if other.is_fault or not detection.is_fault]
        faults = [other for other in as_grave if other.blamed == detection.columns]
        if not faults:
            return detection
        rows = all_of(detection.rows, Unless(any_of(*(fault.rows for fault in faults))))
        if not (count := self._table.count(rows)):
            return None
        if count == detection.count:
            return detection
        left = set(map(shorten, Cells(self._table, *detection.columns).texts_where(rows)[0].to_pylist()))
        corrections = tuple(correction for correction in detection.corrections if correction.found in left)
        return replace(detection, rows=rows, count=count, corrections=corrections, detail=such_as(corrections))

    def _explain(self) -> None:
        """Explains the failing rules first, and then the findings in their order, as far as there is room."""
        report = self._report
        room = self._most_explained()
        failed = [outcome for outcome in report.outcomes if outcome.verdict is Verdict.FAILED and outcome.failing]
        failed = failed[:room]
        outcomes = tuple(self._explained(outcome) if outcome in failed else outcome for outcome in report.outcomes)
        room -= len(failed)
        findings = [*map(self._explained, report.findings[:room]), *report.findings[room:]]
        findings.sort(key=lambda finding: -finding.weight)
        self._report = replace(report, outcomes=outcomes, findings=tuple(findings))

    def _most_explained(self) -> int:
        if self._table.engine.is_cluster:  # every question would be a job
            return 0
        return _MOST_EXPLAINED if self._table.in_memory else _MOST_EXPLAINED_BY_SQL

    def _explained(self, check: Explainable) -> Explainable:
        if check.link is None:
            return check
        self._say("Finding what sets the rows apart")
        condition = check.link.condition
        tested = check.columns if isinstance(check, Finding) else condition.all_columns()
        is_about_whole_rows = len(tested) == len(self._readable) > 4
        others = [name for name in self._readable if is_about_whole_rows or name not in tested]
        trait = why.explanation(self._table, row_test(condition), others)
        if trait is None:
            return check
        explained = replace(check, explanation=trait.sentence(), explained_by=(trait.column,))
        return _excused(explained, trait) if isinstance(explained, Finding) else explained


def _excused(finding: Finding, trait: why.Trait) -> Finding:
    """Lowers a fault to a doubt if a kind of row explains it, as "Refund" explains negative quantities."""
    is_exact = (
        trait.inside == trait.selected and trait.outside <= trait.inside // 10 and isinstance(trait.condition, OneOf)
    )
    if finding.is_fault and finding.kind in _EXCUSABLE and is_exact and is_called(trait.column, _KINDS_OF_ROW):
        return replace(finding, is_fault=False, weight=1 - finding.weight)
    return finding
