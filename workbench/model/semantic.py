"""Semantic types, which say what a column's values mean."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SemanticType:
    """What a column means. It is a dictionary of `values`, a `pattern`, or a compound of any of its `members`."""

    name: str
    values: tuple[str, ...] = ()
    pattern: str = ""
    members: tuple[str, ...] = ()
    ignore_case: bool = False
    validates: bool = True  # other values count as invalid
    personal: bool = False
    hints: str = ""  # an expression for column names that suggest it
    needs_hint: bool = False  # its values alone, such as any five digits, prove nothing
    checker: str = ""  # of a built-in type: a checksum or a code list

    @property
    def kind(self) -> str:
        if self.members:
            return "compound"
        return "pattern" if self.pattern else "dictionary"


NO_TYPE = "(none)"
