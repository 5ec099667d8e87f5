"""A build that lacks something must fail. The build itself is too slow for a test, and checks itself."""

import runpy
from pathlib import Path

import pytest

PACKAGING = Path(__file__).parents[2] / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return lambda name: runpy.run_path(str(PACKAGING / f"{name}.py"))


def test_modules_that_are_imported_late_are_needed_too(script):
    needed = set(script("imports")["needed_modules"]())
    assert {"workbench.cli.again", "workbench.checks.findings.garbled", "pyreadstat", "keyring", "ssl"} <= needed
    assert not {"pandas", "workbench.api"} & needed


def test_a_module_that_cannot_be_imported_is_named(script):
    (problem,) = script("check")["unimportable"](["json", "workbench.absent"])
    assert problem.startswith("workbench.absent: ModuleNotFoundError")


def test_a_warning_of_a_missing_library_is_noticed(script):
    log = r"9120 WARNING: Library not found: could not resolve 'sqlite3.dll', dependency of 'C:\\DLLs\\_sqlite3.pyd'."
    log += "\nWARNING: Library not found: could not resolve 'libgtk-3.so.0', dependency of 'themes/libqgtk3.so'."
    assert script("build")["missing_libraries"](log) == ["sqlite3.dll"]


def test_qt_gets_its_licence_and_a_library_without_one_stops_the_build(script, tmp_path):
    from PySide6 import QtCore

    texts = script("licence_texts")
    found = [own for own in texts["licences_of"]({Path(QtCore.__file__)}) if own.name.startswith("PySide6")]
    texts["write_licences"](found, tmp_path)
    assert any(b"GNU LESSER GENERAL PUBLIC" in file.read_bytes() for file in tmp_path.glob("PySide6*/*"))
    with pytest.raises(SystemExit, match=r"bare 1\.0"):
        texts["write_licences"]([texts["Licence"]("bare 1.0", "MIT", [])], tmp_path)
