"""What the user asks of a reconciliation."""

import re
from dataclasses import dataclass
from decimal import Decimal

from workbench.model.control import WorkbenchError


@dataclass(frozen=True)
class Leniency:
    """What need not be the same. By default, everything must."""

    ignores_case: bool = False
    ignores_spaces: bool = False  # at either end of a text
    ignores_leading_zeros: bool = False
    empty_is_null: bool = False
    tolerance: Decimal = Decimal(0)  # for numbers
    seconds: Decimal = Decimal(0)  # likewise for dates and times

    def words(self) -> list[str]:
        allowed = {
            "letter case": self.ignores_case,
            "spaces at either end": self.ignores_spaces,
            "leading zeros": self.ignores_leading_zeros,
            "the empty text for NULL": self.empty_is_null,
            f"up to {self.tolerance:f} in a number": self.tolerance,
            f"up to {self.seconds:f} s in a time": self.seconds,
        }
        return [words for words, is_allowed in allowed.items() if is_allowed]


def tolerance_from(text: str) -> Decimal:
    if not re.fullmatch(r"(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE]-?\d\d?)?", plain := text.strip() or "0"):
        raise WorkbenchError(f'A tolerance is a number such as 0.01, and not "{text}".')
    return Decimal(plain)


@dataclass(frozen=True)
class Terms:
    """Columns go by their names on the left, unless only the right has them."""

    key: tuple[str, ...] | None = None  # None has one proposed, and an empty one compares the tables as bags of rows
    pairs: tuple[tuple[str, str], ...] = ()  # where the names differ
    ignored: tuple[str, ...] = ()
    leniency: Leniency = Leniency()
