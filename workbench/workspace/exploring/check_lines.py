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
    """Of a finding, of a rule, or with neither of the records that could not be read."""

    key: str  # the same after every change to the list
    section: Section
    tone: Tone
    title: str
    text: str  # says more than the title
    explanation: str = ""
    link: Link | None = None
    columns: tuple[str, ...] = ()  # whose cells it objects to
    evidence: tuple[str, ...] = ()  # other columns that bear on it
    finding: Finding | None = None
    rule: RuleLine | None = None
    state: str = ""  # in a word or two
    fixes: tuple[Fix, ...] = ()  # that the user has accepted for it

    @property
    def remark(self) -> str:
        """What is most worth adding to the title, where there is room for one more line."""
        return " ".join(
            filter(None, [self.text if self.rule else "", self.explanation or ("" if self.rule else self.text)])
        )

    def blamed(self) -> dict[str, RowTest]:
        """For each of its columns, in which of its rows that column is at fault."""
        parts = self.link.condition.children() if self.link and isinstance(self.link.condition, AnyOf) else ()
        own = {part.columns[-1]: part for part in parts if isinstance(part, Flagged)}
        return {name: own.get(name, EVERY_ROW) for name in self.columns}

    def chip(self) -> Chip:
        assert self.link is not None
        if self.finding:
            words = self.finding.reasons[0].rstrip(".") if len(self.finding.reasons) == 1 else self.title
            return Chip.of(self.link, words, self.finding.rule)
        return Chip.of(self.link, f"breaks: {self.title.rstrip('.')}", self.rule.rule if self.rule else None)


def check_lines(document: Document, position: int | None = None) -> list[CheckLine]:
    """By default, of the chosen table."""
    position = document.position if position is None else position
    table, decided = document.report.tables[position], document.decisions.of(position)
    fixes = {own.key: own for own in fixes_in_force(decided.fixes, document.report.run_id)}
    lines = [_of_rule(own, at) for at, own in enumerate(document.rule_lines(position))]
    lines += [_of_finding(own, own.identity in decided.dismissed, fixes) for own in table.findings]
    if table.cut_short:
        reason = next(own.full_text for own in table.messages if own.level in (Level.FAILED, Level.CANCELLED))
        lines.append(CheckLine("unread", Section.UNCHECKED, Tone.UNCHECKED, "The table was not read whole", reason))
    if table.receipt and table.receipt.rejected:
        title = f"{counted(table.receipt.rejected, 'record')} could not be read"
        lines.append(CheckLine("rejected", Section.UNCHECKED, Tone.UNCHECKED, title, table.receipt.sentence()))
    return worst_first(lines)


def worst_first(lines: Iterable[CheckLine]) -> list[CheckLine]:
    sections = list(Section)
    return sorted(lines, key=lambda own: (sections.index(own.section), own.tone.value))


def to_look_at(lines: Sequence[CheckLine], exploration: Exploration) -> list[tuple[CheckLine, str]]:
    """Those that need attention in the selected rows, each with a remark."""
    glance = exploration.counted
    counts = [(own, glance.rows_of(own.link) if glance else None) for own in lines if own.section.needs_attention]
    return [
        (own, own.remark if rows is None else f"{rows:,} of the selected rows") for own, rows in counts if rows != 0
    ]


def _of_finding(finding: Finding, is_dismissed: bool, fixes: Mapping[str, Fix]) -> CheckLine:
    section = Section.DISMISSED if is_dismissed else Section.FAULTS if finding.is_fault else Section.LOOKS
    tone = Tone.WARNING if section is Section.FAULTS else Tone.NOTE
    has_own_claim = finding.sentence.startswith(finding.claim)  # which one from the first release does not
    title = finding.claim if has_own_claim else finding.sentence
    blamed = finding.columns[-max(1, len(finding.reasons)) :]
    evidence = (*finding.explained_by, *finding.columns)
    rest = finding.sentence.removeprefix(title).lstrip(",:;. ")
    text = rest[:1].upper() + rest[1:]
    accepted = tuple(fixes[own.key] for own in fixes_for(finding) if own.key in fixes)
    line = CheckLine(finding.identity, section, tone, title, text, finding.explanation, finding.link, blamed, evidence)
    return replace(line, finding=finding, state=_fixing_state(finding, accepted), fixes=accepted)


def _fixing_state(finding: Finding, accepted: Sequence[Fix]) -> str:
    """A fix from an earlier delivery may not know all of this one's values."""
    if not accepted:
        return CAN_BE_FIXED if has_suggestions(finding) or finding.kind == COPIES else ""
    listed = {change.found and shorten(change.found) for fix in accepted for change in fix.changes}
    has_more = any(own.suggested is not None and own.found not in listed for own in finding.corrections)
    return MORE_TO_FIX if has_more and all(own.reach is not Reach.ALL for own in accepted) else "fixes accepted"


def _of_rule(line: RuleLine, position: int) -> CheckLine:
    """A rule is shown in full, even where the run's own record of it hides its values."""
    rule, outcome = line.rule, line.outcome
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
