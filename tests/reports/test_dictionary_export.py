from html import escape

import pytest
from helpers import make_sqlite
from markdown_it import MarkdownIt
from python_calamine import CalamineWorkbook

from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.model.decisions import Decisions
from workbench.model.selection import Setting

AWKWARD = "=1+1 | <b>*a*</b> _b_ c_d `e` [f](g) ~~h~~ &amp; \\ http://example.com #"


@pytest.fixture
def export(command, tmp_path):
    path = make_sqlite(
        tmp_path / "shop.sqlite", "id INTEGER PRIMARY KEY, name TEXT", [(1, "Anna"), (2, "Anna")], "buyer"
    )
    make_sqlite(path, "buyer_id INTEGER REFERENCES buyer (id)", [(1,)], "sale")
    command("profile", path, "--table", "buyer", "--table", "sale", "-o", tmp_path / "p.xml")
    with catalog(writing=True) as database:
        described = Decisions(descriptions=(Setting("", "1. Those who buy"), Setting("name", AWKWARD)))
        data_sets.store_decisions(database, data_sets.named(database, "buyer"), described)

    def run(name, *flags, status=0):
        assert (
            command("export", tmp_path / "p.xml", "--format", "dictionary", "-o", tmp_path / name, *flags)[0] == status
        )
        return tmp_path / name

    return run


def test_the_workbook_has_keys_figures_and_the_edited_descriptions(export):
    rows = CalamineWorkbook.from_path(export("d.xlsx")).get_sheet_by_name("Columns").to_python()
    key, name, reference = (dict(zip(rows[0], row, strict=True)) for row in rows[1:])
    assert (key["Keys"], key["Distinct"], key["Summary"]) == ("primary key", 2, "1 to 2")
    assert (name["Description"], name["Nulls"]) == (AWKWARD, 0)
    assert "refers to buyer.id" in reference["Keys"]


def test_text_stays_text(export):
    assert escape(AWKWARD) in export("d.html").read_text()
    rendered = MarkdownIt().enable(["table", "strikethrough"]).render(export("d.md").read_text())
    assert f"<td>{escape(AWKWARD)}</td>" in rendered
    assert "<p>1. Those who buy</p>" in rendered


def test_hidden_values_stay_out_and_other_endings_are_refused(export):
    assert "Anna" in export("all.md").read_text()
    hidden = export("d.md", "--hide-columns", "name").read_text()
    assert "Anna" not in hidden and "Those who buy" in hidden
    assert not export("d.pdf", status=2).exists()
