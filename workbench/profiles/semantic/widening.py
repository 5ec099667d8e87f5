"""Giving a discovered type up for a wider one, where it would call good values invalid.

Each type keeps one meaning, so a rule, a drill-down and a type that the user chose all count alike.
"""

from workbench.conditions.expressions import regex_flags
from workbench.conditions.flaws import placeholders
from workbench.conditions.values import Flags, Values
from workbench.model.semantic import SemanticType
from workbench.profiles.semantic.built_in import BuiltIn
from workbench.profiles.semantic.code_lists import region_codes
from workbench.profiles.semantic.matching import Library
from workbench.profiles.semantic.patterns import BARE_POSTCODE

_INTERNATIONAL = 0.25  # of the rows; so many foreign values are no accident
_OF_ONE_COUNTRY = 0.7


def widened(narrow: SemanticType, values: Values, invalid: Flags, library: Library) -> SemanticType | None:
    """The wider type, if it accepts any of the `invalid` values for a good reason."""
    if not isinstance(narrow, BuiltIn) or not narrow.wider or not invalid.any():
        return None
    wider = library.named(narrow.wider)
    invalid = invalid & ~placeholders(values)
    if wider.name == "State or province":
        return _for_states(wider, values, invalid, library)
    texts = values.texts.filter(invalid)
    accepted = library.flags(wider, texts)
    if wider.name == "Postal code" and values.counts[invalid][accepted].sum() < _INTERNATIONAL * values.counts.sum():
        # On its own, 2113 among ZIP codes has more likely lost its zero than come from Sydney.
        accepted = accepted & ~regex_flags(texts, BARE_POSTCODE, whole=True)
    return wider if accepted.any() else None


def _for_states(wider: SemanticType, values: Values, invalid: Flags, library: Library) -> SemanticType | None:
    """No list has every way to write the world's regions, so a column with many of them is only labelled."""
    known = library.flags(wider, values.texts)
    foreign = known & ~library.flags(library.named("US state"), values.texts)
    unknown = set(values.texts.filter(invalid & ~known).to_pylist())
    is_international = values.counts[foreign].sum() >= _INTERNATIONAL * values.counts.sum()
    if unknown and (is_international or _are_of_one_country(unknown)):
        return library.named("Region of any country")
    return wider if foreign.any() else None


def _are_of_one_country(codes: set[str]) -> bool:
    shared = max(len(codes & regions) for regions in region_codes().values())
    return shared >= max(2, _OF_ONE_COUNTRY * len(codes))
