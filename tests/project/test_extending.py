"""Follows the walk-through in docs/extending.md, on a copy of the package."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
FORM = """
from workbench.conditions import TESTS
print([offer.label for offer in TESTS["starts-with"].offers])
"""


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    folder = tmp_path_factory.mktemp("extended")
    for name in ("workbench", "resources"):
        shutil.copytree(ROOT / name, folder / name)
    module, line = re.findall(r"```(?:python|text)\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
    (folder / "workbench/conditions/prefix.py").write_text(module)
    registry = folder / "workbench/conditions/__init__.py"
    registry.write_text(registry.read_text().replace("_REGISTRY = (\n", f"_REGISTRY = (\n{line}"))
    (folder / "codes.csv").write_text("id,code\n1,AB-1\n2,XY-2\n3,\n4,AB-4\n")
    rule = {"check": {"test": "starts-with", "column": "code", "prefix": "AB-"}}
    (folder / "rules.json").write_text(json.dumps({"format": "workbench-rules", "version": 2, "rules": [rule]}))
    return folder


def python_in(folder, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_one_module_and_one_line_make_a_rule_test(extended, engine):
    command = ["-m", "workbench", "profile", "codes.csv", "--rules", "rules.json", "--engine", engine]
    assert python_in(extended, *command, "-o", f"{engine}.xml").returncode == 1
    python_in(extended, "-m", "workbench", "export", f"{engine}.xml", "--format", "json", "-o", f"{engine}.json")
    (outcome,) = json.loads((extended / f"{engine}.json").read_text())["tables"][0]["outcomes"]
    assert (outcome["sentence"], outcome["failing"]) == ("code must start with AB-.", 1)


def test_the_rule_form_offers_it(extended):
    assert python_in(extended, "-c", FORM).stdout == "['starts with']\n"
