"""A formula once it is read. It holds only what we can work out ourselves."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from workbench.model.control import WorkbenchError

Span = tuple[int, int]  # of characters in the formula
COMPARISONS = ("=", "<>", "<", "<=", ">", ">=")
CONDITIONS = (*COMPARISONS, "and", "or", "not", "in", "like", "ilike", "is null", "is true", "REGEXP_LIKE")
LITERALS = ("number", "text", "date", "time")
TOO_INTRICATE = "The formula is too long or too deeply nested. Split it into several rules."


class FormulaError(WorkbenchError, ValueError):
    """A formula that no table could be checked with, and the place in it that is at fault."""

    def __init__(self, message: str, span: Span | None = None) -> None:
        super().__init__(message)
        self.span = span


@dataclass(frozen=True, eq=False)
class Node:
    """`kind` is a sign, a function's name in capitals, or a word such as "column" or "and".

    `text` is a column's name, a literal's value, a unit of time, a type to cast to, or the escape of a LIKE.
    """

    kind: str
    parts: tuple["Node", ...] = ()
    text: str = ""
    span: Span | None = None

    @cached_property
    def columns(self) -> tuple[str, ...]:
        if self.kind == "column":
            return (self.text,)
        return tuple(dict.fromkeys(name for part in self.parts for name in part.columns))

    @cached_property
    def size(self) -> int:
        """The number of nodes. A part that is used twice counts twice, since it is worked out twice."""
        return 1 + sum(part.size for part in self.parts)

    @cached_property
    def depth(self) -> int:
        return 1 + max((part.depth for part in self.parts), default=0)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)


NULL = Node("null")


def tested_for_emptiness(node: Node) -> Node | None:
    """The part that a comparison sets against '', or the length that it sets against 0."""
    if node.kind not in (*COMPARISONS, "in"):
        return None
    first, *others = node.parts
    pairs = [(first, other) for other in others]
    if node.kind != "in":
        pairs.append((others[0], first))
    for subject, other in pairs:
        nothing = ("number", "0") if subject.kind == "LENGTH" else ("text", "")
        if (other.kind, other.text) == nothing:
            return subject
    return None
