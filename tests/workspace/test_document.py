"""The document and its tasks, which need no window."""

import subprocess
import sys
import threading
import time
from functools import partial

import pytest
from helpers import write

from workbench import conditions as c
from workbench.model.plan import Hiding
from workbench.model.rules import Rule
from workbench.sources.base import Job
from workbench.workspace import profile_files
from workbench.workspace.access import find_source
from workbench.workspace.document.document import Document
from workbench.workspace.document.run_file import RunOrder
from workbench.workspace.plans import Wishes, plan_for
from workbench.workspace.tasks import Latest, Tasks

UNIQUE, FILLED = Rule(c.Unique(("id",))), Rule(c.IsNull("town", negated=True))


def settle(tasks):
    while tasks.busy:
        time.sleep(0.005)
        tasks.deliver()


@pytest.fixture
def document(tmp_path):
    data = write(tmp_path / "t.csv", "id,town\n" + "".join(f"{n},{['Oslo', 'n/a', ''][n % 3]}\n" for n in range(30)))
    document = Document(Tasks())
    document.start(RunOrder(plan_for(find_source(str(data)), Wishes()), tmp_path / "p.xml"))
    settle(document.tasks)
    yield document
    document.close()


def reopened(document):
    other = Document(document.tasks)
    other.run.show(profile_files.open_report(document.run.path), document.run.path)
    settle(other.tasks)
    return other


def test_it_needs_no_qt():
    code = "import sys, workbench.workspace.document.document; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_every_decision_is_stored_undone_and_redone(document):
    commands = [
        lambda: document.add_rules([UNIQUE, FILLED]),
        lambda: document.replace_rule(FILLED, Rule(FILLED.check, tolerance=0.5, id=document.decided.rules[1].id)),
        lambda: document.choose_type("town", "Country"),
        lambda: document.dismiss(document.table.findings[0]),
        lambda: document.delete_rule(UNIQUE),
        lambda: document.restore(document.table.findings[0]),
    ]
    states = [document.decided]
    for command in commands:
        command()
        states.append(document.decided)
    assert len(set(states)) == len(states)
    for step, expected in [
        *((document.undo, own) for own in states[-2::-1]),
        *((document.redo, own) for own in states[1:]),
    ]:
        step()
        settle(document.tasks)
        assert document.decided == reopened(document).decided == expected
    assert [outcome.verdict for outcome in document.table.outcomes] == ["passed"]


def test_two_tabs_of_one_data_set_keep_each_others_decisions(document):
    other = reopened(document)
    document.add_rules([UNIQUE])
    other.add_rules([FILLED])
    settle(document.tasks)
    assert set(reopened(document).decided.rules) == {UNIQUE, FILLED}
    document.undo()
    settle(document.tasks)
    assert reopened(document).decided.rules == (FILLED,)


def test_the_run_stays_as_it_was_and_the_check_is_one_more_run(document, command):
    saved = document.run.path.read_bytes()
    for rule in (UNIQUE, FILLED):
        document.add_rules([rule])
        settle(document.tasks)
    assert (document.run.path.read_bytes(), document.would_lose_work, document.is_modified) == (saved, False, True)
    assert (command("status", "t")[0], command("history", "t")[1].count("(rules only)")) == (1, 1)
    assert [line.outcome for line in reopened(document).rule_lines(0)] == [None, None]


def test_a_subset_of_a_subset_meets_both_conditions(document):
    rows = document.rows()
    with rows.tables.table(rows.plan.tables[0], rows.scope, Job()) as table:
        empty = table.subset(c.IsNull("town"))
        late = empty.subset(c.Between("id", low="20"))
        assert late.distinct("id").spelled.to_pylist() == ["20", "23", "26", "29"]


def test_a_failing_callback_loses_no_other_result(monkeypatch):
    tasks, results, errors = Tasks(), [], []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: errors.append(kind))
    tasks.start(None, lambda _: 1, lambda _: 1 / 0)
    for number in range(5):
        tasks.start(None, lambda _, number=number: number, results.append)
    for thread in [own for own in threading.enumerate() if own.name == "task"]:
        thread.join()
    tasks.deliver()
    assert (sorted(results), errors, tasks.busy) == ([0, 1, 2, 3, 4], [ZeroDivisionError], False)


def test_the_latest_task_wins_even_if_an_earlier_one_starts_later():
    tasks, results, waiting = Tasks(), [], []
    latest = Latest(tasks, None, waiting.append)
    for number in range(3):
        latest.start(lambda _, number=number: number, results.append)
    for go_on in reversed(waiting):
        go_on()
    settle(tasks)
    assert results == [2]


def test_a_rule_of_only_the_run_stays_checked_while_others_come_and_go(command, tmp_path):
    data = write(tmp_path / "t.csv", "id,qty\n1,5\n2,-1\n3,7\n")
    command("profile", data, "-o", tmp_path / "p.xml", "--rule", "qty > 0")
    document = Document(Tasks())
    document.run.show(profile_files.open_report(tmp_path / "p.xml"), tmp_path / "p.xml")
    settle(document.tasks)

    def after(step):
        step()
        settle(document.tasks)
        lines = document.rule_lines(0)
        assert [line.outcome for line in lines] == list(document.table.outcomes)
        return [(line.outcome.verdict, line.is_own) for line in lines]

    (typed,) = document.shown_rules
    assert after(lambda: document.add_rules([UNIQUE])) == [("passed", True), ("failed", False)]
    assert reopened(document).decided.rules == (UNIQUE,)
    assert after(document.undo) == [("failed", False)]
    assert after(lambda: document.add_rules([typed])) == [("failed", True)]
    assert after(lambda: document.delete_rule(typed)) == []
    assert after(document.undo) == [("failed", True)]
    assert after(document.undo) == [("failed", False)]
    document.close()


def test_a_rule_that_is_tried_says_why_it_is_incomplete(tmp_path):
    data = write(tmp_path / "t.csv", "id,town\n" + "".join(f"{n},Oslo{',x,y' * (n == 9)}\n" for n in range(30)))
    document = Document(Tasks())
    document.start(RunOrder(plan_for(find_source(str(data)), Wishes()), tmp_path / "p.xml"))
    settle(document.tasks)
    found = []
    document.asker(document).start(partial(document.rows().try_rule, UNIQUE), found.append, found.append)
    settle(document.tasks)
    assert found[0][0].verdict == "incomplete" and "1 record could not be read" in found[0][0].remark
    document.close()


def test_exported_rows_hide_a_value_that_slipped_out_of_a_hidden_column(tmp_path):
    lines = [f"{n},Town{n % 5},{'QX' if n % 2 else 'QZ'}" for n in range(600)]
    for n in range(201, 221, 2):
        lines[n] = f"{n},Town{n % 5} QX,"
    data = write(tmp_path / "t.csv", "\n".join(["id,city,state", *lines]))
    document = Document(Tasks())
    document.start(RunOrder(plan_for(find_source(str(data)), Wishes()), tmp_path / "p.xml"))
    settle(document.tasks)
    path = tmp_path / "rows.csv"
    export = partial(document.rows().export, c.EVERY_ROW, None, path, Hiding(columns=("state",)))
    document.tasks.start(document, export)
    settle(document.tasks)
    document.close()
    text = path.read_text("utf-8-sig")
    assert "201,(hidden),(hidden)" in text
    assert "QX" not in text
