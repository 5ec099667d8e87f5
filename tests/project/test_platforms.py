"""What goes wrong on Windows first, but can be tried anywhere. The rest is in tests/project/windows."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest
from helpers import make_sqlite, write

from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.sources import source_at
from workbench.sources.databases.sqlite import read_only_uri
from workbench.workspace.history.scheduling import scheduled_command

WITHOUT_STREAMS = "import sys; sys.stdin = sys.stdout = sys.stderr = None; from workbench.cli import start; start()"


@pytest.fixture
def data(tmp_path):
    return write(tmp_path / "注文.csv", "id,名前\n1,a \n2,a \n3,b\n")


def recorded():
    with catalog() as database:
        return [(own.name, own.runs) for own in data_sets.listed(database)]


def test_output_in_a_narrow_encoding_is_escaped_and_json_keeps_its_meaning(data, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    program = [sys.executable, "-m", "workbench"]
    output = subprocess.check_output([*program, "profile", data, "-o", tmp_path / "p.xml"])
    assert (rb"\u540d\u524d" in output, recorded()) == (True, [("注文", 1)])
    status = subprocess.run([*program, "status", "注文"], capture_output=True).stdout
    assert "注文" in json.loads(status.decode("cp1252")).values()


def test_a_command_needs_no_streams(data, tmp_path):
    subprocess.run([sys.executable, "-c", WITHOUT_STREAMS, "profile", data, "-o", tmp_path / "p.xml"], check=True)
    assert recorded() == [("注文", 1)]


@pytest.mark.parametrize("name", ["profile", "check", "again"])
def test_a_run_is_recorded_even_if_it_cannot_be_printed(data, tmp_path, command, monkeypatch, name):
    def disk_full(*_, **__):
        raise OSError(28, "No space left on device")

    rules = {"format": "workbench-rules", "version": 1, "rules": [{"check": {"test": "unique", "columns": ["id"]}}]}
    first = [data, "--rules", write(tmp_path / "rules.json", json.dumps(rules))]
    command("check", *first)
    monkeypatch.setattr(f"workbench.cli.{name}.summarise", disk_full)
    arguments = {"profile": [*first, "-o", tmp_path / "p.xml"], "check": first, "again": ["注文"]}[name]
    assert (command(name, *arguments).status, recorded()) == (2, [("注文", 2)])


@pytest.mark.parametrize(
    ("window", "is_frozen", "expected"),
    [("Data Profiling Workbench.exe", True, "workbench.exe again"), ("pythonw.exe", False, "python.exe -m workbench")],
)
def test_the_scheduled_command_names_a_program_with_a_console(data, monkeypatch, window, is_frozen, expected):
    monkeypatch.setattr(sys, "executable", str(Path("app", window)))
    monkeypatch.setattr(sys, "frozen", is_frozen, raising=False)
    assert scheduled_command("orders", source_at(str(data))).startswith(str(Path("app", expected)))


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\server\share\a b.db", "file:////server/share/a%20b.db?mode=ro"),
        (r"C:\é#1%.db", "file:///C:/%C3%A9%231%25.db?mode=ro"),
    ],
)
def test_a_sqlite_uri_never_has_a_host(path, uri):
    assert read_only_uri(PureWindowsPath(path)) == uri


def test_sqlite_takes_a_path_that_starts_as_a_share_does(tmp_path):
    path = make_sqlite(tmp_path / "t.db", "id", [(7,)])
    shared = PureWindowsPath(rf"\\?\{path}" if os.name == "nt" else f"/{path}")
    with closing(sqlite3.connect(read_only_uri(shared), uri=True)) as database:
        assert database.execute("SELECT id FROM t").fetchall() == [(7,)]
