import json
import os
from pathlib import Path

import jsonschema
import pytest

from tests.support.sandbox import MEMORY, STAMP, STATE, credential

ODD_NAME = "memory/a,b%\x1b[31m\n::error::[bold].md"


@pytest.fixture
def faulty(ws):
    ws.edit(STATE, STAMP, "")
    ws.append(MEMORY, f"- Use \x1b]0;x\x07 [red]{credential()}[/red]\n")
    ws.write(ODD_NAME, "<<<<<<< a\n")
    return ws


def test_text(ws):
    assert ws.ok("check") == "No findings (preset bookend).\n"
    ws.edit(STATE, "## Notes", "## Ntoes")
    assert ws.run("check").stdout == (
        "state/current.md:1: error state-sections: lacks the section `## Notes`\n"
        "  Add it, or run `bookend check --fix`. Your own names go under `sections` in the config.\n"
        "1 error, 0 warnings (preset bookend). `bookend check --fix` fixes 1.\n"
    )


def test_json_has_the_promised_fields(faulty):
    report = faulty.report()
    assert list(report) == ["version", "preset", "findings", "skipped"]
    assert list(report["findings"][0]) == [
        "rule",
        "severity",
        "path",
        "line",
        "message",
        "hint",
        "fixable",
        "commit",
    ]
    assert ODD_NAME in [finding["path"] for finding in report["findings"]]


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github"])
def test_users_text_stays_text_and_no_credential_is_shown(faulty, form):
    output = faulty.run("check", "--format", form).stdout
    assert output.replace("\n", "").isprintable()
    assert credential()[4:12] not in output
    assert "\n::error::" not in output


def test_github_gets_one_annotation_for_each_finding(faulty):
    *annotations, _ = faulty.run("check", "--format", "github").stdout.splitlines()
    assert len(annotations) == len(faulty.report()["findings"])
    assert annotations[-1].startswith(f"::error file={STATE},line=1,title=state-stamp::{STATE}:1: state-")
    assert any("file=memory/a%2Cb%25" in line for line in annotations)


def test_sarif_follows_its_schema(faulty):
    if "SARIF_SCHEMA" not in os.environ and not os.environ.get("CI"):
        pytest.skip("set SARIF_SCHEMA to the path of the SARIF 2.1.0 schema, as .ci/run does")
    (faulty.root / "memory/folder.md").mkdir()
    log = json.loads(faulty.run("check", "--format", "sarif").stdout)
    for rule in log["runs"][0]["tool"]["driver"]["rules"]:
        assert rule["fullDescription"]["text"].startswith(rule["shortDescription"]["text"])
        assert "Bad:" not in rule["fullDescription"]["text"]
    jsonschema.validate(log, json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes()))
    [run] = log["runs"]
    assert len(run["results"]) == len(faulty.report()["findings"])
    assert run["invocations"][0]["toolExecutionNotifications"]
