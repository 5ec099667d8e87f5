"""What each profile type finds. Results hold counts; ratios are derived when shown.

A figure is None when it was not measured (SSIS measures fewer) or is hidden. Values are spelled as in `values`.
"""

from dataclasses import dataclass

from workbench.model.conditions import Condition
from workbench.model.selection import Superset, TableName

Row = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class ValueCount:
    value: str
    count: int


@dataclass(frozen=True)
class LengthCount:
    length: int
    count: int


@dataclass(frozen=True)
class Pattern:
    """SSIS gives a rounded `percent` in place of a `count`."""

    text: str
    count: int | None = None
    percent: int | None = None


@dataclass(frozen=True)
class Quantile:
    percent: int
    value: str


@dataclass(frozen=True)
class Bin:
    """Values from `low` up to, but not including, `high`."""

    low: str
    high: str
    count: int


@dataclass(frozen=True)
class Repeat:
    values: Row
    count: int


@dataclass(frozen=True)
class Dissent:
    """A determinant group with several dependent values: the commonest, its rows, and all other rows."""

    determinant: Row
    support: int
    violations: int
    commonest: str | None = None


@dataclass(frozen=True, kw_only=True)
class Result:
    request: str
    columns: tuple[str, ...]
    rows: int | None = None
    ignoring_case: bool = False
    approximate: bool = False  # in its distinct count or its quantiles, by the user's choice


@dataclass(frozen=True, kw_only=True)
class NullRatio(Result):
    nulls: int
    blanks: int | None = None


@dataclass(frozen=True, kw_only=True)
class LengthDistribution(Result):
    lengths: tuple[LengthCount, ...]
    ignore_leading_spaces: bool = False
    ignore_trailing_spaces: bool = True
    most_characters: int | None = None  # with every space, as a column must hold them
    most_bytes: int | None = None  # in UTF-8


@dataclass(frozen=True, kw_only=True)
class ValueDistribution(Result):
    """`commonest` starts with the `frequent` values that SSIS would list, and may go on past them."""

    distinct: int
    unique: int | None = None
    nulls: int | None = None
    frequent: int = 0
    commonest: tuple[ValueCount, ...] = ()
    rarest: tuple[ValueCount, ...] = ()
    samples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Statistics(Result):
    count: int | None = None
    hidden: bool = False
    nans: int = 0
    infinities: int = 0
    minimum: str | None = None
    maximum: str | None = None
    sum: str | None = None
    mean: str | None = None
    deviation: str | None = None
    sample_deviation: str | None = None
    quantiles: tuple[Quantile, ...] = ()
    histogram: tuple[Bin, ...] = ()
    unparsed_rows: int = 0
    unparsed: tuple[ValueCount, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Patterns(Result):
    values: int | None = None  # rows that are not NULL
    expressions: tuple[Pattern, ...] = ()
    masks: tuple[Pattern, ...] = ()
    distinct_masks: int | None = None
    exact: bool = True


@dataclass(frozen=True, kw_only=True)
class CandidateKey(Result):
    strength: float
    distinct: int | None = None
    repeated: int | None = None  # combinations that occur more than once
    violations: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DuplicateRows(Result):
    surplus: int
    repeated: int
    examples: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dependency(Result):
    """`columns` is the determinant."""

    dependent: str
    strength: float
    violating_rows: int | None = None
    violating_groups: int | None = None
    too_few_repeats: bool = False
    trivial: bool = False  # a key, a constant or chance explains it, and it is listed only because all are
    violations: tuple[Dissent, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Inclusion(Result):
    """`columns` is the subset. `compared` counts its rows that have no NULL in them."""

    superset: TableName
    superset_columns: tuple[str, ...]
    strength: float
    superset_source: str = ""  # if it is another
    reference: Superset | None = None
    compared: int | None = None
    missing_rows: int | None = None
    missing_values: int | None = None
    violations: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Meaning(Result):
    type_name: str
    valid: int
    empty: int
    invalid: int
    chosen: bool = False  # by the user
    validates: bool = True
    personal: bool = False
    invalid_values: tuple[ValueCount, ...] = ()


@dataclass(frozen=True)
class Flaw:
    kind: str
    rows: int
    examples: tuple[str, ...] = ()
    condition: Condition | None = None


@dataclass(frozen=True, kw_only=True)
class Hygiene(Result):
    flaws: tuple[Flaw, ...] = ()
    looks_like: str = ""  # "numbers" or "dates", if all of a database's text column is


AnyResult = (
    NullRatio
    | LengthDistribution
    | ValueDistribution
    | Statistics
    | Patterns
    | CandidateKey
    | DuplicateRows
    | Dependency
    | Inclusion
    | Meaning
    | Hygiene
)
