import sqlite3
from contextlib import closing

import workbench


def execute(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    return path


def test_from_the_whole_script_to_the_fit_of_all_tables_and_on_to_reconciling(analyst, tmp_path):
    source = execute(
        tmp_path / "old.db",
        "CREATE TABLE shops (id INTEGER PRIMARY KEY);"
        "CREATE TABLE sales (id INT PRIMARY KEY, shop INT REFERENCES shops);"
        "CREATE TABLE other (id INT);"
        "INSERT INTO shops VALUES (1), (3); INSERT INTO sales VALUES (1, 1), (2, 1), (3, 3)",
    )
    workbench.profile(source, table=["shops", "sales"]).save(tmp_path / "p.xml")
    execute(source, "UPDATE sales SET shop = 2 WHERE id = 2")  # the script would leave out a key known to be broken
    analyst.open(tmp_path / "p.xml")
    viewer = analyst.tab
    analyst.more("Migration")
    tab = viewer.pages.fitting_all
    tab.script.dialect.setCurrentText("SQLite")
    analyst.wait()
    target = execute(tmp_path / "new.db", tab.script.statement.toPlainText())
    analyst.will_pick(target)
    analyst.click("A file…")
    analyst.click("Check")
    assert tab.notice.text() == "1 of 2 tables would not fit."
    assert [row[:4] for row in tab.tables.grid.rows] == [("sales", "Does not fit", 3, 1), ("shops", "Fits", 2, 0)]
    tab.details.misfits.row_opened.emit(0)
    analyst.wait()
    assert (viewer.page_name, viewer.document.table.table.name) == ("data", "sales")
    viewer.go_to("whole_migration")
    tab.tables.choose(1)
    assert tab.sentence.text() == "shops: All 2 rows fit."
    execute(target, "INSERT INTO shops VALUES (1), (3); INSERT INTO sales VALUES (1, 1), (3, 3)")
    analyst.click("Reconcile…")
    analyst.click("Reconcile")
    assert {pair.name: own.only_left.count for pair, own in analyst.tab.results.items()} == {"shops": 0, "sales": 1}


def test_both_ways_to_reconcile_name_a_broken_view_as_left_out(analyst, tmp_path):
    tables = "CREATE TABLE a (id INT); CREATE TABLE b (id INT); INSERT INTO a VALUES (1), (2);"
    source = execute(tmp_path / "old.db", f"{tables} CREATE VIEW broken AS SELECT fax FROM a")
    target = execute(tmp_path / "new.db", tables)
    workbench.profile(source, table=["a", "b", "broken"]).save(tmp_path / "p.xml")
    analyst.open(tmp_path / "p.xml")
    analyst.more("Migration")
    analyst.will_pick(target)
    analyst.click("A file…")
    analyst.click("Reconcile…")
    tab = analyst.tab
    for listed in ("The profile's 3 tables", "All tables"):
        analyst.click("Reconcile")
        assert (tab.left.tables.currentText(), tab.verdict.text()) == (listed, "Of 3 tables: 2 equal, 1 left out")
        assert ("broken", "Left out", "", "") in tab.tables.grid.rows
        tab.left.use(tab.left.source)
        analyst.wait()
