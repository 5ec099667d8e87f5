"""Which rows of a table are profiled."""

from dataclasses import dataclass, replace

from workbench.model.conditions import Condition


@dataclass(frozen=True)
class Scope:
    """The rows that pass `where`, then a stretch or a random sample of them, then those that meet each condition."""

    where: str = ""
    limit: int | None = None
    offset: int = 0
    sample_rows: int | None = None
    sample_percent: float | None = None
    conditions: tuple[Condition, ...] = ()  # each is tested on the rows that the ones before it leave

    @property
    def as_read(self) -> "Scope":
        """The part that the source itself applies."""
        return replace(self, conditions=())

    @property
    def is_filtered(self) -> bool:
        return bool(self.where or self.conditions)

    @property
    def is_sample(self) -> bool:
        return self.sample_rows is not None or self.sample_percent is not None

    @property
    def is_partial(self) -> bool:
        return self.is_sample or self.limit is not None or self.offset > 0

    def is_narrower_than(self, other: "Scope") -> bool:
        """Two different filters cannot be compared, and nor can two samples. Neither is then the narrower."""
        adds_filter = bool(self.where and not other.where)
        adds_condition = not set(self.conditions) <= set(other.conditions)
        return adds_filter or adds_condition or (self.is_partial and not other.is_partial)

    def sample_size(self, total: int) -> int:
        return min(total, self.sample_rows or max(1, round(total * (self.sample_percent or 0) / 100)))
