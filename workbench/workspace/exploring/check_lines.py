"""A table's rules and findings as one list, the worst first."""

from dataclasses import dataclass, replace
from enum import Enum

from workbench.checks.defects import of_rule
from workbench.checks.wording import outcome_text
from workbench.conditions.rules import rule_sentence
from workbench.model.conditions import Link
from workbench.model.findings import Finding
from workbench.model.history import Tone
from workbench.model.names import counted
from workbench.model.rules import Severity, Verdict
from workbench.workspace.document.document import Document
from workbench.workspace.document.rule_lines import RuleLine
from workbench.workspace.exploring.selection import Chip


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
    state: str = ""  # of a rule, in a word or two

    @property
    def remark(self) -> str:
        """What is most worth adding to the title, where there is room for one more line."""
        return " ".join(
            filter(None, [self.text if self.rule else "", self.explanation or ("" if self.rule else self.text)])
        )

    def chip(self) -> Chip:
        assert self.link is not None
        if self.finding:
            words = self.finding.reasons[0].rstrip(".") if len(self.finding.reasons) == 1 else self.title
            return Chip.of(self.link, words, self.finding.rule)
        return Chip.of(self.link, f"breaks: {self.title.rstrip('.')}", self.rule.rule if self.rule else None)


def check_lines(document: Document) -> list[CheckLine]:
    table = document.table
    lines = [_of_rule(own, at) for at, own in enumerate(document.rule_lines(document.position))]
    lines += [_of_finding(own, own.identity in document.decided.dismissed) for own in table.findings]
    if table.receipt and table.receipt.rejected:
        title = f"{counted(table.receipt.rejected, 'record')} could not be read"
        lines.append(CheckLine("rejected", Section.UNCHECKED, Tone.UNCHECKED, title, table.receipt.sentence()))
    return sorted(lines, key=lambda own: (list(Section).index(own.section), own.tone.value))


def _of_finding(finding: Finding, is_dismissed: bool) -> CheckLine:
    section = Section.DISMISSED if is_dismissed else Section.FAULTS if finding.is_fault else Section.LOOKS
    tone = Tone.WARNING if section is Section.FAULTS else Tone.NOTE
    has_own_claim = finding.sentence.startswith(finding.claim)  # which one from the first release does not
    title = finding.claim if has_own_claim else finding.sentence
    blamed = finding.columns[-max(1, len(finding.reasons)) :]
    evidence = (*finding.explained_by, *finding.columns)
    rest = finding.sentence.removeprefix(title).lstrip(",:;. ")
    text = rest[:1].upper() + rest[1:]
    state = "has suggestions" if any(own.suggested is not None for own in finding.corrections) else ""
    line = CheckLine(finding.identity, section, tone, title, text, finding.explanation, finding.link, blamed, evidence)
    return replace(line, finding=finding, state=state)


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
