"""What each profile type finds. Results hold counts; ratios are derived when shown.

A figure is None when it was not measured (SSIS measures fewer) or is hidden. Values are spelled as in `values`.
"""

from dataclasses import dataclass

from workbench.model.conditions import Condition
from workbench.model.safety import Safe
from workbench.model.selection import Superset, TableName

Row = tuple[str | None, ...]


@dataclass(frozen=True, slots=True)
class ValueCount:
    value: str
    count: int


@dataclass(frozen=True)
class LengthCount:
    length: Safe[int]
    count: Safe[int]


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
    request: Safe[str]
    columns: Safe[tuple[str, ...]]
    rows: Safe[int | None] = None
    ignoring_case: Safe[bool] = False
    approximate: Safe[bool] = False  # in its distinct count or its quantiles, by the user's choice


@dataclass(frozen=True, kw_only=True)
class NullRatio(Result):
    nulls: Safe[int]
    blanks: Safe[int | None] = None


@dataclass(frozen=True, kw_only=True)
class LengthDistribution(Result):
    lengths: Safe[tuple[LengthCount, ...]]
    ignore_leading_spaces: Safe[bool] = False
    ignore_trailing_spaces: Safe[bool] = True
    most_characters: Safe[int | None] = None  # with every space, as a column must hold them
    most_bytes: Safe[int | None] = None  # in UTF-8


@dataclass(frozen=True, kw_only=True)
class ValueDistribution(Result):
    """A column's values by frequency. `commonest` starts with the `frequent` ones that SSIS would list."""

    distinct: Safe[int]
    unique: Safe[int | None] = None
    nulls: Safe[int | None] = None
    frequent: int = 0
    commonest: tuple[ValueCount, ...] = ()
    rarest: tuple[ValueCount, ...] = ()
    samples: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Statistics(Result):
    count: Safe[int | None] = None
    hidden: Safe[bool] = False
    nans: Safe[int] = 0
    infinities: Safe[int] = 0
    minimum: str | None = None
    maximum: str | None = None
    sum: str | None = None
    mean: str | None = None
    deviation: str | None = None
    sample_deviation: str | None = None
    quantiles: tuple[Quantile, ...] = ()
    histogram: tuple[Bin, ...] = ()
    unparsed_rows: Safe[int] = 0
    unparsed: tuple[ValueCount, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Patterns(Result):
    values: Safe[int | None] = None  # rows that are not NULL
    expressions: tuple[Pattern, ...] = ()
    masks: tuple[Pattern, ...] = ()
    distinct_masks: Safe[int | None] = None
    exact: Safe[bool] = True


@dataclass(frozen=True, kw_only=True)
class CandidateKey(Result):
    strength: Safe[float]
    distinct: Safe[int | None] = None
    repeated: Safe[int | None] = None  # combinations that occur more than once
    violations: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class DuplicateRows(Result):
    surplus: Safe[int]
    repeated: Safe[int]
    examples: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Dependency(Result):
    """How well the determinant, which is `columns`, decides the `dependent` column."""

    dependent: Safe[str]
    strength: Safe[float]
    violating_rows: Safe[int | None] = None
    violating_groups: Safe[int | None] = None
    too_few_repeats: Safe[bool] = False
    trivial: Safe[bool] = False  # a key, a constant or chance explains it, and it is listed only because all are
    stands_for_dependent: Safe[bool] = False  # it leads a group of equivalent columns, which has the dependent
    violations: tuple[Dissent, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Inclusion(Result):
    """How many values of `columns` occur in the superset. `compared` counts the rows with no NULL in them."""

    superset: Safe[TableName]
    superset_columns: Safe[tuple[str, ...]]
    strength: Safe[float]
    superset_source: Safe[str] = ""  # its source's name, if that is not the subset's
    reference: Superset | None = None
    compared: Safe[int | None] = None
    missing_rows: Safe[int | None] = None
    missing_values: Safe[int | None] = None
    violations: tuple[Repeat, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Meaning(Result):
    type_name: Safe[str]
    valid: Safe[int]
    empty: Safe[int]
    invalid: Safe[int]
    chosen: Safe[bool] = False  # the user chose the type
    validates: Safe[bool] = True
    personal: Safe[bool] = False
    invalid_values: tuple[ValueCount, ...] = ()


@dataclass(frozen=True)
class Flaw:
    kind: Safe[str]
    rows: Safe[int]
    examples: tuple[str, ...] = ()
    condition: Condition | None = None


@dataclass(frozen=True, kw_only=True)
class Hygiene(Result):
    flaws: Safe[tuple[Flaw, ...]] = ()
    looks_like: Safe[str] = ""  # "numbers" or "dates", if all of a database's text column is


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
