"""Opens the app, first making its virtual environment if need be.

python packaging/start.py [ARGUMENTS]        the window, or any `workbench` command
python packaging/start.py test [ARGUMENTS]   the tests; the arguments go to pytest
python packaging/start.py build              the desktop build, in dist/
python packaging/start.py installer          on Windows, that build and its installer
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
CONSTRAINTS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)  # for which the pinned libraries have wheels


def step(problem: str, *command: object) -> None:
    if subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr):
        sys.exit(problem)


def prepare(extras: str) -> None:
    """Installs again only when what is asked for has changed."""
    wanted = CONSTRAINTS.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / f"installed-{extras}-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and PYTHON.exists():
        return
    print(f"Installing into {ENVIRONMENT}. This takes a minute or two, once.", file=sys.stderr, flush=True)
    no_venv = "Could not make a virtual environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
    step(no_venv, sys.executable, "-m", "venv", ENVIRONMENT)
    install = ["-m", "pip", "install", "--quiet", "--constraint", CONSTRAINTS, "--editable", f".[{extras}]"]
    step("Could not install the libraries; pip says why above.", PYTHON, *install)
    stamp.touch()


def wrong_python() -> str:
    oldest, newest, this = (f"{own[0]}.{own[1]}" for own in (OLDEST_PYTHON, NEWEST_PYTHON, sys.version_info[:2]))
    command = f"py -{newest}" if os.name == "nt" else f"python{newest}"
    return (
        f"The Data Profiling Workbench needs Python {oldest} to {newest}, and this is Python {this}, on which its "
        f"libraries do not install. Install Python {newest} beside it, and run: {command} packaging/start.py"
    )


def main(arguments: "list[str]") -> int:
    if not OLDEST_PYTHON <= sys.version_info[:2] <= NEWEST_PYTHON:
        sys.exit(wrong_python())
    if arguments[:1] == ["test"]:
        prepare("all,dev")
        step("The tests cannot run without them.", PYTHON, "-m", "workbench.ui.system")
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments in (["build"], ["installer"]):
        prepare("all,build")
        return subprocess.call([PYTHON, ROOT / "packaging" / f"{arguments[0]}.py"], cwd=ROOT)
    prepare("all")
    with subprocess.Popen([PYTHON, "-P", "-m", "workbench", *arguments]) as process:
        while True:
            try:
                return process.wait()
            except KeyboardInterrupt:
                continue  # the app has the Ctrl+C too, and needs a moment to save what is done


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
