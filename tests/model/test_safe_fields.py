"""A saved field is hidden unless it is marked safe."""

from dataclasses import dataclass, fields, make_dataclass, replace

import pytest
from helpers import write

import workbench
from workbench import profiles
from workbench.model.plan import Hiding
from workbench.model.report import Level, Message, Relationship
from workbench.model.results import ValueCount
from workbench.model.safety import Safe, SafeThroughout, blanked
from workbench.model.usage import Counts, Usage
from workbench.workspace.hiding import hidden


def with_new_field(value):
    """As if a later release had added a field to its class, and had not marked it."""
    wider = make_dataclass("Wider", [("novel", str, "")], bases=(type(value),), frozen=True, kw_only=True)
    return wider(**{field.name: getattr(value, field.name) for field in fields(value)}, novel="SECRET")


@pytest.mark.parametrize("hiding", [Hiding(everything=True), Hiding(columns=("id", "name"))])
def test_a_new_unmarked_field_is_hidden_wherever_it_is(tmp_path, monkeypatch, hiding):
    rows = "".join(f"{n}, x{n % 3}\n" for n in range(20))
    rules = write(tmp_path / "r.json", '{"version": 2, "rules": [{"check": {"test": "unique", "columns": ["id"]}}]}')
    report = workbench.profile(write(tmp_path / "t.csv", f"id,name\n{rows}"), rules=rules).report
    (table,) = report.tables
    results = tuple(map(with_new_field, table.results))
    for old, new in zip(table.results, results, strict=True):
        monkeypatch.setitem(profiles._VIEW_BY_TYPE, type(new), profiles.view_of(old))
    table = replace(
        table,
        results=results,
        columns=tuple(map(with_new_field, table.columns)),
        outcomes=(with_new_field(table.outcomes[0]),),
        findings=(with_new_field(table.findings[0]),),
        messages=(with_new_field(Message(Level.NOTE, "A note.")),),
        receipt=with_new_field(replace(table.receipt, lines=(with_new_field(table.receipt.lines[0]),))),
        storage=with_new_field(table.storage),
        usage=with_new_field(Usage("a log", with_new_field(Counts(users=(ValueCount("ann", 1),))))),
    )
    relationship = with_new_field(Relationship(table.table, ("id",), table.table, ("id",), 1, 0, 1))
    report = with_new_field(replace(report, tables=(with_new_field(table),), relationships=(relationship,)))
    shown = hidden(report, hiding)
    assert "SECRET" in repr(report) and "SECRET" not in repr(shown)
    assert (shown.tables[0].rows, shown.tables[0].usage.total.users) == (20, (ValueCount("ann", 1),))


def test_the_marks_say_how_deep_a_field_is_kept():
    @dataclass(frozen=True)
    class Record:
        required: str
        count: Safe[int]
        judged: Safe[tuple[ValueCount, ...]]
        whole: SafeThroughout[ValueCount]
        optional: int | None = None

    item = ValueCount("a", 2)
    assert blanked(Record("a", 1, (item,), item, 3)) == Record("", 1, (ValueCount("", 0),), item)
