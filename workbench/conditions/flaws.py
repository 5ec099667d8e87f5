"""Flaws that show in a text itself. Each test is cheap enough for a million distinct values."""

from collections.abc import Callable

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.expressions import regex_flags
from workbench.conditions.values import Flags, Values, among
from workbench.sources.arrow import TEXT, encode, to_numpy

PLACEHOLDER = "placeholder"
STRAY_SPACES = "stray-spaces"
GARBLED = "garbled"
VARIANT = "variant"
TITLES = {
    PLACEHOLDER: "Placeholders",
    STRAY_SPACES: "Stray spaces",
    GARBLED: "Garbled encoding",
    VARIANT: "Other case or accents",
}
_PLACEHOLDERS = (
    "", "-", "--", "---", "–", "—", "?", "??", "???", ".", "..", "...", "n/a", "#n/a", "n.a.", "n.a", "k.a.", "null",
    "(null)", "<null>", "\\n", "nil", "nan", "missing", "unknown", "undefined", "not available", "not applicable",
    "tbd",
    "tba", "xxx", "***", "(blank)", "#ref!", "#value!", "#div/0!", "#name?", "9999-12-31", "0000-00-00", "1900-01-01",
)  # fmt: skip
_AMONG_NUMBERS = ("na", "none", "x", "nd")  # elsewhere these are Namibia, a real answer, a tick and North Dakota
_NAMES = ("Null", "Nan", "Nil")  # of people and places; programs write NULL, NaN and nil
_LONGEST_PLACEHOLDER = 16
_UTF8_AS_LATIN = "\ufffd|[ÃÂ][\u0080-\u00bfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]|â€|ï»¿"
SPACES = " \t\r\n\u00a0\u200b\u202f\u3000\ufeff"


def _among_candidates(values: Values, candidates: Flags, test: Callable[[pa.Array], Flags]) -> Flags:
    """Runs a costly test only on the values that a cheap one has picked out. All others are false."""
    flags = candidates.copy()
    if candidates.any():
        flags[candidates] = test(values.texts.filter(candidates))
    return flags


def _beyond_ascii(values: Values) -> Flags:
    return np.zeros(len(values), bool) if values.is_ascii else ~to_numpy(pc.string_is_ascii(values.texts))


def placeholders(values: Values) -> Flags:
    words = pa.array(_PLACEHOLDERS + (_AMONG_NUMBERS if values.column.parses_as else ()), TEXT)
    short = to_numpy(pc.binary_length(values.texts)) <= _LONGEST_PLACEHOLDER

    def test(texts: pa.Array) -> Flags:
        trimmed = pc.ascii_trim_whitespace(texts)
        is_listed = to_numpy(pc.is_in(pc.ascii_lower(trimmed), words))
        return is_listed if values.column.parses_as else is_listed & ~among(trimmed, _NAMES)

    return _among_candidates(values, short, test)


def stray_spaces(values: Values) -> Flags:
    """Flags the texts that start or end with a space, and have something else in them too."""
    candidates = values.has_space_at_an_end() | _beyond_ascii(values)
    pattern = f"^[{SPACES}]+[^{SPACES}]|[^{SPACES}][{SPACES}]+$"
    return _among_candidates(values, candidates, lambda texts: regex_flags(texts, pattern, whole=False))


def garbled(values: Values) -> Flags:
    return _among_candidates(
        values, _beyond_ascii(values), lambda texts: regex_flags(texts, _UTF8_AS_LATIN, whole=False)
    )


def usual_spellings(values: Values, counts: npt.NDArray[np.int64]) -> npt.NDArray[np.int64]:
    """For each value, the position of the commonest one that differs from it at most in case or accents."""
    texts = values.texts
    usual = np.arange(len(values))
    if values.is_ascii and not values.has_both_cases():
        return usual
    if not values.is_ascii:
        texts = pc.replace_substring_regex(pc.utf8_normalize(texts, "NFKD"), "[\u0300-\u036f]", "")
    folded = encode(pa.chunked_array([pc.ascii_lower(texts) if values.is_ascii else pc.utf8_lower(texts)]))
    if len(folded.values) < len(values):
        groups = folded.codes
        shared = np.flatnonzero(folded.counts[groups] > 1)
        ranks = to_numpy(pc.rank(values.texts.take(shared)))
        order = shared[np.lexsort((ranks, -counts[shared], groups[shared]))]
        is_first = np.diff(groups[order], prepend=-1) != 0
        usual[order] = order[is_first][np.cumsum(is_first) - 1]
    return usual


def variants(values: Values) -> Flags:
    """Spellings that differ from a commoner one only in case or accents. Needs all of a column's values."""
    return np.asarray(usual_spellings(values, values.counts) != np.arange(len(values)))


TEXT_FLAWS: dict[str, Callable[[Values], Flags]] = {
    PLACEHOLDER: placeholders,
    STRAY_SPACES: stray_spaces,
    GARBLED: garbled,
    VARIANT: variants,
}
