"""These are collected only on Windows, which `.ci/wine-tests` stands in for."""

import ctypes
import errno
import json
import os
import stat
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import pytest
from helpers import make_sqlite, write

from workbench.catalog import data_sets
from workbench.catalog.place import Place
from workbench.catalog.store import catalog
from workbench.model import busy_files
from workbench.model.control import WorkbenchError
from workbench.sources import source_at
from workbench.workspace.files import write_atomically, writing
from workbench.workspace.history.scheduling import scheduled_command

IN_USE = "Another program has it open"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "Inbox"
    folder.mkdir()
    monkeypatch.chdir(folder)
    write(folder / "Orders.csv", "id,name\n1,a\n2,b\n")
    make_sqlite(folder / "Shop.db", "id", [(1,)])
    return folder


@contextmanager
def held(path, seconds=60):
    """Opens it as a program that shares nothing, and lets go after so many seconds."""
    system = ctypes.WinDLL("kernel32")
    handle = system.CreateFileW(str(path), ctypes.c_uint32(0x80000000), 0, None, 3, 0, None)
    assert handle != -1
    done = threading.Event()
    holder = threading.Thread(target=lambda: (done.wait(seconds), system.CloseHandle(handle)))
    holder.start()
    try:
        yield
    finally:
        done.set()
        holder.join()


def test_a_pipe_gets_utf_8(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    output = subprocess.check_output([sys.executable, "-m", "workbench", "profile", "Orders.csv", "-o", "名前.xml"])
    assert "Saved 名前.xml" in output.decode()


def test_a_folder_that_refuses_new_files_is_asked_once(folder, monkeypatch):
    """Windows calls such a folder writable, since it looks only at the read-only mark."""
    tries = []

    def refusing(path, *arguments, real=os.open):
        if Path(path).parent != folder:
            return real(path, *arguments)
        tries.append(path)
        assert len(tries) == 1
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    monkeypatch.setattr(os, "open", refusing)
    with pytest.raises(WorkbenchError, match=r"Could not write .*Permission denied"):
        write_atomically(folder / "p.xml", b"new", overwrite=False)


@pytest.mark.parametrize(
    ("source", "busy"),
    [("Orders.csv", "Orders.csv"), ("*.csv", "Orders.csv"), ("Shop.db", "Shop.db"), ("Orders.csv", "../p.xml")],
)
def test_a_file_in_use_is_waited_for_and_then_named(command, source, busy):
    saved = write(Path("../p.xml"), "earlier")
    with held(busy):
        status, output, errors = command("profile", source, "-o", saved, "--overwrite")
    assert (status, saved.read_text()) == (2, "earlier")
    assert f"{Path(busy).name}: {IN_USE}" in output + errors
    with held(busy, seconds=0.5):
        assert command("profile", source, "-o", saved, "--overwrite").status == 0


def test_a_file_that_is_opened_while_we_write_is_still_replaced(folder):
    path = write(folder / "p.xml", "earlier")
    with writing(path, overwrite=True) as file:
        file.write(b"new")
        threading.Timer(0.3, path.open().close).start()
    assert path.read_text() == "new"


def test_the_window_does_not_wait_for_a_file():
    def as_the_window():
        busy_files.never_wait_on_this_thread()
        started = time.monotonic()
        with pytest.raises(PermissionError):
            source_at("Orders.csv")
        return time.monotonic() - started

    with held("Orders.csv"), ThreadPoolExecutor() as pool:
        assert pool.submit(as_the_window).result() < 1.5


def test_a_read_only_file_is_refused_and_leaves_no_draft(folder):
    path = write(folder / "p.xml", "earlier")
    path.chmod(stat.S_IREAD)
    with pytest.raises(WorkbenchError, match="read-only"):
        write_atomically(path, b"new", overwrite=True)
    assert not list(folder.glob("*.tmp"))


@pytest.mark.parametrize("name", ["Orders.csv", "Shop.db"])
def test_every_spelling_of_a_path_has_one_history(folder, command, name):
    path = str(folder / name)
    for spelling in (path, path.upper(), path.lower().replace("\\", "/")):
        assert command("profile", spelling, "-o", "p.xml", "--overwrite").status == 0
    with catalog() as database:
        assert [own.runs for own in data_sets.listed(database)] == [3]


def test_the_first_release_keeps_its_dismissals(folder, command, home):
    command("profile", "Orders.csv", "-o", "p.xml")
    family = Place(str(folder / "Orders.csv"), "", is_files=True).family
    write(home / "dismissed.json", json.dumps({"version": 1, "dismissed": {family: ["placeholder\nname"]}}))
    with catalog() as database:
        assert data_sets.decisions(database, data_sets.named(database, "Orders")).dismissed == ("placeholder\nname",)


@pytest.mark.parametrize("root", ["Q:\\", "Q:\\inbox\\"])
def test_a_pattern_on_a_missing_drive_says_so(command, root):
    status, _, errors = command("profile", f"{root}*.csv", "-o", "p.xml")
    assert (status, errors.strip()) == (2, "Error: The drive or share Q:\\ cannot be reached.")


def test_the_scheduled_command_survives_a_batch_file(command):
    command("profile", "Orders.csv", "-o", "p.xml", "--data-set", "R&D")
    write(Path("run.bat"), scheduled_command("R&D", source_at("Orders.csv")))
    subprocess.run(["cmd", "/c", "run.bat"], check=True, capture_output=True)
    with catalog() as database:
        assert [(own.name, own.runs) for own in data_sets.listed(database)] == [("R&D", 2)]
