"""Writes docs/commands.md from the commands themselves: python -m workbench.cli.reference > docs/commands.md"""

import inspect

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
    options = [
        record for own in command.params if isinstance(own, click.Option) and (record := own.get_help_record(context))
    ]
    if options:
        lines += ["| Option | Meaning |", "|---|---|"]
    for flag, meaning in options:
        cells = f"`{flag}`", meaning.replace("  [", " [").replace("<", "&lt;").replace("*", r"\*")
        lines.append("| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |")
    return "\n".join(lines).rstrip() + "\n"


def _sections(group: click.Group, parent: click.Context) -> list[str]:
    found = []
    for name in group.list_commands(parent):
        command = group.get_command(parent, name)
        assert command is not None
        found.append(_section(command, context := click.Context(command, parent, name)))
        found += _sections(command, context) if isinstance(command, click.Group) else []
    return found


def page() -> str:
    return "\n".join([_HEAD, *_sections(commands, click.Context(commands, info_name="workbench"))])


if __name__ == "__main__":
    print(page(), end="")
