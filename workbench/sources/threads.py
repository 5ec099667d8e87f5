"""Work on several cores. Arrow and NumPy let go of the interpreter's lock, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

THREADS = min(8, os.cpu_count() or 1)
T = TypeVar("T")
U = TypeVar("U")


def mapped_ahead(function: Callable[[T], U], items: Iterable[T]) -> Iterator[U]:
    """Maps in order, on several threads, and stays only a little ahead of the consumer."""
    with ThreadPoolExecutor(THREADS) as pool:
        pending: deque[Future[U]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > THREADS:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
