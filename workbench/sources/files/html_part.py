"""A table of an HTML page as batches of text and a receipt. Many systems export these under the name .xls."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from workbench.model.codes import Code
from workbench.model.control import WorkbenchError
from workbench.model.receipt import Receipt
from workbench.model.report import Level, Message
from workbench.sources.files import limits
from workbench.sources.files.choosing import Candidate, choose
from workbench.sources.files.decoding import TextStream
from workbench.sources.files.merged_cells import YEAR, is_quantity
from workbench.sources.files.parts import ScannedPart
from workbench.sources.files.recognising import Format, not_supported
from workbench.sources.files.records import Batch, GridRows
from workbench.sources.files.scan import Scan

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

_WIDEST_SPAN = 1_000  # as in browsers
_LINE_BREAK = "\u2028"  # stands for <br> while the white space of the markup is collapsed
_NOT_SHOWN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_WHITE_SPACE = re.compile(r"[ \t\r\n\f]+")


class HtmlPart(ScannedPart):
    usual_decimal = "."
    _has_spanning_amounts = False

    def batches(self) -> Iterator[Batch]:
        tables = [table for table in map(_candidate, self._page().iter("table")) if table.cells]
        if not tables:
            raise not_supported(self.path.name, "an HTML page without a table")
        # With one table in the markup, the number is left to choose among those that are stacked inside it.
        inner = self._reading if len(tables) == 1 else replace(self._reading, table_number=None)
        outer = self._reading if len(tables) > 1 else replace(self._reading, table_number=None)
        table, self._others = choose(tables, outer, self.path.name)
        return self._scanned(Scan(GridRows(self._grid(table)), inner, self.path.name, self._cancellation))

    def _page(self) -> "Element":
        from lxml import etree

        parser = etree.HTMLParser(encoding="utf-8", no_network=True, remove_comments=True, huge_tree=True)
        line = 1
        size = 0
        with TextStream(self.path, self._reading.encoding) as self._stream:
            while chunk := self._stream.read(partial(int, line)):
                self._cancellation.check()
                line += chunk.count(b"\n")
                size += len(chunk)
                if size > limits.PAGE_BYTES:
                    megabytes = limits.PAGE_BYTES // limits.MEGABYTE
                    text = f"{self.path.name} is over {megabytes} MB of HTML, the limit. Save the table as CSV."
                    raise WorkbenchError(text, code=Code.OVER_LIMIT)
                parser.feed(chunk)
        page = parser.close() if size else None
        if page is None or parser.feed_error_log.filter_from_fatals():
            raise WorkbenchError(f"{self.path.name} is not readable HTML.", code=Code.DAMAGED_FILE)
        etree.strip_elements(page, "script", "style", with_tail=False)
        for element in page.xpath("//td//*[@style or @hidden] | //th//*[@style or @hidden]"):
            is_hidden = "hidden" in element.attrib or _NOT_SHOWN.search(element.get("style", ""))
            if is_hidden and element.find(".//td") is None and element.tag not in ("tr", "td", "th"):
                element.clear(keep_tail=True)  # such as a key to sort by
        for element in page.iter("sup"):  # or 10² would read as 102
            element.text = "^" + (element.text or "")
        for element in page.iter("br", "p", "div", "li", "s", "del", "strike"):
            element.tail = _LINE_BREAK + (element.tail or "")
        return page

    def _grid(self, table: "Element") -> list[list[str]]:
        """A label that spans rows fills them all. A cell that spans columns stays in the first, as a title does."""
        rows: list[list[str]] = []
        spanning: dict[int, tuple[str, int]] = {}  # by column: the text, and the first row that it no longer covers
        width = 0
        elements = _rows_of(table)
        for number, element in enumerate(elements):
            self._cancellation.check()
            cells = {at: text for at, (text, end) in spanning.items() if end > number}
            at = 0
            for cell in element.iterchildren("td", "th"):
                while at in cells:
                    at += 1
                end = number + _span(cell, "rowspan")
                for text in [_text_of(cell), *[""] * (min(_span(cell, "colspan"), _WIDEST_SPAN) - 1)]:
                    cells[at] = text
                    if end > number + 1:
                        is_amount = is_quantity(text) and not (at == 0 and YEAR.fullmatch(text))
                        spanning[at] = ("" if is_amount else text, end)
                        self._has_spanning_amounts |= is_amount
                    at += 1
                limits.check_columns(at, self.path.name)
            width = max(width, at)
            if width * len(elements) > limits.PAGE_CELLS:
                text = f"The table in {self.path.name} spans over {limits.PAGE_CELLS:,} cells, the limit."
                raise WorkbenchError(text, code=Code.OVER_LIMIT)
            rows.append([cells.get(at, "") for at in range(max(cells, default=-1) + 1)])
        widest = max(map(len, rows), default=0)
        for row in rows:
            row.extend([""] * (widest - len(row)))
        return rows

    def messages(self) -> list[Message]:
        text = "A number that spans several rows counts once, and is NULL in the others."
        spans = [Message(Level.NOTE, text, code=Code.MERGED_CELLS)] if self._has_spanning_amounts else []
        return [*super().messages(), *spans]

    def receipt(self) -> Receipt:
        assert self._stream is not None
        scanned = self._receipt(Format.HTML.value, self._stream.encoding)
        others = self._others.counts
        return replace(
            scanned,
            tables=max(scanned.tables, others["tables"]),
            above=scanned.above + others["above"],
            below=scanned.below + others["below"],
            lines=(*scanned.lines, *self._others.lines),
        )


def _rows_of(table: "Element") -> list["Element"]:
    """The table's own rows, with the footer last wherever it is written."""
    rows = [row for row in table.iter("tr") if next(row.iterancestors("table")) is table]
    return sorted(rows, key=lambda row: row.getparent().tag == "tfoot")


def _candidate(table: "Element") -> Candidate["Element"]:
    """A cell that holds another table only lays out the page."""
    rows = _rows_of(table)
    cells = sum(cell.find(".//table") is None for row in rows for cell in row.iterchildren("td", "th"))
    return Candidate(table, table.findtext("caption") or "", table.sourceline or 1, len(rows), cells)


def _span(cell: "Element", name: str) -> int:
    digits = re.match(r"\s*([0-9]{1,6})", cell.get(name, ""))
    return max(1, int(digits[1])) if digits else 1


def _text_of(cell: "Element") -> str:
    lines = _WHITE_SPACE.sub(" ", "".join(cell.itertext())).split(_LINE_BREAK)
    return "\n".join(line.strip() for line in lines).strip()
