"""Naming the flags that settle a message. Texts name none, since the window and the reports show them too."""

from workbench.model.codes import Remedies, Remedy

_VALUES = {Remedy.DECIMAL: " '.' or ','", Remedy.DATE_ORDER: " dmy, mdy or ymd"}


def with_flags(text: str, options: Remedies, detail: str = "") -> str:
    """One flag goes into the last sentence of the text. Several get a sentence of their own."""
    flags = [f"--{option}{_VALUES.get(option, '')}" for option in options]
    if len(flags) == 1:
        text = f"{text.removesuffix('.')} ({flags[0]})."
    elif flags:
        text = f"{text} See {', '.join(flags[:-1])} and {flags[-1]}."
    return f"{text} {detail}".strip()
