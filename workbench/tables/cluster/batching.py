"""Gathers the questions that profiles will ask, by letting them ask and breaking off where an answer is missing."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import count
from typing import Any

from workbench.model.control import Cancelled, ConnectionLost, WorkbenchError

# From what is asked of each column, and from what is the same for all, to each column's answer.
Batch = Callable[..., Mapping[str, Any]]


class _Deferred(Exception):
    pass


class Batching:
    def __init__(self, say: Callable[[str], None]) -> None:
        self._say, self._jobs = say, count(1)
        self._answers: dict[Hashable, Any] = {}
        self._wanted: dict[tuple[Batch, tuple[Hashable, ...]], dict[str, Hashable]] = defaultdict(dict)
        self._rehearsing = False

    def ask(self, batch: Batch, column: str, own: Hashable = None, *shared: Hashable) -> Any:
        while (key := (batch, shared, column, own)) not in self._answers:
            self._wanted[batch, shared].setdefault(column, own)
            if self._rehearsing:
                raise _Deferred
            self._answer()
        if isinstance(answer := self._answers[key], WorkbenchError):
            raise answer
        return answer

    def _answer(self) -> None:
        while self._wanted:
            (batch, shared), asked = self._wanted.popitem()
            self._say(f"Counting on the cluster: job {next(self._jobs)}")
            try:
                answers = batch(asked, *shared)
            except ConnectionLost:
                raise
            except WorkbenchError as error:
                answers = dict.fromkeys(asked, error)
            self._answers |= {(batch, shared, name, asked.get(name)): answer for name, answer in answers.items()}

    def rehearse(self, steps: Sequence[Callable[[], object]]) -> None:
        while steps := [step for step in steps if self._waits(step)]:
            self._answer()

    def _waits(self, step: Callable[[], object]) -> bool:
        self._rehearsing = True
        try:
            step()
        except _Deferred:
            return True
        except (Cancelled, ConnectionLost):
            raise
        except WorkbenchError:
            pass  # it will fail again when it is run in earnest, and be reported then
        finally:
            self._rehearsing = False
        return False
