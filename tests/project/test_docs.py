import re
from pathlib import Path

import pytest

from workbench.cli import reference
from workbench.formats import rules_file
from workbench.reports import EXPORTS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_command_reference_is_up_to_date():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference.page()


def test_every_export_and_every_page_is_listed():
    assert all(f"`{name}`" in (ROOT / "docs/reports.md").read_text("utf-8") for name in EXPORTS)
    assert all(f"(docs/{page.name})" in PAGES[0].read_text("utf-8") for page in PAGES[1:])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)#?([\w-]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], name


def test_the_example_of_a_rules_file_can_be_read(tmp_path):
    (example,) = re.findall(r"```json\n(.*?)```", (ROOT / "docs/file-format.md").read_text("utf-8"), re.DOTALL)
    (tmp_path / "rules.json").write_text(example)
    assert [rule.name for rule in rules_file.read(tmp_path / "rules.json")] == ["Large orders are approved"]
