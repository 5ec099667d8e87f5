"""Handing profiles to DataHub, as a file or through its REST endpoint."""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from workbench.catalog import credentials
from workbench.formats import datahub
from workbench.model.codes import Remedy
from workbench.model.control import WorkbenchError
from workbench.model.names import resolve
from workbench.model.report import Report, TableReport
from workbench.model.selection import Source
from workbench.sources.base import Job
from workbench.sources.login import Login
from workbench.workspace import datahub_names, profile_files
from workbench.workspace.dictionary import stored_decisions
from workbench.workspace.files import writing
from workbench.workspace.hiding import hidden_alike
from workbench.workspace.history.timeline import stored_report, timeline_for
from workbench.workspace.outputs import check_output

_BATCH_ITEMS = 200
_BATCH_BYTES = 15 * 2**20
_SECONDS = 60
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Naming:
    """What DataHub calls the data. Whatever is empty is named as DataHub's own connectors name it."""

    environment: str = "PROD"
    platform: str = ""
    dataset: str = ""
    with_history: bool = False
    with_descriptions: bool = False  # they replace what people have entered in DataHub
    instance: str = ""
    lower_case: bool | None = None


def proposals(report: Report, naming: Naming, saved: Path | None = None) -> list[datahub.Proposal]:
    """Builds all that is sent to DataHub. A profile from SSIS has no time, so it takes that of the `saved` file."""
    if naming.dataset and len(report.tables) > 1:
        raise WorkbenchError("This profile has several tables, so one dataset name cannot serve.")
    started = _time_of(report, saved)
    environment = resolve(naming.environment, datahub.ENVIRONMENTS, "environment")
    decided = stored_decisions(report) if naming.with_descriptions else ()
    items: list[datahub.Proposal] = []
    for position, table in enumerate(report.tables):
        urn, path = _names_for(report, table, naming, environment)
        for other, time in _other_deliveries(report, position) if naming.with_history else ():
            items += datahub.proposals(other, other.tables[0], urn, time, path)
        items += datahub.proposals(report, table, urn, started, path)
        if decided:
            items += datahub.descriptions(table, decided[position], urn, started, path)
    if not items:
        raise WorkbenchError("This profile holds nothing for DataHub.")
    return list({_identity(item): item for item in items}.values())


def _identity(item: datahub.Proposal) -> tuple[str, str, int | None]:
    """DataHub keeps only the last of the proposals that share this."""
    return item["entityUrn"], item["aspectName"], item["aspect"]["json"].get("timestampMillis")


def _time_of(report: Report, saved: Path | None) -> datetime:
    if report.started:
        return datetime.fromisoformat(report.started)
    return profile_files.file_time(saved) if saved else datetime.now()


def _names_for(report: Report, table: TableReport, naming: Naming, environment: str) -> tuple[str, datahub.FieldPath]:
    """Returns the dataset's URN, and how its columns are spelled."""
    platform, name = datahub_names.usual_name(report, table)
    platform = naming.platform or platform
    lower_case = datahub_names.is_lower_case(platform, naming.lower_case)
    name = naming.dataset or (name.lower() if lower_case else name)
    name = ".".join(filter(None, [naming.instance, name]))
    # As in a recipe, asking for lower case also changes the instance, and a connector's own default does not.
    urn = datahub.dataset_urn(platform, name.lower() if naming.lower_case else name, environment)
    return urn, datahub_names.field_paths(platform, lower_case)


def _other_deliveries(report: Report, position: int) -> Iterator[tuple[Report, datetime]]:
    """Gives the data set's other deliveries, oldest first, each hiding what this report hides."""
    if timeline := timeline_for(report, position):
        for run in reversed(timeline.deliveries):
            if run.id != timeline.own:
                yield hidden_alike(stored_report(run.id), report.tables[position], report.hiding), run.started


def export(report: Report, naming: Naming, path: Path, overwrite: bool, saved: Path | None = None) -> None:
    check_output(path, report.plan, overwrite)
    with writing(path, overwrite) as file:
        datahub.write(proposals(report, naming, saved), file)


def server_of(text: str) -> Source:
    """Makes a source of DataHub's address, so that its token is kept as a connection's password is."""
    text = text.strip().rstrip("/")
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", text):
        raise WorkbenchError(
            "Give DataHub's address without a user or a token, such as https://datahub.example.com/api/gms."
        )
    return Source("datahub", text, "DataHub")


def token_for(server: Source) -> str:
    return next((secret.value for secret in credentials.in_keyring(server)), os.environ.get("DATAHUB_GMS_TOKEN", ""))


def keep_token(server: Source, token: str) -> bool:
    """Returns whether a keyring took it."""
    return credentials.put_in_keyring(credentials.remember(Login.with_password(server, token)))


def _batches(items: list[datahub.Proposal]) -> Iterator[list[dict[str, Any]]]:
    batch = list[dict[str, Any]]()
    size = 0
    for item in items:
        sent = item | {"aspect": {"value": json.dumps(item["aspect"]["json"]), "contentType": "application/json"}}
        length = len(json.dumps(sent))
        if batch and (len(batch) == _BATCH_ITEMS or size + length > _BATCH_BYTES):
            yield batch
            batch = []
            size = 0
        batch.append(sent)
        size += length
    yield batch


def publish(items: list[datahub.Proposal], server: Source, token: str, job: Job, allow_http: bool = False) -> None:
    import requests

    address = urlsplit(server.location)
    token = token.strip()
    if address.scheme == "http" and address.hostname not in _LOOPBACK and not allow_http:
        raise WorkbenchError(
            "Over http, the token and the profile travel unencrypted. Use https, or allow http.",
            options=(Remedy.ALLOW_HTTP,),
        )
    if not re.fullmatch(r"[!-~]*", token):
        raise WorkbenchError("A token has no spaces or special letters. Copy it from DataHub again.")

    def authorise(request: requests.PreparedRequest) -> requests.PreparedRequest:
        """This is given as `auth`, since a .netrc file would override a plain header."""
        request.headers.update({"Authorization": f"Bearer {token}"} if token else {})
        return request

    done = 0
    for batch in _batches(items):
        job.cancellation.check()
        progress = f" {done:,} of {len(items):,} aspects had been sent; publishing again is safe." if done else ""
        try:
            answer = requests.post(
                f"{server.location}/aspects?action=ingestProposalBatch",
                json={"proposals": batch, "async": "false"},
                headers={"X-RestLi-Protocol-Version": "2.0.0"},
                auth=authorise,
                timeout=_SECONDS,
                allow_redirects=False,
            )
        except requests.RequestException as error:
            cause = {
                requests.Timeout: "It did not answer in time.",
                requests.exceptions.SSLError: "Its certificate is not trusted.",
            }
            reason = next((text for kind, text in cause.items() if isinstance(error, kind)), "Check its address.")
            raise WorkbenchError(f"Could not reach {server.location}. {reason}{progress}") from None
        if refusal := _refusal(answer.status_code, answer.text):
            raise WorkbenchError(refusal.replace(token or "\0", "***") + progress)
        done += len(batch)


def _refusal(status: int, text: str) -> str:
    if status in (401, 403):
        return f"DataHub refused the token, or needs one (HTTP {status})."
    try:
        content = json.loads(text or "{}")
    except ValueError:
        content = None
    if status < 300 and content is not None:
        return ""
    if isinstance(content, dict) and content.get("message"):
        return f"DataHub answered HTTP {status}: {str(content['message']).splitlines()[0][:300]}"
    return f"That address is not DataHub's REST endpoint (HTTP {status}). Behind its web app, it ends in /api/gms."
