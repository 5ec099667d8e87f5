"""What sets a change's rows apart, in a sentence for exported charts and reports."""

from collections.abc import Sequence

from workbench.changes.change import Change
from workbench.checks.why import Trait, explanation
from workbench.model.plan import Hiding
from workbench.workspace.document.rows import Rows
from workbench.workspace.exploring.selection import Chip
from workbench.workspace.tasks import Task


def cause_text(chip: Chip, trait: Trait) -> str:
    sentence = trait.sentence()
    return f"Of the rows where {chip.words}, {sentence[0].lower()}{sentence[1:]}"


def cause_in_memory(tables: Sequence[Rows], task: Task, position: int, change: Change, hiding: Hiding) -> str:
    """Empty unless the rows are still in memory, since a report never reads the source."""
    if not (change.link and tables and (rows := tables[position]).is_in_memory):
        return ""
    chip = Chip.of(change.link, change.rows_words)
    others = (column.name for column in rows.report.tables[position].columns if column.name not in change.columns)
    with rows.opened(task) as table:
        trait = explanation(table, chip.condition, [name for name in others if not hiding.covers(name)])
    return cause_text(chip, trait) if trait else ""
