"""The bad and the good example in each rule's docstring do what they say."""

import json
import re
import textwrap

import pytest

from bookend_lint.lint.rules import all_rules
from scripts.render_rules import reference
from tests.support.sandbox import REPOSITORY, credential


def spelt_out(text):
    text = re.sub(r"(?m)^(.*)  <(\d+) times>\n", lambda match: f"{match[1]}\n" * int(match[2]), text)
    text = re.sub(r"<(\d+) letters and digits>", lambda match: credential("", int(match[1])), text)
    text = re.sub(r"<U\+(\w+)>", lambda match: chr(int(match[1], 16)), text)
    return re.sub(rb"<0x(\w\w)>", lambda match: bytes([int(match[1], 16)]), text.encode())


def play(ws, rule, label):
    example = textwrap.dedent(re.search(rf"(?s)\n{label}:\n\n(.*?\n)(?:\nGood:|$)", rule.manual + "\n")[1])
    changes = re.findall(r"(?ms)^--- (\S+)(?: \((.*?)\))?\n(.*?)(?=^--- |\Z)", example)
    assert changes
    for path, how, text in changes:
        file, data = ws.root / path, spelt_out(text)
        if path == "now":
            ws.now = text.strip()
        elif how == "erased":
            ws.ok("forget", "--erase", text.strip())
        elif how == "deleted":
            file.unlink()
        elif how.startswith("moved to "):
            ws.write(how.removeprefix("moved to "), file.read_bytes())
            file.unlink()
        elif how.startswith("line "):
            lines = file.read_bytes().splitlines(keepends=True)
            lines[int(how.removeprefix("line ")) - 1] = data
            ws.write(path, b"".join(lines))
        else:
            ws.write(path, {"": b"", "ends with": file.exists() and file.read_bytes()}[how] + data)
    return {finding["rule"] for finding in ws.report()["findings"]}


@pytest.mark.parametrize("name", all_rules())
def test_the_bad_example_is_found(ws, name):
    assert name in play(ws, all_rules()[name], "Bad")


@pytest.mark.parametrize("name", all_rules())
def test_the_good_example_passes(ws, name):
    assert name not in play(ws, all_rules()[name], "Good")


def test_the_rule_reference_is_current():
    assert (REPOSITORY / "references/rules.md").read_text() == reference(), "run scripts/render_rules.py"


def test_explain_works_outside_a_workspace(folder):
    assert all(name in folder.ok("explain") for name in all_rules())
    assert all_rules()["secret"].manual.strip() in folder.ok("explain", "secret")
    assert len(json.loads(folder.ok("explain", "checkpoint", "--format", "json"))["rules"]) == 4
    assert "`state-size`" in folder.refused("explain", "state-sise")
