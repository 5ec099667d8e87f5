"""Options that several commands share. This module loads nothing heavy, so any command may import it."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click

F = TypeVar("F", bound=Callable[..., object])

PATH = click.Path(path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
overwrite_option = click.option("--overwrite", is_flag=True, help="Replace the output file if it exists.")
rule_option = click.option(
    "--rule", "formulas", multiple=True, metavar="FORMULA", help='Check a formula, such as "price > 0" (repeatable).'
)
timeout_option = click.option(
    "--timeout", type=click.IntRange(0), default=0, metavar="SECONDS", help="Stop a query after this long."
)
trust_option = click.option("--trust", is_flag=True, help="Agree to the servers and SQL that the file names.")


def together(*options: Callable[[F], F]) -> Callable[[F], F]:
    """Makes one decorator of several options. The help lists them in this order."""

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate
