"""What running a plan reaches beyond plain local files."""

from collections.abc import Iterable
from dataclasses import dataclass

from workbench.model.selection import Source


@dataclass(frozen=True)
class Reach:
    servers: tuple[str, ...] = ()
    sql: tuple[str, ...] = ()

    @classmethod
    def of(cls, sources: Iterable[Source], sql: Iterable[str]) -> "Reach":
        servers = (source.location for source in sources if not source.is_local)
        return cls(tuple(dict.fromkeys(servers)), tuple(dict.fromkeys(filter(None, sql))))

    def __bool__(self) -> bool:
        return bool(self.servers or self.sql)

    def __sub__(self, other: "Reach") -> "Reach":
        servers = tuple(server for server in self.servers if server not in other.servers)
        return Reach(servers, tuple(text for text in self.sql if text not in other.sql))

    def keys(self) -> list[str]:
        return [*map(server_key, self.servers), *map(sql_key, self.sql)]


def server_key(location: str) -> str:
    return f"server {location}"


def sql_key(text: str) -> str:
    return f"sql {text}"
