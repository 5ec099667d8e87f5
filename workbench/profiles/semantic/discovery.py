"""Finds the type that fits a column best, by a sample of its values and by its name."""

import re

import numpy as np

from workbench.conditions.values import Flags
from workbench.model.report import Column
from workbench.model.semantic import SemanticType
from workbench.model.values import Kind
from workbench.profiles.semantic.built_in import TELLING_CODES, BuiltIn
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.naming import subject_of
from workbench.profiles.semantic.sampling import Sample, sample_of
from workbench.profiles.semantic.words import mentions, words_of
from workbench.profiles.values import SHORT_LIST
from workbench.tables.engine import Engine

# The least share of rows that must fit. It is low under a telling name, so that dirty data keeps its type.
_LEAST_SHARE = 0.8
_LEAST_IF_NAMED = 0.45
_LEAST_IF_AMBIGUOUS = 0.55  # for a type that many values fit by chance
_LEAST_IF_UNNAMED_CODES = 0.95
_LEAST_FOR_COORDINATES = 0.9  # in other units, or from 0 to 360, many numbers would still be in range
_NAME_BONUS = 0.2
_COMPOUND_PENALTY = 0.02
_LARGEST_STRAY = 0.15
_LEAST_CODES = 3
_SHORTEST_ID = 8


def discover(engine: Engine, column: Column, library: Library) -> SemanticType | None:
    """Picks the best type, if any fits. Among types that fit equally well, the user's own and the narrower win."""
    candidates = [candidate for candidate in library.types.values() if _may_apply(candidate, column)]
    candidates.sort(key=lambda candidate: isinstance(candidate, BuiltIn))
    hinted = {candidate.name for candidate in candidates if _is_hinted(candidate, column.name)}
    if column.kind is not Kind.TEXT:
        has_ids = column.kind is Kind.INTEGER and _has_long_numbers(engine, column)
        candidates = [
            candidate
            for candidate in candidates
            if candidate.name in hinted or not isinstance(candidate, BuiltIn) or (has_ids and candidate.personal)
        ]
    if not candidates:
        return None
    sample = sample_of(engine, column, bool(hinted))
    if not len(sample.texts):
        return None
    lines = "\n".join(sample.texts.to_pylist())
    candidates = [
        candidate for candidate in candidates if candidate.name in hinted or _is_worth_trying(candidate, lines)
    ]
    for last_resort in (False, True):
        scores = {
            candidate: _score(candidate, candidate.name in hinted, sample, library)
            for candidate in candidates
            if last_resort == (isinstance(candidate, BuiltIn) and candidate.last_resort)
        }
        if any(scores.values()):
            return max(scores, key=scores.__getitem__)
    return None


def _may_apply(candidate: SemanticType, column: Column) -> bool:
    if not isinstance(candidate, BuiltIn):
        return column.kind in (Kind.TEXT, Kind.INTEGER)
    kinds = (Kind.DECIMAL, Kind.FLOAT) if candidate.fractions else (Kind.INTEGER,)
    if column.kind is not Kind.TEXT and column.kind not in kinds:
        return False
    return _has_subject(candidate, column.name) or not mentions(words_of(column.name), candidate.unless)


def _has_subject(candidate: BuiltIn, column: str) -> bool:
    return candidate.subject is not None and candidate.subject is subject_of(column)


def _is_hinted(candidate: SemanticType, column: str) -> bool:
    if isinstance(candidate, BuiltIn):
        return _has_subject(candidate, column) or mentions(words_of(column), candidate.hints)
    own_words = re.findall(r"[^\W_]{3,}", candidate.name.lower())
    return not {*words_of(column), *re.findall(r"[^\W_]+", column.lower())}.isdisjoint(own_words)


def _has_long_numbers(engine: Engine, column: Column) -> bool:
    """Whether some values are long enough to be card numbers or national ids."""
    return any(len(item.value) >= _SHORTEST_ID for item in engine.first_values(column.name, SHORT_LIST))


def _is_worth_trying(candidate: SemanticType, lines: str) -> bool:
    """Screens a type that the column's name does not suggest, since compiling every pattern would be slow."""
    if not isinstance(candidate, BuiltIn):
        return not candidate.needs_hint or candidate.kind == "dictionary"
    if candidate.needs_hint and not candidate.proof:
        return False
    return re.search(candidate.mark, lines) is not None


def _score(candidate: SemanticType, is_hinted: bool, sample: Sample, library: Library) -> float:
    """The share of rows that fit, and a bonus for the name. It is 0 if that is not enough."""
    fits = library.flags(candidate, sample.texts)
    share = float(sample.rows[fits].sum() / sample.rows.sum())
    if share < _least_share(candidate, is_hinted):
        return 0
    if candidate.needs_hint and not is_hinted and not _is_proven(candidate, sample.texts.filter(fits).to_pylist()):
        return 0
    if candidate.needs_hint and share < _LEAST_SHARE and _is_another_list(fits, sample):
        return 0
    return share + (_NAME_BONUS if is_hinted else 0) - (_COMPOUND_PENALTY if candidate.members else 0)


def _least_share(candidate: SemanticType, is_hinted: bool) -> float:
    if isinstance(candidate, BuiltIn) and candidate.fractions:
        return _LEAST_FOR_COORDINATES
    if is_hinted:
        return _LEAST_IF_AMBIGUOUS if candidate.needs_hint else _LEAST_IF_NAMED
    return _LEAST_IF_UNNAMED_CODES if candidate.needs_hint and candidate.kind == "dictionary" else _LEAST_SHARE


def _is_proven(candidate: SemanticType, fitting: list[str]) -> bool:
    if isinstance(candidate, BuiltIn) and candidate.proof:
        return candidate.proof(fitting)
    return len(fitting) >= TELLING_CODES


def _is_another_list(fits: Flags, sample: Sample) -> bool:
    """A `state` that is "OK" or "FAILED" is not Oklahoma with errors: those would be scattered."""
    return bool(fits.sum() < _LEAST_CODES and np.max(sample.rows[~fits]) > _LARGEST_STRAY * sample.rows.sum())
