"""Tables that are laid out with spaces: in columns of fixed width, or with runs of spaces between the fields."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile

from workbench.sources.files.records import is_date, is_datum

_RULER = re.compile(r"[-=_+ ]+")
_FIELD = re.compile(r'"[^"]*"|\S+')
_GROUPED_DIGITS = re.compile(r"[+(0][\d()]+( [\d()]+)+|\d{1,4}( \d{3,4})+")  # a phone, a card or a large number
_MOST_TITLES = 3
_ROWS_TO_OUTWEIGH_A_TITLE = 4
_LONGEST_LINE = 5_000
_MARKS = ";|\t~^\x01\x1e¦§¬"
_STRUCTURE = re.compile(
    r"""^\s*[<{\[].*[>}\]],?\s*$     # markup or JSON
    | \w=\S*\ +\w+=                  # key=value pairs
    | \S\ {2,}\S                     # padding between fields
    | (?:\d\.\d+\ +-?){2}\d          # a row of measurements
    | \d\d:\d\d:\d\d\S*\ \S+\ \S+\ \S  # a log
    | ^INSERT\ INTO\ """,
    re.VERBOSE,
)


def _main_lines(lines: Sequence[str]) -> list[str]:
    """The longest stretch without an empty line, which leaves out most titles and notes."""
    runs = [list(run) for filled, run in groupby(map(str.rstrip, lines), bool) if filled]
    return max(runs, key=len, default=[])


def find_boundaries(lines: Sequence[str]) -> tuple[int, ...]:
    """Where each column but the first starts, counted from 1. There are none unless the lines are plainly aligned."""
    main = _main_lines(lines)
    if any("\t" in line or len(line) > _LONGEST_LINE for line in main):
        return ()
    # A title or a note that touches the table has no padding, and would hide the gaps under it.
    padded = [at for at, line in enumerate(main) if "  " in line.strip()]
    if 2 * len(padded) < len(main) or len(padded) < 2:
        return ()
    trimmed = main[padded[0] : padded[-1] + 1]
    whole = _aligned(main)
    if padded[0] <= _MOST_TITLES and _ROWS_TO_OUTWEIGH_A_TITLE <= len(trimmed) < len(main):
        return max(whole, _aligned(trimmed), key=len)
    return whole


def _aligned(lines: list[str]) -> tuple[int, ...]:
    rows = [line for line in lines if not _RULER.fullmatch(line)]
    if len(rows) < 2:
        return ()
    used = {at for line in rows for at, character in enumerate(line) if character != " "}
    ink = "".join("x" if at in used else " " for at in range(max(used) + 1))
    stretches = [stretch.span() for stretch in re.finditer("x+", ink)]
    boundaries = []
    for (_, gap_start), (start, end) in pairwise(stretches):
        cells = [line[start:end] for line in rows if line[start:end].strip()]
        is_padded = any("  " in line[gap_start - 1 : start + 1] and line[start:end].strip() for line in rows)
        is_named = bool(rows[0][start:end].strip())
        is_data = all(map(is_datum, cells[1:])) and len(cells) > 2
        # One space in the same place on every line may be chance, as in "Ann Lee" over "Bob Kay".
        if (is_named and (is_padded or is_data)) or (start - gap_start > 1 and 2 * len(cells) > len(rows)):
            # The gap goes to the column that can grow into it: numbers grow to the left, and text to the right.
            grows_left = any(cell.startswith(" ") for cell in cells)
            boundaries.append((gap_start + 1 if grows_left else start) + 1)
    return tuple(boundaries)


def titles(lines: Sequence[str], boundaries: Sequence[int]) -> set[str]:
    """The first lines that have no padding and no word for each column, so that they fit the boundaries by chance."""
    unpadded = takewhile(lambda line: "  " not in line.strip(), lines)
    return {line for line in unpadded if line.strip() and not all(cut(line, boundaries, found=True))}


def cut(line: str, boundaries: Sequence[int], found: bool) -> list[str]:
    """Cuts a line into fields.

    If the boundaries were `found` rather than given, a line with a word across one stays whole, and so is no row.
    """
    line = line.rstrip("\r\n")
    if not line.strip():
        return []
    starts = [boundary - 1 for boundary in boundaries]
    if found and any(line[at - 1 : at].strip() and line[at : at + 1].strip() for at in starts):
        return [line.strip()]
    return [line[start:end].strip() for start, end in pairwise([0, *starts, max(len(line), starts[-1])])]


def is_split_by_spaces(lines: Sequence[str]) -> bool:
    """Lines of equally many words may be names or phone numbers, so there must be more evidence than that."""
    main = _main_lines(lines)
    rows = [_FIELD.findall(line) for line in main]
    if len(rows) < 3:
        return False
    width, count = Counter(map(len, rows)).most_common(1)[0]
    if width < 2 or count < 0.9 * len(rows) or len(rows[0]) != width:
        return False
    if 2 * sum("  " in _FIELD.sub("x", line.strip()) for line in main) > len(main):
        return True
    if all(cell.startswith('"') for cell in rows[0]):
        return True
    body = [row for row in rows[1:] if len(row) == width]
    typed = sum(all(map(is_datum, column)) for column in zip(*body, strict=True))
    is_one_value = all(_GROUPED_DIGITS.fullmatch(line) or is_date(line) for line in main[1:])
    return not any(map(is_datum, rows[0])) and typed >= (1 if width > 3 else 2) and not is_one_value


def look_structured(lines: Sequence[str]) -> bool:
    """Whether the lines of a one-column file seem to have fields of their own."""
    filled = [line.strip()[:_LONGEST_LINE] for line in lines if line.strip()]
    most = max(2, 0.7 * len(filled))
    if sum(bool(_STRUCTURE.search(line)) for line in filled) >= most:
        return True
    if any(sum(mark in line for line in filled) >= most for mark in _MARKS):
        return True
    # These also occur in times, addresses and paths, so they count only if a header of plain names has as many.
    for mark in ":#!*":
        if filled and re.fullmatch(rf"[^\W\d][\w ]*(\{mark}+[^\W\d][\w ]*)+", filled[0]):
            return sum(line.count(mark) == filled[0].count(mark) for line in filled) >= most
    # Fields of fixed width that touch each other make long lines of one length, with both digits and words.
    packed = [line for line in filled if len(line) >= 20 and re.search(r"\d{5}[A-Z][A-Za-z]{2}|[g-zG-Z]{3}\d{5}", line)]
    return len(packed) >= most and len({len(line) for line in packed}) == 1 and not re.search("[/@_-]", packed[0])
