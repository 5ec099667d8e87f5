"""Outcomes and scores in words."""

from workbench.checks.verdict import Judgement
from workbench.model.rules import Outcome, Verdict


def outcome_text(outcome: Outcome) -> str:
    if outcome.failing is None:
        return outcome.remark
    return f"{outcome.failing:,} of {outcome.considered:,} rows fail. {outcome.remark}".strip()


def score_title(judgement: Judgement) -> str:
    return "Score of what was checked" if judgement.gaps else "Trust score"


OUTCOME_HEADINGS = ("Verdict", "Severity", "Rule", "Found")


def outcome_row(outcome: Outcome) -> tuple[str, str, str, str]:
    mark = {Verdict.PASSED: "✓", Verdict.FAILED: "✗"}.get(outcome.verdict, "?")
    return f"{mark} {outcome.verdict.title()}", outcome.severity.title(), outcome.title, outcome_text(outcome)
