"""Which texts are of a type, and which type fits a column best."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.expressions import regex_flags
from workbench.conditions.values import Flags
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.built_in import BUILT_IN, checksum, code_list
from workbench.sources.arrow import TEXT, to_numpy
from workbench.sources.spelling.base import Counts

_LEAST_SHARE = 0.8
_LEAST_IF_NAMED = 0.6
_NAME_BONUS = 0.2
_LEAST_IF_AMBIGUOUS = 0.8  # a column called "state" or "zip" may well be about another country
_TELLING_CODES = 12  # so many different codes from one list are no coincidence


class Library:
    def __init__(self, own: Sequence[SemanticType] = ()) -> None:
        self.own = tuple(own)
        self.types = {found.name: found for found in (*BUILT_IN, *own)}

    def named(self, name: str) -> SemanticType:
        return self.types[resolve(name, list(self.types), "semantic type")]

    def flags(self, semantic_type: SemanticType, texts: pa.Array, within: tuple[str, ...] = ()) -> Flags:
        if semantic_type.name in within:
            raise WorkbenchError(f"The type {semantic_type.name} is one of its own members.")
        if semantic_type.members:
            members = [
                self.flags(self.named(name), texts, (*within, semantic_type.name)) for name in semantic_type.members
            ]
            return np.asarray(np.any(members, axis=0))
        if not semantic_type.pattern:
            words = pa.array(code_list(semantic_type.checker) if semantic_type.checker else semantic_type.values, TEXT)
            folded = (pc.utf8_lower(texts), pc.utf8_lower(words)) if semantic_type.ignore_case else (texts, words)
            return to_numpy(pc.is_in(*folded))
        found = regex_flags(texts, semantic_type.pattern, True, semantic_type.ignore_case).copy()
        if semantic_type.checker and found.any():
            found[found] = list(map(checksum(semantic_type.checker), texts.filter(found).to_pylist()))
        return found

    def likeliest(self, column: str, texts: pa.Array, counts: Counts, is_text: bool) -> SemanticType | None:
        """By the share of values that match, plus the column's name. Of equals, the user's own and the narrower win."""
        best = None
        best_score = 0.0
        short = (pc.min(pc.binary_length(texts)).as_py() or 0) <= 3
        for candidate in dict.fromkeys([*self.own, *self.types.values()]):
            named = self._is_hinted(candidate, column)
            is_list = candidate.kind == "dictionary"
            if not named and (
                (candidate.needs_hint and not (is_list and short)) or (not is_text and candidate not in self.own)
            ):
                continue
            flags = self.flags(candidate, texts)
            share = counts[flags].sum() / counts.sum()
            least = (_LEAST_IF_AMBIGUOUS if candidate.needs_hint else _LEAST_IF_NAMED) if named else _LEAST_SHARE
            if candidate.needs_hint and not named and (flags.sum() < _TELLING_CODES or share < 0.95):
                continue
            score = share + (_NAME_BONUS if named else 0) - (0.02 if candidate.members else 0)
            if share >= least and score > best_score:
                best = candidate
                best_score = score
        return best

    def _is_hinted(self, candidate: SemanticType, column: str) -> bool:
        if candidate in self.own:
            return bool(
                set(re.findall(r"[^\W_]{3,}", candidate.name.lower())) & set(re.findall(r"[^\W_]+", column.lower()))
            )
        return re.search(candidate.hints, column.lower()) is not None
