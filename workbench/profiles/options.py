"""Declared options. The wizard's forms and the command's flags are both made from these."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from workbench.model.control import WorkbenchError
from workbench.model.plan import Request

T = TypeVar("T", bool, int, float, str)


@dataclass(frozen=True)
class Option(Generic[T]):
    """`name` is also the command's flag."""

    name: str
    label: str
    default: T
    help: str
    minimum: float = 0
    maximum: float = 1

    def of(self, request: Request) -> T:
        given = next((setting.value for setting in request.options if setting.name == self.name), None)
        return self.default if given is None else self.parse(given)

    def parse(self, text: str) -> T:
        if isinstance(self.default, bool):
            return text.lower() == "true"
        if isinstance(self.default, str):
            return text
        try:
            number = type(self.default)(text)
        except ValueError:
            number = None
        if number is None or not self.minimum <= number <= self.maximum:
            noun = "a whole number" if isinstance(self.default, int) else "a number"
            raise WorkbenchError(f"{self.name} must be {noun} from {self.minimum:,} to {self.maximum:,}, not {text}.")
        return number


def exact(number: float) -> Fraction:
    """0.95 as 95/100, so that a strength right at the threshold passes."""
    return Fraction(repr(number))


IGNORE_CASE = Option("ignore-case", "Ignore case", False, "Compare and show text in lower case.")
THRESHOLD = Option("threshold", "Least strength", 0.95, "Report what is at least this strong.")
MAX_VIOLATIONS = Option("max-violations", "Violations to list", 100, "List at most this many violations.", 0, 100_000)

APPROXIMATE = Option(
    "approximate",
    "Estimate on a cluster",
    False,
    "On Hive or Spark, estimate distinct counts and quantiles; list no values.",
)
