import sqlite3
import warnings
from contextlib import closing

import duckdb
import pytest
from helpers import profiled


@pytest.mark.parametrize("connect", [duckdb.connect, sqlite3.connect], ids=["duckdb", "sqlite"])
def test_odd_types_and_indexes_give_no_python_warning(connect, tmp_path):
    with closing(connect(str(path := tmp_path / "odd.db"))) as database:
        database.execute("CREATE TABLE t (s TEXT)")
        database.execute("CREATE UNIQUE INDEX folded ON t (lower(s))")
        database.execute("CREATE VIEW v AS SELECT NULL AS n, s FROM t")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert [profiled(path, table=name).rows for name in "tv"] == [0, 0]
    assert [str(own.message) for own in caught] == []
