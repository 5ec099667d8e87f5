"""The command that a scheduler runs."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from workbench.catalog.folders import home
from workbench.catalog.place import feed_pattern
from workbench.model.selection import Source


def scheduled_command(data_set: str, source: Source) -> str:
    """Writes the command with the program's full path, since a scheduler has no PATH to speak of."""
    words = [*_console_program(), "again"]
    if source.kind == "file" and (pattern := feed_pattern(source.location)):
        words += ["--newest", pattern]
    if data_set.startswith("-"):
        words.append("--")
    return " ".join(map(_windows_word if os.name == "nt" else shlex.quote, [*words, data_set]))


def _console_program() -> list[str]:
    """The window may be a program that prints nothing, and that a batch file does not wait for."""
    program = Path(sys.executable)
    if getattr(sys, "frozen", False):
        return [str(program.with_stem("workbench"))]
    return [str(program.with_stem("python") if program.stem.lower() == "pythonw" else program), "-m", "workbench"]


def _windows_word(word: str) -> str:
    """Quotes a word for Windows, also where only a batch file would take it apart, as it would R&D."""
    if re.search(r"[&|<>^()]", word):
        return '"' + subprocess.list2cmdline([" " + word]).removeprefix('" ')
    return subprocess.list2cmdline([word])


def instructions(source: Source) -> str:
    sentences = [
        "Give this to cron or Task Scheduler. It checks the rules that the data set has at that time,",
        "saves a dated profile, and exits with 1 if a rule fails.",
    ]
    if source.needs_password:
        sentences.append("If it cannot reach the keyring, give it WORKBENCH_PASSWORD.")
    if os.environ.get("WORKBENCH_HOME"):
        sentences.append(f"It needs WORKBENCH_HOME to be {home()}.")
    return " ".join(sentences)
