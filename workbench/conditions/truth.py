"""Three-valued logic on arrays. AND is the minimum, OR the maximum, and NOT the mirror image."""

import numpy as np
import numpy.typing as npt

from workbench.conditions.values import Flags

Truth = npt.NDArray[np.int8]
FALSE = np.int8(0)
CANNOT_TELL = np.int8(1)
TRUE = np.int8(2)


def truth_of(holds: Flags, known: Flags | None = None) -> Truth:
    certain = np.multiply(holds, TRUE, dtype=np.int8)  # many times faster than np.where
    return certain if known is None else np.where(known, certain, CANNOT_TELL)


def negation(truth: Truth) -> Truth:
    return TRUE - truth
