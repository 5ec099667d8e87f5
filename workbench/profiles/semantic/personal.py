"""Which columns hold personal data: by their names, their comments and their semantic types."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from workbench.model.codes import Code
from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError
from workbench.model.report import Column, Level, Message, Report, TableReport
from workbench.model.results import Meaning, ValueDistribution
from workbench.model.selection import Setting
from workbench.model.values import Kind
from workbench.profiles.semantic.discovery import discover
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.naming import declares_personal, subject_of, subject_of_comment, subject_of_list
from workbench.profiles.semantic.profile import SemanticProfile
from workbench.profiles.semantic.vocabulary import Subject
from workbench.tables.engine import Engine

_FLAGS = frozenset({"0", "1", "y", "n", "yes", "no", "t", "f", "true", "false"})
# Not logo@2x.png, nor the user of git@example.org:path.
_EMAIL = re.compile(r"\w@(?!\dx\.)(?:[\w-]{1,63}\.){1,5}[A-Za-z]{2,}(?![\w/-]|[:.]\w)")
_LEAST_WITH_EMAIL = 0.2  # of a column's values
_VALUES_TO_READ = 50


def with_personal(table: TableReport) -> TableReport:
    """Marks the personal columns, by whatever results the table has so far. It never takes a mark away."""
    return _marked(table, {column.name for column in table.columns if _is_personal(column, table)})


def with_personal_where_skipped(
    table: TableReport, messages: Sequence[Message], engine: Engine, library: Library, left_out: Collection[Setting]
) -> TableReport:
    """The SQL engine counts no semantic type in a column with very many values, but it can still discover one.

    Nor does a column stop being personal because the user left its semantic type out.
    """
    skipped = {
        message.column
        for message in messages
        if message.level is Level.SKIPPED and message.request.startswith(SemanticProfile.request_id)
    }
    skipped |= {setting.name for setting in left_out if setting.value == SemanticProfile.name}
    names = {c.name for c in table.columns if c.name in skipped and _has_personal_type(c, engine, library)}
    # No result lists the values of lists and records. On a cluster, reading some would be one more job.
    nested = {message.column for message in messages if message.code is Code.NESTED_COLUMN and not engine.is_cluster}
    names |= {c.name for c in table.columns if c.name in nested and _has_emails(c, engine)}
    return _marked(table, names)


def personal_names(report: Report) -> tuple[str, ...]:
    """The names of the personal columns. They are judged anew as well, since a profile from SSIS has no marks."""
    columns = (column for table in report.tables for column in with_personal(table).columns)
    return tuple(dict.fromkeys(column.name for column in columns if column.personal))


def looks_personal(column: Column, table_name: str, engine: Engine, library: Library) -> bool:
    """Judges a column that has not been profiled, by its name and some of its values."""
    values: list[str] = []
    with suppress(WorkbenchError):  # the name of an unreadable column still tells
        values = [item.value for item in engine.commonest(column.name, len(_FLAGS))]
    if is_called_personal(column, table_name, values):
        return True
    return _has_personal_type(column, engine, library) or _has_emails(column, engine)


def _marked(table: TableReport, names: Collection[str]) -> TableReport:
    return replace(table, columns=tuple(replace(c, personal=True) if c.name in names else c for c in table.columns))


def _is_personal(column: Column, table: TableReport) -> bool:
    meaning = table.find(Meaning, column.name)
    values = table.find(ValueDistribution, column.name)
    commonest = [item.value for item in values.commonest[: len(_FLAGS)]] if values else []
    if (meaning and meaning.personal) or is_called_personal(column, table.table.name, commonest):
        return True
    listed = (*values.commonest, *values.rarest) if values and column.kind is Kind.TEXT else ()
    return _mention_emails({item.value for item in listed}.union(values.samples if values else ()))


def _mention_emails(texts: Collection[str]) -> bool:
    """Whether enough of the texts have an e-mail address in them, as free text, lists and records may."""
    found = sum("@" in text and _EMAIL.search(text) is not None for text in texts)
    return found > 0 and found >= _LEAST_WITH_EMAIL * len(texts)


def _has_emails(column: Column, engine: Engine) -> bool:
    if column.kind not in (Kind.TEXT, Kind.NESTED):
        return False
    try:
        return _mention_emails([item.value for item in engine.first_values(column.name, _VALUES_TO_READ)])
    except (Cancelled, ConnectionLost):
        raise
    except WorkbenchError:
        return False


def _has_personal_type(column: Column, engine: Engine, library: Library) -> bool:
    try:
        found = discover(engine, column, library)
    except (Cancelled, ConnectionLost):
        raise
    except WorkbenchError:
        return False
    return found is not None and found.personal


def is_called_personal(column: Column, table_name: str, commonest: Collection[str]) -> bool:
    """The type or the values may show that a column called `email` only says whether there is one."""
    if declares_personal(column.comment):
        return True
    subject = subject_of(column.name, table_name) or subject_of_comment(column.comment)
    if subject is None and column.measured_kind in (Kind.TEXT, Kind.NESTED):
        subject = subject_of_list(column.name)
    if subject is None:
        return False
    if subject is Subject.GENDER:
        return True
    is_flag = bool(commonest) and _FLAGS.issuperset(text.casefold() for text in commonest)
    return not is_flag and _can_hold(column.kind, subject)


def _can_hold(kind: Kind, subject: Subject) -> bool:
    if kind.is_moment:
        return subject is Subject.BIRTH
    if kind.is_number:
        return subject in (Subject.BIRTH, Subject.PAY, Subject.NUMBER)
    return kind is not Kind.BOOLEAN
