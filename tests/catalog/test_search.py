import json

import duckdb
import pytest
import sqlalchemy as sa
from helpers import make_sqlite, write
from servers import PASSWORD, Server

import workbench
from workbench.catalog import data_sets, library
from workbench.catalog.search_index import unpacked
from workbench.catalog.store import catalog
from workbench.model.decisions import Decisions
from workbench.model.selection import Setting

PEOPLE = "Card_Number,old card number,city,secret\n" + "".join(
    f"{n},{n + 50},{'Tromsø' if n % 2 else 'Málaga'},zebra{n % 3}\n" for n in range(12)
)


@pytest.fixture
def find(command):
    def hits(text, *flags):
        status, output, _ = command("search", text, "--json", *flags)
        assert status == 0
        return [(own["column"], own["matched"], own["text"]) for own in json.loads(output)]

    return hits


@pytest.fixture
def profile(command, tmp_path):
    def run(*flags, text=PEOPLE):
        path = write(tmp_path / "people.csv", text)
        assert command("profile", path, "-o", tmp_path / "p.xml", "--overwrite", *flags)[0] == 0

    return run


def indexed():
    with catalog() as database:
        return repr(
            [(own, unpacked(texts)) for own, texts in database.execute("SELECT searched, texts FROM search_terms")]
        )


def change(write_to_catalog, *arguments):
    with catalog(writing=True) as database:
        write_to_catalog(database, *arguments)


def test_names_are_found_however_they_are_spelled_and_exact_ones_first(profile, find):
    assert find("anything") == []
    profile()
    for text in ("card number", "CardNumber", "cardnumber", "people.card_number"):
        assert [own[0] for own in find(text)] == ["Card_Number", "old card number"]
    assert find("MALAGA") == find("alag") == [("city", "value", "Málaga")]
    assert find("%") == find("' OR 1 --") == find(" ") == []
    assert len(find("zebra", "--limit", 2)) == 2
    assert workbench.search("tromsø").loc[0, ["data_set", "column", "text"]].tolist() == ["people", "city", "Tromsø"]


def test_the_index_follows_runs_descriptions_and_names(profile, find):
    profile()
    profile(text=PEOPLE.replace("Málaga", "Bergen"))
    profile("--limit", 1, text=PEOPLE.replace("Málaga", "Oslo"))  # only a look
    assert (find("malaga"), find("oslo"), len(find("bergen"))) == ([], [], 1)
    change(data_sets.store_decisions, 1, Decisions(descriptions=(Setting("city", "Where the parcel goes"),)))
    assert find("goes parcel") == [("city", "description", "Where the parcel goes")]
    change(data_sets.move_runs, [2], "Other feed")
    assert (len(find("malaga")), len(find("bergen")), find("otherfeed")) == (1, 1, [(None, "data set", "Other feed")])
    change(data_sets.delete_runs, [2])
    assert "bergen" not in indexed().lower()


def test_personal_columns_and_semantic_types_are_found(profile, find):
    profile(text="id,contact\n" + "".join(f"{n},u{n}@example.com\n" for n in range(30)))
    library.describe_type("E-mail address", "Where newsletters go")
    assert find("personal") == [("contact", "personal", "personal data")]
    assert find("email address") == find("newsletters") == [("contact", "semantic type", "E-mail address")]


@pytest.mark.parametrize("hiding", [["--hide-columns", "secret"], ["--hide-values"]])
@pytest.mark.parametrize("scope", [[], ["--limit", 3]], ids=["delivery", "look"])
def test_what_any_run_hid_stays_out(profile, find, hiding, scope):
    profile()
    assert find("zebra")
    profile(*hiding, *scope)
    assert "zebra" not in indexed()
    change(data_sets.delete_runs, [2])
    assert "zebra" not in indexed()
    profile()
    change(data_sets.move_runs, [1], "elsewhere")
    assert "zebra" not in indexed()
    assert (find("zebra"), len(find("secret")), bool(find("malaga"))) == ([], 2, "--hide-values" not in hiding)


def test_a_hidden_column_is_not_found_under_its_earlier_name(profile, find):
    profile(text=PEOPLE.replace("secret", "code"))
    profile("--hide-columns", "secret")
    change(data_sets.delete_runs, [2])
    assert find("code") and not find("zebra")


def holders(command, value, source, *flags):
    status, output, errors = command("search", "--json", "--in", source, *flags, "--", value)
    return status, {(own["table"], own["column"]): own["rows"] for own in json.loads(output)}, errors


def test_the_source_is_asked_exactly(command, tmp_path):
    rows = [(7, "7", 7.0), (8, "007", 7.5), (7, "O'Brien %", None), (9, "o'brien %", 1.0)]
    path = make_sqlite(tmp_path / "a.sqlite", "n INTEGER, word TEXT COLLATE NOCASE, x REAL", rows)
    assert holders(command, "7", path)[:2] == (0, {("t", "n"): 2, ("t", "word"): 1, ("t", "x"): 1})
    assert holders(command, "7.5", path)[1] == {("t", "x"): 1}
    assert holders(command, "007", path)[1] == holders(command, "O'Brien %", path)[1] == {("t", "word"): 1}
    assert holders(command, "%", path)[:2] == (0, {})
    found = workbench.columns_holding("Tromsø", write(tmp_path / "people.csv", PEOPLE))
    assert found[["column", "rows"]].values.tolist() == [["city", 6]]


@pytest.mark.parametrize(("value", "rows"), [("Infinity", 2), ("inf", 2), ("-Infinity", 1), ("-inf", 1), ("NaN", 3)])
def test_a_float_that_is_no_number_is_found(command, tmp_path, value, rows):
    path = tmp_path / "a.duckdb"
    with duckdb.connect(path) as database:
        database.execute(
            "CREATE TABLE t AS SELECT unnest(['1', 'inf', 'inf', '-inf', 'nan', 'nan', 'nan'])::DOUBLE AS x"
        )
    assert holders(command, value, path)[:2] == (0, {("main.t", "x"): rows})


def test_what_cannot_be_looked_in_is_named(command, postgresql, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute("CREATE DATABASE holders")
    admin = sa.create_engine(
        postgresql.admin.url.set(database="holders"), isolation_level="AUTOCOMMIT", poolclass=sa.NullPool
    )
    server = Server(admin, postgresql.url.removesuffix("postgres") + "holders")
    try:
        server.execute(
            "CREATE TABLE a_locked AS SELECT 'x-17'::text AS code",
            "CREATE TABLE b_open AS SELECT 'x-17'::text AS code, '{}'::jsonb AS more, true AS flag, 1 AS n",
            "CREATE VIEW c_view AS SELECT code FROM b_open",
            "GRANT SELECT ON b_open, c_view TO reader",
        )
        status, found, errors = holders(command, "x-17", server.url)
        assert (status, list(found.values())) == (2, [1])
        assert "a_locked" in errors and "c_view" in errors
        assert len(holders(command, "x-17", server.url, "--views")[1]) == 2
        assert [column for _, column in holders(command, "{}", server.url)[1]] == ["more"]
        assert [column for _, column in holders(command, "true", server.url)[1]] == ["flag"]
    finally:
        postgresql.execute("DROP DATABASE holders WITH (FORCE)")
