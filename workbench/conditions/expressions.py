"""Regular expressions on many texts at once."""

import re
from functools import lru_cache

import numpy as np
import numpy.typing as npt
import pyarrow as pa
import pyarrow.compute as pc

from workbench.model.control import WorkbenchError
from workbench.sources.arrow import to_numpy

_CLASSES = {"w": r"\p{L}\p{N}_", "d": r"\p{Nd}", "s": r"\t-\r\x1c-\x1f\x85\p{Z}"}


def with_unicode_classes(expression: str) -> str:
    r"""Widens \w, \d and \s to any letter, digit and space, as in Python. RE2's own take only ASCII."""

    def widened(match: re.Match[str]) -> str:
        part = match[0]
        if part == r"[^\W\d_]":
            return r"\p{L}"
        if part.startswith("["):
            return re.sub(r"\\(.)", lambda escape: _CLASSES.get(escape[1], escape[0]), part)
        if part[1] in "wdsWDS":
            return f"[{'^' if part[1].isupper() else ''}{_CLASSES[part[1].lower()]}]"
        return part

    return re.sub(r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]", widened, expression)


@lru_cache(256)
def _compile_alone(expression: str) -> None:
    """Compiles the expression with nothing around it, so that its own brackets must match."""
    pc.match_substring_regex(pa.array([""]), expression)


def regex_flags(texts: pa.Array, expression: str, whole: bool, ignore_case: bool = False) -> npt.NDArray[np.bool_]:
    """Says which texts match. It uses RE2, which takes linear time whatever the expression."""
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
