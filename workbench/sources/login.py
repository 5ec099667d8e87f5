"""A source together with its secrets. A login exists only while connecting, and is in no plan."""

from dataclasses import dataclass, field

from workbench.model.selection import Setting, Source

PASSWORD = ""  # the name of the secret that goes before the host; the others are query parameters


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
