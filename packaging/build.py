"""Makes the desktop build: a folder that runs without Python. `python packaging/start.py build` runs this."""

import shutil
import subprocess
import sys
import sysconfig
from ast import literal_eval
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from PySide6.QtGui import QIcon

from workbench.charts.export import headless_application

ROOT = Path(__file__).resolve().parents[1]
HERE, WORK, NAME = ROOT / "packaging", ROOT / "build", "data-profiling-workbench"
FOLDER = ROOT / "dist" / NAME
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE", "AUTHORS")


def draw_icon() -> None:
    headless_application()
    WORK.mkdir(exist_ok=True)
    QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(256, 256).save(str(WORK / "icon.png"))


def bundled_files() -> set[Path]:
    """Where each came from, by PyInstaller's own lists."""
    lists = [
        literal_eval((WORK / "workbench" / f"{name}-00.toc").read_text("utf-8"))[-1] for name in ("PYZ", "COLLECT")
    ]
    return {Path(source) for entries in lists for _, source, _ in entries if source}


def library_licences(files: set[Path]) -> Iterator[tuple[str, str, list[Path]]]:
    for library in metadata.distributions():
        own = [Path(str(file.locate())) for file in library.files or ()]
        if files.intersection(own) or library.name.lower() == "pyinstaller":
            about = library.metadata.json
            classified = [c.split(" :: ")[-1] for c in about.get("classifier", ()) if c.startswith("License ::")]
            terms = about.get("license_expression") or ", ".join(classified) or about.get("license", "")
            texts = [file for file in own if any(name in file.name.upper() for name in _LICENCE_NAMES)]
            yield f"{library.name} {library.version}", str(terms).partition("\n")[0], texts


def system_licences(files: set[Path]) -> Iterator[tuple[str, str, list[Path]]]:
    yield "Python", "PSF-2.0", list(Path(sysconfig.get_path("stdlib")).glob("LICENSE*"))
    libraries = [
        f"*/{file.resolve().name}" for file in files if file.is_relative_to("/lib") or file.is_relative_to("/usr/lib")
    ]
    if libraries := [name for name in libraries if ".so" in name and shutil.which("dpkg")]:
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            yield package, "see its folder", list(Path("/usr/share/doc", package).glob("copyright"))
        yield (
            "common-licenses",
            "the texts that those refer to, and Qt's",
            list(Path("/usr/share/common-licenses").iterdir()),
        )


def gather_licences() -> None:
    files, lines = bundled_files(), []
    for name, terms, texts in sorted(
        [*library_licences(files), *system_licences(files)], key=lambda found: found[0].lower()
    ):
        lines.append(f"{name}: {terms}")
        for text in texts:
            target = FOLDER / "licences" / name / f"{text.parent.name}-{text.name}"
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(text, target)
    (FOLDER / "licences" / "README.txt").write_text("This build contains:\n\n" + "\n".join(lines) + "\n", "utf-8")


def main() -> None:
    draw_icon()
    command = [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level", "WARN", str(HERE / "workbench.spec")]
    subprocess.run(command, cwd=ROOT, check=True)
    gather_licences()
    extras = [HERE / f"{NAME}.desktop", HERE / "add-to-menu.sh"] if sys.platform == "linux" else []
    for file in (ROOT / "LICENSE", WORK / "icon.png", *extras):
        shutil.copy(file, FOLDER)
    print(f"Built {FOLDER}")


if __name__ == "__main__":
    main()
