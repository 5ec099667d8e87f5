"""The report, as a manager reads it."""

import random

import pytest
from helpers import make_sqlite, write
from lxml import html
from orders import orders, plant, saved
from pypdf import PdfReader

import workbench
from workbench.conditions import Between
from workbench.formats import rules_file
from workbench.model.rules import Rule, Severity

COMMENT = "<b>Ask</b> the vendor & wait.\n=1+1"
pytestmark = pytest.mark.usefixtures("qapp")


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def profiled_with(source, *rules):
    path = source.with_suffix(".json")
    path.write_bytes(rules_file.to_bytes(rules))
    return workbench.profile(source, rules=path)


def wide(folder, columns):
    dice = random.Random(1)
    lines = [[f"c{n}" for n in range(columns)]]
    lines += [["N/A" if dice.random() < 0.02 else int(dice.gauss(50, 9)) for _ in range(columns)] for _ in range(200)]
    return write(folder / "wide.csv", "\n".join(",".join(map(str, line)) for line in lines))


def test_page_one_has_the_verdict_the_comment_the_failures_and_charts(command, tmp_path):
    rows = orders()
    plant(rows, "misspelling", [3, 90])
    rules = [Rule(Between("tax", low="0")), Rule(Between("price", high="9"), severity=Severity.WARNING)]
    result = profiled_with(saved(rows, tmp_path / "t.csv"), *rules, Rule(Between("quantity", high="5")))
    result.save(tmp_path / "p.xml")
    for name in ("pdf", "html"):
        output = tmp_path / f"r.{name}"
        assert command("export", tmp_path / "p.xml", "--format", name, "-o", output, "--comment", COMMENT)[0] == 0
    first = pages_of(tmp_path / "r.pdf")[0]
    order = ["Not fit for use", "<b>Ask</b> the vendor & wait. =1+1", "quantity must", "price must", "is misspelt"]
    places = [first.index(words) for words in (*order, "Where the defects are")]
    assert places == sorted(places)
    assert html.parse(tmp_path / "r.html").xpath("//p[@class='typed']/text()") == COMMENT.splitlines()


def test_with_a_gap_no_rule_is_marked_as_passed(tmp_path):
    rules = Rule(Between("tax", low="0")), Rule(Between("gone", low="0"))
    profiled_with(saved(orders(), tmp_path / "t.csv"), *rules).export(tmp_path / "r.pdf")
    text = " ".join(pages_of(tmp_path / "r.pdf"))
    assert all(words in text for words in ("Not fully checked", "Not checked", "Holds so far"))
    assert not any(words in text for words in ("Passed", "Fit for use", "Trust score"))


def test_nineteen_columns_take_few_pages_and_all_but_the_last_are_full(tmp_path):
    workbench.profile(wide(tmp_path, 19)).export(tmp_path / "r.pdf")
    pages = pages_of(tmp_path / "r.pdf")
    assert len(pages) <= 3
    assert all(f"c{n} " in " ".join(pages) for n in range(19))
    assert all(page.count("Rows by value") >= 6 for page in pages[:-1])


def test_a_chart_that_says_nothing_is_left_out(tmp_path):
    dice = random.Random(2)
    lines = [f"{n},x,{'ab'[n % 2]},{dice.randrange(10000, 99999)},{dice.gauss(50, 9):.1f}" for n in range(300)]
    workbench.profile(write(tmp_path / "t.csv", "\n".join(["id,same,even,zip,size", *lines]))).export(
        tmp_path / "r.html"
    )
    titles = html.parse(tmp_path / "r.html").xpath("//*[local-name()='svg']/*[local-name()='title']/text()")
    assert {title for title in titles if " valid, " not in title} == {"Histogram of size"}


def test_the_summary_of_a_wide_table_says_what_it_leaves_out(tmp_path):
    rules = [Rule(Between(f"c{n}", high="1"), name="A long name " * 40) for n in range(60)]
    result = profiled_with(wide(tmp_path, 80), *rules)
    result.export(tmp_path / "r.pdf", summary=True, comment="\n".join(["WWW " * 24] * 20))
    pages = pages_of(tmp_path / "r.pdf")
    assert (len(pages), "Not fit for use" in pages[0]) == (2, True)
    assert all(words in pages[1] for words in ("leaves out", "more checks that need attention", "more columns"))


def test_the_summary_of_many_tables_has_two_pages_at_most(tmp_path):
    for n in range(45):
        source = make_sqlite(tmp_path / "t.db", "id INT", [(1,), (2,)], f"t{n}")
    workbench.profile(source, profiles="null-ratio").export(tmp_path / "r.pdf", summary=True)
    pages = pages_of(tmp_path / "r.pdf")
    assert len(pages) <= 2
    assert "15 more tables" in pages[-1]


@pytest.mark.parametrize(
    ("flags", "problem"),
    [
        (("--format", "json", "--comment", "x"), "place for a comment"),
        (("--format", "xlsx", "--summary"), "has a summary"),
        (("--format", "pdf", "--check", "rule"), "only for the defects"),
        (("--format", "html", "--comment", "x" * 2001), "must fit the first page"),
    ],
)
def test_a_choice_that_would_be_lost_is_refused(command, tmp_path, flags, problem):
    workbench.profile(wide(tmp_path, 2)).save(tmp_path / "p.xml")
    status, _, said = command("export", tmp_path / "p.xml", "-o", tmp_path / "out", *flags)
    assert (status, problem in said, (tmp_path / "out").exists()) == (2, True, False)
