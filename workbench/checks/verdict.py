"""The one verdict on a run. The window, the report, the history and every exit status show what is decided here.

It goes by the rules' outcomes and by the *gaps*: whatever was meant to be checked and was not. What is left out by
design, such as a title or a search that is too costly on a server, is no gap.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten

from workbench.model.gaps import gaps_in_reading
from workbench.model.history import Standing
from workbench.model.names import counted
from workbench.model.plan import Plan, Request
from workbench.model.report import Gap, GapKind, Level, Message, Report, TableReport
from workbench.model.rules import Outcome, Severity, Verdict
from workbench.model.selection import TableChoice
from workbench.profiles import PROFILES

_WORST_FIRST = (Standing.ERROR, Standing.FAILED, Standing.WARNINGS, Standing.PASSED, Standing.NO_RULES)
_GAPS_TO_TELL = 3
_LONGEST_CAUSE = 160
_OF_THE_WORK = (GapKind.CUT_SHORT, GapKind.FAILED_REQUEST, GapKind.CHANGED_SOURCE)


@dataclass(frozen=True)
class Judgement:
    standing: Standing
    gaps: tuple[Gap, ...]
    causes: Mapping[Gap, str]  # in the source's words, which may quote data and so are no part of a gap

    @property
    def work_failed(self) -> bool:
        """Some figures are missing or unsound, whatever the rules say."""
        return any(gap.kind in _OF_THE_WORK for gap in self.gaps)

    def summary(self) -> str:
        """The first few gaps with their causes, in a line."""
        rest = len(self.gaps) - _GAPS_TO_TELL
        more = [f"There {'is' if rest == 1 else 'are'} {counted(rest, 'more gap')}."] if rest > 0 else []
        return " ".join([*map(self._with_cause, self.gaps[:_GAPS_TO_TELL]), *more])

    def _with_cause(self, gap: Gap) -> str:
        cause = shorten(self.causes.get(gap, ""), _LONGEST_CAUSE, placeholder="…")
        return f"{gap.text.removesuffix('.')} ({cause.removesuffix('.')})." if cause else gap.text


def judge(report: Report) -> Judgement:
    """A report stands as the worst of its tables does. With several tables, each gap names its table."""
    each = [judge_table(report, position) for position in range(len(report.tables))]
    of_the_run = {remark.text for remark in report.plan.remarks} if report.plan else set()
    gaps: dict[Gap, str] = {}
    for table, judgement in zip(report.tables, each, strict=True):
        for gap in judgement.gaps:
            has_name = gap.kind is GapKind.MISSING_TABLE or gap.text == f"Could not read {table.table}."
            named = (
                gap
                if has_name or gap.text in of_the_run or len(each) == 1
                else replace(gap, text=f"{table.table}: {gap.text}")
            )
            gaps[named] = judgement.causes.get(gap, "")
    standings = {judgement.standing for judgement in each}
    if report.partial and not any(gap.kind is GapKind.CUT_SHORT for gap in gaps):
        gaps[Gap(GapKind.CUT_SHORT, "The run was stopped early.")] = ""
        standings.add(Standing.ERROR)
    return Judgement(worst_of(standings), tuple(gaps), gaps)


def worst_of(standings: Iterable[Standing]) -> Standing:
    return min(standings, key=_WORST_FIRST.index, default=Standing.NO_RULES)


def judge_table(report: Report, position: int) -> Judgement:
    table = report.tables[position]
    plan = report.plan
    choice = plan.tables[position] if plan else TableChoice(table.table)
    causes = dict(_gaps_in_work(table, plan, choice))
    gaps = [*causes, *gaps_in_reading(table.receipt, choice.reading)]
    gaps += _gaps_in_rules(table.outcomes, is_explained=bool(gaps))
    return Judgement(_standing(table.outcomes, gaps), tuple(gaps), causes)


def _standing(outcomes: Sequence[Outcome], gaps: Sequence[Gap]) -> Standing:
    """Only a critical rule stops a pipeline by failing, but any gap does."""
    failed = [outcome.severity for outcome in outcomes if outcome.verdict is Verdict.FAILED]
    if any(gap.kind is not GapKind.UNSUPPORTED_RULE for gap in gaps):
        return Standing.ERROR
    if Severity.CRITICAL in failed:
        return Standing.FAILED
    if gaps:
        return Standing.ERROR
    if failed:
        return Standing.WARNINGS
    return Standing.PASSED if outcomes else Standing.NO_RULES


def _gaps_in_work(table: TableReport, plan: Plan | None, choice: TableChoice) -> Iterator[tuple[Gap, str]]:
    if plan and table.rows is None and not table.cut_short:
        yield Gap(GapKind.CUT_SHORT, "The table was not read."), ""
    for message in table.messages:
        if kind := _kind_of(message, plan, choice):
            subject = _subject(message, plan)
            gap = Gap(kind, f"{subject}: {message.text}" if subject else message.text, message.options)
            yield gap, message.detail if message.level is Level.FAILED else ""


def _kind_of(message: Message, plan: Plan | None, choice: TableChoice) -> GapKind | None:
    if message.gap:
        return message.gap
    if message.level in (Level.FAILED, Level.CANCELLED):
        return GapKind.FAILED_REQUEST if message.request or message.column is not None else GapKind.CUT_SHORT
    request = _request_of(message, plan)
    if message.level is not Level.SKIPPED or request is None:
        return None
    chosen_type = request.profile == "semantic" and any(setting.name == message.column for setting in choice.meanings)
    return GapKind.SKIPPED_REQUEST if request.listed or not request.is_general or chosen_type else None


def _request_of(message: Message, plan: Plan | None) -> Request | None:
    requests = plan.requests if plan else ()
    return next((request for request in requests if request.id == message.request), None)


def _subject(message: Message, plan: Plan | None) -> str:
    request = _request_of(message, plan)
    title = PROFILES[request.profile].title if request and request.profile in PROFILES else ""
    return " of ".join(filter(None, [title, message.column]))


def _gaps_in_rules(outcomes: Sequence[Outcome], is_explained: bool) -> Iterator[Gap]:
    verdicts = [outcome.verdict for outcome in outcomes]
    if errors := verdicts.count(Verdict.ERROR):
        yield Gap(GapKind.RULE_ERROR, f"{counted(errors, 'rule')} could not be checked.")
    if unsupported := verdicts.count(Verdict.UNSUPPORTED):
        yield Gap(
            GapKind.UNSUPPORTED_RULE, f"{counted(unsupported, 'expectation is', 'expectations are')} unsupported."
        )
    if Verdict.INCOMPLETE in verdicts and not is_explained:  # they were checked again, after the source had changed
        yield Gap(GapKind.CHANGED_SOURCE, "When the rules were last checked, not all of the source could be read.")
