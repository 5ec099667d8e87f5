"""Nothing of the user's is destroyed: no input, no whole profile, no settings file."""

import json
import os

import pytest
from helpers import make_sqlite, write

import workbench
from workbench.catalog import connections, notices
from workbench.model.control import Cancelled
from workbench.profiles.key import KeyProfile

RULES = {"format": "workbench-rules", "version": 1, "rules": [{"check": {"test": "unique", "columns": ["id"]}}]}


@pytest.fixture
def shop(tmp_path, monkeypatch, command):
    (folder := tmp_path / "shop").mkdir()
    monkeypatch.chdir(folder)
    make_sqlite(folder / "u.db", "id INTEGER", [(1,), (1,)])
    make_sqlite(folder / "target.db", "id INTEGER UNIQUE", [])
    for name in ("t.csv", "other.csv", "ids.csv", "table.svg"):
        write(folder / name, "id\n1\n1\n")
    reference = {
        "choice": {"table": {"name": "ids.csv"}, "columns": ["id"]},
        "source": {"kind": "file", "location": "ids.csv"},
    }
    lookup = {"check": {"test": "found-in", "columns": ["id"], "reference": reference}}
    write(folder / "rules.json", json.dumps(RULES | {"rules": [*RULES["rules"], lookup]}))
    (folder / "link.xml").symlink_to("t.csv")
    os.link(folder / "t.csv", folder / "hard.xml")
    command(
        "profile",
        "t.csv",
        "--rules",
        "rules.json",
        "--inclusion",
        "id:id",
        "--inclusion-source",
        "other.csv",
        "-o",
        "p.xml",
    )
    return folder


@pytest.mark.parametrize(
    "line",
    [
        "profile sqlite:///u.db?timeout=5 -o u.db",
        "profile sqlite+pysqlite:///./u.db -o ../shop/u.db",
        "profile u.db -o u.db-wal",
        "profile t.csv -o link.xml",
        "profile t.csv -o hard.xml",
        "profile [t].csv -o hard.xml",
        "profile t.csv --rules rules.json -o rules.json",
        "profile t.csv --rules rules.json -o ids.csv",
        "profile t.csv --inclusion id:id --inclusion-source other.csv -o other.csv",
        "profile t.csv -o ../home/catalog.sqlite",
        "again p.xml -o p.xml",
        "again p.xml -o other.csv",
        "again p.xml --source table.svg -o table.svg",
        "fit p.xml target.db --into t -o p.xml",
        "fit p.xml sqlite:///target.db?timeout=5 --into t -o target.db",
        "relate table.svg --diagram table.svg",
        *(
            f"export p.xml --format {kind} -o {name}"
            for kind in ("json", "defects", "datahub")
            for name in ("p.xml", "ids.csv")
        ),
    ],
)
def test_no_output_is_an_input(shop, command, line):
    before = {path: path.read_bytes() for path in shop.iterdir()}
    status, _, errors = command(*line.split(), "--overwrite")
    assert (status, "Choose another" in errors) == (2, True), errors
    assert {path: path.read_bytes() for path in shop.iterdir()} == before


def test_the_api_does_not_save_over_its_inputs(shop):
    result = workbench.profile("sqlite:///u.db?timeout=5", rules="rules.json")
    for name in ("u.db", "rules.json", "ids.csv"):
        with pytest.raises(workbench.WorkbenchError, match="Choose another"):
            result.save(name, overwrite=True)


@pytest.mark.parametrize("error", [Cancelled(), workbench.WorkbenchError("A query was stopped.")])
def test_a_partial_run_never_replaces_a_whole_profile(shop, command, monkeypatch, error):
    def run(*_):
        raise error

    command("profile", "t.csv", "-o", "whole.xml")
    whole = (shop / "whole.xml").read_bytes()
    monkeypatch.setattr(KeyProfile, "run", run)
    for arguments in (("profile", "t.csv"), ("again", "p.xml")):
        assert command(*arguments, "-o", "whole.xml", "--overwrite")[0] == 2
    partial = list(shop.glob("whole (partial)*.xml"))
    assert command("export", partial[0], "--format", "xml", "-o", "whole.xml", "--overwrite")[0] == 2
    with pytest.raises(workbench.WorkbenchError, match="is a whole profile"):
        workbench.open_profile(partial[0]).save("whole.xml", overwrite=True)
    assert ((shop / "whole.xml").read_bytes(), len(partial)) == (whole, 2)


USES = (
    "history.sqlite",
    "types.json",
    "connections.json",
    "dismissed.json",
    "score.json",
    "recent.json",
    "datahub.json",
)


@pytest.mark.parametrize("name", USES)
@pytest.mark.parametrize(
    "damage", [b"cut", b'{"version": 1, "KEY": [{"na', b"\xff\x00", b"[]", b'{"version": 1, "KEY": {"rules": 5}}']
)
def test_a_damaged_settings_file_is_set_aside_with_a_message(home, name, damage):
    home.mkdir()
    damage = damage.replace(b"KEY", {"recent": "profiles"}.get(name[:-5], name[:-5]).encode())
    (home / name).write_bytes(damage)
    notices.tell_with((told := []).append)
    assert connections.saved_connections() == []
    (kept,) = home.glob(f"{name}.damaged-*")
    assert (kept.read_bytes(), [kept.name in text for text in told]) == (damage, [True])


def test_damaged_settings_stop_no_other_work(shop, home, command):
    for name in USES:
        write(home / name, "{")
    write(home / "types.json", json.dumps({"version": 1, "types": [{"name": "A", "pattern": "(a"}]}))
    status, _, errors = command("profile", "t.csv", "-o", "q.xml")
    assert (status, "types.json is damaged. It was set aside" in errors) == (0, True)
    assert command("export", "q.xml", "--format", "html", "-o", "q.html")[0] == 0
    assert "There is no file" in command("profile", "nowhere", "-o", "r.xml")[2]
