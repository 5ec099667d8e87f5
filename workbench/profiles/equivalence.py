"""Columns that each determine all the others. Their many dependencies all say one thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from workbench.tables.engine import Engine, Names

LEAST_GROUP = 8  # the dependencies within a smaller group are listed singly


def equivalent_groups(engine: Engine, names: Sequence[str], least_repeats: int) -> Iterator[Names]:
    """A column that determines another with as many distinct values is also determined by it."""
    by_size = defaultdict(list)
    for name, size in zip(names, engine.combinations([(name,) for name in names]), strict=True):
        if size and size > 1 and engine.rows - size >= least_repeats:
            by_size[size].append(name)
    for alike in by_size.values():
        while len(alike) >= LEAST_GROUP:
            first, *rest = alike
            same = next(engine.violating_rows({(first,): tuple(rest)}, 0, 0))
            if len(same) + 1 >= LEAST_GROUP:
                yield first, *(name for name in rest if name in same)
            alike = [name for name in rest if name not in same]
