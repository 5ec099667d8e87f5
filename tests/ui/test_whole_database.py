import sqlite3
from contextlib import closing

import pytest


def change(path, script):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(script)


@pytest.fixture
def shop(tmp_path, command, analyst):
    path = tmp_path / "shop.db"
    people = ", ".join(f"({n}, 'p{n}@example.org', '{'Leeds ' if n == 9 else 'Leeds'}')" for n in range(60))
    change(path, f"CREATE TABLE people (id INT PRIMARY KEY, email TEXT, town TEXT); INSERT INTO people VALUES {people}")
    orders = ", ".join(f"({n}, {n % 7})" for n in range(200))
    change(path, f"CREATE TABLE orders (id INT, n INT); INSERT INTO orders VALUES {orders}; CREATE TABLE old (id INT)")
    command("profile", path, "--table", "*", "-o", tmp_path / "shop.xml")
    analyst.open(tmp_path / "shop.xml")
    return path


def listed(page):
    return [str(own.table.table) for own in page.list.lines]


def test_the_dirty_the_personal_and_a_column_are_found_by_clicking(analyst, shop):
    page = analyst.go("Tables")
    assert listed(page)[0] == "people" and "The primary key is" in page.facts.text()
    for text, tables in (("Failing or faulty", ["people"]), ("With personal data", ["people"]), ("Empty", ["old"])):
        page.filters[text].click()
        assert listed(page) == tables
    page.filters["All"].click()
    page.search.setText("EMAIL")
    assert listed(page) == ["people"]
    analyst.click("Open the table")
    assert analyst.tab.page_name == "overview" and analyst.tab.document.table.table.name == "people"


def test_a_check_of_any_table_opens_its_rows(analyst, shop):
    page = analyst.go("Checks")
    assert page.list.chosen.title.startswith("people: ")
    page.pane.rows_button.click()
    analyst.wait()
    assert analyst.column_of_rows("town") == ["Leeds␣"]


def test_running_again_shows_what_changed_in_which_table(analyst, shop):
    change(shop, "UPDATE orders SET n = NULL WHERE id < 90; DROP TABLE old; CREATE TABLE returns (id INT)")
    analyst.click("Run again")
    page = analyst.go("Changes")
    sentences = [own.sentence for own in page.list.changes]
    assert {"The table old is gone.", "The table returns is new."} < set(sentences)
    (at,) = [at for at, own in enumerate(page.list.items) if getattr(own, "sentence", "").startswith("orders: n ")]
    analyst.click_item(page.list, at)
    page.pane.rows_button.click()
    analyst.wait()
    assert len(analyst.lines_of_rows()) == 90


def test_the_worst_table_is_chosen_once_a_run_is_done(analyst, shop):
    analyst.click("Run again")
    assert analyst.go("Tables").list.chosen.table.table.name == "people"


def test_the_rows_are_split_by_the_columns_of_the_table_on_screen(analyst, command, tmp_path):
    path = tmp_path / "two.db"
    for table, name in (("a", "town"), ("b", "colour")):
        rows = ", ".join(f"({n}, 'v{n % 3}')" for n in range(30))
        change(path, f"CREATE TABLE {table} (id INT, {name} TEXT); INSERT INTO {table} VALUES {rows}")
    command("profile", path, "--table", "*", "-o", tmp_path / "two.xml")
    viewer = analyst.open(tmp_path / "two.xml")
    analyst.click("Open the table")
    box = analyst.go("Data").apart.split_box
    for position, name in enumerate(("town", "colour")):
        viewer.heading.table_box.activated.emit(position)
        analyst.wait()
        assert analyst.texts(box) == ["id", name]
