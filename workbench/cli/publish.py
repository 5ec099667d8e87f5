from pathlib import Path
from typing import Any

import click

from workbench.cli.options import PATH, together
from workbench.formats.datahub import ENVIRONMENTS
from workbench.model.control import WorkbenchError
from workbench.model.names import counted
from workbench.sources.base import Job
from workbench.workspace import datahub, profile_files

naming_options = together(
    click.option(
        "--env", "environment", type=click.Choice(ENVIRONMENTS, False), default="PROD", help="DataHub: the environment."
    ),
    click.option("--platform", default="", help="DataHub: the platform, if not the usual one."),
    click.option("--platform-instance", default="", help="DataHub: the instance, which starts each name."),
    click.option(
        "--lower-case/--keep-case",
        default=None,
        help="DataHub: write names in lower case, or not. By default, only on Snowflake.",
    ),
    click.option("--dataset", default="", help="DataHub: the dataset's name, if not the usual one."),
    click.option("--with-descriptions", is_flag=True, help="DataHub: also descriptions, replacing its own."),
    click.option("--with-history", is_flag=True, help="DataHub: also the data set's other runs."),
)


def naming_from(given: dict[str, Any]) -> datahub.Naming:
    return datahub.Naming(
        environment=given["environment"],
        platform=given["platform"],
        dataset=given["dataset"],
        with_history=given["with_history"],
        with_descriptions=given["with_descriptions"],
        instance=given["platform_instance"],
        lower_case=given["lower_case"],
    )


@click.command()
@click.argument("profile", type=PATH)
@click.option("--server", required=True, metavar="URL", help="DataHub's REST endpoint.")
@click.option("--ask-token", is_flag=True, help="Ask for the token, and keep it in the system's keyring.")
@click.option("--allow-http", is_flag=True, help="Send it unencrypted to another computer.")
@naming_options
def publish(profile: Path, server: str, ask_token: bool, allow_http: bool, **given: Any) -> None:
    """Send a saved profile, with its usage and verdicts, to DataHub.

    The token comes from the system's keyring, or else from DATAHUB_GMS_TOKEN.
    """
    target = datahub.server_of(server)
    items = datahub.proposals(profile_files.open_report(profile), naming_from(given), profile)
    token = click.prompt("Token", hide_input=True, err=True) if ask_token else datahub.token_for(target)
    datahub.publish(items, target, token, Job(), allow_http)
    click.echo(f"Published {counted(len(items), 'aspect')} to {target.location}")
    if ask_token and not datahub.keep_token(target, token):
        raise WorkbenchError("No system keyring took the token. Give it in DATAHUB_GMS_TOKEN next time.")
