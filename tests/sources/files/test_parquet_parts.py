"""What a Parquet file says of its columns before they are read, and what happens if it changes afterwards."""

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files.parquet import ParquetPart


def part_with(folder, columns):
    pq.write_table(pa.table(columns), folder / "t.parquet")
    return ParquetPart(folder, folder / "t.parquet")


def test_a_column_with_a_dot_in_its_name_has_a_weight_of_its_own(tmp_path):
    texts = [f"{number:0100}" for number in range(1_000)]
    columns = {"Sepal.Length": texts, "Sepal.Width": texts, "place": [{"x": text, "y": text} for text in texts]}
    part = part_with(tmp_path, columns)
    weights = part.weights(None)
    assert list(weights) == list(columns)
    assert 100_000 < weights["Sepal.Length"] == weights["Sepal.Width"] < weights["place"]
    assert part.weights(["Sepal.Width"]) == {"Sepal.Width": weights["Sepal.Width"]}


def test_a_file_that_is_rewritten_between_two_columns_is_refused(tmp_path):
    part = part_with(tmp_path, {"a": [1, 2], "b": [3, 4]})
    assert part.column("a", 2).to_pylist() == [1, 2]
    with (tmp_path / "t.parquet").open("ab") as file:
        file.write(b"more")
    with pytest.raises(WorkbenchError, match="changed while it was being profiled") as raised:
        part.column("b", 2)
    assert raised.value.code is Code.CHANGED_SOURCE
