import runpy
import sys
from pathlib import Path

import pytest


@pytest.mark.parametrize("minor", [10, 15])
def test_another_python_is_told_so_before_anything_is_installed(minor, monkeypatch):
    start = runpy.run_path(str(Path(__file__).parents[2] / "packaging" / "start.py"))
    monkeypatch.setitem(start["main"].__globals__, "prepare", pytest.fail)
    with monkeypatch.context() as patch, pytest.raises(SystemExit) as stop:
        patch.setattr(sys, "version_info", (3, minor, 0))
        start["main"]([])
    assert f"needs Python 3.11 to 3.14, and this is Python 3.{minor}" in stop.value.code
