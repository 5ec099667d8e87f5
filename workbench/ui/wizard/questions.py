"""Reading options that nothing in a file settles, put as questions."""

from collections.abc import Sequence

from workbench.model.names import counted, listing
from workbench.model.views import Grid, display
from workbench.sources.base import FileFacts, Question
from workbench.ui.wizard.reading_form import DATE_ORDERS, DECIMALS

_QUESTIONS = {
    "decimal": ("Which is the decimal mark in {}?", DECIMALS),
    "date_order": ("In which order are the dates in {}?", DATE_ORDERS),
}


def open_question(facts: FileFacts, columns: Sequence[str]) -> tuple[Question, list[str]] | None:
    """Gives the first open question about any of these columns, and every column that it is about."""
    asking = {name: facts.questions[name] for name in columns if name in facts.questions}
    first = next(iter(asking.values()), None)
    return (first, [name for name, question in asking.items() if question == first]) if first else None


def question_text(question: Question, names: Sequence[str], preview: Grid) -> str:
    position = preview.headings.index(names[0])
    examples = dict.fromkeys(display(cells[position]) for cells in preview.rows)
    such_as = [text for text in examples if any(mark in text for mark in ".,/-")][:3]
    subject = listing(names[:1]) + (f" and {counted(len(names) - 1, 'other column')}" if len(names) > 1 else "")
    as_in = f", as in {listing(such_as)}" if such_as else ""
    return f"{_QUESTIONS[question.option][0].format(subject)} The file leaves it open{as_in}."


def answers_to(question: Question) -> dict[str, dict[str, str]]:
    """Each answer in words, with the change that it makes to the reading."""
    words = _QUESTIONS[question.option][1]
    return {words[answer]: {question.option: answer} for answer in question.answers}
