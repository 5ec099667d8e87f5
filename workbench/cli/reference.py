"""Writes docs/commands.md from the commands themselves: python -m workbench.cli.reference > docs/commands.md"""

import inspect
from collections.abc import Iterator

import click

from workbench.cli import commands

_HEAD = """# Command reference

<!-- Made by `python -m workbench.cli.reference`. -->

`workbench` opens the window, and `workbench FILE` opens a profile or a data file in it. [Scripting](scripting.md) has
what the commands share.
"""


def _section(command: click.Command, context: click.Context) -> str:
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    lines = [f"## {context.command_path}", "", f"`{usage}`", "", inspect.cleandoc(command.help or ""), ""]
    records = (option.get_help_record(context) for option in command.params if isinstance(option, click.Option))
    options = list(filter(None, records))
    if options:
        lines += ["| Option | Meaning |", "|---|---|"]
    for flag, meaning in options:
        cells = f"`{flag}`", meaning.replace("  [", " [").replace("<", "&lt;").replace("*", r"\*")
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines).rstrip() + "\n"


def _sections() -> Iterator[str]:
    parent = click.Context(commands, info_name="workbench")
    for name in commands.list_commands(parent):
        command = commands.get_command(parent, name)
        assert command is not None
        yield _section(command, click.Context(command, parent, name))


def page() -> str:
    return "\n".join([_HEAD, *_sections()])


if __name__ == "__main__":
    print(page(), end="")
