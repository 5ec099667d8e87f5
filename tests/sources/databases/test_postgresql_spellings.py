"""Values that PostgreSQL prints in a way of its own."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import profiled, write
from servers import PASSWORD

from workbench.model.results import ValueDistribution

pytestmark = pytest.mark.usefixtures("password")


@pytest.fixture
def url(postgresql, monkeypatch):
    monkeypatch.setenv("WORKBENCH_PASSWORD", PASSWORD)
    postgresql.execute(
        "CREATE TABLE spelt (id int, ip inet, fee money, tags text[], sizes int[])",
        """INSERT INTO spelt VALUES (1, '10.1.1.7', 12.5, ARRAY['a b', '1', 'q"', NULL, 'NULL'], '{1,2}'),
        (2, '10.1.1.7/24', -1200, '{}', '{3}'), (3, '::1', 0, '{x}', NULL)""",
    )
    yield postgresql.url
    postgresql.execute("DROP TABLE spelt")


@pytest.mark.parametrize("engine", ["memory", "sql"])
def test_an_address_gains_no_mask(url, engine):
    found = profiled(url, table="spelt", engine=engine).find(ValueDistribution, "ip")
    assert {own.value for own in found.commonest} == {"10.1.1.7", "10.1.1.7/24", "::1"}


def test_money_equals_a_number_and_an_array_a_list(url, command, tmp_path):
    def status(path, ignored):
        return command("reconcile", url, path, "--table", "spelt", "--key", "id", "--ignore", ignored)[0]

    for last, expected in ((0, 0), (1, 1)):
        assert status(write(tmp_path / "t.csv", f"id,fee\n1,12.50\n2,-1200\n3,{last}\n"), "ip,tags,sizes") == expected
        lists = {"tags": [["a b", "1", 'q"', None, "NULL"], [], ["x"]], "sizes": [[1, 2], [3 + last], None]}
        pq.write_table(pa.table({"id": [1, 2, 3], **lists}), tmp_path / "t.parquet")
        assert status(tmp_path / "t.parquet", "ip,fee") == expected
