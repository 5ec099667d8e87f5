"""Every stored format, with the numbered steps that upgrade its older versions.

A step takes plain values of one version and gives those of the next. To change a format, add a step: its version is
always one more than its number of steps. A released step is never edited.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from workbench.formats.upgrades import to_version_2
from workbench.model.control import WorkbenchError


class NewerFormat(WorkbenchError):
    pass


@dataclass(frozen=True)
class Format:
    name: str
    steps: tuple[Callable[[Any], Any], ...] = ()  # the first is from version 1

    @property
    def version(self) -> int:
        return len(self.steps) + 1

    def check(self, version: object, subject: str) -> int:
        """Returns the version, or raises NewerFormat. What is no version at all raises ValueError."""
        if not isinstance(version, int) or version < 1:
            raise ValueError(f"{version!r} is not a format version")
        if version > self.version:
            raise NewerFormat(
                f"{subject} is from a newer release: it has format version {version}, and this release reads up to "
                f"version {self.version}. Update the Data Profiling Workbench to open it."
            )
        return version

    def upgraded(self, plain: Any, version: object, subject: str) -> Any:
        for step in self.steps[self.check(version, subject) - 1 :]:
            plain = step(plain)
        return plain


PROFILE = Format("profile", (to_version_2.report,))
RULES = Format("rules", (to_version_2.rule,))  # its steps take one rule at a time
TYPES = Format("types")
