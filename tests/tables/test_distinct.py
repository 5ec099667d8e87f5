import random

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pytest

from workbench.sources import distinct
from workbench.sources.base import blocks
from workbench.sources.budget import Budget

DRAWS = {
    pa.string(): lambda dice: "".join(dice.choices("aé\0 ", k=dice.choice([0, 1, 3, 7, 8, 9, 17]))),
    pa.large_string(): lambda dice: "x" * 70 + str(dice.randrange(900)) + "y" * 9,  # the hash skips what differs
    pa.int64(): lambda dice: dice.randrange(-500, 500) * 2**40,
    pa.float64(): lambda dice: dice.choice([float("nan"), dice.randrange(900) / 7]),
}


@pytest.mark.parametrize("colliding", [False, True])
@pytest.mark.parametrize("null_share", [0, 0.1])
@pytest.mark.parametrize("arrow_type", DRAWS, ids=str)
@pytest.mark.parametrize("memory", [1, 2**30])
def test_sorting_gives_what_a_hash_table_gives(memory, arrow_type, null_share, colliding, monkeypatch):
    dice = random.Random(1)
    whole = pa.array([None if dice.random() < null_share else DRAWS[arrow_type](dice) for _ in range(3000)], arrow_type)
    monkeypatch.setattr(distinct, "_BATCH", 700)
    monkeypatch.setattr(distinct, "blocks", lambda rows, size=97: blocks(rows, size))
    if colliding:
        monkeypatch.setattr(distinct, "_ODD", np.uint64(0))
    for column in (pa.chunked_array([whole[5:]]), pa.chunked_array([whole[:11], whole[11:]])):
        codes, values, counts = distinct.encode_by_sorting(column, Budget(memory))
        expected = pc.dictionary_encode(column.combine_chunks())
        assert repr(values.to_pylist()) == repr(expected.dictionary.to_pylist())
        assert codes.tolist() == expected.indices.fill_null(len(values)).to_pylist()
        assert counts.tolist() == np.bincount(codes)[: len(values)].tolist()
