"""One sheet of a workbook as batches of text and a receipt."""

from collections.abc import Iterator

from workbench.model.receipt import Line, Receipt, Role
from workbench.sources.files.parts import ScannedPart
from workbench.sources.files.records import Batch
from workbench.sources.files.scan import Scan


class SheetPart(ScannedPart):
    native_numbers = True

    def batches(self) -> Iterator[Batch]:
        from workbench.sources.files.workbook import SheetRows, uncalculated_formulas

        rows = SheetRows(self.path, self._sheet)
        self.stored_numbers = rows.stored_numbers
        scan = Scan(rows, self._reading, self.description, self._cancellation)
        formulas = uncalculated_formulas(self.path, self._sheet)
        scan.tally.counts["uncalculated"] = formulas.count
        for line in formulas.lines:
            scan.tally.note(Line(line, Role.FORMULA, "The workbook was saved without being calculated"))
        return self._scanned(scan)

    @property
    def description(self) -> str:
        return f'Sheet "{self._sheet}" of {self.path.name}'

    def receipt(self) -> Receipt:
        return self._receipt("workbook")
