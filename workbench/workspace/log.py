"""The log file. It is given no data values, and whatever looks like a password is masked on the way in."""

import logging
import re
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from urllib.parse import quote

from workbench.catalog.credentials import secrets_in_use
from workbench.catalog.folders import home

_MASK = "***"
_IN_A_URL = re.compile(r"(://[^/\s:@]*:)\S+(@)")
_NAMED = re.compile(
    r"""((?:password|passwd|pwd|token|secret|delegation)["']?\s*[=:]\s*|Bearer )("[^"]*"|'[^']*'|[^\s&;,]+)""",
    re.IGNORECASE,
)


def log_file() -> Path:
    return home() / "workbench.log"


def masked(text: str) -> str:
    spellings = {form for secret in secrets_in_use() for form in (secret, quote(secret, safe="")) if form}
    for secret in sorted(spellings, key=len, reverse=True):
        text = text.replace(secret, _MASK)
    return _NAMED.sub(rf"\1{_MASK}", _IN_A_URL.sub(rf"\1{_MASK}\2", text))


class _Masking(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return masked(super().format(record))


def start_log() -> None:
    """Logs only our own messages, since a driver's may quote data. An unwritable folder stops nothing."""
    logger = logging.getLogger("workbench")
    logging.raiseExceptions = False
    for earlier in logger.handlers[:]:
        logger.removeHandler(earlier)
        earlier.close()
    logger.addHandler(logging.NullHandler())
    logger.setLevel(logging.INFO)
    with suppress(OSError):
        home().mkdir(parents=True, exist_ok=True)
        handler = RotatingFileHandler(log_file(), maxBytes=2**20, backupCount=1, encoding="utf-8", delay=True)
        handler.setFormatter(_Masking("%(asctime)s %(levelname)s %(message)s"))
        logger.addHandler(handler)
