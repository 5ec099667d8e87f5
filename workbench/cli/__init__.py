"""The `workbench` command. Exit status: 0 done, 1 a check failed, 2 it could not be done."""

import gc
import logging
import os
import sys
from importlib import import_module
from importlib.abc import MetaPathFinder
from pathlib import Path

import click

from workbench.catalog import notices
from workbench.cli.flags import with_flags
from workbench.cli.streams import prepare_streams
from workbench.model.control import explain, without_passwords
from workbench.workspace import cleanup
from workbench.workspace.files import AlreadyExists
from workbench.workspace.log import start_log

_COMMANDS = (
    "profile",
    "export",
    "clean",
    "fit",
    "relate",
    "lineage",
    "check",
    "compare",
    "reconcile",
    "again",
    "status",
    "history",
    "search",
    "usage",
    "publish",
    "external-table",
)


class _Commands(click.Group):
    """Loads a command only when it is used, and takes anything that is not a command as files for the window."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("-", "_")
        return getattr(import_module(f"{__name__}.{name}"), name) if cmd_name in _COMMANDS else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        return super().resolve_command(ctx, args) if args[0] in _COMMANDS else ("", window, args)


@click.command()
@click.argument("files", nargs=-1)
def window(files: tuple[str, ...]) -> None:
    for name in files:
        if not Path(name).exists():
            raise click.UsageError(f'"{name}" is neither a file nor a command ({", ".join(_COMMANDS)}).')
    from workbench.ui.system import require_qt

    require_qt(screen=True)
    from workbench.ui.app import run_app

    sys.exit(run_app([Path(name) for name in files]))


@click.group(cls=_Commands, invoke_without_command=True, subcommand_metavar="[FILE]... | COMMAND [ARGS]...")
@click.version_option(package_name="data-profiling-workbench")
@click.pass_context
def commands(ctx: click.Context) -> None:
    """Data Profiling Workbench.

    With no command, opens the window: a profile FILE in the viewer, a data FILE or an SSIS package in the wizard.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(window, files=())


class _WithoutPandas(MetaPathFinder):
    """Only the Python API uses pandas, but Arrow imports it if it can, which takes longer than most profiles do."""

    def find_spec(self, fullname: str, path: object, target: object = None) -> None:
        if fullname == "pandas":
            raise ModuleNotFoundError("pandas is not used by the command", name=fullname)


def start() -> None:
    prepare_streams()
    sys.meta_path.insert(0, _WithoutPandas())
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start threads that only spin
    gc.set_threshold(100_000)  # importing and reporting make many objects, and next to no cycles
    cleanup.clean_up_when_stopped()
    try:
        main(sys.argv[1:])
    finally:
        gc.freeze()  # or Python would look through them all once more, only to exit


def main(arguments: list[str]) -> None:
    start_log()
    notices.tell_with(lambda text: click.echo(f"Warning: {text}", err=True))
    cleanup.remove_leftovers()
    try:
        sys.exit(commands.main(arguments, "workbench", standalone_mode=False))
    except click.ClickException as error:
        message = without_passwords(error.format_message())
    except click.Abort:
        message = "Cancelled."
    except AlreadyExists as error:
        message = f"{error} Give --overwrite to replace it."
    except Exception as error:
        problem = explain(error)
        message = with_flags(problem.message, problem.options, problem.detail)
        logging.getLogger(__name__).error(problem.message)
    click.echo(f"Error: {message}", err=True)
    sys.exit(2)
