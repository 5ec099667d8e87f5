"""The standard streams, made so that printing cannot fail for want of a console or of a character."""

import codecs
import io
import json
import os
import sys

_ESCAPING = "workbench-escape"


def prepare_streams() -> None:
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # not the null device, which Windows takes for a terminal
            setattr(sys, name, io.TextIOWrapper(io.BytesIO(), encoding="utf-8"))
    codecs.register_error(_ESCAPING, _escaped)
    # Windows would give a pipe or a file its legacy code page, which loses most of the world's text.
    encoding = "utf-8" if sys.platform == "win32" and not _is_encoding_chosen() else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors=_ESCAPING)


def _is_encoding_chosen() -> bool:
    return bool(os.environ.get("PYTHONIOENCODING")) and not getattr(sys, "frozen", False)


def _escaped(error: UnicodeError) -> tuple[str, int]:
    """Escapes characters as JSON does, so that printed JSON keeps its meaning."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end
