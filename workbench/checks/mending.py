"""Making a column's fixes in its rows, some rows at a time."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.checks.fixes import Objections
from workbench.conditions.base import Names
from workbench.conditions.truth import TRUE
from workbench.conditions.values import Chunk, Values
from workbench.model.fixes import Change, Fix, Reach
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.base import Encoded
from workbench.tables.memory.column import Ints
from workbench.tables.open_table import OpenTable


@dataclass(frozen=True)
class Mended:
    """A column of a chunk as text. The values past the source's own are new, and two values may be equal."""

    texts: Encoded
    fixes: Ints  # for each row, the position of the fix that changed it, or -1


class Mending:
    """A cell is changed by one fix. What that leaves may then be a value that another fix replaces."""

    def __init__(self, table: OpenTable, column: str, fixes: Sequence[Fix], among: Names) -> None:
        self.column = column
        self.fixes = fixes
        self._objections = [Objections(table, fix, among) for fix in fixes]
        self._evaluators = [objections.condition.bind(table) for objections in self._objections]
        self._listed = [{(change.found, change.suggested): change.to for change in fix.changes} for fix in fixes]
        self._replacements = [_replacements(fix) for fix in fixes]

    def mended(self, chunk: Chunk) -> Mended:
        values = chunk.values[self.column]
        new: list[str] = []
        places = np.full(chunk.rows, -1)  # in `new`
        owners = np.full(chunk.rows, -1)
        is_open = np.ones(chunk.rows, bool)

        def apply(fix: int, rows: Ints, which: Ints, pairs: Sequence[tuple[str | None, str | None]]) -> None:
            texts = [None if to is None else self._followed(to, fix) for _, to in pairs]
            differs = [to is not None and (to or None) != found for (found, _), to in zip(pairs, texts, strict=True)]
            changed = np.array(differs, bool)[which]
            places[rows[changed]] = len(new) + which[changed]
            owners[rows[changed]] = fix
            new.extend(text or "" for text in texts)

        for at, objections in enumerate(self._objections):
            rows = np.flatnonzero((self._evaluators[at](chunk) == TRUE) & is_open)
            proposed, which = objections.proposed(chunk, rows)
            is_decided = np.array([self._decides(at, change) for change in proposed], bool)[which]
            apply(
                at, rows[is_decided], which[is_decided], [(change.found, self._to(at, change)) for change in proposed]
            )
            is_open[rows[is_decided]] = False
        for at, replacements in enumerate(self._replacements):
            if replacements:
                by_value = to_numpy(pc.index_in(values.texts, pa.array(replacements, TEXT)).fill_null(-1))
                found = np.append(by_value, -1)[values.encoded.codes]
                rows = np.flatnonzero((found >= 0) & is_open)
                apply(at, rows, found[rows], list(replacements.items()))
                is_open[rows] = False
        return Mended(_with_texts(values, places, new), owners)

    def _decides(self, fix: int, proposed: Change) -> bool:
        return self.fixes[fix].reach is Reach.ALL or (proposed.found, proposed.suggested) in self._listed[fix]

    def _to(self, fix: int, proposed: Change) -> str | None:
        return self._listed[fix].get((proposed.found, proposed.suggested), proposed.suggested)

    def _followed(self, text: str, fix: int) -> str:
        """Trimming "texas " leaves a value that becomes "Texas", and that "TX". Each other fix has one turn."""
        others = [replacements for at, replacements in enumerate(self._replacements) if at != fix]
        while applying := next((replacements for replacements in others if text in replacements), None):
            text = applying[text]
            others.remove(applying)
        return text


def _replacements(fix: Fix) -> dict[str, str]:
    """The fix's changes that hold wherever the value stands, from the old text to the new."""
    changes = fix.changes if fix.reach is Reach.VALUES else ()
    return {
        change.found: change.to
        for change in changes
        if change.found is not None and change.to is not None and not change.is_by_row
    }


def _with_texts(values: Values, places: Ints, new: Sequence[str]) -> Encoded:
    null = len(values) + len(new)
    codes = np.where(values.filled, values.encoded.codes, null).astype(np.int32)
    new_codes = np.array([len(values) + at if text else null for at, text in enumerate(new)], np.int32)
    codes[places >= 0] = new_codes[places[places >= 0]]
    return Encoded.of(codes, pa.concat_arrays([values.texts.cast(TEXT), pa.array(new, TEXT)]))
