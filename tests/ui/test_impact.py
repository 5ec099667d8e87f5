"""What depends on a table or a column, in the window."""

import sqlite3
from contextlib import closing

import workbench

SHOP = """
CREATE TABLE orders (id INT PRIMARY KEY, total INT, "<b>a&b</b>" TEXT);
CREATE TABLE lines (order_id INT REFERENCES orders (id));
INSERT INTO orders VALUES (1, 5, 'x'), (2, -1, 'y');
CREATE VIEW monthly AS SELECT SUM(total) AS revenue FROM orders WHERE "<b>a&b</b>" = 'x';
CREATE VIEW broken AS SELECT n FROM gone;
"""


def profile_of(tmp_path, **options):
    with closing(sqlite3.connect(tmp_path / "shop.sqlite")) as database:
        database.executescript(SHOP)
    workbench.profile(tmp_path / "shop.sqlite", **options).save(tmp_path / "shop.xml")
    return tmp_path / "shop.xml"


def remarks(section):
    return {str(line.table): line.remark for line in section.lines}


def test_one_table_is_traced_on_request_and_its_failure_is_followed(analyst, tmp_path):
    path = profile_of(tmp_path, table="orders", rule="total > 0")
    tab = analyst.open(path)
    analyst.part("About", "Lineage")
    impact = tab.pages.about.impact
    assert "have not been traced" in impact.dependents.note.text()
    analyst.click("Trace the views")
    assert remarks(impact.dependents) == {"monthly": "revenue comes from total, which fails a rule"}
    assert list(remarks(impact.untraced)) == ["broken"]
    reach = analyst.choose_check("total").reach.text()
    assert reach == "It reaches the view monthly. It may also reach broken, which could not be traced."
    analyst.click("Save changes")
    assert workbench.lineage(path, table="orders").dependents == ["monthly"]


def test_a_column_lists_its_views_and_foreign_keys(analyst, tmp_path):
    tab = analyst.open(profile_of(tmp_path, table=["orders", "lines"]))
    tab.go_to("overview")
    page = analyst.go("Overview")
    analyst.click_item(page.columns, page.columns.names.index("id"))
    impact = page.findChild(type(tab.pages.about.impact))
    assert impact.isVisible() and remarks(impact.dependents) == {"lines": "foreign key by order_id · no orphans"}
    impact.show_for(tab.document, 0, "<b>a&b</b>")
    assert remarks(impact.dependents) == {"monthly": "uses it only to join, filter, group or sort"}
    impact.show_for(tab.document, 1)
    assert "may still depend on it" in impact.dependents.note.text()
