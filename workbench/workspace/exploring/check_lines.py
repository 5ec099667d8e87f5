"""A table's rules and findings as one list, the worst first."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from workbench.checks.defects import of_rule
from workbench.checks.fixes import fixes_for, has_suggestions
from workbench.checks.wording import outcome_text
from workbench.conditions import EVERY_ROW, AnyOf, Flagged
from workbench.conditions.base import RowTest
from workbench.conditions.rules import rule_sentence
from workbench.model.conditions import Link
from workbench.model.findings import Finding
from workbench.model.fixes import COPIES, Fix, Reach, fixes_in_force
from workbench.model.history import Tone
from workbench.model.names import counted
from workbench.model.report import Level
from workbench.model.rules import Severity, Verdict
from workbench.model.values import shorten
from workbench.workspace.document.document import Document
from workbench.workspace.document.rule_lines import RuleLine
from workbench.workspace.exploring.exploration import Exploration
from workbench.workspace.exploring.selection import Chip

CAN_BE_FIXED = "can be fixed"
MORE_TO_FIX = "more to fix"


class Section(Enum):
    FAILING = "Failing rules"
    UNCHECKED = "Not fully checked"
    FAULTS = "Likely faults"
    LOOKS = "Worth a look"
    PASSING = "Passing rules"
    DISMISSED = "Dismissed"

    @property
    def needs_attention(self) -> bool:
        return self not in (Section.PASSING, Section.DISMISSED)


@dataclass(frozen=True)
class CheckLine:
    """One line of the list: a finding, a rule or, with neither, something that could not be read."""

    key: str  # the same after every change to the list
    section: Section
    tone: Tone
    title: str
    text: str  # says more than the title
    explanation: str = ""
    link: Link | None = None
    columns: tuple[str, ...] = ()  # the columns whose cells the check objects to
    evidence: tuple[str, ...] = ()  # other columns that bear on it
    finding: Finding | None = None
    rule: RuleLine | None = None
    state: str = ""  # in a word or two
    fixes: tuple[Fix, ...] = ()  # the fixes that the user has accepted for the finding

    @property
    def remark(self) -> str:
        """What is most worth adding to the title, where there is room for one more line."""
        if self.rule:
            return " ".join(filter(None, [self.text, self.explanation]))
        return self.explanation or self.text

    def blamed(self) -> dict[str, RowTest]:
        """Gives, for each of the line's columns, the test for the rows in which that column is at fault."""
        parts = self.link.condition.children() if self.link and isinstance(self.link.condition, AnyOf) else ()
        by_column = {part.columns[-1]: part for part in parts if isinstance(part, Flagged)}
        return {name: by_column.get(name, EVERY_ROW) for name in self.columns}

    def chip(self) -> Chip:
        assert self.link is not None
        if self.finding:
            words = self.finding.reasons[0].rstrip(".") if len(self.finding.reasons) == 1 else self.title
            return Chip.of(self.link, words, self.finding.rule)
        return Chip.of(self.link, f"breaks: {self.title.rstrip('.')}", self.rule.rule if self.rule else None)


def check_lines(document: Document, position: int | None = None) -> list[CheckLine]:
    """Lists the checks of one table, by default the chosen one."""
    position = document.position if position is None else position
    table = document.report.tables[position]
    decided = document.decisions.of(position)
    fixes = {fix.key: fix for fix in fixes_in_force(decided.fixes, document.report.run_id)}
    lines = [_of_rule(line, at) for at, line in enumerate(document.rule_lines(position))]
    lines += [_of_finding(finding, finding.identity in decided.dismissed, fixes) for finding in table.findings]
    if table.cut_short:
        reason = next(note.full_text for note in table.messages if note.level in (Level.FAILED, Level.CANCELLED))
        lines.append(CheckLine("unread", Section.UNCHECKED, Tone.UNCHECKED, "The table was not read whole", reason))
    if table.receipt and table.receipt.rejected:
        title = f"{counted(table.receipt.rejected, 'record')} could not be read"
        lines.append(CheckLine("rejected", Section.UNCHECKED, Tone.UNCHECKED, title, table.receipt.sentence()))
    return worst_first(lines)


def worst_first(lines: Iterable[CheckLine]) -> list[CheckLine]:
    sections = list(Section)
    return sorted(lines, key=lambda line: (sections.index(line.section), line.tone.value))


def to_look_at(lines: Sequence[CheckLine], exploration: Exploration) -> list[tuple[CheckLine, str]]:
    """Picks the lines that need attention in the selected rows, each with a remark."""
    glance = exploration.counted
    picked = []
    for line in lines:
        rows = glance.rows_of(line.link) if glance else None
        if line.section.needs_attention and rows != 0:
            picked.append((line, line.remark if rows is None else f"{rows:,} of the selected rows"))
    return picked


def _of_finding(finding: Finding, is_dismissed: bool, fixes: Mapping[str, Fix]) -> CheckLine:
    section = Section.FAULTS if finding.is_fault else Section.LOOKS
    if is_dismissed:
        section = Section.DISMISSED
    tone = Tone.WARNING if section is Section.FAULTS else Tone.NOTE
    has_own_claim = finding.sentence.startswith(finding.claim)  # a finding from the first release does not
    title = finding.claim if has_own_claim else finding.sentence
    blamed = finding.columns[-max(1, len(finding.reasons)) :]
    evidence = (*finding.explained_by, *finding.columns)
    rest = finding.sentence.removeprefix(title).lstrip(",:;. ")
    text = rest[:1].upper() + rest[1:]
    accepted = tuple(fixes[fix.key] for fix in fixes_for(finding) if fix.key in fixes)
    line = CheckLine(finding.identity, section, tone, title, text, finding.explanation, finding.link, blamed, evidence)
    return replace(line, finding=finding, state=_fixing_state(finding, accepted), fixes=accepted)


def _fixing_state(finding: Finding, accepted: Sequence[Fix]) -> str:
    """A fix from an earlier delivery may not know all of this one's values."""
    if not accepted:
        return CAN_BE_FIXED if has_suggestions(finding) or finding.kind == COPIES else ""
    listed = {change.found and shorten(change.found) for fix in accepted for change in fix.changes}
    has_more = any(value.suggested is not None and value.found not in listed for value in finding.corrections)
    return MORE_TO_FIX if has_more and all(fix.reach is not Reach.ALL for fix in accepted) else "fixes accepted"


def _of_rule(line: RuleLine, position: int) -> CheckLine:
    """A rule is shown in full, even where the run's own record of it hides its values."""
    rule = line.rule
    outcome = line.outcome
    key = f"rule {rule.id if rule and rule.id else position}"
    note = "" if line.is_own else " It is only in this run."
    if outcome is None:
        assert rule is not None
        title = ": ".join(filter(None, [rule.name, rule_sentence(rule)]))
        return CheckLine(
            key, Section.UNCHECKED, Tone.UNCHECKED, title, "It is not checked yet.", rule=line, state="Not checked"
        )
    if rule:
        outcome = replace(outcome, sentence=rule_sentence(rule), name=rule.name)
    failure = Tone.FAILURE if outcome.severity is Severity.CRITICAL else Tone.WARNING
    looks = {Verdict.FAILED: (Section.FAILING, failure), Verdict.PASSED: (Section.PASSING, Tone.PASS)}
    section, tone = looks.get(outcome.verdict, (Section.UNCHECKED, Tone.UNCHECKED))
    severity = "" if outcome.severity is Severity.CRITICAL else f" Its severity is {outcome.severity}."
    text = f"{outcome_text(replace(outcome, explanation=''))}{severity}{note}".strip()
    evidence = (*outcome.explained_by, *(outcome.link.condition.all_columns()[:4] if outcome.link else ()))
    columns = of_rule(outcome).columns
    state = outcome.verdict.title()
    return CheckLine(
        key, section, tone, outcome.title, text, outcome.explanation, outcome.link, columns, evidence, None, line, state
    )
