"""Which sheet a workbook opens on: its data, and not the cover, contents or notes in front of it."""

import re
from collections.abc import Callable

from workbench.model.control import WorkbenchError
from workbench.model.selection import Reading
from workbench.sources.files.layout import find_layout
from workbench.sources.files.records import Record, is_datum

_ABOUT_THE_WORKBOOK = re.compile(
    r"(?:(?:table|list) of |explanatory |technical |general |important |data )?"
    r"(?:contents?|index|toc|cover|title|front|notes?|footnotes|read ?me|about|info|information|intro|introduction"
    r"|instructions|guidance|metadata|dictionary|code ?book|legend|glossary|definitions|methodology|disclaimer"
    r"|documentation|description|inhalt|inhaltsverzeichnis|titel|deckblatt|hinweise|erläuterungen|impressum"
    r"|sommaire|table des matières|lisez moi|[ií]ndice|contenido|notas|portada|inhoud|toelichting)"
    r"(?: ?(?:page|sheet|first))?"
)
_MOST_LINES_BESIDE_CONTENTS = 25


def first_data_sheet(names: list[str], head_of: Callable[[str], list[Record]]) -> str:
    """Loading a sheet is slow, so none is looked at after the first that will do."""
    if len(names) < 2:
        return names[0] if names else ""
    merits = {}
    for name in names:
        try:
            head = head_of(name)
        except WorkbenchError:
            if _is_named_as_notes(name):
                continue
            return name  # so that the user is told why, rather than given another sheet
        rows = [record for record in head if record.filled]
        is_data = not _describes_the_workbook(name, rows, names)
        if is_data and _holds_a_table(head):
            return name
        has_rows = sum(len(record.filled) > 1 for record in rows) > 1
        merits[name] = (is_data and has_rows, sum(len(record.filled) for record in rows))
    return max(merits, key=merits.__getitem__, default=names[0])


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _is_named_as_notes(name: str) -> bool:
    return _ABOUT_THE_WORKBOOK.fullmatch(_words(name).strip("0123456789 ")) is not None


def _describes_the_workbook(name: str, rows: list[Record], names: list[str]) -> bool:
    cells = [record.cell(at) for record in rows[:100] for at in record.filled[:50]]
    if 5 * sum(map(is_datum, cells)) > 2 * len(cells) and len(rows) > len(names) + 5:
        return False  # a sheet of numbers is data, even if it is called Index
    others = [other for other in names if other != name and not _is_named_as_notes(other)]
    return _is_named_as_notes(name) or _lists_sheets(rows, others)


def _lists_sheets(rows: list[Record], others: list[str]) -> bool:
    """Whether a short sheet has lines that start with the names of most other sheets."""
    if len(rows) > 2 * len(others) + _MOST_LINES_BESIDE_CONTENTS:
        return False
    # The first row may be a header, and a column is often called like the sheet that it refers to.
    starts = [_words(record.cell(at)) + " " for record in rows[1:] for at in record.filled[:2]]
    wanted = [_words(other) + " " for other in others if not is_datum(other)]
    listed = sum(any(start.startswith(other) for start in starts) for other in wanted)
    return 2 * listed > len(others)


def _holds_a_table(head: list[Record]) -> bool:
    layout = find_layout(head, Reading())
    if layout is None:
        return False
    broad = [record for record in head if record.line >= layout.first_line and len(record.filled) > 1]
    if len(broad) < 2 or (len(broad) < 6 and 2 * len(broad) < sum(bool(record.filled) for record in head)):
        return False
    # A few lines in two columns are a cover or a list of contents, unless there is nothing better.
    return bool(layout.header) and (len(broad[0].filled) > 2 or len(broad) > (5 if layout.typed else 30))
