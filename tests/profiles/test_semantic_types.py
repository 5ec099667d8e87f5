"""Discovery: the new types, silence on good values, and types that survive dirty data."""

import random

import pyarrow as pa
import pytest
from helpers import profiled, write

from workbench.catalog import library
from workbench.model.results import Meaning
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.built_in import BUILT_IN
from workbench.profiles.semantic.code_lists import checksum
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.words import words_of
from workbench.sources.arrow import TEXT
from workbench.workspace import types

STATES = ["CA", "TX", "NY", "WA", "OR", "FL", "MA", "CO", "UT", "IL"] * 20
ZIPS = [f"{94000 + n}" for n in range(200)]
EMAILS = [f"user{n}@example.org" for n in range(600)]
PHONES = [f"(212) 555-0{n}" for n in range(100, 200)]


def meaning(name, values):
    return profiled({name: values}, profiles="semantic").find(Meaning, name)


def verdict(name, values):
    """The type, and the values that are reported as invalid."""
    found = meaning(name, values)
    return found.type_name, sorted(item.value for item in found.invalid_values if found.validates)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nationalidnumber", "national id number"),
        ("PhoneNumberTypeID", "phone number type id"),
        ("IPAddress", "ip address"),
        ("xyzemail2", "xyz email"),
        ("Straße", "strasse"),
        ("description", "description"),
        ("cancelled", "cancelled"),
        ("microphone", "microphone"),
    ],
)
def test_a_name_is_split_into_its_words(name, words):
    assert " ".join(words_of(name)) == words


def test_part_of_a_word_is_no_hint():
    numbers = [f"{20240100 + n}" for n in range(1, 29)]
    assert meaning("cancelled", numbers) is None
    assert meaning("cell", numbers).type_name == "Phone number"
    assert meaning("description", ["10.0.0.1", "10.0.0.2", "a switch"]) is None


@pytest.mark.parametrize(
    ("name", "values", "expected", "validates"),
    [
        ("vorname", ["Zümra", "Thorben", "Jörg"], "First name", False),
        ("a", ["Mary", "John", "Pedro", "Xiadani"], "First name", False),
        ("a", ["Smith", "García", "Nguyen", "Okonkwo"], "Last name", False),
        ("a", ["Mary Quill", "Okafor, John", "Dr. Ilse Brandt", "Teo van Dijk"], "Full name", False),
        ("a", ["12 High Street", "Hauptstraße 5", "4, rue Mozart", "Rose Cottage"], "Street address", False),
        ("sex", ["M", "F"], "Gender", False),
        ("a", ["male", "female"], "Gender", False),
        ("pickup_lat", [40.75, -33.9, 0.00001], "Latitude", True),
        ("lng", [-122.41, 151.2], "Longitude", True),
        ("a", ["(41.88029, -87.75249)", "48.85661,2.35222"], "Coordinates", True),
        ("a", ["Europe/Oslo", "America/New_York", "UTC"], "Time zone", True),
        ("dni", ["12345678Z", "X1234567L"], "Spanish DNI or NIE", True),
        ("cpf", ["390.533.447-05"], "Brazilian CPF", True),
        ("hetu", ["131052-308T"], "Finnish identity code", True),
        ("nino", ["AB 12 34 56 C"], "UK National Insurance number", True),
        ("a", [111222333, 123456782, 100000009, 200000007, 300000005], "Dutch BSN", True),
        ("a", [4111111111111111, 5555555555554444, 4012888888881881], "Card number", True),
    ],
)
def test_the_types_of_people_and_places(name, values, expected, validates):
    found = meaning(name, values)
    assert (found.type_name, found.validates) == (expected, validates)
    assert not validates or found.invalid == 0


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("size", ["M", "F", "X"]),
        ("a", ["John Deere Company", "Robert Bosch GmbH", "Thomas Cook Group", "Mary Kay Inc"]),
        ("city", ["Charlotte", "Sofia", "Hannah", "Tyler"]),
        ("a", list(range(123456780, 123456880))),
        ("state", ["OK"] * 7 + ["FAILED"] * 3),
        ("lon", [n + 0.5 for n in range(360)]),
    ],
)
def test_a_likeness_by_chance_is_no_type(name, values):
    assert meaning(name, values) is None


def test_a_latitude_out_of_range_is_invalid():
    assert verdict("latitude", [n + 0.5 for n in range(50)] + [122.5]) == ("Latitude", ["122.5"])


@pytest.mark.parametrize(
    ("name", "usual", "good", "wrong", "narrow", "wide"),
    [
        ("zip", ZIPS, ["SW1A 1AA", "K1A 0B1", "1012 AB", "01310-200", "2010"], "9x123", "US ZIP code", "Postal code"),
        ("state", STATES, ["ON", "QC", "NSW", "SP", "Bavaria", "Québec"], "WlY", "US state code", "State or province"),
        ("currency", ["EUR", "USD"] * 50, ["DEM", "FRF"], "EUT", "Currency code", "Currency code (past or present)"),
        (
            "country",
            ["US", "DE", "FR"] * 50,
            ["UK", "XK", "AN", "YU"],
            "QQ",
            "Country code (2 letters)",
            "Country code (2 letters, past or present)",
        ),
        (
            "phone",
            PHONES,
            ["(+44) 20 7946 0958", "0049 (0)30 1234 5678 90", "+33\u00a01\u00a023\u00a045\u00a067", "555-0100 Ext. 4"],
            "555-01",
            "Phone number",
            "Phone number (any notation)",
        ),
        ("tz", ["Europe/Oslo"] * 50, ["PST", "UTC+2"], "Europe/Olso", "Time zone", "Time zone or offset"),
    ],
)
def test_good_values_from_elsewhere_widen_a_discovered_type(name, usual, good, wrong, narrow, wide):
    assert verdict(name, [*usual, wrong]) == (narrow, [wrong])
    assert verdict(name, [*usual, *good, wrong]) == (wide, [wrong])
    strict = Library()
    assert not strict.flags(strict.named(narrow), pa.array(good, TEXT)).any()


def test_a_zip_code_that_lost_its_zero_is_invalid():
    assert verdict("zip", [*ZIPS, "2113"]) == ("US ZIP code", ["2113"])


def test_international_columns_have_no_invalid_values():
    assert verdict("postcode", ["75009", "N1 5LH", "1010", "110017", "00-358", "H-1073"]) == ("Postal code", [])
    assert verdict("state", [*STATES, "ZH", "GE", "VD"]) == ("Region of any country", [])


def test_a_state_with_a_third_of_typing_errors_keeps_its_type():
    typos = ["A", "AG", "WlY", "C", "TXX", "N Y", "Wa", "0R", "F", "MAA"]
    assert verdict("state", STATES + typos * 11) == ("US state code", sorted(typos))


@pytest.mark.parametrize("junk", [["n/a", "none", "-", "x"] * 100, [f"#{n}" for n in range(400)]])
@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_junk_hides_no_type_in_any_order_of_rows(junk, engine, tmp_path):
    for rows in (junk + EMAILS, EMAILS + junk, random.Random(1).sample(EMAILS + junk, 1000)):
        path = write(tmp_path / "t.csv", "id,email\n" + "".join(f"{n},{text}\n" for n, text in enumerate(rows)))
        found = profiled(path, profiles="semantic", engine=engine).find(Meaning, "email")
        assert (found.type_name, found.valid, found.invalid) == ("E-mail address", 600, 400)


def test_every_built_in_type_can_be_tested():
    known = Library()
    assert len(known.types) == len(BUILT_IN)
    for found in BUILT_IN:
        assert not known.flags(found, pa.array(["?"], TEXT)).any()
        assert not found.wider or found.wider in known.types


def test_an_own_type_keeps_a_name_that_a_built_in_one_has_taken():
    library.change_types(lambda _: [SemanticType("Gender", ("1", "2"))])
    types.save_type(SemanticType("Vendor", ("CMT",)))
    assert types.type_names().count("Gender") == 1
    assert meaning("gender", ["1", "2"]).validates


def test_a_number_on_which_a_checksum_stumbles_is_merely_invalid():
    assert checksum("cn.ric")("515543222503082235") is False
