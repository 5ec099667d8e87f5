"""The verdict in a few words, as the window and the report give it."""

from collections import defaultdict
from dataclasses import dataclass

from workbench.checks.rules import tally
from workbench.checks.verdict import judge, judge_table
from workbench.model.history import Standing, Tone
from workbench.model.names import counted, listing
from workbench.model.report import Level, Report, TableReport
from workbench.model.results import Hygiene
from workbench.model.rules import Severity, Verdict

_TROUBLES = {Standing.FAILED: "Failed", Standing.ERROR: "Not fully checked", Standing.WARNINGS: "With warnings"}
_WORDS = {
    Tone.FAILURE: "Not fit for use",
    Tone.UNCHECKED: "Not fully checked",
    Tone.WARNING: "Needs a look before use",
    Tone.NOTE: "Not judged",
    Tone.PASS: "No faults found",
}
_WORDS_WITH_RULES = _WORDS | {Tone.WARNING: "Fit for use, with care", Tone.PASS: "Fit for use"}


@dataclass(frozen=True)
class Headline:
    tone: Tone
    words: str
    reason: str


def verdict_words(tone: Tone, has_rules: bool) -> str:
    """Only rules can make data fit for use."""
    return (_WORDS_WITH_RULES if has_rules else _WORDS)[tone]


def tables_tally(report: Report) -> str:
    """Names the tables that did not pass, and counts the rest."""
    names = defaultdict(list)
    for position, table in enumerate(report.tables):
        names[judge_table(report, position).standing].append(str(table.table))
    sentences = [
        f"{words}: {listing(names[standing], most=10)}." for standing, words in _TROUBLES.items() if names[standing]
    ]
    if passed := len(names[Standing.PASSED]):
        sentences.append(f"{counted(passed, 'table')} passed.")
    if without := len(names[Standing.NO_RULES]):
        sentences.append(f"{counted(without, 'table has', 'tables have')} no rules.")
    return " ".join(sentences)


def _fails_a_critical_rule(table: TableReport) -> bool:
    return any(
        outcome.verdict is Verdict.FAILED and outcome.severity is Severity.CRITICAL for outcome in table.outcomes
    )


def headline_of(report: Report, faults: int, serious_changes: int = 0) -> Headline:
    """`faults` counts the likely faults that were not dismissed."""
    judgement = judge(report)
    outcomes = [outcome for table in report.tables for outcome in table.outcomes]
    skipped = sum(bool(message.request) for message in report.messages(Level.SKIPPED))
    sampled = any(table.sampled for table in report.tables)
    reasons = [tally(outcomes) if outcomes else "No rules were set, so nothing here passes or fails the data."]
    if outcomes and len(report.tables) > 1:
        reasons.append(tables_tally(report))
    if faults:
        reasons.append(f"{counted(faults, 'finding looks', 'findings look')} like a fault.")
    if serious_changes:
        reasons.append(f"It has {counted(serious_changes, 'serious change')} since the run that it is compared with.")
    if judgement.gaps:
        reasons.append(judgement.summary())
    if skipped:
        reasons.append(f"{counted(skipped, 'search was', 'searches were')} left out; see the messages.")
    if sampled:
        reasons.append("Only some of the rows were checked.")
    reason = " ".join(reasons)
    failing = sum(map(_fails_a_critical_rule, report.tables))
    if failing and len(report.tables) > 1:
        return Headline(Tone.FAILURE, counted(failing, "table fails", "tables fail"), reason)
    if failing:
        tone = Tone.FAILURE
    elif judgement.gaps:
        tone = Tone.UNCHECKED
    elif faults or serious_changes or (outcomes and (sampled or judgement.standing is Standing.WARNINGS)):
        tone = Tone.WARNING
    elif not outcomes and report.plan and not any(table.rows for table in report.tables):
        return Headline(Tone.WARNING, "No rows", f"There is nothing to judge. {reason}")
    else:
        tone = Tone.PASS if outcomes or any(table.all(Hygiene) for table in report.tables) else Tone.NOTE
    return Headline(tone, verdict_words(tone, has_rules=bool(outcomes)), reason)
