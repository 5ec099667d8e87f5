"""The verdict in a few words, as the window and the report give it."""

from dataclasses import dataclass

from workbench.checks.rules import tally
from workbench.checks.verdict import judge
from workbench.model.history import Standing, Tone
from workbench.model.names import counted
from workbench.model.report import Level, Report
from workbench.model.results import Hygiene
from workbench.model.rules import Severity, Verdict


@dataclass(frozen=True)
class Headline:
    tone: Tone
    words: str
    reason: str


def headline_of(report: Report, faults: int) -> Headline:
    """`faults` counts the likely faults that were not dismissed."""
    judgement = judge(report)
    outcomes = [outcome for own in report.tables for outcome in own.outcomes]
    skipped = sum(bool(message.request) for message in report.messages(Level.SKIPPED))
    sampled = any(own.sampled for own in report.tables)
    reasons = [tally(outcomes) if outcomes else "No rules were set, so nothing here passes or fails the data."]
    if faults:
        reasons.append(f"{counted(faults, 'finding looks', 'findings look')} like a fault.")
    if judgement.gaps:
        reasons.append(judgement.summary())
    if skipped:
        reasons.append(f"{counted(skipped, 'search was', 'searches were')} left out; see the messages.")
    if sampled:
        reasons.append("Only some of the rows were checked.")
    reason = " ".join(reasons)
    if any(o.verdict is Verdict.FAILED and o.severity is Severity.CRITICAL for o in outcomes):
        return Headline(Tone.FAILURE, "Not fit for use", reason)
    if judgement.gaps:
        return Headline(Tone.UNCHECKED, "Not fully checked", reason)
    if outcomes and (judgement.standing is Standing.WARNINGS or faults or sampled):
        return Headline(Tone.WARNING, "Fit for use, with care", reason)
    if outcomes:
        return Headline(Tone.PASS, "Fit for use", reason)
    if faults:
        return Headline(Tone.WARNING, "Needs a look before use", reason)
    if not any(own.rows for own in report.tables) and report.plan:
        return Headline(Tone.WARNING, "No rows", f"There is nothing to judge. {reason}")
    were_sought = any(own.all(Hygiene) for own in report.tables)
    return Headline(Tone.PASS, "No faults found", reason) if were_sought else Headline(Tone.NOTE, "Not judged", reason)
