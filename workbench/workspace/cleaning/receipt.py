"""What became of every row and every changed cell."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from workbench.model.fixes import Fix
from workbench.model.names import counted
from workbench.model.receipt import Receipt


@dataclass
class CopyReceipt:
    """`read` is `written` + `failing` + `copies`. Changed cells are counted in the rows that were written."""

    path: Path
    rejects: Path | None
    reading: Receipt | None  # of the source, if that is a file
    read: int = 0
    written: int = 0
    failing: int = 0  # rows that fail a critical rule, and so are in the rejects
    copies: int = 0
    changed: Counter[Fix] = field(default_factory=Counter)
    left_out: Counter[Fix] = field(default_factory=Counter)  # cells to fix in rows that are not in the copy
    formulas: int = 0  # cells that a spreadsheet would run
    unchecked_rules: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def unreadable(self) -> int:
        return self.reading.rejected if self.reading else 0

    @property
    def cells_changed(self) -> int:
        return self.changed.total()

    def problems(self) -> list[str]:
        """Why the copy may not be what was asked for."""
        problems = [
            f"This rule could not be checked, so no row was set aside for it: {rule}" for rule in self.unchecked_rules
        ]
        if self.unreadable and not self.rejects:
            records = counted(self.unreadable, "record")
            problems.append(f"{records} could not be read, and the copy lacks them. A rejects file would keep them.")
        return problems

    def sentences(self, by_fix: bool = True) -> list[str]:
        rows = {"in the copy": self.written, "in the rejects": self.failing, "left out as copies": self.copies}
        parts = [f"{count:,} {where}" for where, count in rows.items() if count or where == "in the copy"]
        lines = [self.reading.sentence(briefly=True)] if self.reading else []
        lines.append(f"{counted(self.read, 'row')} = {' + '.join(parts)}")
        if self.unreadable and self.rejects:
            lines.append(f"The rejects also have the {counted(self.unreadable, 'record')} that could not be read.")
        lines.append(f"{counted(self.cells_changed, 'cell')} changed")
        if by_fix:
            lines += [f"  {count:,} for {fix.title}" for fix, count in self.changed.items() if count]
        if cells := self.left_out.total():
            subject = counted(cells, "cell to fix is in a row that is", "cells to fix are in rows that are")
            lines.append(f"{subject} not in the copy")
            if by_fix:
                lines += [f"  {count:,} for {fix.title}" for fix, count in self.left_out.items() if count]
        if by_fix and (idle := [fix.title for fix in self.changed if not (self.changed[fix] or self.left_out[fix])]):
            lines.append(f"There was nothing to change for {'; '.join(idle)}.")
        if self.formulas:
            lines.append(
                f"A spreadsheet would run {counted(self.formulas, 'cell')} of the CSV as formulas. To open the data in "
                "one, save it as Excel (.xlsx), where text stays text."
            )
        return lines + self.notes
