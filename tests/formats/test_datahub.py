"""DataHub's own package is the judge of what we write and send."""

import copy
import json

import pytest
from datahub.emitter.mcp import MetadataChangeProposalWrapper
from datahub.emitter.rest_emitter import DatahubRestEmitter
from datahub.metadata.urns import Urn
from helpers import write
from servers import listener

from workbench.catalog import data_sets
from workbench.catalog.store import catalog
from workbench.model.decisions import Decisions
from workbench.model.selection import Setting


def accepted(path):
    items = json.loads(path.read_text())
    for item in items:
        wrapper = MetadataChangeProposalWrapper.from_obj(copy.deepcopy(item))
        assert isinstance(wrapper, MetadataChangeProposalWrapper) and wrapper.validate()
        assert wrapper.to_obj(simplified_structure=True) == item
        assert Urn.from_string(item["entityUrn"]).entity_type == item["entityType"]
    return items


def aspects(items, name):
    return [item["aspect"]["json"] for item in items if item["aspectName"] == name]


@pytest.fixture
def taxi(command, corpus, tmp_path):
    data = tmp_path / "trips (é), new.csv"
    for name in ("taxi_pass.csv", "taxi_fail.csv"):
        data.write_bytes((corpus / "rules" / name).read_bytes())
        command("profile", data, "--rules", corpus / "rules/gx_suite.json", "-o", tmp_path / "p.xml", "--overwrite")
    query = '"select fare_amount from ""trips (é), new"""'
    log = write(tmp_path / "log.csv", f"time,user,query\n2026-01-01,a@example.com,{query}\n2026-01-02,b,{query}")
    assert command("usage", tmp_path / "p.xml", "--log", log, "--save")[0] == 0
    return tmp_path / "p.xml"


def test_every_aspect_is_accepted(command, taxi, tmp_path):
    assert command("export", taxi, "--format", "datahub", "-o", tmp_path / "m.json")[0] == 0
    items = accepted(tmp_path / "m.json")
    (profile,) = aspects(items, "datasetProfile")
    rate = next(field for field in profile["fieldProfiles"] if field["fieldPath"] == "rate_code")
    assert (profile["rowCount"], rate["nullCount"], rate["uniqueProportion"]) == (200, 4, rate["uniqueCount"] / 196)
    assert [usage["totalSqlQueries"] for usage in aspects(items, "datasetUsageStatistics")] == [1, 1]
    assert [run["result"]["type"] for run in aspects(items, "assertionRunEvent")].count("FAILURE") == 4
    assert {"BETWEEN", "IN", "NOT_NULL"} < {a["customAssertion"]["operator"] for a in aspects(items, "assertionInfo")}
    command("export", taxi, "--format", "datahub", "-o", tmp_path / "all.json", "--with-history")
    everything = accepted(tmp_path / "all.json")
    assert [len(aspects(everything, name)) for name in ("assertionInfo", "assertionRunEvent")] == [9, 18]


def test_other_kinds_of_profile_are_accepted(command, corpus, tmp_path):
    profiles = list((corpus / "ssis").glob("*.xml"))
    for number, flags in enumerate((["--sample", 50], ["--hide-values"])):
        profiles.append(tmp_path / f"{number}.xml")
        command("profile", corpus / "db/Chinook_Sqlite.sqlite", "--table", "Inv*", *flags, "-o", profiles[-1])
    for profile in profiles:
        assert command("export", profile, "--format", "datahub", "-o", tmp_path / "m.json", "--overwrite")[0] == 0
        assert accepted(tmp_path / "m.json")
    assert "Germany" not in (tmp_path / "m.json").read_text()


def test_our_requests_match_the_emitters(command, taxi, tmp_path, monkeypatch):
    command("export", taxi, "--format", "datahub", "-o", tmp_path / "m.json")
    monkeypatch.setenv("DATAHUB_GMS_TOKEN", "t0ken")
    with listener() as (address, requests):
        assert command("publish", taxi, "--server", address)[0] == 0
        wrappers = [MetadataChangeProposalWrapper.from_obj(item) for item in accepted(tmp_path / "m.json")]
        DatahubRestEmitter(address, token="t0ken").emit_mcps(wrappers)

    def essentials(path, headers, body):
        content = json.loads(body)
        for proposal in content["proposals"]:
            proposal.pop("systemMetadata", None)  # names the client
            proposal["aspect"]["value"] = json.loads(proposal["aspect"]["value"].encode("ascii"))
        return path, [headers[name] for name in ("Authorization", "X-RestLi-Protocol-Version", "Content-Type")], content

    ours, theirs = requests
    assert essentials(*ours) == essentials(*theirs)


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [(401, b"", "refused the token"), (302, b"", "not DataHub's"), (200, b"<html>", "not DataHub's")],
)
def test_a_refusal_is_explained_and_no_redirect_is_followed(command, taxi, status, body, words):
    with listener(status, body) as (address, requests):
        code, _, errors = command("publish", taxi, "--server", address)
    assert (code, words in errors, len(requests)) == (2, True, 1)


def test_descriptions_are_accepted(command, tmp_path):
    command("profile", write(tmp_path / "t.csv", "a,b\n1,2\n"), "-o", tmp_path / "p.xml")
    with catalog(writing=True) as database:
        data_sets.store_decisions(database, 1, Decisions(descriptions=(Setting("", "Pairs"), Setting("b", "Second"))))
    command("export", tmp_path / "p.xml", "--format", "datahub", "-o", tmp_path / "m.json", "--with-descriptions")
    items = accepted(tmp_path / "m.json")
    assert [own["description"] for own in aspects(items, "editableDatasetProperties")] == ["Pairs"]
    (schema,) = aspects(items, "editableSchemaMetadata")
    assert schema["editableSchemaFieldInfo"] == [{"fieldPath": "b", "description": "Second"}]
    command("export", tmp_path / "p.xml", "--format", "datahub", "-o", tmp_path / "n.json")
    assert [own["aspectName"] for own in accepted(tmp_path / "n.json")] == ["datasetProfile"]
