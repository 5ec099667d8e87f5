"""Beyond the memory budget, the same kernels give the same figures and findings from memory-mapped files."""

import errno
import gc
import io
import os
import random
import tempfile
from dataclasses import replace

import pyarrow as pa
import pyarrow.csv as arrow_csv
import pyarrow.parquet as pq
import pytest
from helpers import SPILLING, make_sqlite, profiled, values_of
from hypothesis import given
from hypothesis import strategies as st
from orders import orders

from workbench.sources.arrow import encode
from workbench.sources.budget import Budget
from workbench.sources.growing import GrowingColumn
from workbench.sources.shelf import Shelf


@pytest.fixture
def shelved(monkeypatch):
    sizes, put = [], Shelf.put
    monkeypatch.setattr(Shelf, "put", lambda self, array: sizes.append(array.nbytes) or put(self, array))
    return sizes


@given(st.lists(st.tuples(st.sampled_from([1, 3, 10**6]), st.integers(0, 400)), min_size=1, max_size=6), st.booleans())
def test_a_column_in_pieces_is_encoded_as_it_is_whole(pieces, as_text):
    dice = random.Random(1)
    cells = [pa.array([dice.randrange(size + 1) or None for _ in range(rows)], pa.int64()) for size, rows in pieces]
    cells = [own.cast(pa.string()) for own in cells] if as_text else cells
    whole = encode(pa.chunked_array(cells))
    for memory in (SPILLING, 2**30):
        column = GrowingColumn(Budget(memory))
        for own in cells:
            column.add(pa.chunked_array([own]))
        found = column.encoded()
        assert (found.codes.tolist(), found.counts.tolist()) == (whole.codes.tolist(), whole.counts.tolist())
        assert found.values.equals(whole.values)


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_file_beyond_the_budget_has_the_same_figures_and_findings(tmp_path, monkeypatch, shelved, kind):
    rows = orders(6_000)
    for row in rows[::97]:
        row["total"], row["state"] = "1.00", "n/a"
    (arrow_csv.write_csv if kind == "csv" else pq.write_table)(
        pa.Table.from_pylist(rows), path := tmp_path / f"t.{kind}"
    )
    roomy = profiled(path)
    assert not shelved and any(len(own.columns) > 1 for own in roomy.findings)
    monkeypatch.setattr("workbench.sources.files.parquet._MOST_ROWS_AT_ONCE", 0)
    monkeypatch.setattr("workbench.sources.files.parquet._PIECE_ROWS", 1_000)
    monkeypatch.setattr("workbench.conditions.values._PART_ROWS", 100)
    tight = profiled(path, memory="700kB")
    assert shelved and replace(tight, engine_reason=roomy.engine_reason) == roomy


@pytest.mark.parametrize("part", [{}, {"offset": 1}])
def test_a_text_column_that_starts_empty_does_not_outgrow_the_budget(tmp_path, part):
    rows = [(n, None if n < 300 else f"{n % 900}" + "x" * 2_000) for n in range(1_500)]
    source = make_sqlite(tmp_path / "t.db", "id INTEGER, note TEXT", rows)
    tight, roomy = (profiled(source, memory=memory, **part) for memory in ("1MB", "1GB"))
    assert (tight.engine, roomy.engine) == ("sql", "memory") and "temporary copy" in tight.engine_reason
    assert (tight.rows, tight.total_rows, tight.columns) == (roomy.rows, roomy.total_rows, roomy.columns)
    assert values_of(tight, "note") == values_of(roomy, "note")


def test_a_full_disk_is_named_and_leaves_nothing(tmp_path, monkeypatch, command):
    class Full(io.FileIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

    real = tempfile.TemporaryFile
    (spill := tmp_path / "spill").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(spill))
    monkeypatch.setattr(
        tempfile, "TemporaryFile", lambda **given: Full(os.dup(own.fileno()), "r+") if (own := real(**given)) else None
    )
    table = pa.Table.from_pylist(orders(100))
    arrow_csv.write_csv(table, tmp_path / "t.csv")
    pq.write_table(table, tmp_path / "t.parquet")
    for name in ("t.csv", "t.parquet"):
        flags = "--engine", "memory", "--memory", "1kB", "-o", tmp_path / "p.xml"
        status, _, errors = command("profile", tmp_path / name, *flags)
        assert status == 2 and errors.count("its disk is full") == 1 and str(spill) in errors
        gc.collect()  # on Windows the file has a name until it is closed
        assert not list(spill.iterdir()) and not (tmp_path / "p.xml").exists()
