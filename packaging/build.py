"""Makes the desktop build: a folder that runs without Python. `python packaging/start.py build` runs this."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from ast import literal_eval
from pathlib import Path

from imports import ROOT, needed_modules
from licence_texts import licences_of, write_licences
from PySide6.QtGui import QIcon

from workbench.charts.export import headless_application

HERE, WORK, NAME = ROOT / "packaging", ROOT / "build", "data-profiling-workbench"
FOLDER = ROOT / "dist" / NAME


def draw_icon() -> None:
    headless_application()
    WORK.mkdir(exist_ok=True)
    picture = QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(256, 256)
    for name in ("icon.png", "icon.ico"):
        picture.save(str(WORK / name))


def freeze() -> None:
    (WORK / "modules.txt").write_text("\n".join(needed_modules()), "utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", str(HERE / "workbench.spec")]
    # It would not repeat its warnings about what it has cached.
    done = subprocess.run([*command, "--clean"], cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
    print(done.stderr, file=sys.stderr)
    if done.returncode:
        sys.exit("PyInstaller failed.")
    if missing := missing_libraries(done.stderr):
        sys.exit(f"These libraries were not found: {', '.join(missing)}.")


def missing_libraries(log: str) -> list[str]:
    """PyInstaller only warns of them. GTK is not needed: Qt uses it only for the looks of a desktop that has it."""
    warnings = re.findall(r"Library not found: could not resolve '([^']+)'(.*)", log)
    return sorted({library for library, needed_by in warnings if "libqgtk3" not in needed_by})


def check() -> None:
    """Without this machine's search paths, from which a missing library could be borrowed."""
    program = FOLDER / ("check.exe" if os.name == "nt" else "check")
    kept = {name: value for name, value in os.environ.items() if name not in ("PATH", "LD_LIBRARY_PATH")}
    with tempfile.TemporaryDirectory() as scratch:
        environment = kept | {"WORKBENCH_HOME": str(Path(scratch, "home")), "PATH": ""}
        done = subprocess.run([program, WORK / "modules.txt"], cwd=scratch, env=environment, stdout=subprocess.DEVNULL)
    if done.returncode:
        sys.exit("The build is not whole; the lines above say what it lacks.")
    program.unlink()


def bundled_files() -> set[Path]:
    """Where each came from, by PyInstaller's own lists."""
    lists = [
        literal_eval((WORK / "workbench" / f"{name}-00.toc").read_text("utf-8"))[-1] for name in ("PYZ", "COLLECT")
    ]
    return {Path(source) for entries in lists for _, source, _ in entries if source}


def main() -> None:
    draw_icon()
    freeze()
    check()
    write_licences(licences_of(bundled_files()), FOLDER / "licences")
    extras = [HERE / f"{NAME}.desktop", HERE / "add-to-menu.sh"] if sys.platform == "linux" else []
    for file in (WORK / "icon.png", *extras, ROOT / "LICENSE"):
        shutil.copy(file, FOLDER)
    print(f"Built {FOLDER}")


if __name__ == "__main__":
    main()
