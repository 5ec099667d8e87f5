"""The conformance suite on Spark. Each case costs a dozen jobs, so fewer are drawn."""

from itertools import count

import pytest
import strategies
from hypothesis import given, settings
from hypothesis import strategies as st

from workbench.conditions import Compare, Unique

from ..sql import test_conditions_in_sql as conditions
from ..sql import test_conformance as suite

pytestmark = [pytest.mark.xdist_group("cluster"), pytest.mark.usefixtures("password")]
FEW = settings(max_examples=settings().max_examples // 16)
_numbers = count()


class SparkDatabase:
    kind = "spark"

    def __init__(self, spark):
        self.execute, self.source = spark.execute, spark.url
        self.types = {
            "int8": "TINYINT", "int64": "BIGINT", "decimal128(6, 2)": "DECIMAL(6,2)", "date32[day]": "DATE",
            "decimal128(38, 10)": "DECIMAL(38,10)", "bool": "BOOLEAN", "timestamp[us]": "TIMESTAMP_NTZ",
            "string": "STRING COLLATE UTF8_LCASE", "double": "DOUBLE", "binary": "BINARY",
        }  # fmt: skip

    def can_hold(self, value):
        return value

    def create(self, columns, rows=(), name=None):
        """Spark takes only plain names for tables."""
        name, types = f"t{next(_numbers)}", ["STRING" if kind == "TEXT" else kind for kind in columns.values()]
        definitions = (f"`{column.replace('`', '``')}` {kind}" for column, kind in zip(columns, types, strict=True))
        self.execute(f"CREATE TABLE {name} ({', '.join(definitions)}) USING parquet")

        def spelled(value, kind):
            content = value if isinstance(value, bytes) else str(value).encode()
            text = "NULL" if value is None else f"CAST(X'{content.hex()}' AS STRING)"
            return f"CAST({text} AS {kind.partition(' ')[0]})"

        if values := ", ".join(f"({', '.join(map(spelled, row, types))})" for row in rows):
            self.execute(f"INSERT INTO {name} SELECT /*+ COALESCE(1) */ * FROM VALUES {values}")
        return name


@pytest.fixture
def database(spark):
    return SparkDatabase(spark)


def _drawn(test):
    return test.hypothesis.inner_test


@FEW
@given(st.data(), st.integers(1, 2), st.sampled_from([0.6, 0.95, 1]), st.booleans())
def test_every_profile_equals_the_reference(database, data, width, threshold, list_all):
    _drawn(suite.test_every_profile_equals_the_reference)(database, data, width, threshold, list_all)


@settings(max_examples=settings().max_examples // 40)
@given(st.data())
def test_every_figure_opens_as_many_rows_as_it_counts(database, data):
    _drawn(suite.test_every_figure_opens_as_many_rows_as_it_counts)(database, "sql", data)


@FEW
@given(
    st.lists(strategies.TEXTS, min_size=2, max_size=12),
    st.booleans(),
    st.sampled_from(["", "-]^\\&"]),
    st.text(".-'[^&"),
)
def test_patterns_found_by_sql_equal_those_found_in_memory(database, monkeypatch, texts, capitals, delimiters, symbols):
    test = _drawn(suite.test_patterns_found_by_sql_equal_those_found_in_memory)
    test(database, monkeypatch, texts, capitals, delimiters, symbols)


@FEW
@given(st.data())
def test_inclusion_equals_the_reference(database, data):
    _drawn(suite.test_inclusion_equals_the_reference)(database, data)


def test_one_failing_column_leaves_the_others_standing(database):
    suite.test_one_failing_column_leaves_the_others_standing(database)


def test_a_table_is_narrowed_on_the_cluster(database):
    name = database.create({"n": "INT", "d": "DECIMAL(6,2)"}, [(1, "1.00"), (2, "1.99"), (2, "2.01"), (-1, "-1.01")])
    with conditions.opened(database.source, table=name, engine="sql") as table:
        above = table.subset(Compare("n", ">", "d"))
        unique = table.subset(Unique(("n",)))
        assert (above.in_memory, above.rows, unique.rows, unique.count(Compare("d", "=", "n"))) == (False, 2, 2, 1)
        assert [item.value for item in above.engine.commonest("d", 5)] == ["-1.01", "1.99"]


test_a_larger_table_equals_the_reference = suite.test_a_larger_table_equals_the_reference
test_awkward_names = suite.test_awkward_names
test_awkward_values = suite.test_awkward_values
test_ignoring_case = suite.test_ignoring_case
test_unusual_types_get_what_applies = suite.test_unusual_types_get_what_applies
