"""What is wrong with a table, one check at a time. The bars, the score and the defect list all read these."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from workbench.checks.findings import total_row
from workbench.conditions import AnyOf, Breaks, Flagged, Formula, all_of
from workbench.conditions.base import Names, row_test
from workbench.conditions.demands import surely
from workbench.conditions.groups import Unless
from workbench.model.conditions import Condition, Link
from workbench.model.findings import Finding
from workbench.model.report import TableReport
from workbench.model.rules import Outcome, Verdict

RULE = "rule"
REJECTED = "rejected-record"
_COLUMNS_TO_NAME = 4


@dataclass(frozen=True)
class Defect:
    """The cells of `columns` in the rows of `link`, or without columns those whole rows.

    Without a link it is about the table as a whole, or its rows cannot be found.
    """

    check: str  # the kind of finding, or one of the constants above
    reason: str
    link: Link | None
    columns: Names = ()
    finding: int | None = None  # its position among the table's findings

    @property
    def is_of_total_row(self) -> bool:
        return self.check == total_row.KIND

    @property
    def can_be_listed(self) -> bool:
        return self.link is not None or self.is_of_total_row


def defects_in(table: TableReport, dismissed: Collection[str] = ()) -> list[Defect]:
    """The failing rules, then the likely faults."""
    defects = [of_rule(outcome) for outcome in table.outcomes if outcome.verdict is Verdict.FAILED]
    for position, finding in enumerate(table.findings):
        if finding.is_fault and finding.identity not in dismissed:
            defects += of_finding(finding, position)
    return defects


def of_rule(outcome: Outcome) -> Defect:
    names: Names = ()
    if link := outcome.link:
        checks = tuple(part for part in link.condition.walk() if isinstance(part, Breaks))
        names = columns_to_name(AnyOf(checks) if checks else link.condition)
    remark = "" if outcome.cannot_tell else outcome.remark  # a remark on undecided rows is not true of them all
    return Defect(RULE, f"{outcome.title} {remark}".strip(), link, names)


def by_reason(defect: Defect, undecided: int) -> tuple[Defect, ...]:
    """Splits a rule's defect in two: the rows that plainly fail, and the `undecided` ones."""
    if not (undecided and defect.link):
        return (defect,)
    failing = row_test(defect.link.condition)
    sure = Link(surely(failing), (defect.link.rows or undecided) - undecided)
    doubtful = Link(all_of(failing, Unless(surely(failing))), undecided)
    reason = f"{defect.reason} We cannot tell for this row, where {cause_of_doubt(failing)}."
    return replace(defect, link=sure), replace(defect, link=doubtful, reason=reason)


def cause_of_doubt(condition: Condition) -> str:
    divides = any(isinstance(part, Formula) and part.divides for part in condition.walk())
    return "a cell is not the number, date or time that is needed" + (", or a divisor is zero" if divides else "")


def columns_to_name(condition: Condition) -> Names:
    """The columns that a defect is reported under, or none if it is about the whole row."""
    names = tuple(condition.all_columns())
    return names if len(names) <= _COLUMNS_TO_NAME else ()


def of_finding(finding: Finding, position: int) -> Iterator[Defect]:
    """A finding about several columns has a part for each."""
    link = finding.link
    parts = link.condition.children() if link and isinstance(link.condition, AnyOf) else ()
    if len(parts) > 1 and len(parts) == len(finding.reasons):
        for part, reason in zip(parts, finding.reasons, strict=True):
            yield Defect(finding.kind, reason, Link(part), part.own_columns()[-1:], position)
    else:
        blames_the_last = link is None or isinstance(link.condition, Flagged) or finding.kind == "near-dependency"
        columns = finding.columns[-1:] if blames_the_last else finding.columns
        yield Defect(finding.kind, " ".join(finding.reasons), link, columns, position)
