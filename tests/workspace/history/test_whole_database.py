import json
import sqlite3

import pytest

from workbench.conditions import IsNull
from workbench.formats import rules_file
from workbench.model.rules import Rule


def change(path, script):
    with sqlite3.connect(path) as database:
        database.executescript(script)
    database.close()


@pytest.fixture
def shop(tmp_path, command):
    path = tmp_path / "shop.db"
    for name in ("orders", "people", "prices"):
        rows = ", ".join(f"({n}, {n % 7})" for n in range(200))
        change(path, f"CREATE TABLE {name} (id INT, n INT); INSERT INTO {name} VALUES {rows}")
    assert command("profile", path, "--table", "*", "-o", tmp_path / "shop.xml").status == 0
    return path


def require_n(command, shop, *tables):
    for table in tables:
        rules = shop.with_name(f"{table}.json")
        rules.write_bytes(rules_file.to_bytes([Rule(IsNull("n", negated=True))]))
        assert command("history", table, "--rules", rules).status == 0
    assert command("again", shop).status == 0


def status(command, *arguments):
    done = command("status", *arguments)
    return done.status, json.loads(done.out)


def test_again_names_each_changed_table_and_no_other(shop, command):
    change(shop, "UPDATE orders SET n = NULL WHERE id < 90; DROP TABLE prices; CREATE TABLE returns (id INT)")
    done = command("again", shop)
    assert done.status == 0
    assert "The table prices is gone." in done.out and "The table returns is new." in done.out
    assert "orders, since" in done.out and "people" not in done.out
    assert "The figures changed in 1 of 2 tables. 1 table has nothing to be compared with." in done.out
    code, facts = status(command, shop)
    assert (code, facts["verdict"], facts["changed_tables"]) == (0, "no rules", ["orders"])
    assert (facts["new_tables"], facts["vanished_tables"]) == (["returns"], ["prices"])
    assert "prices" not in command("again", shop).out


def test_one_failing_table_fails_the_database(shop, command, tmp_path):
    require_n(command, shop, "orders", "people")
    assert status(command, shop)[1]["verdicts"] == {"passed": 2, "no rules": 1}
    change(shop, "UPDATE people SET n = NULL WHERE id = 3")
    done = command("again", shop)
    assert done.status == 1
    assert done.out.endswith('Verdict: failed. Failed: "people". 1 table passed. 1 table has no rules.\n')
    for name in (shop, tmp_path / "shop.xml"):
        code, facts = status(command, name)
        assert (code, facts["failed_tables"]) == (1, ["people"])


def test_a_table_with_rules_cannot_pass_by_vanishing(shop, command):
    require_n(command, shop, "people")
    change(shop, "DROP TABLE people")
    for _ in range(2):
        assert command("again", shop).status == 2
        code, facts = status(command, shop)
        assert (code, facts["problem"]) == (2, 'Not fully checked: "people".')


def test_one_stale_table_makes_the_database_stale(shop, command):
    assert status(command, shop, "--max-age", 1)[0] == 0
    assert status(command, shop, "--max-age", 0)[0] == 2


def test_a_narrower_run_or_a_typed_rule_clears_no_alarm(shop, command, tmp_path):
    require_n(command, shop, "orders")
    change(shop, "UPDATE orders SET n = NULL WHERE id = 3")
    assert command("again", shop).status == 1
    command("profile", shop, "--table", "orders", "-o", tmp_path / "one.xml")
    command("profile", shop, "--table", "people", "--table", "prices", "-o", tmp_path / "two.xml")
    assert command("again", shop).status == 1
    assert command("check", shop, "--table", "orders", "--rule", "id >= 0").status == 0
    assert status(command, shop)[0] == 1


def test_a_new_table_gets_the_rules_that_all_others_have(shop, command):
    require_n(command, shop, "orders", "people", "prices")
    change(shop, "CREATE TABLE returns (id INT, n INT); INSERT INTO returns VALUES (1, NULL)")
    for _ in range(2):
        assert 'Failed: "returns"' in command("again", shop).out


def test_a_serious_change_is_beside_the_verdict_and_can_fail_the_run(shop, command):
    assert command("again", shop, "--fail-on-change").status == 0
    change(shop, "DELETE FROM prices")
    done = command("again", shop, "--fail-on-change")
    assert done.status == 1 and done.out.endswith("There is 1 serious change.\n")


def test_a_dropped_key_and_an_altered_type_are_changes(shop, command):
    change(shop, "CREATE TABLE t (id INT PRIMARY KEY, s TEXT); INSERT INTO t VALUES (1, 'a')")
    command("again", shop)
    change(shop, "DROP TABLE t; CREATE TABLE t (id INT, s VARCHAR(20)); INSERT INTO t VALUES (1, 'a')")
    printed = command("again", shop).out
    assert "The primary key on id is gone." in printed and "s went from text to varchar(20)" in printed
