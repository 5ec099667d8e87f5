"""A run that conditions narrowed says so, wherever a filtered one does."""

from dataclasses import replace

import pytest
from helpers import write, written
from lxml import etree

import workbench
from workbench.changes.cautions import cautions
from workbench.conditions import OneOf
from workbench.formats import profile_xml
from workbench.model.scope import Scope
from workbench.profiles.wording import caption, extent
from workbench.workspace.run import run

ODD = OneOf("kind", ("odd",))


@pytest.fixture
def narrowed(tmp_path):
    rows = "".join(f"{n},{'odd' if n % 2 else 'even'}\n" for n in range(100))
    plan = workbench.profile(write(tmp_path / "t.csv", f"id,kind\n{rows}")).report.plan
    return lambda scope: run(replace(plan, scope=scope))


@pytest.mark.parametrize(
    ("scope", "start"),
    [
        (Scope(), "Rows where kind"),
        (Scope(limit=500), "Rows where kind"),
        (Scope("id < 50"), "Rows where id < 50, then those where kind"),
        (Scope(limit=20, offset=10), "Only rows 11 to 30 of 100, then those where kind"),
        (Scope(sample_rows=40), "Random sample of 40 of 100 rows, then those where kind"),
    ],
)
def test_conditions_come_after_what_was_read(narrowed, scope, start):
    report = narrowed(replace(scope, conditions=(ODD,)))
    text = extent(report, report.tables[0])
    assert text.startswith(start) and "odd" in text
    assert caption(report, report.tables[0]).startswith(text)
    assert text in cautions(narrowed(Scope()), report)[0]


@pytest.mark.parametrize(("column", "is_shown"), [("id", True), ("kind", False)])
def test_a_condition_on_a_hidden_column_gives_no_value(narrowed, column, is_shown):
    report = narrowed(Scope(conditions=(ODD,)))
    report = replace(report, plan=replace(report.plan, hidden_columns=(column,)))
    assert ("odd" in extent(report, report.tables[0])) == is_shown


def test_the_ssis_part_is_that_of_the_same_filter(narrowed):
    reports = narrowed(Scope("kind = 'odd'")), narrowed(Scope(conditions=(ODD,)))
    roots = [etree.fromstring(written(profile_xml.write, report)) for report in reports]
    filtered, conditioned = (etree.tostring(root.find("{*}DataProfileOutput")) for root in roots)
    assert filtered == conditioned
