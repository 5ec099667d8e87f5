"""One sheet of a workbook as batches of text and a receipt."""

from collections.abc import Iterable, Iterator

import numpy as np

from workbench.model.codes import Code
from workbench.model.names import counted, listing
from workbench.model.receipt import Line, Receipt, Role
from workbench.model.report import Level, Message
from workbench.sources.files.parts import ScannedPart
from workbench.sources.files.records import Batch, GridRows
from workbench.sources.files.scan import Scan
from workbench.sources.files.sheet_facts import sheet_description


class SheetPart(ScannedPart):
    native_numbers = True

    def batches(self) -> Iterator[Batch]:
        from workbench.sources.files.merged_cells import MergedCells
        from workbench.sources.files.workbook import is_xls, read_sheet

        sheet = read_sheet(self.path, self._sheet)
        self.stored_numbers = sheet.stored_numbers
        scan = Scan(GridRows(sheet.rows), self._reading, self.description, self._cancellation)
        scan.tally.counts["uncalculated"] = sheet.facts.uncalculated.count
        for line in sheet.facts.uncalculated.lines:
            scan.tally.note(Line(line, Role.FORMULA, "The workbook was saved without being calculated"))
        is_hidden = np.zeros(len(sheet.rows) + 1, bool)
        for lines in sheet.facts.hidden_rows:
            is_hidden[lines.start : lines.stop] = True
        # Only in an xls file is there no way to see the number behind a time.
        odd_times = sheet.odd_times if is_xls(self.path) else set()
        self._hidden_lines: list[int] = []
        self._merged: MergedCells | None = None
        for batch in self._scanned(scan):
            self._in_hours = [name for at, name in enumerate(batch.columns) if at in sheet.durations]
            self._with_odd_times = [name for at, name in enumerate(batch.columns) if at in odd_times]
            self._hidden_lines += batch.lines[is_hidden[batch.lines]].tolist()
            if self._merged is None and len(batch.lines):
                self._merged = MergedCells(sheet, first_line=int(batch.lines[0]))
            yield self._merged.fill(batch) if self._merged else batch

    @property
    def description(self) -> str:
        return sheet_description(self.path, self._sheet)

    def receipt(self) -> Receipt:
        return self._receipt("workbook")

    def messages(self) -> list[Message]:
        return [*super().messages(), *self._sheet_messages()]

    def _sheet_messages(self) -> Iterator[Message]:
        if self._merged and self._merged.filled:
            text = f"Labels that are merged over several rows fill each of them, in {_some(self._merged.filled)}."
            yield Message(Level.NOTE, text, code=Code.MERGED_CELLS)
        if self._merged and self._merged.counted_once:
            text = (
                f"Numbers that are merged over several rows count once, in {_some(self._merged.counted_once)}. "
                "The other rows are NULL."
            )
            yield Message(Level.NOTE, text, code=Code.MERGED_CELLS)
        if self._hidden_lines:
            count = counted(len(self._hidden_lines), "row is", "rows are")
            text = (
                f"{count} hidden or filtered out in the sheet, from line {self._hidden_lines[0]:,}. "
                "Hidden rows count as data."
            )
            yield Message(Level.NOTE, text, code=Code.HIDDEN_ROWS)
        renamed = {setting.column: setting.name for setting in self._reading.columns if setting.name}
        for name_in_file in self._in_hours:
            name = renamed.get(name_in_file, name_in_file)
            text = f"Durations are read as numbers of hours, in {_some([name])}."
            yield Message(Level.NOTE, text, column=name, code=Code.DURATIONS_IN_HOURS)
        if self._with_odd_times:
            text = (
                f"The times in {_some(self._with_odd_times)} may be dates before 1900, which cannot be read from an "
                "xls file. If so, save the workbook as xlsx."
            )
            yield Message(Level.WARNING, text, code=Code.ASSUMED_SPELLING)


def _some(columns: Iterable[str]) -> str:
    return listing(list(columns), most=5)
