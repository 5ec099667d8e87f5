"""A source together with its secrets. A login exists only while connecting, and is in no plan."""

import re
from dataclasses import dataclass, field

from workbench.model.selection import Setting, Source

PASSWORD = ""  # the name of the secret that goes before the host; the others are query parameters
_QUOTED = re.compile(r"""\s*(?:"(.*)"|'(.*)'|\u201c(.*)\u201d|\u2018(.*)\u2019)[;,]?\s*""", re.DOTALL)


def unquoted(address: str) -> str:
    """A connection string or a URL that was copied from code or a document may still have its quotes."""
    quoted = _QUOTED.fullmatch(address)
    return "".join(quoted.groups(default="")) if quoted else address


@dataclass(frozen=True)
class Login:
    source: Source
    secrets: tuple[Setting, ...] = field(default=(), repr=False)

    @classmethod
    def with_password(cls, source: Source, password: str) -> "Login":
        return cls(source, (Setting(PASSWORD, password),))

    def masked(self, text: str) -> str:
        for secret in self.secrets:
            text = text.replace(secret.value, "***")
        return text
