"""The command that a scheduler runs."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from workbench.model.plan import Plan


def scheduled_command(profile: Path) -> str:
    """With full paths, since a scheduler has no PATH to speak of."""
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "workbench"]
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*program, "again", str(profile)])


def instructions(plan: Plan) -> str:
    text = "Give this to cron or Task Scheduler. It saves a dated profile, and exits with 1 if a rule fails."
    if plan.source.is_files:
        return f"{text} Where each delivery has a new name, add --newest and a quoted pattern for them."
    return text + " If it cannot reach the keyring, give it WORKBENCH_PASSWORD." * plan.source.needs_password
