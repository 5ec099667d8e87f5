"""Outcomes and scores in words."""

from collections.abc import Sequence

from workbench.checks.verdict import Judgement
from workbench.model.findings import Finding
from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.rules import Outcome
from workbench.model.views import percent


def outcome_text(outcome: Outcome) -> str:
    if outcome.failing is None:
        return outcome.remark
    why = f" {outcome.explanation}" if outcome.explanation else ""
    return f"{outcome.failing:,} of {outcome.considered:,} rows fail. {outcome.remark}".strip() + why


def score_title(judgement: Judgement, tables: Sequence[TableReport]) -> str:
    is_partial = judgement.gaps or any(table.account is None or table.account.is_partial for table in tables)
    return "Score of what was checked" if is_partial else "Trust score"


def finding_text(finding: Finding) -> str:
    return f"{finding.sentence} {finding.explanation}".strip()


def certainty(finding: Finding) -> str:
    return "Likely fault" if finding.is_fault else "Worth a look"


def sound_rows_text(sound: int, records: int) -> str:
    verb = "has" if sound == 1 else "have"
    return f"{sound:,} of {counted(records, 'row')} ({percent(sound / records)}) {verb} no defect."


NO_SCORE = "This profile measured too little for a score. Run it with the Hygiene profile to get one."
