"""Puts the licence of everything that is bundled into the build."""

import json
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_TEXTS = Path(__file__).resolve().with_name("licences")
_LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE", "AUTHORS")
_PUBLIC_DOMAIN = "blessing"  # the SPDX name of SQLite's terms, which ask for no text
_QT = ("LGPL-3.0", "GPL-3.0")  # the first is a supplement to the second
# The texts that these libraries' own packages leave out. QtAwesome's are those of its fonts.
_LEFT_OUT = {
    "pyside6-essentials": _QT,
    "shiboken6": _QT,
    "arro3-core": ("Apache-2.0",),
    "thrift": ("Apache-2.0",),
    "qtawesome": ("Apache-2.0", "OFL-1.1"),
}


class Licence(NamedTuple):
    name: str
    terms: str
    texts: list[Path]


def _of_libraries(files: set[Path]) -> Iterator[Licence]:
    for library in metadata.distributions():
        own = [Path(str(file.locate())) for file in library.files or ()]
        name = library.name.lower().replace("_", "-")
        if name != "data-profiling-workbench" and (files.intersection(own) or name == "pyinstaller"):
            about = library.metadata.json
            classified = [c.split(" :: ")[-1] for c in about.get("classifier", ()) if c.startswith("License ::")]
            terms = about.get("license_expression") or ", ".join(classified) or about.get("license", "")
            texts = [file for file in own if _is_licence(file)]
            texts += [_TEXTS / f"{text}.txt" for text in _LEFT_OUT.get(name, ())]
            yield Licence(f"{library.name} {library.version}", str(terms).partition("\n")[0], texts)


def _is_licence(file: Path) -> bool:
    is_named = any(name in file.name.upper() for name in _LICENCE_NAMES) or file.parent.name == "licenses"
    return is_named and file.suffix not in (".py", ".pyc") and file.is_file()


def _of_python(files: set[Path]) -> Iterator[Licence]:
    """Conda's Python has OpenSSL, SQLite and the like as packages. Any other names them in its own licence."""
    base = Path(sys.base_prefix)
    texts = [*Path(sysconfig.get_path("stdlib")).glob("LICENSE*"), *base.glob("LICENSE*")]
    yield Licence("Python", "PSF-2.0", texts)
    for record in base.glob("conda-meta/*.json"):
        package = json.loads(record.read_text("utf-8"))
        if files.intersection(base / name for name in package["files"] if "site-packages" not in name):
            found = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            yield Licence(f"{package['name']} {package['version']}", package["license"], [*filter(Path.is_file, found)])


def _of_debian(files: set[Path]) -> Iterator[Licence]:
    libraries = [
        f"*/{file.resolve().name}" for file in files if file.is_relative_to("/lib") or file.is_relative_to("/usr/lib")
    ]
    if libraries := [name for name in libraries if ".so" in name and shutil.which("dpkg")]:
        owners = subprocess.run(["dpkg", "--search", *libraries], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in owners.splitlines()}:
            yield Licence(package, "see its folder", list(Path("/usr/share/doc", package).glob("copyright")))
        common = list(Path("/usr/share/common-licenses").iterdir())
        yield Licence("common-licenses", "the texts that Debian's packages refer to", common)


def licences_of(files: set[Path]) -> list[Licence]:
    return [*_of_libraries(files), *_of_python(files), *_of_debian(files)]


def write_licences(licences: Iterable[Licence], folder: Path) -> None:
    ordered = sorted(licences, key=lambda licence: licence.name.lower())
    if lacking := [f"{name} ({terms})" for name, terms, texts in ordered if not texts and terms != _PUBLIC_DOMAIN]:
        sys.exit(f"No licence text was found for {', '.join(lacking)}. Name one in {Path(__file__).name}.")
    for name, _, texts in ordered:
        for number, text in enumerate(texts, 1):  # a library may have several of one name
            (folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copy(text, folder / name / f"{number}-{text.name}")
    lines = [f"{licence.name}: {licence.terms}\n" for licence in ordered]
    (folder / "README.txt").write_text("This build contains:\n\n" + "".join(lines), "utf-8")
