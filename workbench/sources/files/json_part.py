"""A file of JSON Lines as batches of text and a receipt."""

import json
import re
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from functools import partial

import numpy as np
import pyarrow as pa

from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.delimited import line_ends
from workbench.sources.files.flat_json import PLAIN_NUMBER, FlatLines, cut
from workbench.sources.files.keyed_part import Fields, KeyedPart, texts_from
from workbench.sources.files.nested_json import nested_text
from workbench.sources.files.recognising import Format
from workbench.sources.files.records import Batch
from workbench.sources.spelling.numbers import LIKE_THOUSANDS
from workbench.sources.threads import mapped_ahead

_PLAIN_NUMBER = re.compile(PLAIN_NUMBER)


def _as_a_number(written: str) -> str:
    """Writes 1e3 as 1E+3, which no one takes for a code."""
    try:
        return written if _PLAIN_NUMBER.fullmatch(written) else str(Decimal(written))
    except InvalidOperation:  # an exponent of many digits
        return written


class JsonLinesPart(KeyedPart):
    """A file with one JSON object on each line."""

    native_numbers = True
    format = Format.JSON_LINES.value
    _STORED = re.compile(rf":\s*({LIKE_THOUSANDS})\s*[,}}]".encode())
    # Numbers stay as they are written until the whole column has been seen.
    _decode = json.JSONDecoder(parse_int=str, parse_float=_as_a_number, parse_constant=str).decode
    _decode_typed = json.JSONDecoder(parse_float=Decimal).decode

    def batches(self) -> Iterator[Batch]:
        self._begin()
        first = 1
        with TextStream(self.path, self._reading.encoding) as self._stream:
            blocks = self._blocks(self._stream)
            for lines, flat in mapped_ahead(lambda block: (block, cut(block, self.path.name)), blocks):
                batch = self._batch_of(lines, flat, first)
                first += len(lines)
                if self._names or len(batch.lines):
                    yield batch
        if self._tally.counts["rejected"] and not self._names:
            raise WorkbenchError(f"{self.path.name} is not JSON Lines, which has one whole object on each line.")

    def _blocks(self, stream: TextStream) -> Iterator[pa.BinaryArray]:
        """The lines, many at a time."""
        rest = b""
        line = 1
        while data := rest + (chunk := stream.read(partial(int, line))):
            offsets = np.append(0, line_ends(data)).astype(np.int32)
            offsets = offsets[:-1] if chunk else offsets  # the last line may go on
            if len(rest := data[offsets[-1] :]) > limits.RECORD_BYTES:
                raise WorkbenchError(f"{self.path.name} is not JSON Lines: it has a line of many megabytes.")
            line += len(offsets) - 1
            yield pa.Array.from_buffers(pa.binary(), len(offsets) - 1, [None, *map(pa.py_buffer, (offsets, data))])

    def _batch_of(self, lines: pa.BinaryArray, flat: FlatLines, first: int) -> Batch:
        """The lines that are not flat are parsed one by one, and put back among the others."""
        quick, others = np.flatnonzero(flat.is_flat), np.flatnonzero(~flat.is_flat)
        texts = lines.take(others).to_pylist()
        self.stored_numbers |= flat.stored_numbers | set(map(bytes.decode, set(self._STORED.findall(b"".join(texts)))))
        parsed = ((at, self._row(first + at, text.decode())) for at, text in zip(others.tolist(), texts, strict=True))
        rows = {at: row for at, row in parsed if row is not None}
        keys = {int(quick[at]): list[str]() for at in flat.first_rows.values()}
        for name, at in flat.first_rows.items():
            keys[int(quick[at])].append(name)
        for at in sorted([*keys, *rows]):
            self._names.update(dict.fromkeys(keys.get(at) or rows[at]))
        places = np.concatenate([quick, np.array(list(rows), np.int64)])
        order = np.argsort(places, kind="stable")

        def cells(name: str) -> pa.Array:
            flat_cells = flat.columns[name] if name in flat.columns else pa.nulls(len(quick), pa.string())
            if not rows:
                return flat_cells
            parsed_cells = texts_from([row.get(name) for row in rows.values()])
            return pa.concat_arrays([flat_cells, parsed_cells]).take(order)

        return self._batch(cells, first + places[order])

    def _row(self, number: int, text: str) -> Fields | None:
        if text.isspace():
            self._tally.counts["empty"] += 1
            return None
        try:
            row = self._decode(text)
            reason = "Not a JSON object"
        except (ValueError, RecursionError):
            row = None
            reason = "Not valid JSON"
        if not isinstance(row, dict):
            self._reject(number, reason, text.strip())
            return None
        if nested := [key for key, value in row.items() if isinstance(value, dict | list)]:
            try:
                typed = self._decode_typed(text)
                row |= {key: nested_text(typed[key]) for key in nested}
            except (ValueError, RecursionError, InvalidOperation):
                self._reject(number, "Nested too deeply, or with too long a number", text.strip())
                return None
            self.nested.update(nested)
        return row
