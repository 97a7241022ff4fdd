"""The commit hook and CI agree, however and whenever the work becomes a commit."""

import shutil

import pytest
from markdown_it import MarkdownIt

from tests.support.sandbox import MEMORY, STATE, Sandbox, bullets, note

WORKED = "2031-04-10T11:00:00+02:00"


def work(ws):
    ws.now = WORKED
    ws.write("pump.py", "speed = 4\n")
    ws.ok("checkpoint", "tuned the pump", "--task", "Grease the bearing")
    ws.ok("remember", "The pump is Danish.")


def dates(ws, tmp_path):
    """In a new clone, which has nothing but git to go by."""
    other = Sandbox(tmp_path / "other")
    other.now = ws.now
    other.git("clone", "-q", ws.root, ".")
    return {result["date"] for result in other.report("bearing Danish", command="recall")["results"]}


@pytest.mark.parametrize("when", ["2031-04-12T09:00:00+02:00", "2031-11-01T09:00:00+01:00"])
@pytest.mark.parametrize("how", ["late", "squash", "rebase", "merge"])
def test_when_and_how_work_lands_changes_no_verdict_and_no_date(ws, tmp_path, how, when):
    base = ws.git("rev-parse", "HEAD")
    ws.git("switch", "-qc", "pump")
    work(ws)
    if how != "late":
        ws.commit()
        ws.git("switch", "-q", "main")
    ws.now = when
    if how == "rebase":
        ws.git("cherry-pick", "pump")
    elif how == "merge":
        ws.git("merge", "-q", "--no-ff", "--no-edit", "pump")
    else:
        ws.git(*(["add", "-A"] if how == "late" else ["merge", "-q", "--squash", "pump"]))
        assert ws.findings("--staged") == set()
        ws.commit()
    shutil.rmtree(ws.root / ".git/bookend")
    assert ws.findings("--range", f"{base}..HEAD", "--forced") == set()
    assert dates(ws, tmp_path) == {"2031-04-10"}


def test_a_checkpoint_that_its_own_notes_have_left_behind_fails_in_both(ws):
    work(ws)
    ws.now = "2031-04-14T09:00:00+02:00"
    ws.ok("note", "the bearing broke")
    ws.git("add", "-A")
    assert ws.errors("--staged") == {"checkpoint-stale"}
    ws.commit()
    assert ws.errors("--range", "HEAD~1..HEAD") == {"checkpoint-stale"}


def test_neither_fails_for_a_file_that_the_commit_leaves_alone(ws):
    ws.append(MEMORY, bullets(110))
    ws.commit()
    assert ws.errors("--range", "HEAD~1..HEAD") == {"memory-size"}
    ws.write("pump.py", "")
    ws.git("add", "-A")
    assert ws.errors("--staged") == set()
    ws.commit()
    assert ws.errors("--range", "HEAD~1..HEAD") == set()
    assert ws.errors("--rev", "HEAD") == ws.errors() == {"memory-size"}


def test_a_revert_passes_and_says_what_it_took(ws):
    work(ws)
    ws.commit()
    ws.now = "2031-04-20T09:00:00+02:00"
    ws.git("revert", "--no-edit", "HEAD")
    assert ws.findings("--range", "HEAD~1..HEAD") == {"warning daily-deleted", "warning checkpoint-stale"}


def test_many_findings_with_one_cause_are_shown_as_one_and_programs_get_each(ws):
    paths = [f"memory/2031-03-{day:02}.md" for day in range(1, 21)]
    for number, path in enumerate(paths):
        ws.write(path, note(path[7:17], [line[2:] for line in bullets(2, number).splitlines()]))
    ws.commit()
    for path in paths:
        ws.remove(path)
    commit = ws.commit()
    first, hint, totals = ws.run("audit").stdout.splitlines()
    assert "the first of 20 in 20 files" in first
    assert totals.startswith("20 errors")
    assert f"--cause {commit[:7]}" in hint
    assert ws.run("audit", "--format", "github").stdout.count("::error") == 1
    assert len(ws.report(command="audit")["findings"]) == 20
    assert ws.run("check", "--rev", "HEAD", "--select", "daily-deleted").stdout.count(": error ") == 20


def test_the_job_summary_is_a_table_in_which_memory_stays_text(ws, tmp_path):
    task = "Pay | <b>Holm [now](x.org) (due 2031-03-01)"
    ws.edit(STATE, "Order spare probes", task)
    ws.ok("check", "--select", "state", "--format", "github", GITHUB_STEP_SUMMARY=str(tmp_path / "summary"))
    page = MarkdownIt("commonmark").enable("table").render((tmp_path / "summary").read_text())
    assert page.count("<td>") == 4
    assert "warning state-overdue" in page
    assert "Pay | &lt;b&gt;Holm [now](x.org)" in page
