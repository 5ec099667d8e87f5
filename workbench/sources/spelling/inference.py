"""The type of a text file's column, decided from all of its values."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import pyarrow as pa

from workbench.model.codes import Code, Remedy
from workbench.model.names import counted, listing
from workbench.model.report import Column, Conventions, Level, Message
from workbench.model.selection import DATE_ORDERS, ColumnSetting, Reading
from workbench.model.values import Kind
from workbench.sources.arrow import describe, kind_of
from workbench.sources.base import Question
from workbench.sources.spelling.base import Counts, Parser, Survey, matches
from workbench.sources.spelling.booleans import BooleanSurvey
from workbench.sources.spelling.centuries import century_for
from workbench.sources.spelling.dates import DateSurvey
from workbench.sources.spelling.numbers import NOT_FINITE, NumberSurvey, has_stored_fraction

Batches = Callable[[], Iterable[tuple[pa.Array, Counts]]]

_LIKE_A_DATE = re.compile(r"\d+[-/.]\d\d?[-/.]\d")
_MISFIT_SHARE = 0.1  # of a column's values; with more, it is plain text
_WAYS = {
    ".": "with a decimal point",
    ",": "with a decimal comma",
    "dmy": "day first",
    "mdy": "month first",
    "ymd": "year first",
}
_QUESTIONS = {
    "decimal": "The mark in these numbers could be a decimal mark or a thousands mark, so the column stays text. "
    "Choose the decimal mark.",
    "date_order": "These dates could be read in more than one order of day, month and year, so the column stays "
    "text. Choose the date order.",
}
_REMEDIES = {"decimal": Remedy.DECIMAL, "date_order": Remedy.DATE_ORDER}


@dataclass(frozen=True)
class Decision:
    """How one column is read. With no parser it is plain text, perhaps because `question` is open."""

    parser: Parser | None = None
    question: Question | None = None
    conventions: Conventions = field(default_factory=Conventions)


@dataclass(frozen=True)
class Habits:
    """What a kind of file suggests. Workbooks and JSON have numbers of their own, which always use a point."""

    usual_decimal: str = ""
    native_numbers: bool = False
    stored_numbers: frozenset[str] = frozenset()


def in_growing_batches(values: pa.Array, counts: Counts) -> Iterator[tuple[pa.Array, Counts]]:
    """Small batches first, so that a column of words is given up early."""
    start = 0
    size = 2_000
    while start < len(values):
        yield values.slice(start, size), counts[start : start + size]
        start += size
        size = min(size * 2, 64_000)


def allowed_misfits(rows: int) -> int:
    return max(int(rows * _MISFIT_SHARE), 1 if rows >= 4 else 0)


def candidates(batches: Batches, rows: int, setting: ColumnSetting, habits: Habits) -> list[Parser]:
    """The best ways to read a column with `rows` values; several mean that its own values do not settle it."""
    if setting.kind or setting.date_pattern:
        return _chosen_parsers(batches, rows, setting, habits)
    allowed = allowed_misfits(rows)
    if not rows:
        return []
    if _is_mostly_words(batches, allowed):
        return _best([BooleanSurvey()], batches, 0)
    # No text is both a number and a date, so the order only saves time.
    ways = [partial(_number_parsers, batches, allowed, habits), partial(_date_parsers, batches, allowed, setting)]
    first = next((values[0].as_py() for values, _ in batches()), "")
    likelier, other = ways[::-1] if _LIKE_A_DATE.match(first) else ways
    return likelier() or other() or _best([DateSurvey(), BooleanSurvey()], batches, allowed)


def _is_mostly_words(batches: Batches, allowed: int) -> bool:
    """One cheap pass that spares most text columns all the others."""
    words = others = 0
    for values, counts in batches():
        hopeful = matches(values, rf"\D{{0,22}}\d[^@]*|{NOT_FINITE}")
        words += int(counts[~hopeful].sum())
        others += int(counts[hopeful].sum())
        if words > allowed or others > 100 * words:
            break
    return words > allowed


def _chosen_parsers(batches: Batches, rows: int, setting: ColumnSetting, habits: Habits) -> list[Parser]:
    """The user's choice stands however many values do not fit it."""
    kind = setting.kind
    if kind is None or kind.is_moment:
        if setting.date_pattern or kind is Kind.TIME:
            return _best([_date_survey("", setting)], batches, rows)
        return _date_parsers(batches, rows, setting)
    if kind.is_number:
        return _number_parsers(batches, rows, habits, kind)
    return _best([BooleanSurvey(wanted=True)], batches, rows) if kind is Kind.BOOLEAN else []


def _run(survey: Survey, batches: Batches, allowed: int) -> Parser | None:
    for values, counts in batches():
        survey.add(values, counts)
        if survey.misfit_rows > allowed:
            return None
    return survey.parser()


def _fewest_misfits(parsers: Iterable[Parser | None]) -> list[Parser]:
    fitting = [parser for parser in parsers if parser]
    return [parser for parser in fitting if parser.misfit_rows == min(other.misfit_rows for other in fitting)]


def _best(surveys: Iterable[Survey], batches: Batches, allowed: int) -> list[Parser]:
    return _fewest_misfits(_run(survey, batches, allowed) for survey in surveys)


def _number_parsers(batches: Batches, allowed: int, habits: Habits, wanted: Kind | None = None) -> list[Parser]:
    point = _run(NumberSurvey(".", wanted), batches, allowed)
    if point and not point.misfit_rows and not point.question:
        return [point]
    comma = _run(NumberSurvey(",", wanted), batches, point.misfit_rows if point else allowed)
    if comma and any(has_stored_fraction(values, habits.stored_numbers) for values, _ in batches()):
        comma = None
    best = _fewest_misfits([point, comma])
    return best if all(parser.question for parser in best) else best[:1]


def _date_survey(order: str, setting: ColumnSetting) -> DateSurvey:
    return DateSurvey(
        order,
        setting.date_pattern,
        with_clock=setting.kind is Kind.DATETIME,
        century=century_for(setting.column, setting.name),
        day_numbers=setting.kind in (Kind.DATE, Kind.DATETIME) and not setting.date_pattern,
    )


def _date_parsers(batches: Batches, allowed: int, setting: ColumnSetting) -> list[Parser]:
    day_first, *others = (_date_survey(order, setting) for order in DATE_ORDERS)
    parsers = {day_first: _run(day_first, batches, allowed)}
    if (parser := parsers[day_first]) and not parser.misfit_rows and not parser.question:
        return [parser]
    parsers |= {survey: _run(survey, batches, parser.misfit_rows if parser else allowed) for survey in others}
    best = _fewest_misfits(parsers.values())
    tied = [survey for survey, parser in parsers.items() if parser in best]
    kept = [parser for survey in rivals(tied) if (parser := parsers[survey])]
    if len(tied) > 1 and tied[0].checksum == tied[1].checksum and len(kept) == 1:
        return [replace(kept[0], question="")]  # such dates say nothing about the order of other columns
    return kept


def rivals(tied: list[DateSurvey]) -> list[DateSurvey]:
    """The orders that are worth choosing between, among those that fit equally many values."""
    if len(tied) > 1 and tied[-1].order == "ymd" and tied[-1].span >= min(survey.span for survey in tied[:-1]):
        tied = tied[:-1]  # nearly any 23/04/24 also reads year first; that counts only if it brings the dates closer
    return tied[:1] if len({survey.checksum for survey in tied}) == 1 else tied


def decide(
    survey: Callable[[list[str]], Iterable[list[Parser]]],
    wanted: list[str],
    names: list[str],
    reading: Reading,
    habits: Habits,
) -> dict[str, Decision]:
    """Columns that are not wanted are surveyed only if they might settle the spelling of those that are."""
    parsers_by_column = dict(zip(wanted, survey(wanted), strict=True))
    if any(len(parsers) > 1 for parsers in parsers_by_column.values()):
        others = [name for name in names if name not in parsers_by_column]
        parsers_by_column |= zip(others, survey(others), strict=True)
    return _settle(parsers_by_column, reading, habits)


def _settle(parsers_by_column: Mapping[str, list[Parser]], reading: Reading, habits: Habits) -> dict[str, Decision]:
    """Chooses among each column's readings: by the user's options, then by the rest of the file."""
    sure = [parsers[0] for parsers in parsers_by_column.values() if len(parsers) == 1]
    voters = [parser for parser in sure if not (habits.native_numbers and parser.points_only)]
    answers = {}
    borrowed = set()  # the questions that only other columns answer
    options = (("decimal", reading.decimal, habits.usual_decimal), ("date_order", reading.date_order, ""))
    for question, chosen, usual in options:
        votes = {parser.answer for parser in voters if parser.question == question}
        answers[question] = chosen or (votes.pop() if len(votes) == 1 else usual)
        if answers[question] not in (chosen, usual):
            borrowed.add(question)
    of_file = Conventions(answers["decimal"], answers["date_order"], habits.native_numbers, habits.stored_numbers)
    decisions = {}
    for name, parsers in parsers_by_column.items():
        decision = _decision(parsers, answers, borrowed, habits)
        decisions[name] = replace(decision, conventions=_own_conventions(decision, of_file))
    return decisions


def _decision(parsers: list[Parser], answers: Mapping[str, str], borrowed: set[str], habits: Habits) -> Decision:
    if not parsers:
        return Decision()
    if len(parsers) == 1 or (habits.native_numbers and parsers[0].points_only):
        return Decision(parsers[0])
    settled = next((parser for parser in parsers if parser.answer == answers.get(parser.question)), None)
    if settled is None:
        return Decision(question=Question(parsers[0].question, tuple(parser.answer for parser in parsers)))
    if settled.question not in borrowed:
        return Decision(settled)
    caveat = f"Its own values could be read in two ways. Like the other columns, it is read {_WAYS[settled.answer]}."
    return Decision(replace(settled, caveat=f"{caveat} {settled.caveat}".strip()))


def _own_conventions(decision: Decision, usual: Conventions) -> Conventions:
    if decision.parser and decision.parser.question == "decimal":
        return replace(usual, decimal=decision.parser.answer)
    if decision.parser and decision.parser.question == "date_order":
        return replace(usual, date_order=decision.parser.answer)
    return usual


def _why_text(name: str, question: Question | None, type_was_chosen: bool) -> list[Message]:
    if question:
        text = _QUESTIONS[question.option]
        options = (_REMEDIES[question.option],)
        return [Message(Level.WARNING, text, column=name, code=Code.UNSETTLED_SPELLING, options=options)]
    if type_was_chosen:
        text = "Stays text, because its values do not fit that type."
        return [Message(Level.WARNING, text, column=name, code=Code.STAYS_TEXT)]
    return []


def typed_column(
    name: str, decision: Decision, setting: ColumnSetting, merges: list[str]
) -> tuple[Column, list[Message]]:
    """Describes the column that a decision gives, and says why if it stays text.

    `merges` has two spellings of one value, if there are any. Typing the column would then change a count.
    """
    conventions = replace(decision.conventions, chosen_as_text=setting.kind is Kind.TEXT)
    text = Column(name, Kind.TEXT, "text", written=True, conventions=conventions)
    parser = decision.parser
    chosen = setting.kind not in (None, Kind.TEXT) or bool(setting.date_pattern and not setting.kind)
    if setting.kind is Kind.NESTED:
        return Column(name, Kind.NESTED, "json"), []
    if not parser:
        return text, _why_text(name, decision.question, chosen)
    typed = replace(describe(name, parser.arrow_type), written=True, spelling=parser.spelling, conventions=conventions)
    if typed.kind in (Kind.INTEGER, Kind.FLOAT, Kind.BOOLEAN):
        typed = replace(typed, type_name=typed.kind.value)
    messages = [Message(Level.WARNING, parser.caveat, column=name, code=Code.ASSUMED_SPELLING)] if parser.caveat else []
    if not parser.misfit_rows and parser.lossless and not merges:
        return typed, messages
    kind = kind_of(parser.arrow_type)
    noun = "number" if kind.is_number else kind.value
    if setting.kind is Kind.INTEGER:
        noun = "whole number"
    if parser.misfit_rows:
        reason = counted(parser.misfit_rows, f"value is not a {noun}", f"values are not {noun}s")
    else:
        reason = f"one {noun} is spelled in two ways" if merges else "it has more digits than any type can hold"
    example = f"For example, {listing(merges)}." if merges else ""
    level = Level.WARNING if chosen else Level.NOTE
    messages.append(Message(level, f"Stays text, because {reason}.", example, column=name, code=Code.STAYS_TEXT))
    if kind is Kind.BOOLEAN or not parser.lossless:
        return text, messages
    return replace(typed, kind=Kind.TEXT, type_name=f"text holding {noun}s", parses_as=kind), messages
