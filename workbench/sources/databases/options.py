"""The options in a URL. One that bears on security is honoured or refused, never passed over."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbench.model.control import WorkbenchError
from workbench.model.names import listing, resolve

Query = Mapping[str, str | tuple[str, ...]]
_YES = ("true", "yes", "on", "y", "t", "1")
_NO = ("false", "no", "off", "n", "f", "0")


def known_options(query: Query, names: Sequence[str], what: str) -> dict[str, str]:
    """The options under their proper names, whatever their letter case. An unknown or repeated one is refused."""
    options: dict[str, str] = {}
    for typed, value in query.items():
        name = resolve(typed, names, what)
        if name in options or not isinstance(value, str):
            raise WorkbenchError(f"The option {name} is given more than once.")
        options[name] = value
    return options


def one_of(options: Mapping[str, str], name: str, choices: Sequence[str], default: str) -> str:
    typed = options.get(name, default).strip().casefold()
    for choice in choices:
        if choice.casefold() == typed:
            return choice
    raise WorkbenchError(f"The option {name} must be {listing(choices, 'or')}.")


def is_yes_or_no(value: str) -> bool:
    return value.strip().lower() in (*_YES, *_NO)


def is_on(options: Mapping[str, str], name: str, default: bool = False) -> bool:
    if name not in options:
        return default
    if not is_yes_or_no(options[name]):
        raise WorkbenchError(f'The option {name} must be "true" or "false".')
    return options[name].strip().lower() in _YES


def existing_path(options: Mapping[str, str], name: str) -> str | None:
    """Some drivers go on without a certificate that they cannot find."""
    if name not in options:
        return None
    path = Path(options[name]).expanduser()
    if not path.exists():
        raise WorkbenchError(f"There is no file at {path}, which the option {name} names.")
    return str(path)
