"""Figures that others have published, and files that SSIS wrote."""

import json
from collections import Counter

import pytest
from helpers import profiled, values_of
from lxml import etree

from workbench.formats.ssis.spelling import NAMESPACE
from workbench.model.results import CandidateKey, Dependency, DuplicateRows, NullRatio, Statistics
from workbench.profiles import VIEWS, summary_grid, view_of
from workbench.workspace import profile_files

D = {"d": NAMESPACE}
SSIS_FILES = ["aw-customers", "orders-patterns", "uk-accidents-fd", "master-db", "uk-lookups"]


def content(element):
    text = "" if len(element) else element.text or ""
    return element.tag, tuple(sorted(element.items())), text, tuple(map(content, element))


def figures(path):
    """Each result by its kind and columns, with its lists as sets."""
    found = {}
    for result in etree.parse(path).xpath("//d:Profiles/*", namespaces=D):
        kind, names = etree.QName(result).localname, tuple(result.xpath(".//*/@Name"))
        parts = [part for part in result[2:] if not part.xpath("descendant-or-self::*/@Name")]
        found[kind, names] = [(p.tag, Counter(map(content, p)) or p.text) for p in parts], result[1].get("RowCount")
    return found


def test_our_figures_equal_those_of_ssis(corpus, tmp_path, command):
    source, ours = corpus / "ssis" / "aw_customers.csv", tmp_path / "ours.xml"
    command("profile", source, "-o", ours)
    found = figures(ours)
    named = "Education,HouseOwnerFlag,MaritalStatus,NumberCarsOwned:Occupation"
    command("profile", source, "-o", ours, "--overwrite", "--dependency", named, "--threshold", 0.3)
    theirs = figures(corpus / "ssis" / "aw-customers.xml")
    del theirs["ColumnPatternProfile", ("EmailAddress",)]
    assert {key: (figures(ours) | found)[key] for key in theirs} == theirs
    assert {key for key in found if key[0] == "CandidateKeyProfile"} <= set(theirs)
    dependency = profile_files.open_report(ours).tables[0].all(Dependency)[0]
    assert (round(dependency.strength, 7), len(dependency.violations)) == (0.5262389, 92)


@pytest.mark.parametrize("name", SSIS_FILES)
def test_an_ssis_file_shows_all_its_results_and_exports_unchanged(corpus, tmp_path, name):
    original = corpus / "ssis" / f"{name}.xml"
    report = profile_files.open_report(original)
    shown = sum(len(summary_grid(view, table).rows) for table in report.tables for view in VIEWS)
    assert shown == len(etree.parse(original).xpath("//d:Profiles/*", namespaces=D))
    for table in report.tables:
        for result in table.results:
            view_of(result).details(result, table)
    profile_files.save_report(report, tmp_path / "ours.xml")
    assert profile_files.open_report(tmp_path / "ours.xml") == report
    profile_files.save_report(report, tmp_path / "ssis.xml", file_format="ssis")
    for part in ("//d:Profiles/*", "//d:Requests/*", "//d:DataSources/*"):
        before, after = (etree.parse(path).xpath(part, namespaces=D) for path in (original, tmp_path / "ssis.xml"))
        assert Counter(map(content, after)) == Counter(map(content, before))


@pytest.mark.parametrize("name", ["iris", "balance-scale", "chess", "abalone"])
def test_keys_and_dependencies_equal_the_published_lists(corpus, tmp_path, command, name):
    expected = json.loads((corpus / "fd" / f"{name}.csv.expected.json").read_text())
    widths = ["--key-width", expected["columns"], "--fd-width", expected["columns"]]
    options = ["--no-header", "--threshold", 1, "--all-dependencies", *widths]
    command("profile", corpus / "fd" / f"{name}.csv", "-o", tmp_path / "p.xml", *options)
    (table,) = profile_files.open_report(tmp_path / "p.xml").tables
    at = [column.name for column in table.columns].index
    assert sorted([list(map(at, d.columns)), at(d.dependent)] for d in table.all(Dependency)) == sorted(expected["fds"])
    assert sorted(list(map(at, key.columns)) for key in table.all(CandidateKey)) == sorted(expected["uccs"])
    assert table.all(DuplicateRows)[0].surplus == expected["surplus_duplicate_rows"]


def test_chinook(corpus):
    def table(name):
        return profiled(corpus / "db" / "Chinook_Sqlite.sqlite", table=name)

    assert table("Invoice").find(Statistics, "Total").sum == "2328.60"
    assert table("Track").find(NullRatio, "Composer").nulls == 977
    assert "Edinburgh " in values_of(table("Customer"), "City")
    assert {"0171", "00530", "00192"} <= set(values_of(table("Customer"), "PostalCode"))
