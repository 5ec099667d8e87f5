"""Temporary copies and drafts do not outlive their process, and nothing else is ever removed."""

import errno
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import profiled, write

from workbench.workspace.files import AlreadyExists, write_atomically

# Each program says "ready" at the moment when the test is to act, and then waits.
PAUSE = """
import os, signal, sys, threading
from workbench import cli

def pause(*_):
    print("ready", flush=True)
    sys.stdin.readline()
"""
WITH_A_COPY = "from workbench.sources.files.spool import Spool; Spool.merging = Spool.relation = pause"
WITH_A_DRAFT = "os.fsync = pause"
STUCK_IN_SQLITE = """
import sqlite3
def stuck(*_):
    database = sqlite3.connect(":memory:")
    database.create_function("ready", 0, lambda: print("ready", flush=True))
    database.execute("WITH RECURSIVE r(n) AS (SELECT ready() UNION ALL SELECT n FROM r) SELECT COUNT(*) FROM r")
os.fsync = stuck
"""
IN_THE_WINDOW = """
from pathlib import Path
from PySide6.QtCore import QTimer
from workbench.sources.temporary import TemporaryFolder
from workbench.workspace.files import write_atomically
from workbench.ui import app

def save():
    folder = TemporaryFolder()
    write_atomically(Path("p.xml"), b"new", overwrite=True)

os.fsync = pause
app.collect_garbage_on_this_thread = lambda window, collect=app.collect_garbage_on_this_thread: (
    collect(window), QTimer.singleShot(0, threading.Thread(target=save).start)
)
"""
PROFILE = ("profile", "t.csv", "--engine", "sql", "--no-history", "-o", "p.xml", "--overwrite")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with the system's temporary folder inside it."""
    folder = tmp_path / "user"
    (folder / "temporary").mkdir(parents=True)
    monkeypatch.chdir(folder)
    monkeypatch.setenv("TMPDIR", str(folder / "temporary"))
    monkeypatch.setattr(tempfile, "tempdir", None)
    write(folder / "t.csv", "id\n1\n2\n")
    write(folder / "p.xml", "earlier")
    return folder


def leftovers(folder):
    notes = (folder.parent / "home" / "drafts").glob("*")
    return {path for path in (*folder.rglob("*"), *notes) if path.name not in ("t.csv", "p.xml", "temporary")}


@contextmanager
def paused(setup, *arguments):
    program = [sys.executable, "-c", f"{PAUSE}\n{setup}\ncli.start()", *arguments]
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize(
    ("setup", "arguments"),
    [(WITH_A_COPY, PROFILE), (WITH_A_DRAFT, PROFILE), (IN_THE_WINDOW, ())],
    ids=["copy", "draft", "window"],
)
def test_a_stopped_process_leaves_nothing(folder, setup, arguments, stop):
    with paused(f"signal.signal(signal.SIGHUP, signal.SIG_DFL)\n{setup}", *arguments) as process:
        assert leftovers(folder)
        process.send_signal(stop)
        assert process.wait() in (-stop, 128 + stop)
    assert (leftovers(folder), (folder / "p.xml").read_text()) == (set(), "earlier")


def test_a_long_call_does_not_put_off_the_stop(folder):
    with paused(STUCK_IN_SQLITE, *PROFILE) as process:
        process.terminate()
        assert process.wait() in (-signal.SIGTERM, 128 + signal.SIGTERM)
    assert not leftovers(folder)


def test_a_run_under_nohup_survives_the_hangup(folder):
    with paused(f"signal.signal(signal.SIGHUP, signal.SIG_IGN)\n{WITH_A_DRAFT}", *PROFILE) as process:
        process.send_signal(signal.SIGHUP)
        process.communicate("go on\n")
    assert (process.returncode, leftovers(folder)) == (0, set())


@pytest.mark.parametrize("setup", [WITH_A_COPY, WITH_A_DRAFT], ids=["copy", "draft"])
def test_the_next_start_removes_what_a_killed_process_left_but_not_what_a_live_one_has(folder, command, setup):
    with paused(setup, *PROFILE):
        live = leftovers(folder)
        with paused(setup, *PROFILE) as killed:
            killed.kill()
        assert leftovers(folder) > live
        assert command("--help")[0] == 0
        assert leftovers(folder) == live


def test_look_alikes_are_left_alone(folder, command):
    temporary = folder / "temporary"
    (temporary / f"workbench-{'0' * 32}").mkdir()
    (temporary / "workbench-notes").mkdir()
    write(folder / f".{'1' * 32}.tmp", "someone's")
    write(temporary / f".workbench-{'2' * 32}.lock", str(folder / "t.csv"))
    write(temporary / f".workbench-{'3' * 32}.lock", "")
    before = set(folder.rglob("*"))
    assert command("--help")[0] == 0
    assert set(folder.rglob("*")) == before


def test_the_api_leaves_signals_to_its_host(folder):
    before = [signal.getsignal(number) for number in signal.Signals]
    assert profiled("t.csv", engine="sql").rows == 2
    assert [signal.getsignal(number) for number in signal.Signals] == before


def test_a_home_that_cannot_be_written_stops_no_saving(folder, home):
    write(home, "a file in the folder's place")
    write_atomically(folder / "p.xml", b"new", overwrite=True)
    assert ((folder / "p.xml").read_text(), leftovers(folder)) == ("new", set())


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_while_we_write_is_not_replaced(folder, monkeypatch, has_links):
    def no_links(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", no_links)
    path = folder / "p.xml"
    path.unlink()
    write_atomically(path, b"ours", overwrite=False)
    assert path.read_text() == "ours"
    path.unlink()
    monkeypatch.setattr(os, "fsync", lambda _: write(path, "theirs"))
    with pytest.raises(AlreadyExists):
        write_atomically(path, b"ours", overwrite=False)
    assert (path.read_text(), leftovers(folder)) == ("theirs", set())
