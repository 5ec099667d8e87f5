"""Messages carry a code and the options that settle them. Only the command names flags."""

import json
import re
from pathlib import Path

import pytest
import sqlalchemy as sa
from helpers import write

import workbench
from workbench.cli import commands
from workbench.formats.upgrades import to_version_2
from workbench.model.codes import Code, Remedy
from workbench.model.selection import Source
from workbench.sources.base import Job
from workbench.sources.databases.connection import DatabaseConnection
from workbench.sources.login import Login

FLAG = re.compile(r"[ (]--[a-z]")
DOUBTFUL = "day,amount\n01/02/2024,1\n03/04/2024,2\n05/06/2024,4\n\nid,name,town\n1,Ann,Oslo\n2,Bo,Bergen\n3,Cy,Bodo\n"


def test_every_remedy_is_a_flag():
    options = [param for name in commands.list_commands(None) for param in commands.get_command(None, name).params]
    assert {f"--{remedy}" for remedy in Remedy} <= {flag for option in options for flag in option.opts}


def test_the_command_names_the_flags_and_the_files_hold_codes(qapp, command, tmp_path):
    rule = {"check": {"test": "between", "column": "day", "low": "2024-01-01"}}
    rules = write(tmp_path / "r.json", json.dumps({"version": 2, "rules": [rule]}))
    saved = tmp_path / "p.xml"
    _, said, errors = command("profile", write(tmp_path / "t.csv", DOUBTFUL), "--rules", rules, "-o", saved)
    for printed in (said, errors):  # the outcome and the gap, then the messages
        assert "(--date-order dmy, mdy or ymd)." in printed and "(--table-number)." in printed
    for kind in ("json", "html"):
        command("export", saved, "--format", kind, "-o", tmp_path / kind)
        assert not FLAG.search((tmp_path / kind).read_text("utf-8"))
    messages = json.loads((tmp_path / "json").read_bytes())["tables"][0]["messages"]
    options = {message["code"]: message["options"] for message in messages}
    assert (options["other-tables"], options["unsettled-spelling"]) == (["table-number"], ["date-order"])
    assert None not in options


def test_usage_names_the_flag_for_open_dates(command, tmp_path):
    workbench.profile(write(tmp_path / "t.csv", "id\n1\n2\n")).save(tmp_path / "p.xml")
    log = write(tmp_path / "log.csv", "query,time\nSELECT id FROM t,01/02/2024\nSELECT id FROM t,03/04/2024\n")
    assert "--date-order" in command("usage", tmp_path / "p.xml", "--log", log)[1]
    assert json.loads(command("usage", tmp_path / "p.xml", "--log", log, "--json")[1])["t.csv"]["options"] == [
        "date-order"
    ]


def test_a_released_profile_has_options_in_place_of_flags():
    (table,) = workbench.open_profile(Path(__file__).parents[1] / "data" / "released-1" / "run.xml").report.tables
    assert {option for own in table.messages for option in own.options} == {Remedy.ALL_DEPENDENCIES, Remedy.KEEP_NOTES}
    assert not any(FLAG.search(message.text) or message.code for message in table.messages)


@pytest.mark.parametrize(
    ("advice", "option"),
    [("--decimal '.' or ','", "decimal"), ("--date-order dmy, mdy or ymd", "date-order"), ("--encoding", "encoding")],
)
def test_the_upgrade_takes_advice_on_flags_out(advice, option):
    text = f"Choose it in the wizard, or give {advice}."
    old = {"messages": [{"level": "warning", "text": text}], "usage": {"notes": [text]}}
    (table,) = to_version_2.report({"tables": [old]})["tables"]
    assert table["messages"] == [{"level": "warning", "text": "Choose it.", "options": [option]}]
    assert table["usage"] == {"notes": ["Choose it."], "options": [option]}


@pytest.mark.parametrize(("number", "code"), [(1045, Code.PASSWORD_NEEDED), (1049, Code.ERROR)])
def test_a_refused_login_is_known_by_its_number_in_any_language(monkeypatch, number, code):
    def refuse(engine):
        raise sa.exc.OperationalError(None, None, Exception(number, "Zugriff verweigert"))

    monkeypatch.setattr(sa.Engine, "connect", refuse)
    with pytest.raises(workbench.WorkbenchError) as caught:
        DatabaseConnection(Login(Source("url", "mysql://ann@127.0.0.1/shop", "shop")), Job())
    assert caught.value.code is code
