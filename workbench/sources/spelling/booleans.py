"""Words for true and false, in several languages."""

from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from workbench.sources.arrow import TEXT
from workbench.sources.spelling.base import Counts, Parser, Survey, rows_missing_from

_CERTAIN = [("true", "false"), ("wahr", "falsch"), ("vrai", "faux"), ("verdadero", "falso")]
_ANSWERS = [("yes", "no"), ("ja", "nein"), ("oui", "non")]  # alone, "NO" may be Norway
_ON_REQUEST = [("y", "n"), ("t", "f"), ("1", "0"), ("on", "off")]


def word_pairs(wanted: bool) -> list[tuple[str, str]]:
    return _CERTAIN + _ANSWERS + (_ON_REQUEST if wanted else [])


def _convert(pairs: list[tuple[str, str]], values: pa.Array) -> pa.Array:
    words = pa.array([word for pair in pairs for word in pair], TEXT)
    return pc.equal(pc.bit_wise_and(pc.index_in(pc.utf8_lower(values), words), 1), 0)


class BooleanSurvey(Survey):
    def __init__(self, wanted: bool = False) -> None:
        self._wanted = wanted
        self._pairs = word_pairs(wanted)
        self._words: set[str] = set()

    def add(self, values: pa.Array, counts: Counts) -> None:
        converted = _convert(self._pairs, values)
        self.misfit_rows += rows_missing_from(converted, counts)
        self._words |= set(pc.utf8_lower(values.filter(converted.is_valid())).to_pylist())

    def parser(self) -> Parser | None:
        plain = any(self._words <= set(pair) for pair in _CERTAIN) or any(
            self._words == set(words) for words in _ANSWERS
        )
        if self._wanted or (plain and not self.misfit_rows):
            return Parser(pa.bool_(), partial(_convert, self._pairs), self.misfit_rows)
        return None
