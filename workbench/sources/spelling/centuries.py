"""Which century a two-digit year is in."""

import re
from enum import Enum, auto

FIRST_SHORT_YEAR = 1950
USUAL_CAVEAT = f"Two-digit years are read as {FIRST_SHORT_YEAR} to {FIRST_SHORT_YEAR + 99}."
PAST_CAVEAT = "Two-digit years are read so that no date lies in the future."
_BIRTH = re.compile(
    r"birth|geburt|geboorte|naissance|nacimiento|nascita|nascimento|\b(?:born|dob|d o b|bday|geb|geboren|gebdat\w*)\b"
)


class Century(Enum):
    USUAL = auto()  # 1950 to 2049
    PAST = auto()  # the hundred years up to today
    CLOSEST = auto()  # whichever of the two brings the column's dates closer together


def century_for(*column_names: str) -> Century:
    """Values alone cannot tell birth dates of the 1930s from due dates of the 2030s."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", " ".join(column_names))
    return Century.PAST if _BIRTH.search(spaced.lower()) else Century.CLOSEST
