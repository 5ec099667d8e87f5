import pytest
from helpers import profiled
from servers import PASSWORD

from workbench.model.declared import ForeignKey, UniqueKey
from workbench.model.results import CandidateKey
from workbench.profiles import view_of
from workbench.profiles.overview import badges_of
from workbench.sources.base import Job
from workbench.workspace.access import connect, find_source
from workbench.workspace.plans import find_tables

pytestmark = pytest.mark.usefixtures("password")


def test_keys_and_defaults_are_read_without_any_search(database):
    database.execute("CREATE TABLE declared_shops (id INT PRIMARY KEY)")
    columns = "shop INT, day INT, code VARCHAR(9) UNIQUE, n INT DEFAULT 7, PRIMARY KEY (shop, day)"
    database.execute(f"CREATE TABLE declared_days ({columns}, FOREIGN KEY (shop) REFERENCES declared_shops (id))")
    table = profiled(database.source, table="declared_days", profiles="null-ratio")
    declared = table.declared
    assert (declared.primary_key, declared.unique_keys) == (("shop", "day"), (UniqueKey(("code",)),))
    assert [(own.name, own.value) for own in declared.defaults] == [("n", "'7'" if database.kind == "mysql" else "7")]
    (key,) = declared.foreign_keys
    assert key == ForeignKey(("shop",), key.parent, ("id",)) and key.parent.name == "declared_shops"
    assert badges_of(table.column("shop"), table) == ["primary key", "foreign key"]


def test_comments_are_read_and_a_declared_key_is_not_called_a_possible_one(adventureworks):
    table = profiled(adventureworks.url, table="humanresources.department")
    assert table.declared.comment.startswith("Lookup table containing the departments")
    assert table.column("name").comment == "Name of the department."
    key = table.find(CandidateKey, "departmentid")
    assert view_of(key).sentence(key, table).endswith("is a declared primary key.")


def test_a_star_stays_in_the_database_that_the_url_names(mariadb, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    with mariadb.admin.connect() as connection:
        for statement in (
            "CREATE DATABASE next_door",
            "CREATE TABLE next_door.theirs (n INT)",
            "GRANT SELECT ON next_door.* TO reader",
            "CREATE TABLE declared_ours (n INT)",
        ):
            connection.exec_driver_sql(statement)
    with connect(find_source(mariadb.url), Job()) as connection:
        names = [own.name for own in find_tables(connection, ["*"])]
        assert "declared_ours" in names and "theirs" not in names
        assert [own.name for own in find_tables(connection, ["next_door.*"])] == ["theirs"]


def test_a_part_of_a_declared_key_may_repeat(adventureworks):
    table = profiled(adventureworks.url, table="humanresources.employeedepartmenthistory")
    assert table.rows == 296 and "near-key" not in [own.kind for own in table.findings]
