"""Decides which questions share a statement, and what to do when that statement fails."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Generic, TypeVar, cast

from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError, explain
from workbench.sources.databases.session import TimedOut

Answer = TypeVar("Answer")
Detail = TypeVar("Detail", bound=Hashable, covariant=True)

# One slow column must not cost the others their figures, but two in a row suggest that the table itself is too slow.
_MOST_TIMEOUTS_IN_A_ROW = 2


@dataclass(frozen=True)
class Question(Generic[Detail]):
    """`detail` is whatever differs from one column's question to another's, such as the edges of its bins."""

    column: str
    detail: Detail


@dataclass
class _Topic:
    """The questions that one kind of statement answers."""

    run: Callable[[list[Question[Hashable]]], Sequence[object]]
    answers: dict[Question[Hashable], object] = field(default_factory=dict)
    timeouts: dict[str, TimedOut] = field(default_factory=dict)  # by column, since the last statement that finished


@dataclass
class _Batch:
    topic: _Topic
    needed: list[Question[Hashable]] = field(default_factory=list)
    optional: list[Question[Hashable]] = field(default_factory=list)


class _Deferred(Exception):
    """Breaks off a rehearsed step at its first unanswered question."""


class Planner:
    """Keeps every answer, and every failure. A lost connection and a cancel are passed on, and never retried.

    When a batch fails, each of its columns is asked about alone. One that succeeds joins later batches again, and
    one that fails stays out of them.
    """

    def __init__(self) -> None:
        self._topics: dict[Hashable, _Topic] = {}
        self._deferred: dict[Hashable, _Batch] | None = None  # not None while a step is being rehearsed
        self._suspected: set[str] = set()
        self._faulty: set[str] = set()

    def ask(
        self,
        statement: Callable[..., Sequence[Answer]],
        question: Question[Hashable],
        *settings: Hashable,
        along: Iterable[Question[Hashable]] = (),
    ) -> Answer:
        """`statement(questions, *settings)` must answer a list of questions, in their order.

        The questions `along` are likely to follow, so they share the statement if they can.
        """
        key = statement, settings
        topic = self._topics.setdefault(key, _Topic(lambda questions: statement(questions, *settings)))
        if question not in topic.answers:
            if self._deferred is not None:
                batch = self._deferred.setdefault(key, _Batch(topic))
                batch.needed.append(question)
                batch.optional = list(dict.fromkeys([*batch.optional, *along]))
                raise _Deferred
            self._answer(_Batch(topic, [question], list(along)))
        answer = topic.answers[question]
        if isinstance(answer, WorkbenchError):
            raise answer
        return cast(Answer, answer)

    def rehearse(self, steps: Sequence[Callable[[], object]], announce: Callable[[int], None]) -> None:
        """Runs the steps to learn their questions, answers those in batches, and repeats until none is left."""
        numbers = count(1)
        while steps:
            batches: dict[Hashable, _Batch] = {}
            steps = [step for step in steps if self._is_deferred(step, batches)]
            for batch in batches.values():
                announce(next(numbers))
                self._answer(batch)

    def _is_deferred(self, step: Callable[[], object], batches: dict[Hashable, _Batch]) -> bool:
        self._deferred = batches
        try:
            step()
        except _Deferred:
            return True
        except (Cancelled, ConnectionLost):
            raise
        except Exception:
            pass  # it will fail again when it is run in earnest, and be reported then
        finally:
            self._deferred = None
        return False

    def _answer(self, batch: _Batch) -> None:
        topic = batch.topic
        apart = self._suspected | self._faulty
        unanswered = [q for q in dict.fromkeys([*batch.needed, *batch.optional]) if q not in topic.answers]
        together = [question for question in unanswered if question.column not in apart]
        if len(together) > 1 and not set(together).isdisjoint(batch.needed) and self._send(topic, together):
            self._suspected.update(question.column for question in together)
        for question in batch.needed:
            if question not in topic.answers:
                self._answer_alone(topic, question)

    def _answer_alone(self, topic: _Topic, question: Question[Hashable]) -> None:
        if question.column in self._suspected and len(topic.timeouts) >= _MOST_TIMEOUTS_IN_A_ROW:
            topic.answers[question] = next(iter(topic.timeouts.values()))
        elif failure := self._send(topic, [question]):
            topic.answers[question] = failure
            self._faulty.add(question.column)
            if isinstance(failure, TimedOut):
                topic.timeouts[question.column] = failure
        else:
            self._suspected.discard(question.column)

    def _send(self, topic: _Topic, questions: list[Question[Hashable]]) -> WorkbenchError | None:
        """Stores the answers, or returns what went wrong."""
        try:
            answers = topic.run(questions)
        except (Cancelled, ConnectionLost):
            raise
        except Exception as error:
            return explain(error)
        topic.answers.update(zip(questions, answers, strict=True))
        topic.timeouts.clear()
        return None
