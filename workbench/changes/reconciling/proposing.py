"""Which columns belong together, and which of them tell the rows apart."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations

import numpy as np
import pyarrow as pa

from workbench.changes.pairing import paired_by
from workbench.changes.reconciling.forms import Form, Pairing
from workbench.changes.reconciling.matching import canonical_pair, joint_codes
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
    pairs = paired_by(left, right, [partial(_spelled_or_itself, spelling) for spelling in spellings])
    return {name: pairs[name] for name in left if name in pairs}


def _spelled_or_itself(spelling: Callable[[str], str], name: str) -> str:
    """Two names that are all punctuation, such as # and %, must not pair up as the empty text."""
    return spelling(name) or name


def discovered_key(pairings: Sequence[Pairing], left: pa.Table, right: pa.Table, are_whole: bool) -> list[Pairing]:
    """Proposes a key from each side's first rows: an id, the first column, two ids, or the first few columns."""
    usable = [
        pairing
        for pairing in pairings
        if pairing.form not in (Form.JSON, Form.TRUTH) and pairing.left.kind is not Kind.FLOAT
    ]
    ids = [pairing for pairing in usable if names_an_identifier(pairing.left.name)][:_MOST_CANDIDATES]
    leading = [
        pairing
        for pairing in pairings[:3]
        if pairing in usable and (pairing.left.kind is not Kind.DECIMAL or not pairing.left.scale)
    ]
    singles = [[pairing] for pairing in dict.fromkeys([*ids, *leading[:1]])]
    several = [*map(list, combinations(ids, 2)), leading[:2], leading]
    # A key of every column would leave nothing that could have changed.
    candidates = (key for key in (*singles, *several) if 0 < len(key) < len(pairings))
    return next((key for key in candidates if _is_a_key(key, left, right, are_whole)), [])


def _is_a_key(key: Sequence[Pairing], left: pa.Table, right: pa.Table, are_whole: bool) -> bool:
    texts = [canonical_pair(pairing, left, right) for pairing in key]
    *codes, size = joint_codes(texts)
    present = [np.bincount(side, minlength=size) > 0 for side in codes]
    shares = [seen.sum() / len(side) if len(side) else 1 for seen, side in zip(present, codes, strict=True)]
    shared = (present[0] & present[1]).sum() / max(1, min(map(len, codes)))
    # The first rows of two large tables may be different ones.
    overlaps = shared >= _LEAST_SHARED or not are_whole or not min(map(len, codes))
    return bool(max(shares) == 1 and min(shares) >= _NEARLY_UNIQUE and overlaps and len(codes[0]) + len(codes[1]))
