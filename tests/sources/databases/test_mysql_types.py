"""VECTOR, BIT and long TIME columns, from the profile to rules, scripts and reconciling."""

import pytest
from helpers import profiled, values_of, write

import workbench
from workbench.sources.databases.mysql_types import with_every_type

pytestmark = pytest.mark.usefixtures("password")

like_mysql = pytest.mark.parametrize("server", ["mariadb", "mysql"], indirect=True)


@pytest.fixture
def odd(server):
    server.execute(
        "CREATE TABLE odd_types (id INT PRIMARY KEY, b1 BIT(1), b10 BIT(10) DEFAULT b'101', "
        "b64 BIT(64), unset BIT(2), du TIME(3))",
        f"INSERT INTO odd_types VALUES (1, 1, 5, {2**64 - 1}, NULL, '838:59:59'), (2, 1, 1023, 0, NULL, '-00:00:00.5')",
    )
    yield server.url
    server.execute("DROP TABLE odd_types")


def test_an_unknown_type_takes_any_arguments():
    assert with_every_type({})["tensor"](2, 3, unsigned=True, collate="c").compile() == "tensor(2,3)"


def test_a_table_with_a_vector_keeps_what_is_declared(mysql, command, tmp_path):
    mysql.execute(
        "CREATE TABLE vector_parents (id INT PRIMARY KEY)",
        "CREATE TABLE vectors (id INT PRIMARY KEY, n VARCHAR(9) NOT NULL DEFAULT 'x', v VECTOR(2), "
        "FOREIGN KEY (id) REFERENCES vector_parents (id))",
        "INSERT INTO vector_parents VALUES (1)",
        "INSERT INTO vectors VALUES (1, 'a', STRING_TO_VECTOR('[1,2]'))",
    )
    profile = workbench.profile(mysql.url, table="vectors")
    declared = profiled(mysql.url, table="vectors").declared
    command("profile", write(tmp_path / "v.csv", "id,n\n1,a\n2,b\n"), "-o", tmp_path / "p.xml")
    status, said, _ = command("fit", tmp_path / "p.xml", mysql.url, "--into", "vectors")
    mysql.execute("DROP TABLE vectors, vector_parents")
    assert (declared.primary_key, len(declared.foreign_keys)) == (("id",), 1)
    assert all(part in profile.ddl("mysql") for part in ("VECTOR(2)", "NOT NULL DEFAULT ('x')", "PRIMARY KEY (`id`)"))
    assert "VARBINARY(8)" in profile.ddl("mariadb")
    assert (status, said[:11]) == (1, "2 of 2 rows")


@like_mysql
def test_bits_are_numbers(odd):
    for rows in ({"table": "odd_types"}, {"query": "SELECT * FROM odd_types"}):
        for engine in ("memory", "sql"):
            table = profiled(odd, engine=engine, **rows)
            assert [column.kind for column in table.columns[:5]] == ["integer"] * 5
            assert values_of(table, "b10") == {"5": 1, "1023": 1}
            assert values_of(table, "b64") == {str(2**64 - 1): 1, "0": 1}
    profile = workbench.profile(odd, table="odd_types")
    for part in ('"b1" SMALLINT', '"b10" SMALLINT DEFAULT 5', '"b64" NUMERIC(20'):
        assert part in profile.ddl("postgresql")


@like_mysql
def test_a_rule_is_judged_or_is_an_error(odd, engine, command):
    def check(rule):
        return command("check", odd, "--table", "odd_types", "--engine", engine, "--rule", rule)

    assert [check(rule)[0] for rule in ("b1 = 1", "b10 < 6", "du > TIME '01:00:00'")] == [0, 1, 2]
    status, said, errors = check("du > '01:00:00'")
    assert (status, "no value that can be compared with a time" in said + errors) == (2, True)


@like_mysql
@pytest.mark.parametrize(("longest", "status"), [("838:59:59", 0), ("838:59:58", 1), ("-838:59:59", 1)])
def test_durations_and_bits_equal_their_copies_in_a_file(odd, longest, status, command, tmp_path):
    rows = f"id,b1,b10,b64,unset,du\n1,true,5,{2**64 - 1},,{longest}\n2,true,1023,0,,-00:00:00.500\n"
    done = command("reconcile", odd, write(tmp_path / "odd_types.csv", rows), "--table", "odd_types")
    assert done[0] == status, done


def test_a_pattern_matches_tables_without_their_schema(server):
    server.execute("CREATE TABLE pq_one (c INT)", "CREATE TABLE pq_two (c INT)")
    profile = workbench.profile(server.url, table="PQ_*")
    server.execute("DROP TABLE pq_one, pq_two")
    assert [own.table.name for own in profile.report.tables] == ["pq_one", "pq_two"]
