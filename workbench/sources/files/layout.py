"""Where the table starts: what is title, what is header, and what the columns are called.

The evidence is the *typed* columns, those that hold mostly numbers or dates. A row with words in them is a heading.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from workbench.model.selection import Reading
from workbench.sources.files.records import Record, is_date, is_datum, is_word
from workbench.sources.files.table_like import are_details

HEAD_RECORDS = 500
_MOST_HEADER_ROWS = 4
_LONGEST_UNIT = 12
_PERIOD = re.compile(r"(19|20)\d\d([-/]\d\d)?")
_RULER = re.compile(r"[-=+_ ]{2,}|\{.*\}")  # under a header, but no part of any name
_BELOW_DETECTION = re.compile(r"<.*|n\.?d\.?|bdl|lo[dq]|trace", re.IGNORECASE)
_UNIT = re.compile(r"[(\[].*[)\]]|\W*")


@dataclass(frozen=True)
class Layout:
    header: list[Record]
    first_line: int  # of the header or, without one, of the data
    names: list[str]
    typed: list[int]
    dated: list[int]
    fewest_fields: int  # a record may stop early, if only unnamed and empty columns follow
    last_is_filled: bool  # so that an empty field after it is a stray separator, not a shifted row
    sample: list[Record]  # the first filled records under the header
    doubt: str = ""

    @property
    def width(self) -> int:
        return len(self.names)


def find_layout(head: list[Record], reading: Reading) -> Layout | None:
    """`head` starts at the line that the user named, if they named one. None means that it is all empty."""
    rows = [record for record in head if record.filled]
    if not rows:
        return None
    if reading.header_row is None:
        rows = _after_details(_first_table(head))
        anchor = _anchor(rows)
    else:
        anchor = 0
    typed = _typed_columns(rows[anchor:])
    start, end = _header_span(rows, anchor, typed)
    if reading.header_row is not None:
        start = 0
        end = max(end, 1)
    if reading.header_rows == 0:  # then a thin first row is data, unless it is narrower than the table
        while (
            start
            and len(rows[start - 1].cells) == len(rows[start].cells)
            and rows[start - 1].line + 1 == rows[start].line
        ):
            start -= 1
    if reading.header_rows is not None:
        end = start + reading.header_rows
    header, body = rows[start:end], rows[end:]
    doubt = "No header was found, so the columns are numbered." if not header and reading.header_rows is None else ""
    return _describe(header, body, rows[start].line, _typed_columns(body, skip=0), doubt)


def _describe(header: list[Record], body: list[Record], line: int, typed: list[int], doubt: str) -> Layout:
    usual = _usual_fields(body or header)
    named = max((record.filled[-1] + 1 for record in header), default=0)
    if header and usual > len(header[-1].cells):
        # Only rows that nearly all have more fields can overrule the header.
        wider = sum(len(record.cells) == usual for record in body)
        usual = usual if wider > max(1, 0.8 * len(body)) or all(r.filled[-1] < named for r in body) else 0
    width = max([usual, *(len(record.cells) for record in header)])
    full = [record for record in body if len(record.cells) == width]
    used = max([named, *(record.filled[-1] + 1 for record in full)])
    if header and used > len(header[-1].cells):
        doubt = f"The header has {len(header[-1].cells):,} names for {used:,} columns; they are given from the left."
    typed = [at for at in typed if at < width]
    dated = [at for at in typed if all(is_date(r.cell(at)) for r in body[:5] if r.cell(at))]
    last_is_filled = len(full) > 1 and all(record.cell(width - 1) for record in full)
    return Layout(header, line, _names(header, width), typed, dated, used, last_is_filled, body, doubt)


def _usual_fields(rows: list[Record]) -> int:
    """Weighted by content, so that many short notes do not outvote a few rows."""
    votes = Counter[int]()
    for record in rows:
        votes[len(record.cells)] += 1 if len(record.filled) == 1 else 5
    return votes.most_common(1)[0][0] if votes else 0


def _typed_columns(rows: list[Record], skip: int = 1) -> list[int]:
    """The first `skip` rows may be the header, and do not vote."""
    data, words = Counter[int](), Counter[int]()
    broadest = max((len(record.filled) for record in rows), default=0)
    fields = _usual_fields(rows)
    sample = [r for r in rows[skip:] if (len(r.filled) > 1 or broadest == 1) and r.filled[-1] < fields]
    for record in sample[: max(8, min(100, 20_000 // (broadest or 1)))]:
        data.update(at for at in record.filled if is_datum(record.cells[at]))
        words.update(at for at in record.filled if is_word(record.cells[at]))
    return sorted(at for at, count in data.items() if count >= words[at])


def _has_words_for_data(record: Record, typed: list[int]) -> bool:
    return any(is_word(record.cell(at)) for at in typed)


def _is_table(run: list[Record]) -> bool:
    """A heading over a few rows of numbers."""
    rows = [record for record in run if len(record.filled) > 1 and not record.first.endswith(":")]
    typed = _typed_columns(rows)
    enough = len(rows) > (3 if max((len(record.filled) for record in rows), default=0) == 2 else 2)
    if all(len(record.filled) == 2 for record in rows) and are_details(rows):
        return False
    return enough and _has_words_for_data(rows[0], typed) and all(is_datum(r.cell(typed[0])) for r in rows[-3:][1:])


def _first_table(head: list[Record]) -> list[Record]:
    """The filled records from the start of the first table, and up to its end if a gap plainly ends it."""
    runs = [list(run) for filled, run in groupby(head, lambda record: bool(record.filled)) if filled]
    for position, run in enumerate(runs):
        if _is_table(run):
            earlier = [record for before in runs[:position] for record in before]
            # Details such as "Author, Ann" above a gap are no part of it.
            return (
                run
                if all(len(record.filled) <= 2 for record in earlier) and not _split(earlier, run)
                else earlier + run
            )
    return [record for run in runs for record in run]


def _split(earlier: list[Record], run: list[Record]) -> bool:
    """Whether a gap merely cuts one table in two, with its header repeated after it."""
    return any(record.gist == run[0].gist for record in earlier)


def _after_details(rows: list[Record]) -> list[Record]:
    """Instruments and statistics offices put "key, value" lines above a series that is just as wide."""
    lead = next((at for at, record in enumerate(rows) if not is_word(record.cell(0))), len(rows))
    details, series = rows[:lead], rows[lead : lead + 20]
    paired = all(len(record.filled) <= 2 for record in details)
    valued = any(is_datum(record.cell(1)) for record in details[1:]) or lead > _MOST_HEADER_ROWS
    if (
        lead < 3
        or not paired
        or not valued
        or len(series) < 2
        or not all(record.cell(0)[:1].isdigit() for record in series)
    ):
        return rows
    return rows[lead - (len(details[-1].filled) == 2 and is_word(details[-1].cell(1))) :]


def _anchor(rows: list[Record]) -> int:
    """The first row that is as broad as the table."""
    fields = _usual_fields(rows)
    breadth = max(len(record.filled) for record in rows if len(record.cells) == fields)

    def preamble(at: int) -> bool:
        record, later = rows[at], rows[at + 1 : at + 30]
        if breadth == 1:
            return bool(later) and re.match(r"# |```|sep=", record.first) is not None
        named_below = any(len(r.filled) * 2 > breadth and all(is_word(r.cells[i]) for i in r.filled) for r in later[:8])
        detail = (
            len(record.filled) > 1 and record.first.endswith(":") and not record.cells[record.filled[1]].endswith(":")
        )
        return named_below and (detail or record.first.startswith("# ") or numbers_the_columns(record, later))

    def fits(at: int) -> bool:
        record = rows[at]
        width = len(record.cells) == fields or record.filled[-1] + 1 == fields
        return width and 2 * len(record.filled) > breadth and not preamble(at)

    return next((at for at in range(len(rows)) if fits(at)), 0)


def numbers_the_columns(record: Record, later: list[Record]) -> bool:
    numbers = [record.cell(at).strip("()") for at in record.filled if is_datum(record.cell(at))]
    counting = len(numbers) > 2 and numbers == [str(n) for n in range(1, len(numbers) + 1)]
    return counting and not any(is_datum(cell) for cell in later[0].cells)


def _is_heading(record: Record, below: list[Record], typed: list[int]) -> bool:
    data = [at for at in typed if is_datum(record.cell(at))]
    words = [at for at in typed if is_word(record.cell(at))]
    if not typed:
        return not _blends_in(record, below)
    if len(words) >= len(data):
        gaps = any(re.fullmatch(r"\W+|n/a", record.cell(at), re.IGNORECASE) for at in typed)
        return bool(words) or (
            len(record.filled) * 2 > len(record.cells) and not gaps and not _blends_in(record, below)
        )
    # Years or dates can name columns, and so can 0, 1, 2, provided that the columns hold something else.
    cells = [record.cell(at) for at in data]
    periods = all(map(is_period, cells)) and len(set(cells)) == len(cells)
    if periods and 2 * sum(is_period(r.cell(at)) for r in below[:20] for at in data) < len(below[:20]) * len(data):
        return True
    counting = len(cells) > 1 and all(cell.isdecimal() for cell in cells) and int(cells[0]) < 2
    counting = counting and all(int(b) == int(a) + 1 for a, b in pairwise(cells))
    unlike = all(not r.cell(at).isdecimal() for r in below[:20] for at in data)
    return (counting and unlike) or any(all(is_datum(r.cell(at)) for r in below[:20]) for at in words)


def is_period(cell: str) -> bool:
    return bool(_PERIOD.fullmatch(cell)) or is_date(cell)


def _blends_in(record: Record, below: list[Record]) -> bool:
    """With only text to go by: a header's names do not come back as values of their own columns."""
    others = [other for other in below[:200] if other.gist != record.gist]
    if any(re.fullmatch(r"[^@\s]+@[^@\s]+\.\w+", record.cell(at)) for at in record.filled):
        return True
    again = sum(any(other.cell(at) == record.cell(at) for other in others) for at in record.filled)
    if len(record.filled) == 1:
        return 2 * again > 1 + len(others)
    return 2 * again > len(record.filled)


def _incomplete(record: Record, breadth: int) -> bool:
    """Blank or repeated names: a row of groups, which needs another below it."""
    return len(set(record.gist)) < breadth


def _continues_header(record: Record, above: Record, typed: list[int], breadth: int) -> bool:
    if all(_RULER.fullmatch(record.cell(at)) for at in record.filled) and len(record.filled) == len(above.filled):
        return True
    words = [at for at in typed if is_word(record.cell(at)) and not _BELOW_DETECTION.fullmatch(record.cell(at))]
    if len({record.cell(at) for at in words}) == len(typed) > 2:
        return True  # such as a survey's questions, under their codes
    if words == record.filled and words[0] and all(len(record.cell(at)) <= _LONGEST_UNIT for at in words):
        return len(record.cells) == len(above.cells)  # units, under some of the numbers
    if not words or 2 * len(words) < len(typed):
        return False
    if any(is_datum(record.cell(at)) for at in typed):
        return False
    units = all(_UNIT.fullmatch(record.cell(at)) for at in record.filled if at not in typed)
    repeats = sum(not above.cell(at) for at in words) + len(above.gist) - len(set(above.gist))
    return len(record.cells) >= above.filled[-1] + 1 and (units or (bool(repeats) and _incomplete(above, breadth)))


def _names_groups(record: Record, below: Record) -> bool:
    """A thin row right above the header: group names spread over the columns, not a title or a "key, value" pair."""
    if len(record.cells) != len(below.cells) or record.line + "".join(record.cells).count("\n") + 1 != below.line:
        return False
    if record.first.startswith("#") or record.first.endswith(":") or len(record.filled) > len(below.filled):
        return False
    cells = [record.cell(at) for at in record.filled]
    if any(is_datum(cell) and not _PERIOD.fullmatch(cell) for cell in cells):
        return False
    if len(cells) == 1:
        return record.filled[0] > below.filled[0] and len(cells[0]) < 40
    return record.filled != list(range(len(cells))) or len(cells) == len(below.filled) > 2


def _header_span(rows: list[Record], anchor: int, typed: list[int]) -> tuple[int, int]:
    start = anchor
    end = anchor + 1
    breadth = max(len(record.filled) for record in rows[anchor:])
    if not _is_heading(rows[anchor], rows[end:], typed):
        # A header with many blank names, or with fewer fields than the rows, is not the anchor but stands above it.
        above = rows[anchor - 1] if anchor else None
        if (
            not above
            or (above.filled == [0] or above.first.startswith("# "))
            or not _is_heading(above, rows[anchor:], typed)
        ):
            return anchor, anchor
        start = anchor - 1
        end = anchor
    elif breadth > 1:
        while end < min(len(rows) - 1, anchor + _MOST_HEADER_ROWS) and _continues_header(
            rows[end], rows[end - 1], typed, breadth
        ):
            end += 1
    while start and end - start < _MOST_HEADER_ROWS and _names_groups(rows[start - 1], rows[start]):
        start -= 1
    return start, end


def _names(header: list[Record], width: int) -> list[str]:
    """Each column's names from top to bottom. A group name reaches right, to the next or to its parent's end."""
    parts: list[list[str]] = [[] for _ in range(width)]
    boundaries: set[int] = set()
    for level, record in enumerate(header):
        group = ""
        for at in range(width):
            own = "" if level and _RULER.fullmatch(record.cell(at)) else re.sub(r"\s*[\r\n]\s*", " ", record.cell(at))
            group = own or ("" if at in boundaries else group)
            if (own or any(lower.cell(at) for lower in header[level + 1 :])) and group not in ("", *parts[at][-1:]):
                parts[at].append(group)
        boundaries.update(record.filled)
    return [" / ".join(names) for names in parts]
