"""Regular expressions on many texts at once."""

import re
from functools import lru_cache

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import WorkbenchError
from workbench.sources.arrow import to_numpy

_WORD = r"\p{L}\p{N}_"


def with_unicode_words(expression: str) -> str:
    r"""Python's \w takes any letter, and RE2's only ASCII."""

    def widened(found: re.Match[str]) -> str:
        whole = {r"\w": f"[{_WORD}]", r"\W": f"[^{_WORD}]", r"[^\W\d_]": r"\p{L}"}
        return whole.get(found[0]) or re.sub(r"\\.", lambda part: _WORD if part[0] == r"\w" else part[0], found[0])

    return re.sub(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", widened, expression)


@lru_cache(256)
def _compile_alone(expression: str) -> None:
    """So that its brackets must match."""
    pc.match_substring_regex(pa.array([""]), expression)


def regex_flags(texts: pa.Array, expression: str, whole: bool, ignore_case: bool = False) -> npt.NDArray[np.bool_]:
    """RE2, which takes linear time whatever the expression."""
    try:
        _compile_alone(expression)
        return to_numpy(
            pc.match_substring_regex(texts, f"^(?:{expression})$" if whole else expression, ignore_case=ignore_case)
        )
    except pa.ArrowInvalid as error:
        reason = str(error).partition(": ")[2] or str(error)
        unsupported = "perl" in reason or "escape" in reason
        hint = " Looking ahead or back, and references to groups, are not supported." if unsupported else ""
        raise WorkbenchError(f"The pattern is not valid.{hint}", reason) from None
