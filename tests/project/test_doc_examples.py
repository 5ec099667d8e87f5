"""Runs the manual's examples, a page at a time and in order, on the files that docs/examples/make.py writes.

Every `python` block is run, and every `workbench` command in an `sh` block. A command must exit with 0, unless a
comment on it says "exits 1" or "exits 2". An example that needs a server is fenced as `shell` or `py` instead.
"""

import re
import runpy
import shlex
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FOR_DEVELOPERS = ("architecture.md", "extending.md")
PAGES = [ROOT / "README.md", *sorted(own for own in (ROOT / "docs").glob("*.md") if own.name not in FOR_DEVELOPERS)]


def examples(page):
    for language, block in re.findall(r"^```(sh|python)\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE):
        if language == "python":
            yield language, block
        else:
            lines = block.replace("\\\n", " ").splitlines()
            yield from ((language, line) for line in lines if line.startswith("workbench ") and "# opens" not in line)


@pytest.mark.parametrize("page", [own for own in PAGES if any(examples(own))], ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch, command, qapp):
    monkeypatch.chdir(tmp_path)
    runpy.run_path(ROOT / "docs/examples/make.py", run_name="__main__")
    names = {}
    for language, example in examples(page):
        if language == "python":
            exec(example, names)
            continue
        status, said, errors = command(*shlex.split(example, comments=True)[1:])
        expected = re.search(r"#.*\bexits (\d)", example)
        assert status == (int(expected[1]) if expected else 0), f"{example}\n{said}{errors}"
