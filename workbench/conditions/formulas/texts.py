"""The functions of text. Lengths and positions count characters, from 1."""

import re
from collections.abc import Callable
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.expressions import regex_flags, with_unicode_classes
from workbench.conditions.formulas.exact import Exact
from workbench.conditions.formulas.terms import KNOWN, MISSING, Cells, Sort, Term, columns_of, derived
from workbench.conditions.values import Chunk, Flags
from workbench.model.control import WorkbenchError
from workbench.sources.arrow import TEXT, to_numpy

_LONGEST = 2**30
_MOST_GROWTH = 2**27  # bytes
_NOTHING = pa.scalar("", TEXT)


def _by_arguments(kernel: Callable[..., pa.Array], texts: pa.Array, *arguments: Exact | pa.Array) -> pa.Array:
    """Calls a kernel once for each combination of arguments, since Arrow takes one length or pattern for all texts."""
    arrays = [pa.array(given.clipped(_LONGEST)) if isinstance(given, Exact) else given for given in arguments]
    varying = {
        str(at): array for at, array in enumerate(arrays) if len(array) > 1 and pc.count_distinct(array).as_py() > 1
    }

    def arguments_of(row: int) -> list[int | str]:
        return [array[row if len(array) > 1 else 0].as_py() for array in arrays]

    if not varying:
        return kernel(texts, *arguments_of(0))
    table = pa.table({**varying, "row": np.arange(len(texts))})
    groups = table.group_by(list(varying)).aggregate([("row", "list")])["row_list"].combine_chunks()
    results = [kernel(texts.take(group.values), *arguments_of(group.values[0].as_py())) for group in groups]
    return pa.concat_arrays(results).take(np.argsort(to_numpy(groups.flatten())))


def _left(texts: pa.Array, length: int) -> pa.Array:
    return pc.utf8_slice_codeunits(texts, 0, max(length, 0))


def _right(texts: pa.Array, length: int) -> pa.Array:
    return pc.utf8_slice_codeunits(texts, -length) if length > 0 else _left(texts, 0)


def _substring(texts: pa.Array, start: int, length: int = _LONGEST) -> pa.Array:
    first = max(start - 1, 0)
    return pc.utf8_slice_codeunits(texts, first, first + max(length, 0))


def _replace(texts: pa.Array, old: str, new: str) -> pa.Array:
    if not old:
        return texts
    if len(new) > len(old) and pc.sum(pc.count_substring(texts, old)).as_py() * (len(new) - len(old)) > _MOST_GROWTH:
        raise WorkbenchError("REPLACE would make the texts too long to hold.")
    return pc.replace_substring(texts, old, new)


def _trim(kernel: Callable[..., pa.Array], texts: pa.Array, characters: str = " ") -> pa.Array:
    return kernel(texts, characters)


# Each function's kernel, and what it takes after the text.
_KERNELS: dict[str, tuple[Callable[..., pa.Array], Sort]] = {
    "UPPER": (pc.utf8_upper, Sort.TEXT),
    "LOWER": (pc.utf8_lower, Sort.TEXT),
    "TRIM": (partial(_trim, pc.utf8_trim), Sort.TEXT),
    "LTRIM": (partial(_trim, pc.utf8_ltrim), Sort.TEXT),
    "RTRIM": (partial(_trim, pc.utf8_rtrim), Sort.TEXT),
    "REPLACE": (_replace, Sort.TEXT),
    "LEFT": (_left, Sort.NUMBER),
    "RIGHT": (_right, Sort.NUMBER),
    "SUBSTRING": (_substring, Sort.NUMBER),
}
FURTHER_ARGUMENTS = {name: sort for name, (_, sort) in _KERNELS.items()}


def changed(name: str, text: Term, *arguments: Term) -> Term:
    kernel, sort = _KERNELS[name]

    def doubt(_: pa.Array, first: Exact, *others: Exact) -> Flags:
        """Databases disagree on what a negative length means, or a start before the first character."""
        doubtful = ~first.is_whole() | first.compared("<", Exact.of(1 if name == "SUBSTRING" else 0))
        for length in others:
            doubtful = doubtful | ~length.is_whole() | length.compared("<", Exact.of(0))
        return doubtful

    function = partial(_by_arguments, kernel)
    return derived(Sort.TEXT, function, text, *arguments, doubt=doubt if sort is Sort.NUMBER else None)


def length_of(text: Term) -> Term:
    return derived(Sort.NUMBER, lambda texts: Exact.whole(to_numpy(pc.utf8_length(texts))), text)


def joined(*parts: Term) -> Term:
    return derived(Sort.TEXT, lambda *texts: pc.binary_join_element_wise(*texts, _NOTHING), *parts)


def empty_if_null(text: Term) -> Term:
    def compute(chunk: Chunk) -> Cells:
        cells = text.compute(chunk)
        is_null = np.broadcast_to(cells.state >= MISSING, chunk.rows).copy()
        return Cells(pc.if_else(is_null, _NOTHING, cells.data), np.where(is_null, KNOWN, cells.state), cells.filled)

    return Term(Sort.TEXT, compute, columns_of([text]))


def _flags_to_term(kernel: Callable[[pa.Array, str], Flags], text: Term, pattern: Term) -> Term:
    def test(texts: pa.Array, patterns: pa.Array) -> Exact:
        return Exact.whole(to_numpy(_by_arguments(lambda some, one: pa.array(kernel(some, one)), texts, patterns)))

    return derived(Sort.TRUTH, test, text, pattern)


def like(text: Term, pattern: Term, escape: str, ignore_case: bool) -> Term:
    if not escape and re.search(r"\[(\^.+|.*\w-\w.*)\]", pattern.literal or ""):
        # In SQL Server it is a set, and NOT LIKE '%[^0-9]%' would pass here on any data.
        raise WorkbenchError("LIKE knows only % and _. For a set of characters such as [0-9], use REGEXP_LIKE.")
    pieces = re.compile(f"{re.escape(escape)}.|." if escape else ".", re.DOTALL)

    def test(texts: pa.Array, wildcards: str) -> Flags:
        parts = [
            {"%": ".*", "_": "."}.get(piece) or rf"\x{{{ord(piece[-1]):x}}}" for piece in pieces.findall(wildcards)
        ]
        return regex_flags(texts, "(?s)" + "".join(parts), True, ignore_case)

    return _flags_to_term(test, text, pattern)


def has_match(text: Term, pattern: Term) -> Term:
    return _flags_to_term(lambda texts, regex: regex_flags(texts, with_unicode_classes(regex), False), text, pattern)
