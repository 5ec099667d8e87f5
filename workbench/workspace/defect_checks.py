"""The checks whose defects can be sent, and choosing among them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from workbench.checks.defects import REJECTED, RULE, Defect, by_reason, of_finding, of_rule
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.model.plan import Hiding
from workbench.model.report import Report, TableReport
from workbench.model.rules import Verdict
from workbench.workspace.hiding import hidden
from workbench.workspace.history.recognition import dismissed_in
from workbench.workspace.slips import with_neighbours

_NAMES_TO_OFFER = 40


class Group(Enum):
    RULES = "Failing rule"
    MISFITS = "Does not fit"
    UNREAD = "Unreadable record"
    FAULTS = "Likely fault"
    LOOKS = "Worth a look"


_GROUP_NAMES = {
    "all": tuple(Group),
    "faults": (Group.FAULTS,),
    "looks": (Group.LOOKS,),
    RULE: (Group.RULES,),
    REJECTED: (Group.UNREAD,),
}


@dataclass(frozen=True)
class Check:
    key: str  # unique within its table, and the same whatever is hidden
    group: Group
    title: str
    rows: int | None  # as the profile counted them
    defects: tuple[Defect, ...] = ()  # none for the records that could not be read
    explanation: str = ""
    names: tuple[str, ...] = ()  # a rule's name and id

    @property
    def is_usual(self) -> bool:
        return self.group is not Group.LOOKS


Checks = dict[int, list[Check]]  # by their table's position


def checks_in(report: Report, hiding: Hiding) -> Checks:
    """Lists the checks that found something and are not dismissed, in words that quote no hidden value."""
    worded = hidden(report, with_neighbours(report, hiding))
    return {
        at: list(_checks(table, worded.tables[at], dismissed_in(report, at)))
        for at, table in enumerate(report.tables)
        if table.columns
    }


def _checks(table: TableReport, worded: TableReport, dismissed: Collection[str]) -> Iterator[Check]:
    """The rows come from `table`, and every word from `worded`."""
    for at, (outcome, shown) in enumerate(zip(table.outcomes, worded.outcomes, strict=True)):
        if outcome.verdict is Verdict.FAILED:
            defects = by_reason(replace(of_rule(outcome), reason=of_rule(shown).reason), outcome.cannot_tell)
            title = f"{shown.title} {shown.remark}".strip()
            names = tuple(filter(None, [outcome.name, outcome.rule]))
            yield Check(f"rule {at}", Group.RULES, title, outcome.failing, defects, shown.explanation, names)
    if table.receipt and (rejected := table.receipt.rejected):
        yield Check(REJECTED, Group.UNREAD, f"{counted(rejected, 'record')} could not be read.", rejected)
    for at, finding in sorted(enumerate(table.findings), key=lambda pair: not pair[1].is_fault):
        if finding.identity not in dismissed:
            group = Group.FAULTS if finding.is_fault else Group.LOOKS
            words = worded.findings[at]
            defects = tuple(replace(each, reason=each.reason or words.sentence) for each in of_finding(finding, at))
            yield Check(finding.identity, group, words.sentence, finding.rows, defects, words.explanation)


def checks_for(misfits: Mapping[int, Sequence[Defect]]) -> Checks:
    """Makes a check of each reason why rows would not load into a table."""
    return {
        position: [
            Check(f"misfit {at}", Group.MISFITS, defect.reason, defect.link.rows if defect.link else None, (defect,))
            for at, defect in enumerate(defects)
        ]
        for position, defects in misfits.items()
    }


def with_keys(checks: Checks, keys: Collection[tuple[int, str]]) -> Checks:
    return {at: [check for check in of_table if (at, check.key) in keys] for at, of_table in checks.items()}


def named(checks: Checks, names: Sequence[str]) -> Checks:
    """Picks checks by name. No names means the failing rules, the unreadable records and the likely faults."""
    if not names:
        return {at: [check for check in of_table if check.is_usual] for at, of_table in checks.items()}
    every = [check for of_table in checks.values() for check in of_table]
    for name in names:
        if name.casefold() not in _GROUP_NAMES and not any(_part_named(check, [name]) for check in every):
            offered = list(dict.fromkeys([*_GROUP_NAMES, *(known for check in every for known in _names_of(check))]))
            more = ", and more" if len(offered) > _NAMES_TO_OFFER else ""
            raise WorkbenchError(
                f'No failing rule or finding is called "{name}". Choose from: '
                f"{', '.join(offered[:_NAMES_TO_OFFER])}{more}."
            )
    return {at: [part for check in of_table if (part := _part_named(check, names))] for at, of_table in checks.items()}


def _names_of(check: Check) -> list[str]:
    return [*check.names[:1], *(name for defect in check.defects for name in _column_names(defect))]


def _column_names(defect: Defect) -> list[str]:
    return [f"{defect.check}:{column}" for column in defect.columns] or [defect.check]


def _part_named(check: Check, names: Sequence[str]) -> Check | None:
    """Returns the check if it is named. A finding about several columns is cut down to the named ones."""
    wanted = {name.casefold() for name in names}

    def is_wanted(*aliases: str) -> bool:
        return any(name.casefold() in wanted for name in aliases)

    if is_wanted(*check.names, *(name for name, groups in _GROUP_NAMES.items() if check.group in groups)):
        return check
    defects = tuple(defect for defect in check.defects if is_wanted(defect.check, *_column_names(defect)))
    if not defects or len(defects) == len(check.defects):
        return check if defects else None
    return replace(
        check, title=" ".join(defect.reason for defect in defects), rows=None, defects=defects, explanation=""
    )
