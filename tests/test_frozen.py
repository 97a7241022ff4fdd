"""What an earlier release stored still opens whole. The folders in `frozen/` are never edited."""

import json
import shutil

import pytest

from tests.support.sandbox import REPOSITORY, Sandbox, note


@pytest.fixture
def version_1(tmp_path):
    frozen = Sandbox(shutil.copytree(REPOSITORY / "tests/frozen/version-1", tmp_path / "frozen"))
    frozen.now = "2026-11-12T08:30:00+01:00"
    return frozen


def test_its_config_is_read_and_its_baseline_accepts_what_it_did(version_1):
    assert "12 accepted" in version_1.run("check").stdout
    assert version_1.findings() == {"error daily-overwritten"}


def test_its_journal_gives_back_an_entry(version_1):
    version_1.ok("restore")
    assert version_1.read("memory/2026-11-12.md").endswith("- 08:30 Event: only the journal has this\n")
    assert version_1.findings() == set()


def test_what_it_dismissed_stays_dismissed(version_1):
    tidied = version_1.read("memory/2026-11-11.md")
    version_1.write("memory/2026-11-11.md", note("2026-11-11", ["a remark that was meant to go"]))
    version_1.start_git().commit()
    version_1.write("memory/2026-11-11.md", tidied)
    assert [one["path"] for one in version_1.report(command="audit")["findings"]] == ["memory/2026-11-12.md"]


def test_its_memory_is_briefed_and_found(version_1):
    brief = version_1.ok("brief")
    assert "## Threads\n- (unchanged for 24 days, since 2026-10-19) **Greenhouse sensors**" in brief
    assert "- (2026-11-12) sample every five minutes" in brief
    assert json.loads(version_1.ok("recall", "pond", "--format", "json"))["results"][0]["superseded"]
