"""Usage figures in words and grids."""

from workbench.model.names import counted
from workbench.model.report import TableReport
from workbench.model.results import ValueCount
from workbench.model.usage import Counts, Usage
from workbench.model.views import Grid, Share

LIST_TITLES = ("Query", "User", "Column", "Joined with")
_VIEWS_TO_NAME = 8


def headline(usage: Usage) -> str:
    total = usage.total
    users = f" by {counted(len(total.users), 'user')}" if total.users else ""
    writes = f" ({total.writes:,} of them writing)" if total.writes else ""
    span = f", from {usage.since or 'the start'} to {usage.until or 'now'} (UTC)" if usage.since + usage.until else ""
    return f"{counted(total.queries, 'query', 'queries')}{writes}{users} in {usage.source}{span}."


def remarks(usage: Usage) -> list[str]:
    left_out = {"of our own profiling": usage.own, "that could not be parsed": usage.unparsed}
    parts = [f"{counted(count, 'statement')} {what}" for what, count in left_out.items() if count]
    notes = list(usage.notes)
    if views := usage.through_views:
        counts = ", ".join(f"{view.value} ({view.count:,})" for view in views[:_VIEWS_TO_NAME])
        more = f" and {len(views) - _VIEWS_TO_NAME:,} more" if len(views) > _VIEWS_TO_NAME else ""
        notes.insert(0, f"This includes the queries through {counted(len(views), 'view')}: {counts}{more}.")
    if not parts:
        return notes
    return [*notes, f"Left out: {' and '.join(parts)}."]


def grids(table: TableReport) -> dict[str, Grid]:
    """Gives a grid for each of `LIST_TITLES`. Columns that no query used are listed too."""
    total = table.usage.total if table.usage else Counts()
    used = {item.value for item in total.columns}
    unused = [ValueCount(column.name, 0) for column in table.columns if table.usage and column.name not in used]
    lists = total.top, total.users, (*total.columns, *unused), total.joined

    def grid(title: str, items: tuple[ValueCount, ...]) -> Grid:
        rows = tuple((item.count, Share(item.count, total.queries), item.value) for item in items)
        return Grid(("Queries", "Share", title), rows)

    return {title: grid(title, items) for title, items in zip(LIST_TITLES, lists, strict=True)}
