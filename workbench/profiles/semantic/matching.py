"""The library of built-in and user's types, which tests texts against a type."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from workbench.conditions.expressions import regex_flags
from workbench.conditions.values import Flags
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.built_in import BUILT_IN
from workbench.profiles.semantic.code_lists import checksum, code_list
from workbench.sources.arrow import TEXT, to_numpy


@cache
def _listed(checker: str) -> pa.Array:
    return pa.array(code_list(checker), TEXT)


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
            words = _listed(semantic_type.checker) if semantic_type.checker else pa.array(semantic_type.values, TEXT)
            folded = (pc.utf8_lower(texts), pc.utf8_lower(words)) if semantic_type.ignore_case else (texts, words)
            return to_numpy(pc.is_in(*folded))
        fits = regex_flags(texts, semantic_type.pattern, True, semantic_type.ignore_case).copy()
        if semantic_type.checker and fits.any():
            fits[fits] = list(map(checksum(semantic_type.checker), texts.filter(fits).to_pylist()))
        return fits
