"""The command that a scheduler runs."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from workbench.model.plan import Plan
from workbench.workspace.history.places import deliveries


def scheduled_command(profile: Path, plan: Plan) -> str:
    """With full paths, since a scheduler has no PATH to speak of."""
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", "workbench"]
    pattern = deliveries(plan.source.location) if plan.source.kind == "file" else ""
    newest = ["--newest", pattern] if pattern else []
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)([*program, "again", str(profile), *newest])


def instructions(plan: Plan) -> str:
    text = "Give this to cron or Task Scheduler. It saves a dated profile, and exits with 1 if a rule fails."
    return text + " If it cannot reach the keyring, give it WORKBENCH_PASSWORD." * plan.source.needs_password
