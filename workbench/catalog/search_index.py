"""Keeping the search index true. Triggers note which data sets change, and each transaction ends by catching up."""

import json
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from sqlite3 import Connection

from workbench.catalog import data_sets, runs
from workbench.checks.findings import slipped_value
from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.decisions import Decisions
from workbench.model.plan import Hiding, Plan
from workbench.model.report import GapKind, TableReport
from workbench.model.results import Meaning, Statistics, ValueDistribution
from workbench.model.search import Matched, folded, squeezed

SEPARATOR = "\x1f"  # around each text of a term, so that a whole text can be told from a part of one
_LOOSELY_SPELLED = (Matched.DESCRIPTION, Matched.VALUE)  # these keep their spaces and punctuation, unlike names
_Term = tuple[str, Matched, Sequence[str]]  # the column, or none for the table; what the texts are; the texts


def as_bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def packed(texts: Sequence[str]) -> bytes:
    return zlib.compress(json.dumps(texts).encode(), 1)


def unpacked(content: bytes) -> list[str]:
    return list(json.loads(zlib.decompress(content)))


def catch_up(database: Connection) -> None:
    stale = database.execute("SELECT id FROM data_sets WHERE id IN (SELECT data_set FROM search_changes)")
    changed = "SELECT id FROM runs WHERE data_set = ? AND id IS NOT ? AND id IN (SELECT run FROM search_changes)"
    for (data_set,) in stale.fetchall():
        database.execute("DELETE FROM search_tables WHERE data_set = ?", (data_set,))
        latest = _latest_whole_run(database, data_set)
        for (run,) in database.execute(changed, (data_set, latest)).fetchall():
            with suppress(WorkbenchError):
                _note_hiding(database, data_set, runs.plan(database, run))
        with suppress(WorkbenchError):  # what is damaged is not found
            if latest:
                _index(database, data_set, latest)
    database.execute("DELETE FROM search_changes")


def _note_hiding(database: Connection, data_set: int, plan: Plan | None) -> None:
    """Notes the columns that a plan hides.

    The note outlives the run, or deleting that run would bring an earlier one's values back.
    """
    if plan is None:
        return
    names = [None] if plan.hiding.everything else list[str | None](plan.hiding.columns)
    had = {name for choice in plan.tables for name in choice.hidden}
    database.executemany(
        "INSERT INTO ever_hidden SELECT ?, ?, ? EXCEPT SELECT * FROM ever_hidden WHERE data_set = ?1",
        [(data_set, name, name in had) for name in (*names, *had)],
    )


def _ever_hidden(database: Connection, data_set: int, table: TableReport) -> Hiding:
    notes = database.execute("SELECT name, was_there FROM ever_hidden WHERE data_set = ?", (data_set,)).fetchall()
    names = [column.name for column in table.columns]
    # A hidden column that this run lacks may be here under another name.
    if any(name is None or (was_there and not Hiding(columns=(name,)).covers(*names)) for name, was_there in notes):
        return Hiding(everything=True)
    hiding = Hiding(columns=tuple(name for name, _ in notes))
    twins = [note.column for note in table.messages if note.code is Code.SHOWS_HIDDEN_VALUES and note.column]
    slips = [finding for finding in table.findings if finding.kind == slipped_value.KIND]
    neighbours = [name for slip in slips if hiding.covers(*slip.columns) for name in slip.columns]
    return hiding | Hiding(columns=(*twins, *neighbours))


def _latest_whole_run(database: Connection, data_set: int) -> int | None:
    """Finds the latest delivery that was profiled to its end, or else the latest that names the columns."""
    for most in (1, -1):  # it is nearly always the very last, and a feed may have thousands
        deliveries = runs.listed(database, data_set, most, with_looks=False)
        for run in deliveries:
            if run.summary.profiled and all(gap.kind is not GapKind.CUT_SHORT for gap in run.summary.gaps):
                return run.id
    return next((run.id for run in deliveries if runs.header(database, run.id)), None)


def _index(database: Connection, data_set: int, run: int) -> None:
    report = runs.report(database, run)
    _note_hiding(database, data_set, report.plan)
    _note_hiding(database, data_set, data_sets.plan(database, data_set))
    table = report.tables[0]
    terms = list(_terms(table, data_sets.decisions(database, data_set), _ever_hidden(database, data_set, table)))
    if squeezed(name := data_sets.name_of(database, data_set)) not in squeezed(str(table.table)):
        terms.append(("", Matched.DATA_SET, [name]))
    source = report.plan.source.name if report.plan else table.database or table.server
    where = data_set, run, source, str(table.table), as_bytes(squeezed(str(table.table)))
    database.execute("INSERT INTO search_tables VALUES (?, ?, ?, ?, ?)", where)
    database.executemany(
        "INSERT INTO search_terms VALUES (NULL, ?, ?, ?, ?, ?)",
        [(data_set, column, kind, _searched(kind, texts), packed(texts)) for column, kind, texts in terms if texts],
    )


def _searched(kind: Matched, texts: Sequence[str]) -> bytes:
    spellings = map(folded if kind in _LOOSELY_SPELLED else squeezed, texts)
    return as_bytes(SEPARATOR + SEPARATOR.join(spellings) + SEPARATOR)


def _terms(table: TableReport, decided: Decisions, hiding: Hiding) -> Iterator[_Term]:
    own_words = {setting.name: setting.value for setting in decided.descriptions}

    def description(column: str) -> list[str]:
        """A source's comment may quote any value, so it goes as soon as one is hidden, as it does in a profile."""
        text = own_words.get(column, "") if hiding else decided.description(table, column)
        return [text] if text else []

    listed = {column.name: _listed_values(table, column.name) for column in table.columns}
    secrets = {text for name, texts in listed.items() if hiding.covers(name) for text in texts}
    yield "", Matched.TABLE, [str(table.table), table.table.name]
    yield "", Matched.DESCRIPTION, description("")
    for column in table.columns:
        name = column.name
        meaning = table.find(Meaning, name)
        yield name, Matched.COLUMN, [name]
        yield name, Matched.DESCRIPTION, description(name)
        yield name, Matched.TYPE, [column.type_name]
        yield name, Matched.SEMANTIC_TYPE, [meaning.type_name] if meaning else []
        yield name, Matched.PERSONAL, ["personal data"] if column.personal else []
        yield name, Matched.VALUE, [text for text in listed[name] if text not in secrets]


def _listed_values(table: TableReport, column: str) -> list[str]:
    texts: list[str | None] = []
    for result in table.about(column):
        if isinstance(result, ValueDistribution):
            texts += [*(item.value for item in (*result.commonest, *result.rarest)), *result.samples]
        elif isinstance(result, Statistics):
            texts += [result.minimum, result.maximum, *(item.value for item in result.unparsed)]
        elif isinstance(result, Meaning):
            texts += [item.value for item in result.invalid_values]
    return [text for text in dict.fromkeys(texts) if text]
