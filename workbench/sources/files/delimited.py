"""Records of a delimited or fixed-width file.

A stretch whose quotes and widths are all in order goes through Arrow's parser. Any other goes through Python's, a
record at a time. Both read a well-formed record alike, so the result never depends on where a stretch ends.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.csv as arrow_csv

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.selection import Reading
from workbench.sources.files import limits, spacing
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.quoting import find_quoting, given_quoting
from workbench.sources.files.records import DRAWN_SEPARATOR, Block, Numbers, Record, is_datum
from workbench.sources.threads import THREADS

NO_SEPARATOR = "\x1f"
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " ", "none": NO_SEPARATOR}
_QUOTED_FIELD = re.compile(r'(?<![^,;\t|\r\n ])"(?:[^"]|"")*+"(?![^,;\t|\r\n])')
_SAMPLE_BYTES = 64_000
_SAMPLE_LINES = 300
_NEWLINE, _RETURN = b"\n\r"

csv.field_size_limit(max(csv.field_size_limit(), limits.RECORD_BYTES))


def separator_name(separator: str) -> str:
    return next((name for name, character in SEPARATORS.items() if character == separator), separator)


def _chosen_separator(text: str) -> str:
    separator = SEPARATORS.get(text.lower(), "\t" if text == r"\t" else text)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise WorkbenchError(f"The separator must be one ASCII character, or one of: {', '.join(SEPARATORS)}.")
    return separator


def _chosen_boundaries(boundaries: tuple[int, ...]) -> tuple[int, ...]:
    """The first column starts at 1 whether or not that is said."""
    starts = tuple(sorted(set(boundaries) - {1}))
    if not starts or starts[0] < 1:
        text = "The boundaries must be the positions at which the columns start, such as 7, 21, 33."
        raise WorkbenchError(text, code=Code.WRONG_DIALECT)
    return starts


def _most_regular(sample: str) -> list[str]:
    """The candidates that split the most lines alike. One that the header lacks is only part of the values.

    So are commas beside an equally regular tab, or if each is followed by a space or lies within a number.
    """
    lines = _QUOTED_FIELD.sub("", sample).splitlines()
    counts = {mark: Counter(line.count(mark) for line in lines if mark in line) for mark in ",;\t|"}
    alike = {mark: max(lines_by_count.values(), default=0) for mark, lines_by_count in counts.items()}
    best = [mark for mark, number in alike.items() if number == max(alike.values()) > 0]
    text = "\n".join(lines)
    is_punctuation = not re.search(r",(?! )(?!(?<=\d,)\d)", text) or ("\t" in best and ",\t" not in text)
    return [mark for mark in best if mark != ","] if len(best) > 1 and is_punctuation else best


def line_ends(data: bytes) -> Numbers:
    """The position after each line."""
    content = np.frombuffer(data, np.uint8)
    breaks = content == _NEWLINE
    if b"\r" in data:
        breaks[:-1] |= (content[:-1] == _RETURN) & ~breaks[1:]
    breaks[-1:] = True
    return np.flatnonzero(breaks) + 1


class DelimitedRows:
    def __init__(self, stream: TextStream, reading: Reading) -> None:
        self._stream = stream
        self._buffer = b""
        self._line = 1
        self._ended = False
        self._ends: Numbers = np.zeros(0, np.int64)  # where each line ends that was last looked at
        self.spaced = False
        self.has_quotes = True
        self.quoting = given_quoting(reading)
        self.boundaries: tuple[int, ...] = ()
        self._boundaries_found = not reading.boundaries
        lines = self._lines(_SAMPLE_BYTES)[0]
        self._sample = [line for line in lines if line.strip("\r\n")][:_SAMPLE_LINES]
        sample = "".join(self._sample)
        if sample.count("\0") > max(8, len(sample) // 3):
            raise WorkbenchError(f"{stream.name} is not a text file.", code=Code.UNSUPPORTED_FORMAT)
        declared = re.match(r'"?sep=(.)"?.?\s*$', sample.partition("\n")[0].partition("\r")[0], re.IGNORECASE)
        if reading.boundaries:
            self.boundaries = _chosen_boundaries(reading.boundaries)
        elif given := reading.separator or (declared and declared[1]):
            self.separator = _chosen_separator(given)
        else:
            self.separator = self._detect(sample)
            self._look_for_spacing(lines[(reading.header_row or 1) - 1 :][:_SAMPLE_LINES])
        if self.boundaries:
            self.separator = DRAWN_SEPARATOR
            self.has_quotes = False
            self._titles = spacing.titles(lines, self.boundaries) if self._boundaries_found else set()
            return
        self.quoting = find_quoting(sample[:_SAMPLE_BYTES], self.separator, reading)
        self.has_quotes = bool(self.quoting.quote)
        self.spaced = self.separator == " " or self._always_spaced()

    def _look_for_spacing(self, lines: list[str]) -> None:
        """A comma that some lines lack, the first among them, may be only part of the names or the amounts."""
        if self.separator == NO_SEPARATOR:
            self.boundaries = spacing.find_boundaries(lines)
            if not self.boundaries and spacing.is_split_by_spaces(lines):
                self.separator = " "
        elif self.separator == "," and lines and "," not in lines[0]:
            commas = max(line.count(",") for line in lines)
            boundaries = spacing.find_boundaries(lines)
            names = spacing.cut(lines[0], boundaries, found=True) if boundaries else []
            if len(names) > commas and all(names):
                self.boundaries = boundaries

    def looks_structured(self) -> bool:
        return spacing.look_structured(self._sample)

    def _detect(self, sample: str) -> str:
        sample = sample[:_SAMPLE_BYTES].replace("\0", "")
        present = _most_regular(sample)
        self.separator = next(iter(present), NO_SEPARATOR)
        if len(present) > 1:
            from clevercsv import Detector

            dialect = Detector().detect(sample, delimiters=present)
            self.separator = (dialect and dialect.delimiter) or self.separator
        return NO_SEPARATOR if self._is_one_column() else self.separator

    def _is_one_column(self) -> bool:
        """Whether one name heads values of which only a few hold the separator, or all are numbers or phrases."""
        records = [record for record in self.head(10 * _SAMPLE_LINES) if record.filled][:_SAMPLE_LINES]
        split = [at for at, record in enumerate(records) if len(record.cells) > 1]
        if not split or not split[0]:
            return bool(records) and not split
        numbers = all(re.fullmatch(r"-?[\d.]+(,\d+)?|\d+(,\d{3})+", row.text(self.separator)) for row in records[1:])
        later = [cell for record in records for cell in record.cells[1:]]
        phrases = records[1].line == records[0].line + 1 and all(
            part.startswith(" ") and not is_datum(part) for part in later
        )
        return numbers or phrases or 2 * len(split) <= len(records) - split[0]

    def _always_spaced(self) -> bool:
        rows = [record.cells[1:] for record in self.head(20) if len(record.filled) > 1]
        spaced = [[cell.startswith(" ") for cell in cells if cell] for cells in rows]
        return bool(spaced) and all(spaced[0]) and 3 * sum(map(sum, spaced)) >= 2 * sum(map(len, spaced))

    def _look(self, size: int) -> tuple[bytes, bool]:
        """Returns about `size` bytes of whole lines, at least one, and whether the file ends there."""
        while True:
            while len(self._buffer) <= size and not self._ended:
                more = self._stream.read(lambda: self._line + self._buffer.count(b"\n"))
                self._buffer = self._buffer + more
                self._ended = not more
            final = len(self._buffer) <= size
            cut = len(self._buffer) if final else max(self._buffer.rfind(end, 0, size) for end in (b"\n", b"\r")) + 1
            if cut or final:
                break
            self._check_length(size)
            size *= 2
        data = self._buffer[: cut + (self._buffer[cut - 1 : cut + 1] == b"\r\n")]
        self._ends = line_ends(data)
        self._check_length(np.diff(self._ends, prepend=0).max(initial=0))
        return data, final

    def _check_length(self, length: int) -> None:
        if length > limits.RECORD_BYTES:
            megabytes = limits.RECORD_BYTES // limits.MEGABYTE
            raise WorkbenchError(f"{self._stream.name} has a line of over {megabytes} MB, which is the limit.")

    def _lines(self, size: int) -> tuple[list[str], bool]:
        data, final = self._look(size)
        return io.StringIO(data.decode(), newline="").readlines(), final

    def advance(self, line: int) -> None:
        if line > self._line:
            self._buffer = self._buffer[self._ends[line - self._line - 1] :]
            self._line = line

    def head(self, count: int) -> list[Record]:
        size = _SAMPLE_BYTES
        while True:
            lines, final = self._lines(size)
            records = [record for record, _ in islice(self._records(lines, final), count)]
            if final or len(records) == count or (len(records) > 5 and size > limits.MEGABYTE):
                return records
            size *= 4

    def peek(self, size: int, width: int) -> Block:
        data, final = self._look(size)
        if (block := self._well_formed(data, width, final)) is not None:
            return block
        lines = io.StringIO(data.decode(), newline="").readlines()
        parsed = list(islice(self._records(lines, final), max(50_000, size // 256)))
        used = parsed[-1][1] if parsed else 0
        return Block.of([record for record, _ in parsed], width, self._line + used, final and used == len(lines))

    def _well_formed(self, data: bytes, width: int, final: bool) -> Block | None:
        """Parses the lines with Arrow, or returns None if any quote or width is out of order."""
        escape = self.quoting.escape.encode()
        if self.spaced or self.boundaries or not data or (escape and escape in data):
            return None
        content = np.frombuffer(data, np.uint8)
        ends = self._ends
        closing = np.arange(len(ends))  # the lines on which a record ends
        quote = self.quoting.quote.encode()
        if quote and quote in data:
            quotes = np.flatnonzero(content == quote[0])
            may_touch = quote + b"\r\n" + self.separator.encode()
            before = content.take(quotes[0::2] - 1, mode="clip")
            after = content.take(quotes[1::2] + 1, mode="clip")
            if (before.tobytes() + after.tobytes()).translate(None, may_touch) or (final and len(quotes) % 2):
                return None
            closing = np.flatnonzero(np.searchsorted(quotes, ends) % 2 == 0)
            if not len(closing):
                return None
        longest = int(np.diff(ends[closing], prepend=0).max())
        names = [str(position) for position in range(width)]
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(memoryview(data)[: ends[closing[-1]]]),
                arrow_csv.ReadOptions(column_names=names, block_size=max(len(data) // THREADS, longest) + 1),
                arrow_csv.ParseOptions(
                    delimiter=self.separator,
                    quote_char=self.quoting.quote or False,
                    newlines_in_values=len(closing) < len(ends),
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(
                    check_utf8=False, default_column_type=pa.string(), null_values=[""], strings_can_be_null=True
                ),
            )
        except pa.ArrowInvalid:
            return None
        if len(table) != len(closing):
            return None
        starts = np.concatenate([[0], closing[:-1] + 1])
        blank = np.isin(content[np.concatenate([[0], ends])[starts]], [_NEWLINE, _RETURN])
        return Block(table.columns, starts + self._line, blank, self._line + int(closing[-1]) + 1, final)

    def _records(self, lines: list[str], final: bool) -> Iterator[tuple[Record, int]]:
        """Each record, with the number of lines used so far."""
        if self.boundaries:
            for at, text in enumerate(lines):
                fields = spacing.cut(text, self.boundaries, self._boundaries_found)
                yield Record(self._line + at, [text.strip()] if text in self._titles else fields), at + 1
            return
        used = 0
        while used < len(lines):
            start = used
            rest = (lines[at] for at in range(start, len(lines)))
            reader = self.quoting.reader(rest, self.separator, self.spaced)
            try:
                for cells in reader:
                    line = self._line + used
                    used = start + reader.line_num
                    if self.separator == " " and lines[used - 1].rstrip("\r\n").endswith(" ") and not cells[-1]:
                        cells.pop()  # spaces at the end of a line start no field
                    yield Record(line, cells), used
            except csv.Error as error:
                if not final and "end of data" in str(error):  # the csv module has one class for all its errors
                    return
                used += 1
                yield Record(self._line + used - 1, self._alone(lines[used - 1]), stray_quote=True), used

    def _alone(self, line: str) -> list[str]:
        """Splits a line with a quote out of place. The record ends with the line, and that quote is plain text."""
        separator = re.escape(self.separator)
        spaces = " *" if self.spaced else ""
        quote = self.quoting.quote or '"'
        in_quotes = rf"{quote}((?:[^{quote}]|{quote}{quote})*+){quote}(?={separator}|$)"
        field = rf"{separator}{spaces}(?:{in_quotes}|([^{separator}]*))"
        fields = re.findall(field, self.separator + line.rstrip("\r\n"))
        return [quoted.replace(2 * quote, quote) or plain for quoted, plain in fields]
