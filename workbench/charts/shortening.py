"""Cutting a chart's labels to their room, so that labels which differ still look different."""

from collections.abc import Callable, Sequence
from os.path import commonprefix

_CONTEXT = 3  # characters that stay on either side of a gap


def told_apart(labels: Sequence[str], cut: Callable[[str], str]) -> list[str]:
    """`cut` shortens a text at its end. Labels that it makes alike lose the start that they share instead.

    Any that are still alike are numbered by their place.
    """
    shown = [cut(label) for label in labels]
    for places in _look_alikes(labels, shown):
        resume = len(commonprefix([labels[at] for at in places])) - _CONTEXT  # noqa: RUF071 (they are not paths)
        for at in places if resume > _CONTEXT + 1 else ():
            shown[at] = cut(f"{labels[at][:_CONTEXT]}…{labels[at][resume:]}")
    for places in _look_alikes(labels, shown):
        for at in places:
            shown[at] = cut(f"({at + 1}) {shown[at]}")
    return shown


def _look_alikes(labels: Sequence[str], shown: Sequence[str]) -> list[list[int]]:
    groups: dict[str, list[int]] = {}
    for at, text in enumerate(shown):
        groups.setdefault(text, []).append(at)
    return [places for places in groups.values() if len({labels[at] for at in places}) > 1]
