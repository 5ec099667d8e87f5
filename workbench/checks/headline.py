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


@dataclass(frozen=True)
class Headline:
    tone: Tone
    words: str
    reason: str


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
    if failing := sum(map(_fails_a_critical_rule, report.tables)):
        words = counted(failing, "table fails", "tables fail") if len(report.tables) > 1 else "Not fit for use"
        return Headline(Tone.FAILURE, words, reason)
    if judgement.gaps:
        return Headline(Tone.UNCHECKED, "Not fully checked", reason)
    if outcomes and (judgement.standing is Standing.WARNINGS or faults or serious_changes or sampled):
        return Headline(Tone.WARNING, "Fit for use, with care", reason)
    if outcomes:
        return Headline(Tone.PASS, "Fit for use", reason)
    if faults or serious_changes:
        return Headline(Tone.WARNING, "Needs a look before use", reason)
    if not any(table.rows for table in report.tables) and report.plan:
        return Headline(Tone.WARNING, "No rows", f"There is nothing to judge. {reason}")
    were_sought = any(table.all(Hygiene) for table in report.tables)
    return Headline(Tone.PASS, "No faults found", reason) if were_sought else Headline(Tone.NOTE, "Not judged", reason)
