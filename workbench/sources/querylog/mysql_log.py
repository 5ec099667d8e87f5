"""The general log of MariaDB and MySQL, from its table or its file."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime

from workbench.sources.querylog import Logged

Event = tuple[datetime | None, int, str, str, str]  # time, thread, command, argument, and user if known

_LINE = re.compile(r"(\d{6} [ \d]\d:\d\d:\d\d|\d{4}-\S+|\t)\t *(\d+) ([A-Z][A-Za-z ]+)(?:\t(.*))?", re.DOTALL)
_BANNER = re.compile(r"\S+, Version: .* started with:|Tcp port: \d+|Time\s+Id\s+Command\s+Argument")
_CONNECT = re.compile(r"(\S*)@\S+ (?:as \S+ )?on (.*?) ?(?:using .*)?")
_USE = re.compile(r"\s*use\s+`?(.*?)`?[\s;]*", re.IGNORECASE)


def is_general_log(first_line: str) -> bool:
    return bool(_BANNER.match(first_line) or _LINE.match(first_line))


def statements(events: Iterable[Event]) -> Iterator[Logged]:
    """Follows each connection, since a statement's own line does not name its database."""
    users: dict[int, str] = {}
    databases: dict[int, str] = {}
    for time, thread, command, argument, user in events:
        if command == "Connect" and (match := _CONNECT.fullmatch(argument)):
            users[thread], databases[thread] = match.groups()
        elif command == "Init DB":
            databases[thread] = argument
        elif command == "Query" and (match := _USE.fullmatch(argument)):
            databases[thread] = match[1]
        elif command in ("Query", "Execute"):
            yield Logged(argument, user or users.get(thread, ""), time, databases.get(thread, ""))


def file_events(lines: Iterable[str]) -> Iterator[Event]:
    time = None
    head = None
    rest = list[str]()
    for line in lines:
        if not (match := _LINE.fullmatch(line)):
            if not _BANNER.match(line):  # a statement goes on
                rest.append(line)
            continue
        if head:
            yield time, int(head[2]), head[3], "".join(rest).rstrip("\n"), ""
        head = match
        rest = [match[4] or ""]
        if stamp := match[1].strip():  # MariaDB writes a time only when it changes
            written = datetime.fromisoformat(stamp) if "-" in stamp else datetime.strptime(stamp, "%y%m%d %H:%M:%S")
            time = written.astimezone()
    if head:
        yield time, int(head[2]), head[3], "".join(rest).rstrip("\n"), ""
