"""Lines that each hold a flat JSON object, cut into columns by arithmetic on their bytes.

Arrow's own JSON reader would not keep numbers as they are written. An expression proves a line valid before it is cut.
"""

import json
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import to_numpy
from workbench.sources.files import limits
from workbench.sources.files.keyed_part import texts_from
from workbench.sources.files.records import Numbers
from workbench.sources.spelling.base import matches
from workbench.sources.spelling.numbers import LIKE_THOUSANDS
from workbench.sources.text_bytes import bytes_of

_PLAIN = r'[^"\\\x00-\x1f]'
_TEXT = rf'"(?:{_PLAIN}|\\["\\/bfnrt]|\\u[0-9a-fA-F]{{4}})*"'
# JSON allows other exponents, as in 1e3 and 12.5e3, but in a column of text those would be taken for codes.
PLAIN_NUMBER = r"-?(?:(?:0|[1-9]\d*)(?:\.\d+)?|\d\.\d+[eE][-+]?\d+|\d[eE][-+]\d+)"
_MEMBER = rf'"{_PLAIN}*": ?(?:{_TEXT}|{PLAIN_NUMBER}|true|false|null)'
_FLAT_LINE = rf"\{{{_MEMBER}(?:, ?{_MEMBER})*\}}\r?\n?"
_QUOTE, _COLON, _SPACE, _BRACE, _POINT, _NULL, _NEWLINE, _RETURN = b'": {.n\n\r'


@dataclass(frozen=True)
class FlatLines:
    """The columns have a row for each line that `is_flat`."""

    is_flat: Numbers
    columns: dict[str, pa.Array]  # in the order in which they first appear
    first_rows: dict[str, int]
    stored_numbers: set[str]


def cut(lines: pa.BinaryArray, file: str) -> FlatLines:
    is_flat = matches(lines, _FLAT_LINE)
    if not is_flat.any():
        return FlatLines(is_flat, {}, {}, set())
    ends, content = bytes_of((lines if is_flat.all() else lines.filter(is_flat)).view(pa.string()))
    has_escapes = bool((content == ord("\\")).any())
    bounds, rows, first_bytes = _members(content, ends[1:], has_escapes)
    pieces = pa.StringArray.from_buffers(bounds.size - 1, pa.py_buffer(bounds), pa.py_buffer(content))
    keys = pc.dictionary_encode(pieces.take(np.arange(0, bounds.size, 4, dtype=np.int32)))
    limits.check_columns(len(keys.dictionary), file)
    codes = to_numpy(keys.indices).astype(np.min_scalar_type(len(keys.dictionary)))
    each = np.split(np.argsort(codes, kind="stable"), np.cumsum(np.bincount(codes))[:-1])
    columns = {}
    first_rows = {}
    for name, members in zip(keys.dictionary.to_pylist(), each, strict=True):
        places = np.full(len(ends) - 1, -1, np.int32)  # if a line has a key twice, the last one stands
        places[rows[members]] = np.where(first_bytes[members] == _NULL, -1, 4 * members + 2)
        column = pieces.take(pa.array(places, mask=places < 0))
        columns[name] = _unescaped(column) if has_escapes else column
        first_rows[name] = int(rows[members[0]])
    may_mislead = (first_bytes != _QUOTE) & (content.take(bounds[:, 3] - 4, mode="clip") == _POINT)
    numbers = pc.unique(pieces.take(4 * np.flatnonzero(may_mislead) + 2))
    return FlatLines(is_flat, columns, first_rows, set(numbers.filter(matches(numbers, LIKE_THOUSANDS)).to_pylist()))


def _members(content: Numbers, line_ends: Numbers, has_escapes: bool) -> tuple[Numbers, Numbers, Numbers]:
    """For each member: where its key and its value start and end, its row, and the first byte of its value."""
    plain = content.tobytes().replace(b"\\\\", b"..").replace(b'\\"', b"..") if has_escapes else content
    quotes = np.flatnonzero(np.frombuffer(plain, np.uint8) == _QUOTE).reshape(-1, 2)
    opening, closing = quotes.compress(content.take(quotes[:, 1] + 1) == _COLON, axis=0).T
    is_first = content.take(opening - 1) == _BRACE
    starts = closing + 2
    starts += content.take(starts) == _SPACE
    ends = np.append(opening[1:], 1) - 1
    ends -= content.take(ends) == _SPACE
    braces = line_ends - 1
    for byte in (_NEWLINE, _RETURN):
        braces -= content.take(braces) == byte
    ends[np.append(is_first[1:], True)] = braces
    first_bytes = content.take(starts)
    bounds = np.empty((len(starts), 4), np.int32)
    is_quoted = first_bytes == _QUOTE
    for at, edge in enumerate((opening + 1, closing, starts + is_quoted, ends - is_quoted)):
        bounds[:, at] = edge
    return bounds, np.cumsum(is_first, dtype=np.int32) - 1, first_bytes


def _unescaped(column: pa.Array) -> pa.Array:
    escaped = pc.match_substring(column, "\\").fill_null(False)
    if not (texts := column.filter(escaped).to_pylist()):
        return column
    return pc.replace_with_mask(column, escaped, texts_from(json.loads('["' + '","'.join(texts) + '"]')))
