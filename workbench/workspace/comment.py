"""The analyst's comment, which goes on the first page of a report or of the defect workbook."""

from workbench.model.control import WorkbenchError

_MOST_CHARACTERS = 2_000
_MOST_LINES = 20


def problem_with(comment: str) -> str:
    if len(comment.strip()) > _MOST_CHARACTERS or len(comment.strip().splitlines()) > _MOST_LINES:
        return f"A comment must fit the first page: at most {_MOST_CHARACTERS:,} characters in {_MOST_LINES} lines."
    return ""


def checked_comment(comment: str) -> str:
    if problem := problem_with(comment):
        raise WorkbenchError(problem)
    return comment.strip()
