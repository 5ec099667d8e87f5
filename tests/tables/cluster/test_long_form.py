"""The statements that a cluster gets, run on DuckDB so that they are held to the reference without Spark."""

import pytest
import sqlalchemy as sa
from helpers import profiled, values_of
from hypothesis import given
from hypothesis import strategies as st

from workbench.model.report import Level
from workbench.model.results import Patterns
from workbench.model.values import Kind
from workbench.sources.databases.duckdb import DuckDB
from workbench.sources.databases.vocabulary import sql

from ..sql import test_conformance as suite

pytestmark = pytest.mark.parametrize("database", ["duckdb"], indirect=True)
KEY_TYPES = {
    Kind.TEXT: "VARCHAR",
    Kind.INTEGER: "HUGEINT",
    Kind.DECIMAL: "HUGEINT",
    Kind.FLOAT: "DOUBLE",
    Kind.BINARY: "BLOB",
}


@pytest.fixture
def engine():
    return "sql"


@pytest.fixture(autouse=True)
def widths(monkeypatch):
    """Makes DuckDB pass for a cluster. Gives the number of columns in each long form that is built."""
    found = []

    def long_form(self, rows, records):
        found.append(len(records))
        fields = "".join(f", {name} := {{}}" for name in records[0])
        structs = [sql(f"struct_pack(c := {at}{fields})", *record.values()) for at, record in enumerate(records)]
        cells = sa.select(sa.func.unnest(sa.func.list_value(*structs)).label("e")).select_from(rows).subquery()
        return sa.select(*(sql(f"({{}}).{name}", cells.c.e).label(name) for name in ("c", *records[0]))).subquery()

    monkeypatch.setattr(DuckDB, "is_cluster", True)
    monkeypatch.setattr(DuckDB, "key_types", KEY_TYPES)
    monkeypatch.setattr(DuckDB, "long_form", long_form)
    return found


def test_the_sound_columns_are_batched_again_after_a_failure(database, widths):
    suite.test_one_failing_column_leaves_the_others_standing(database)
    assert max(widths) == 3


@suite.FEWER
@given(st.data(), st.integers(1, 2), st.sampled_from([0.6, 0.95, 1]), st.booleans())
def test_every_profile_equals_the_reference(database, data, width, threshold, list_all):
    suite.test_every_profile_equals_the_reference.hypothesis.inner_test(database, data, width, threshold, list_all)


def test_a_batch_that_fails_only_in_long_form_is_retried(database, monkeypatch):
    name = database.create({"good": "VARCHAR", "bad": "VARCHAR"}, [("ab", "poison"), ("cd", "x")])
    mask = DuckDB.mask

    def failing_mask(self, text):
        return sql("CASE WHEN {} = 'poison' THEN error('no mask') ELSE {} END", text, mask(self, text))

    monkeypatch.setattr(DuckDB, "mask", failing_mask)
    table = profiled(database.source, table=name, engine="sql", profiles=["pattern", "values"])
    assert [message.column for message in table.messages if message.level is Level.FAILED] == ["bad"]
    assert [(mask.text, mask.count) for mask in table.find(Patterns, "good").masks] == [("aa", 2)]
    assert values_of(table, "bad") == {"poison": 1, "x": 1}


test_a_larger_table_equals_the_reference = suite.test_a_larger_table_equals_the_reference
test_awkward_names = suite.test_awkward_names
test_awkward_values = suite.test_awkward_values
test_ignoring_case = suite.test_ignoring_case
test_unusual_types_get_what_applies = suite.test_unusual_types_get_what_applies
