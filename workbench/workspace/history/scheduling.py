"""The command that a scheduler runs."""

import os
import shlex
import subprocess
import sys

from workbench.catalog.folders import home
from workbench.catalog.place import feed_pattern
from workbench.model.selection import Source


def scheduled_command(data_set: str, source: Source) -> str:
    """With the program's full path, since a scheduler has no PATH to speak of."""
    words = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "workbench"]
    words.append("again")
    if source.kind == "file" and (pattern := feed_pattern(source.location)):
        words += ["--newest", pattern]
    if data_set.startswith("-"):
        words.append("--")
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*words, data_set])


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
