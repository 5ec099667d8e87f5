import random
from datetime import date, timedelta

import pyarrow as pa
import pytest
from helpers import profiled

import workbench
from workbench.model.results import Meaning

DAYS = [date(2020, 1, 1) + timedelta(n) for n in range(200)]
WORDS = ["York", "Leeds"] * 100


def kinds(data):
    return {finding.kind: finding.link and finding.link.rows for finding in profiled(data).findings}


@pytest.mark.parametrize(
    ("kind", "values", "odd"),
    [
        ("placeholder", WORDS, "n/a"),
        ("placeholder", DAYS, date(9999, 12, 31)),
        ("stray-spaces", WORDS, "York "),
        ("variant", WORDS, "YORK"),
        ("garbled", WORDS, "OrlÃ©ans"),
        ("outlier", list(range(200)), 1_000_000),
        ("implausible-date", DAYS, date(1023, 5, 5)),
        ("rare-pattern", [f"AB-{n:04}" for n in range(200)], "AB12"),
        ("invalid", [f"p{n}@example.org" for n in range(200)], "p.example.org"),
    ],
)
def test_one_odd_row_is_found(kind, values, odd):
    def found(column):
        return {k: rows for k, rows in kinds({"id": list(range(len(column))), "v": column}).items() if k != "personal"}

    assert found(values) == {}
    assert [rows for name, rows in found([*values, odd]).items() if kind in name] == [1]


def test_findings_about_whole_columns():
    ids = list(range(200))
    assert kinds({"id": ids, "a": [None] * 199 + [1], "b": ["x"] * 200}) == {"mostly-null": 199}
    assert "near-key" in kinds({"id": [*ids, 5], "n": [*ids, 200]})
    assert kinds({"id": ids, "n": [str(n) for n in ids]}) == {"held-as-text": 200}
    city = [f"c{n % 10}" for n in ids]
    assert kinds({"id": ids, "zone": [n % 10 for n in ids], "city": ["c3", *city[1:]]})["near-dependency"] == 1


def test_five_digits_are_a_postal_code_only_under_such_a_name():
    codes = [f"{10001 + 7 * n}" for n in range(50)]
    table = profiled({"order_no": codes, "zip": codes})
    assert table.find(Meaning, "order_no") is None
    assert table.find(Meaning, "zip").valid == 50


def test_a_wrong_checksum_is_invalid():
    meaning = profiled({"a": ["GB82WEST12345698765432"] * 9 + ["GB82WEST12345698765433", None]}).find(Meaning, "a")
    assert (meaning.type_name, meaning.valid, meaning.invalid, meaning.empty) == ("IBAN", 9, 1, 1)


def test_hidden_values_stay_out_of_findings(tmp_path):
    data = {"id": list(range(201)), "town": [*WORDS, "Zanzibar "], "mail": ["a@b.org"] * 200 + ["Quixote"]}
    result = workbench.profile(pa.table(data), hide_values=True)
    result.save(tmp_path / "p.xml")
    assert {"stray-spaces", "invalid"} <= {finding.kind for finding in result.report.tables[0].findings}
    assert not any(word in (tmp_path / "p.xml").read_text() for word in ("Zanzibar", "Quixote", "York"))


def test_real_faults_are_among_the_first_findings(corpus):
    def first(path, **options):
        return " ".join(finding.sentence for finding in profiled(path, **options).findings[:3])

    assert '29 read "missing"' in first(corpus / "messy/uk_air_quality_tubes.csv")
    assert "875" in first(corpus / "messy/us_nebraska_equipment.xlsx")
    assert "Edinburgh␣" in first(next(corpus.rglob("*hinook*.sqlite")), table="Customer")


def test_listing_every_dependency_changes_no_finding():
    dice = random.Random(1)
    data = {"id": list(range(3000)), **{name: [dice.randrange(250) for _ in range(3000)] for name in "ab"}}
    data["c"] = [a // 5 + (dice.random() < 0.01) for a in data["a"]]
    usual, listed = (profiled(data, fd_width=2, all_dependencies=every).findings for every in (False, True))
    assert usual == listed
    assert [finding.columns for finding in usual if finding.kind == "near-dependency"] == [("a", "c")]
