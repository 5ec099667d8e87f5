"""Which columns belong together, and which of them tell the rows apart."""

from collections.abc import Callable, Sequence
from itertools import combinations

import numpy as np
import pyarrow as pa

from workbench.changes.reconciling.forms import Form, Pairing
from workbench.changes.reconciling.matching import joint_codes
from workbench.changes.reconciling.rows import cells_of
from workbench.model.names import bare
from workbench.model.thresholds import names_an_identifier
from workbench.model.values import Kind

_NEARLY_UNIQUE = 0.9  # a faulty copy may repeat some keys, which must not cost it its key
_LEAST_SHARED = 0.5
_MOST_CANDIDATES = 6


def paired_names(
    left: Sequence[str], right: Sequence[str], spellings: Sequence[Callable[[str], str]] = (str, str.casefold, bare)
) -> dict[str, str]:
    """By the same name, else by the same but for case, spaces and punctuation. Nothing is guessed beyond that."""
    pairs: dict[str, str] = {}
    for spelling in spellings:
        taken = set(pairs.values())
        groups: dict[str, tuple[list[str], list[str]]] = {}
        for side, names in enumerate(
            ([own for own in left if own not in pairs], [own for own in right if own not in taken])
        ):
            for name in names:
                groups.setdefault(spelling(name), ([], []))[side].append(name)
        pairs |= {
            one[0]: other[0] for spelled, (one, other) in groups.items() if spelled and len(one) == len(other) == 1
        }
    return {name: pairs[name] for name in left if name in pairs}


def discovered_key(pairings: Sequence[Pairing], left: pa.Table, right: pa.Table, are_whole: bool) -> list[Pairing]:
    """From the first rows of each side. It is an id, the first column, or a pair of those or of the first columns."""
    usable = [own for own in pairings if own.form not in (Form.JSON, Form.TRUTH) and own.left.kind is not Kind.FLOAT]
    ids = [own for own in usable if names_an_identifier(own.left.name)][:_MOST_CANDIDATES]
    leading = [
        own for own in pairings[:3] if own in usable and (own.left.kind is not Kind.DECIMAL or not own.left.scale)
    ]
    singles = [[own] for own in dict.fromkeys([*ids, *leading[:1]])]
    several = [*map(list, combinations(ids, 2)), leading[:2], leading]
    # A key of every column would leave nothing that could have changed.
    candidates = (own for own in (*singles, *several) if 0 < len(own) < len(pairings))
    return next((own for own in candidates if _is_a_key(own, left, right, are_whole)), [])


def _is_a_key(key: Sequence[Pairing], left: pa.Table, right: pa.Table, are_whole: bool) -> bool:
    texts = [(own.canonical(cells_of(left, own.left)), own.canonical(cells_of(right, own.right))) for own in key]
    *codes, size = joint_codes(texts)
    present = [np.bincount(own, minlength=size) > 0 for own in codes]
    shares = [seen.sum() / len(own) if len(own) else 1 for seen, own in zip(present, codes, strict=True)]
    shared = (present[0] & present[1]).sum() / max(1, min(map(len, codes)))
    # The first rows of two large tables may be different ones.
    overlaps = shared >= _LEAST_SHARED or not are_whole or not min(map(len, codes))
    return bool(max(shares) == 1 and min(shares) >= _NEARLY_UNIQUE and overlaps and len(codes[0]) + len(codes[1]))
