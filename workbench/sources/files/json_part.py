"""A file of JSON Lines as batches of text and a receipt."""

import json
import re
from collections.abc import Iterator
from functools import partial

from workbench.model.control import WorkbenchError
from workbench.sources.files import limits
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.keyed_part import Fields, KeyedPart
from workbench.sources.files.recognising import Format
from workbench.sources.spelling.numbers import LIKE_THOUSANDS


class JsonLinesPart(KeyedPart):
    """An object per line."""

    native_numbers = True
    format = Format.JSON_LINES.value
    _STORED = re.compile(rf":\s*({LIKE_THOUSANDS})\s*[,}}]".encode())
    # Numbers stay as they are written until the whole column has been seen.
    _decode = json.JSONDecoder(parse_int=str, parse_float=str, parse_constant=str).decode

    def _records(self) -> Iterator[tuple[int, Fields]]:
        with TextStream(self.path, self._reading.encoding) as self._stream:
            for number, text in enumerate(self._lines(self._stream), 1):
                if (row := self._row(number, text)) is not None:
                    yield number, row
        if self._tally.counts["rejected"] and not self._names:
            raise WorkbenchError(f"{self.path.name} is not JSON Lines, which has one whole object on each line.")

    def _lines(self, stream: TextStream) -> Iterator[str]:
        rest = b""
        line = 1
        while chunk := stream.read(partial(int, line)):
            *lines, rest = (rest + chunk).splitlines(keepends=True)
            if len(rest) > limits.RECORD_BYTES:
                raise WorkbenchError(f"{self.path.name} is not JSON Lines: it has a line of many megabytes.")
            line += len(lines)
            self._note_numbers(b"".join(lines))
            yield from map(bytes.decode, lines)
        if rest:
            self._note_numbers(rest)
            yield rest.decode()

    def _note_numbers(self, lines: bytes) -> None:
        self.stored_numbers.update(map(bytes.decode, set(self._STORED.findall(lines))))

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
            self.nested.update(nested)
            typed = json.loads(text)
            row |= {key: json.dumps(typed[key], ensure_ascii=False, sort_keys=True) for key in nested}
        return row
