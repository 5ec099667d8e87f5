"""Which statements the planner sends, when some of them fail."""

from functools import partial

import pytest

from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError
from workbench.sources.databases.session import TimedOut
from workbench.tables.sql.planner import Planner, Question

COLUMNS = "abcde"


class Server:
    """Answers with each column's name in capitals, unless the statement names one of the `bad` columns."""

    def __init__(self, bad="", error=None):
        self.sent = []
        self._bad = bad
        self._error = error
        self.planner = Planner()

    def _statement(self, questions, topic):
        names = "".join(question.column for question in questions)
        self.sent.append(names)
        if set(names) & set(self._bad):
            raise self._error
        return list(names.upper())

    def ask(self, column, topic="first", along=""):
        others = [Question(name, None) for name in along]
        return self.planner.ask(self._statement, Question(column, None), topic, along=others)

    def answers(self, topic="first"):
        found = ""
        for column in COLUMNS:
            try:
                found += self.ask(column, topic, along=COLUMNS)
            except WorkbenchError:
                found += "-"
        return found


def test_columns_share_a_statement_and_answers_are_kept():
    server = Server()
    assert (server.answers(), server.answers(), server.sent) == ("ABCDE", "ABCDE", ["abcde"])


def test_a_failed_batch_is_retried_singly_and_the_bad_column_stays_out_of_the_next():
    server = Server("c", WorkbenchError("No."))
    assert (server.answers("first"), server.answers("second")) == ("AB-DE", "AB-DE")
    assert server.sent == ["abcde", *"abcde", "abde", "c"]


def test_a_column_that_nobody_asks_about_is_not_retried():
    server = Server("c", WorkbenchError("No."))
    assert (server.ask("a", along=COLUMNS), server.sent) == ("A", ["abcde", "a"])


def test_a_rehearsal_sends_one_statement_for_each_round():
    server = Server("c", ValueError("unexpected"))

    def step(column):
        return server.ask(column, "first") + server.ask(column, "second")

    server.planner.rehearse([partial(step, column) for column in COLUMNS], lambda number: None)
    assert (step("e"), server.sent) == ("EE", ["abcde", *"abcde", "abde"])


@pytest.mark.parametrize("error", [Cancelled(), ConnectionLost("Gone.")])
def test_a_cancel_or_a_lost_connection_is_not_retried(error):
    server = Server("c", error)
    with pytest.raises(type(error)):
        server.planner.rehearse([partial(server.ask, column) for column in COLUMNS], lambda number: None)
    assert (server.ask("a"), server.sent) == ("A", ["abcde", "a"])


def test_one_slow_column_leaves_the_others_standing():
    assert Server("a", TimedOut("Too slow.")).answers() == "-BCDE"


def test_a_slow_table_is_not_waited_for_once_for_each_column():
    server = Server(COLUMNS, TimedOut("Too slow."))
    assert (server.answers(), server.sent) == ("-----", ["abcde", "a", "b"])
