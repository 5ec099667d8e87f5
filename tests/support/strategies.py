"""Small tables with many repeats, so that ties, keys and dependencies all come up."""

from decimal import Decimal

import pyarrow as pa
from hypothesis import strategies as st

AWKWARD = "aAbzZ09 \t\n\r\x00\x1f-_.,@\\^$[]()<>&\"'=+éÉßǅ中€😀\u0301\u00a0\uffff"
TEXTS = st.text(AWKWARD, max_size=7) | st.sampled_from(["NULL", "NA", "]]>", "_x0041_", "_x005F_x0000_", "a ", " "])
DECIMALS = st.integers(-(10**38) + 1, 10**38 - 1).map(lambda digits: Decimal(f"{digits}e-10"))
TYPES = [
    (pa.string(), TEXTS),
    (pa.string(), st.text("ab", max_size=1)),
    (pa.int8(), st.integers(0, 3)),
    (pa.int64(), st.integers(-(2**63), 2**63 - 1)),
    (pa.uint64(), st.integers(2**64 - 50, 2**64 - 1) | st.integers(0, 5)),
    (pa.float64(), st.floats()),
    (pa.float64(), st.integers(-30, 30).map(lambda tenths: tenths / 10)),
    (pa.decimal128(6, 2), st.decimals(-999, 999, places=2)),
    (pa.decimal128(38, 10), DECIMALS),
    (pa.bool_(), st.booleans()),
    (pa.date32(), st.dates()),
    (pa.timestamp("us"), st.datetimes()),
    (pa.time64("us"), st.times()),
    (pa.binary(), st.binary(max_size=3)),
]


@st.composite
def columns(draw, types=tuple(TYPES), most_rows=40):
    """Each column as its name, its type and its values."""
    rows, found = draw(st.integers(0, most_rows)), []
    for position in range(draw(st.integers(1, 4))):
        column_type, values = draw(st.sampled_from(types))
        pool = draw(st.lists(values | st.none(), min_size=1, max_size=30))
        found.append((f"c{position}", column_type, draw(st.lists(st.sampled_from(pool), min_size=rows, max_size=rows))))
    return found


def arrow_table(found):
    return pa.table({name: pa.array(values, column_type) for name, column_type, values in found})


def as_lists(found):
    return {name: values for name, _, values in found}
