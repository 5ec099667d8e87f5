"""The words of a column's name, however they are joined."""

import re
from functools import cache, lru_cache

from workbench.model import names
from workbench.profiles.semantic import vocabulary
from workbench.profiles.semantic.built_in import BUILT_IN

Words = tuple[str, ...]

_UNMISTAKABLE = re.compile(f"({'|'.join(sorted(vocabulary.UNMISTAKABLE))})")
_LONGEST_RUN = 64


@lru_cache(4096)
def words_of(name: str) -> Words:
    """Splits a name into words in lower case, without accents or digits.

    `BirthDate`, `birth_date2` and `birthdate` give the same words.
    """
    return tuple(word for run in names.words_of(name) for word in _split(run))


def _split(run: str) -> Words:
    """A run is split only if every part is a word, so that `cancelled` has no `cell`."""
    if known := _known_parts(run):
        return known
    return tuple(word for part in _UNMISTAKABLE.split(run) if part for word in _known_parts(part) or (part,))


def _known_parts(run: str) -> Words:
    """The fewest known words that spell the run, or none."""
    if len(run) > _LONGEST_RUN:
        return ()
    known = _known_words()
    spelling: dict[int, Words] = {0: ()}  # of the letters up to each position
    for end in range(1, len(run) + 1):
        ways = [(*words, run[start:end]) for start, words in spelling.items() if run[start:end] in known]
        if ways:
            spelling[end] = min(ways, key=len)
    return spelling.get(len(run), ())


@cache
def _known_words() -> frozenset[str]:
    lists = [
        *vocabulary.PHRASES.values(),
        vocabulary.NAME,
        vocabulary.QUALIFIERS,
        vocabulary.COUNTING,
        vocabulary.THINGS,
        vocabulary.OTHER_WORDS,
        *(found.hints.split("|") for found in BUILT_IN),
    ]
    return frozenset(word for phrases in lists for phrase in phrases for word in phrase.split() if len(word) > 1)


def mentions(words: Words, phrases: str) -> bool:
    """Whether the words hold one of the phrases, which `|` separates, or its plural."""
    text = f" {' '.join(words)} "
    return any(f" {phrase} " in text or f" {phrase}s " in text for phrase in phrases.split("|") if phrase)
