"""How sources without a type for booleans or UUIDs write them, for comparing one source with another."""

from workbench.model.report import Column
from workbench.sources.spelling.booleans import word_pairs

# Databases without a boolean type keep 1 and 0, as a number or as a bit.
TRUTH_DIGITS = {"0x01": "1", "0x00": "0"} | {
    word: digit for pair in word_pairs(wanted=True) for word, digit in zip(pair, "10", strict=True)
}


def is_uuid(column: Column) -> bool:
    """Whether the column is declared so, in which case the other side's text or bytes may spell a UUID too."""
    return column.type_name in ("uuid", "uniqueidentifier")
