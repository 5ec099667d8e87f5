"""What users stored with the first release opens whole, and what a newer release stores is refused clearly."""

import dataclasses
import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from helpers import KILLED, written
from lxml import etree

import workbench
from workbench.catalog import connections, library, notices
from workbench.catalog import data_sets as stored_data_sets
from workbench.catalog import runs as stored_runs
from workbench.catalog.store import catalog
from workbench.conditions import TESTS
from workbench.conditions.rules import rule_sentence
from workbench.formats import codec, extension, profile_json, profile_xml, rules_file
from workbench.formats.fields import saved_fields
from workbench.model.conditions import Condition
from workbench.model.plan import Plan
from workbench.model.reach import Reach
from workbench.model.report import Report
from workbench.model.resources import resource
from workbench.model.selection import Source
from workbench.model.semantic import SemanticType
from workbench.profiles import PROFILES
from workbench.workspace import consent, profile_files
from workbench.workspace.history.recognition import dismissed_in

FROZEN = Path(__file__).parents[1] / "data" / "released-1"


@pytest.fixture
def old_home(home):
    shutil.copytree(FROZEN / "home", home)
    return home


def leaves(value):
    if isinstance(value, dict | list):
        return [leaf for item in (value.values() if isinstance(value, dict) else value) for leaf in leaves(item)]
    return [value]


def assert_kept(old, new, path=""):
    """Every value is where it was. A condition has other fields now, but must still hold all that it held."""
    if isinstance(old, dict) and "test" in old:
        assert new["test"] == old["test"] or (old["test"], new["test"]) == ("not", "unless"), path
        words = {"leading": "trim_leading", "trailing": "trim_trailing", "bytes": "in_bytes"}
        for text in (*old["columns"], *old["values"], *filter(None, [old["low"], old["high"]])):
            assert new[words[text]] if old["test"] == "length" and text in words else text in leaves(new), path
        for flag in ("above_low", "below_high", "negated", "ignore_case"):
            assert new.get(flag, False) == old[flag], path
        assert_kept(old["parts"], new.get("parts", [new["part"]] if "part" in new else []), path)
        assert_kept(old["reference"], new.get("reference"), path)
    elif isinstance(old, dict):
        for name, value in old.items():
            if name == "options":
                assert all(option in new[name] for option in value), path
            elif (name, value) != ("table_number", 1):  # that was the default, and is now no choice
                assert_kept(value, new[name], f"{path}.{name}")
    elif isinstance(old, list):
        for position, (earlier, later) in enumerate(zip(old, new, strict=True)):
            assert_kept(earlier, later, f"{path}[{position}]")
    else:
        without_flags = re.sub(r" \(--[\w-]+\)", "", old) if path.endswith(".text") else old  # they are options now
        assert without_flags == new, path


@pytest.mark.parametrize("name", ["run", "every-field"])
def test_a_profile_opens_whole_and_is_saved_again(name, tmp_path):
    report = profile_files.open_report(FROZEN / f"{name}.xml")
    then = json.loads((FROZEN / f"{name}.json").read_bytes())
    assert_kept(then | {"format_version": 2}, json.loads(written(profile_json.write, report)))
    saved = dataclasses.replace(report, ssis_input="")
    (tmp_path / "again.xml").write_bytes(written(profile_xml.write, saved))
    assert profile_files.open_report(tmp_path / "again.xml") == saved
    etree.XMLSchema(file=resource("report.xsd")).assertValid(etree.parse(tmp_path / "again.xml").getroot()[-1])


@pytest.mark.parametrize("name", ["run", "hidden", "filtered"])
@pytest.mark.parametrize("kind", ["html", "xlsx", "ssis", "datahub"])
def test_a_profile_exports(name, kind, command, tmp_path):
    assert command("export", FROZEN / f"{name}.xml", "--format", kind, "-o", tmp_path / "out")[0] == 0


def test_rules_read_and_come_out_as_they_did(old_home, monkeypatch):
    rules = rules_file.read(FROZEN / "rules.json")
    assert list(map(rule_sentence, rules)) == [
        r["says"] for r in json.loads((FROZEN / "rules.json").read_bytes())["rules"]
    ]
    then = profile_files.open_report(FROZEN / "run.xml")
    assert [(rule, rule.id) for rule in then.plan.rules] == [(rule, rule.id) for rule in rules]
    monkeypatch.chdir(FROZEN)
    now = workbench.profile("orders_1.csv", rules="rules.json").report
    assert [(o.rule, o.verdict, o.failing, o.considered) for o in now.tables[0].outcomes] == [
        (o.rule, o.verdict, o.failing, o.considered) for o in then.tables[0].outcomes
    ]


def test_an_old_plan_keeps_the_defaults_that_it_was_made_with():
    plan = profile_files.open_report(FROZEN / "run.xml").plan
    for request in plan.requests:
        assert {own.name for own in request.options} == {option.name for option in PROFILES[request.profile].options}
    assert profile_files.open_report(FROZEN / "hidden.xml").plan.tables[0].hidden == ("email",)


def test_the_earlier_small_fixture_still_opens():
    report = profile_files.open_report(FROZEN.parent / "format-1.xml")
    assert report.tables[0].results and report.plan.requests


def classes_under(model, found):
    for field in saved_fields(model) if model not in found else ():
        found.add(model)
        for kind in TESTS.values() if field.structured and issubclass(field.types[0], Condition) else field.types:
            if dataclasses.is_dataclass(kind):
                classes_under(kind, found)
    return found


def test_a_plan_is_written_in_full(tmp_path):
    workbench.profile(FROZEN / "zips.csv").save(tmp_path / "p.xml")
    plan = etree.parse(tmp_path / "p.xml").find(f".//{{{extension.NAMESPACE}}}Plan")
    assert (plan.get("Engine"), plan.get("Timeout"), plan.get("HideValues")) == ("auto", "0", "false")
    assert {"Name": "threshold", "Value": "0.95"} in [dict(own.attrib) for own in plan.iter("{*}Setting")]
    # Only "nothing" and the empty list are left out, so those must be what absence stands for.
    for field in (field for model in classes_under(Plan, set()) for field in saved_fields(model) if not field.required):
        assert field.default == () if field.many else field.default is None or not field.nullable


def test_no_element_is_a_list_in_one_place_and_a_record_in_another():
    records = {
        f.tag for model in classes_under(Report, set()) for f in saved_fields(model) if f.structured and not f.many
    }
    assert not records & {etree.QName(tag).localname for tag in extension.list_tags()}


def test_the_settings_open_whole(old_home):
    assert library.own_types() == [
        SemanticType("Vendor", ("CMT", "VTS"), ignore_case=True, hints="vendor", needs_hint=True),
        SemanticType("Badge", pattern=r"B\d+", personal=True, validates=False),
        SemanticType("Either", members=("Vendor", "Badge")),
    ]
    assert connections.saved_connections() == [
        Source("sqlite", "/data/shop/shop.db", "Local"),
        Source("mysql", "mysql://analyst@127.0.0.1:2/shop", "Shop", True),
    ]
    assert library.score_weights() == {"validity": 7, "completeness": 2, "uniqueness": 0, "rules": 3, "freshness": 1}
    assert [path.name for path in library.recent_profiles()] == ["week2.xml", "week1.xml"]
    run = profile_files.open_report(FROZEN / "run.xml")
    assert [own for own in run.tables[0].findings if own.identity in dismissed_in(run, 0)] == [
        run.tables[0].findings[0]
    ]


def test_the_history_opens_whole_and_takes_new_runs(old_home, command):
    for name, then in json.loads((FROZEN / "status.json").read_bytes()).items():
        now = json.loads(command("status", name)[1])
        assert_kept({key: value for key, value in then.items() if key != "run"}, now)  # which is in the local zone
    with catalog() as store:
        (orders,) = stored_data_sets.listed(store, stored_data_sets.named(store, "orders"))
        reports = [
            stored_runs.report(store, run.id)
            for own in stored_data_sets.listed(store)
            for run in stored_runs.listed(store, own.id)
        ]
        assert (orders.baseline, len(reports), stored_runs.figures(store, orders.id, "email")[2].null_share) == (
            1,
            5,
            0.2,
        )
    assert all(report.tables[0].results for report in reports)
    assert command("check", FROZEN / "orders_1.csv", "--rules", FROZEN / "rules.json", "--data-set", "orders")[0] == 2
    assert command("history", "orders")[1].count("email must not be null.") == 1


def test_what_the_old_history_ran_is_agreed(old_home):
    ran = Reach(
        ("postgresql://analyst@127.0.0.1:1/shop", "mysql://analyst@127.0.0.1:2/shop"), ("SELECT 1 AS id", "id < 20")
    )
    assert not consent.unagreed(ran)
    assert consent.unagreed(Reach(sql=("id < 21",)))


@pytest.mark.parametrize("name", ["types.json", "connections.json", "score.json", "dismissed.json"])
def test_a_newer_settings_file_is_refused_and_left_alone(old_home, name):
    (old_home / name).write_text(content := '{"version": 7, "all": "new"}')
    notices.tell_with((told := []).append)
    connections.saved_connections()
    assert ["newer release: it has format version 7" in text for text in told] == [True]
    assert (old_home / name).read_text() == content


def everything_in_the_catalog():
    with catalog() as store:
        listed = stored_data_sets.listed(store)
        runs = [
            (run.id, stored_runs.report(store, run.id)) for own in listed for run in stored_runs.listed(store, own.id)
        ]
        owned = [(stored_data_sets.plan(store, own.id), stored_data_sets.decisions(store, own.id)) for own in listed]
    return listed, runs, owned, library.own_types(), connections.saved_connections(), library.score_weights()


@pytest.fixture
def upgraded(tmp_path, home, monkeypatch):
    """What an undisturbed upgrade gives."""
    monkeypatch.setenv("WORKBENCH_HOME", str(shutil.copytree(FROZEN / "home", tmp_path / "undisturbed")))
    found = everything_in_the_catalog()
    monkeypatch.setenv("WORKBENCH_HOME", str(home))
    return found


def test_the_old_files_go_once_the_catalog_has_all_that_they_held(upgraded, tmp_path):
    assert [path.name for path in (tmp_path / "undisturbed").iterdir()] == ["catalog.sqlite"]
    (orders,) = [at for at, own in enumerate(upgraded[0]) if own.name == "orders"]
    plan, decisions = upgraded[2][orders]
    then = dict(upgraded[1])[upgraded[0][orders].last.id].plan
    assert len(then.rules) == 2 and decisions.dismissed
    assert decisions.rules == tuple(dict.fromkeys(dataclasses.replace(rule, table="") for rule in then.rules))
    assert (plan.tables[0].reading, plan.requests) == (then.tables[0].reading, then.requests)


UPGRADER = """
import os, pathlib, sys
from workbench.catalog import data_sets, first_release, runs, settings, store
def killing(owner, name):
    original = getattr(owner, name)
    def die(database, *given, **named):
        if hasattr(database, "execute"):
            database.execute("PRAGMA cache_size = 1")  # so that a part of the change is in the file
        original(database, *given, **named)
        os.kill(os.getpid(), 9)
    setattr(owner, name, die)
owner, _, name = sys.argv[1].rpartition(".")
if owner:
    killing(eval(owner), name)
print("ready", flush=True)
sys.stdin.read()
with store.catalog():
    pass
"""


def upgrader(moment=""):
    return subprocess.Popen([sys.executable, "-c", UPGRADER, moment], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def test_programs_that_start_at_once_upgrade_once(upgraded, old_home):
    programs = [upgrader() for _ in range(3)]
    assert [program.stdout.readline().strip() for program in programs] == [b"ready"] * 3
    for program in programs:
        program.stdin.close()
    assert [program.wait() for program in programs] == [0, 0, 0]
    assert everything_in_the_catalog() == upgraded


@pytest.mark.parametrize("moment", ["runs.add", "settings.store_types", "first_release.adopt", "pathlib.Path.unlink"])
def test_an_upgrade_that_is_killed_loses_nothing(upgraded, old_home, moment):
    with upgrader(moment) as program:
        program.communicate()
    assert program.returncode == KILLED
    if moment != "pathlib.Path.unlink":
        assert all((old_home / path.name).read_bytes() == path.read_bytes() for path in (FROZEN / "home").iterdir())
    assert everything_in_the_catalog() == upgraded


def test_a_damaged_run_in_the_old_history_is_carried_over_and_breaks_no_listing(old_home, command):
    with closing(sqlite3.connect(old_home / "history.sqlite")) as database, database:
        database.execute("UPDATE runs SET summary = '{', report = x'00' WHERE id = 1")
    status, listed, _ = command("history", "orders")
    assert (status, "damaged" in listed, command("history")[0]) == (0, True, 0)


def test_newer_rules_and_a_newer_history_are_refused(old_home, command, tmp_path):
    (tmp_path / "r.json").write_text('{"format": "workbench-rules", "version": 3, "rules": []}')
    with closing(sqlite3.connect(old_home / "history.sqlite")) as database:
        database.execute("PRAGMA user_version = 3")
    for arguments in (("check", FROZEN / "zips.csv", "--rules", tmp_path / "r.json"), ("status", "orders")):
        status, _, errors = command(*arguments)
        assert (status, "newer release: it has format version 3" in errors) == (2, True)


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ({"test": "null", "colums": ["a"]}, "no field colums"),
        ({"test": "null", "columns": "a"}, "must be a list"),
        ({"test": "nul", "columns": ["a"]}, 'no test "nul"'),
        ({"test": "between", "columns": ["a"]}, "needs a bound"),
        ({"test": "matches", "columns": ["a"]}, "pattern is missing"),
        ({"test": "compare", "columns": ["a", "b"], "values": ["=>"]}, "sign must be"),
        ({"test": "all", "parts": [{"test": "row-count", "low": 1}]}, "rule of its own"),
        ({"test": "any", "parts": []}, "needs parts"),
        ({"test": "null", "columns": ["a"], "negated": "yes"}, "negated cannot be"),
    ],
)
def test_a_slip_in_an_old_rules_file_is_named(tmp_path, check, words):
    (tmp_path / "r.json").write_text(
        json.dumps({"format": "workbench-rules", "version": 1, "rules": [{"check": check}]})
    )
    with pytest.raises(workbench.WorkbenchError, match=f"Rule 1 of r.json is not valid.*{words}"):
        rules_file.read(tmp_path / "r.json")


def test_every_test_survives_the_codec():
    for rule in rules_file.read(FROZEN / "rules.json"):
        assert codec.from_plain(type(rule), json.loads(json.dumps(codec.to_plain(rule, brief=True)))) == rule
