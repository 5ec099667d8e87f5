"""Which columns are personal, and hiding them all at once."""

import json
from pathlib import Path

import pandas as pd
import pyreadstat
import pytest
from helpers import make_sqlite, profiled, write

import workbench
from workbench.model.results import Meaning
from workbench.profiles.overview import badges_of, column_sentences
from workbench.profiles.semantic.naming import declares_personal, subject_of, subject_of_comment
from workbench.tables.sql.engine import SqlEngine

PERSONAL = """
    FirstName last_name SURNAME customer_name reviewername name_of_driver nationalidnumber cardnumber passwordhash
    addressline1 BillingAddress street e-mail EmailAddress home_phone_2 dob DateOfBirth annual_salary gender username
    Nachname Geburtsdatum Telefonnummer kundenname prénom nom_client date_de_naissance apellido_paterno dirección
    achternaam
"""
NOT_PERSONAL = """
    MeasureName product_name CompanyName customer_company_name city_name filename name email_opt_in has_phone
    phonenumbertypeid emailaddressid address_id email_count number_of_phone_calls ip_address mac_address cardtype
    microphone customer_id avg_salary password_changed_at birth_rate repo_type user_agent_name
"""
PEOPLE = "id,last_name,col3,city\n" + "".join(f"{n},Zebra,secret{n}@example.org,Oslo\n" for n in range(30))


def personal(table):
    return [column.name for column in table.columns if column.personal]


def test_names_are_judged_by_their_words():
    assert [name for name in PERSONAL.split() if not subject_of(name)] == []
    assert [name for name in NOT_PERSONAL.split() if subject_of(name)] == []


def test_the_table_tells_whose_a_bare_name_is():
    tables = ["customers", "Employee", "patients_2024.csv", "products", "contacttype", "customer_orders"]
    assert [table for table in tables if subject_of("name", table)] == tables[:3]


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("Date of birth.", True),
        ("Name of the reviewer.", True),
        ("The customer's e-mail address, in lower case", True),
        ("Free text. May contain PII", True),
        ("Not personal data", False),
        ("PII: no", False),
        ("Name of the product.", False),
        ("Credit card name.", False),
        ("Postal code for the street address.", False),
        ("Billing address. Foreign key to Address.", False),
        ("Whether the customer has a phone", False),
    ],
)
def test_a_comment_is_judged_by_what_it_is_about(comment, expected):
    assert bool(declares_personal(comment) or subject_of_comment(comment)) == expected


def test_a_flag_is_not_personal_whatever_its_name():
    assert personal(profiled({"email": [True, False], "mobile": [0, 1], "address": [7, 8], "sex": [0, 1]})) == ["sex"]


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_values_count_only_with_the_semantic_profile(engine, tmp_path):
    path = write(tmp_path / "t.csv", PEOPLE)
    assert personal(profiled(path, engine=engine)) == ["last_name", "col3"]
    assert personal(profiled(path, engine=engine, profiles="null-ratio")) == ["last_name"]


def test_a_column_with_too_many_values_to_fetch_is_still_marked(tmp_path, monkeypatch):
    monkeypatch.setattr(SqlEngine, "most_values", 10)
    path = make_sqlite(tmp_path / "t.db", "col3 TEXT", [(f"u{n}@example.org",) for n in range(50)])
    table = profiled(path, engine="sql")
    assert table.find(Meaning, "col3") is None
    assert personal(table) == ["col3"]


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_a_label_in_a_stata_file_is_a_comment(engine, tmp_path):
    frame = pd.DataFrame({"v1": [1980, 1991], "v2": [3, 4]})
    pyreadstat.write_dta(frame, tmp_path / "t.dta", column_labels=["Year of birth", None])
    columns = profiled(tmp_path / "t.dta", engine=engine).columns
    assert [(column.comment, column.personal) for column in columns] == [("Year of birth", True), ("", False)]


def test_the_overview_describes_personal_columns(tmp_path):
    table = profiled(write(tmp_path / "t.csv", PEOPLE))
    assert [at for at, own in enumerate(table.columns) if "personal" in badges_of(own, table)] == [1, 2]
    assert "It likely holds personal data." in column_sentences(table.column("col3"), table)


def test_a_profile_of_version_1_takes_its_marks_from_its_findings():
    report = workbench.open_profile(Path(__file__).parents[1] / "data/released-1/run.xml").report
    assert personal(report.tables[0]) == ["email"]


@pytest.mark.parametrize("more", [(), ("--profiles", "values")])
def test_the_command_hides_them_now_and_in_later_runs(more, command, tmp_path, home):
    path = write(tmp_path / "t.csv", PEOPLE)
    status, printed, errors = command("profile", path, "-o", tmp_path / "p.xml", "--hide-personal", *more)
    assert status == 0
    assert 'Hid the values of "last_name" and "col3".' in printed
    assert workbench.open_profile(tmp_path / "p.xml").report.plan.hidden_columns == ("last_name", "col3")
    later = repr(workbench.again(tmp_path / "p.xml").report)
    kept = b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file()).decode("latin-1")
    everything = printed + errors + (tmp_path / "p.xml").read_text("utf-8") + later + kept
    assert "Oslo" in later
    assert "Zebra" not in everything and "@example.org" not in everything


def test_a_column_that_starts_late_is_hidden_too():
    frame = pd.DataFrame({"col3": [None] * 2000 + [f"secret{n}@example.org" for n in range(30)]})
    report = workbench.profile(frame, hide_personal=True).report
    assert report.plan.hidden_columns == ("col3",)
    assert "@example.org" not in repr(report)


def test_an_export_hides_them(command, tmp_path):
    profile = workbench.profile(write(tmp_path / "t.csv", PEOPLE))
    profile.save(tmp_path / "p.xml")
    profile.save(tmp_path / "api.json", hide_personal=True)
    command("export", tmp_path / "p.xml", "--format", "json", "-o", tmp_path / "command.json", "--hide-personal")
    for name in ("api.json", "command.json"):
        text = (tmp_path / name).read_text("utf-8")
        assert [own["personal"] for own in json.loads(text)["tables"][0]["columns"]] == [False, True, True, False]
        assert "Oslo" in text and "Zebra" not in text and "@example.org" not in text
