"""A JSON array of objects, bare or wrapped in an object, read as a stream."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.sources.files.choosing import Candidate, choose
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.keyed_part import Fields, RecordByRecord
from workbench.sources.files.nested_json import nested_text
from workbench.sources.files.recognising import Format, not_supported
from workbench.sources.spelling.numbers import LIKE_THOUSANDS

_LIKE_THOUSANDS = re.compile(LIKE_THOUSANDS)
_EVENTS_BETWEEN_CHECKS = 50_000
_DEEPEST = 200
_MOST_PLAIN_DECIMALS = 30


class _Utf8File:
    """A text stream as the file that the parser asks for."""

    def __init__(self, stream: TextStream) -> None:
        self._stream = stream
        self._line = 1
        self._chunk = memoryview(b"")

    def read(self, size: int) -> bytes:
        if not self._chunk:
            chunk = self._stream.read(lambda: self._line)
            self._line += chunk.count(b"\n")
            self._chunk = memoryview(chunk)
        piece = bytes(self._chunk[:size])
        self._chunk = self._chunk[size:]
        return piece


class JsonPart(RecordByRecord):
    """The parser gives no lines, so a record's number stands for its line."""

    native_numbers = True
    format = Format.JSON.value

    @contextmanager
    def _events(self) -> Iterator[Iterator[tuple[str, str, Any]]]:
        import ijson

        try:
            with TextStream(self.path, self._reading.encoding) as self._stream:
                yield ijson.parse(_Utf8File(self._stream))
        except (ijson.JSONError, UnicodeError, ArithmeticError) as error:
            text = f"{self.path.name} is not valid JSON."
            raise WorkbenchError(text, str(error), code=Code.DAMAGED_FILE) from None

    def _records(self) -> Iterator[tuple[int, Fields]]:
        import ijson

        prefix, self._tally = choose(self._lists(), self._reading, self.path.name)
        with self._events() as events:
            for number, item in enumerate(ijson.items(events, prefix), 1):
                if isinstance(item, dict):
                    yield number, {key: self._cell(key, value) for key, value in item.items()}
                else:
                    self._reject(number, "Not a JSON object", nested_text(item))

    def _lists(self) -> list[Candidate[str]]:
        """The arrays that hold objects, and lie inside no other array."""
        lists: dict[str, Candidate[str]] = {}
        open_arrays = 0
        depth = 0
        has_plain_values = False
        has_rows_of_values = False
        items = ""
        with self._events() as events:
            for count, (prefix, event, _) in enumerate(events):
                if count % _EVENTS_BETWEEN_CHECKS == 0:
                    self._cancellation.check()
                if event in ("start_array", "start_map"):
                    depth += 1
                    if depth > _DEEPEST:
                        text = f"{self.path.name} is nested over {_DEEPEST} deep, the limit."
                        raise WorkbenchError(text, code=Code.OVER_LIMIT)
                elif event in ("end_array", "end_map"):
                    depth -= 1
                elif depth == 1 and not open_arrays and event != "map_key":
                    has_plain_values = True
                if event == "start_array":
                    if not open_arrays:
                        items = f"{prefix}.item" if prefix else "item"
                    open_arrays += 1
                    has_rows_of_values = has_rows_of_values or open_arrays > 1
                elif event == "end_array":
                    open_arrays -= 1
                elif open_arrays and prefix == items and event == "start_map":
                    lists.setdefault(items, Candidate(items, items.removesuffix(".item"), 1)).records += 1
                elif open_arrays and prefix == items and event == "map_key":
                    lists[items].cells += 1
        if not lists and has_plain_values and not has_rows_of_values:  # a lone object is one record
            return [Candidate("", "", 1)]
        if not lists:
            raise not_supported(
                self.path.name, "JSON without a list of objects", "Save it with an object for each row."
            )
        return list(lists.values())

    def _cell(self, key: str, value: object) -> str | bool | None:
        if value is None or isinstance(value, str | bool):
            return value
        if isinstance(value, dict | list):
            self.nested.add(key)
            return nested_text(value)
        is_plain = isinstance(value, Decimal) and -_MOST_PLAIN_DECIMALS <= value.adjusted() < 0
        text = f"{value:f}" if is_plain else str(value)
        if _LIKE_THOUSANDS.fullmatch(text):
            self.stored_numbers.add(text)
        return text
