"""A team's facts are entry files, which every command reads as a part of MEMORY.md or of a topic."""

from datetime import date, timedelta

import pytest

from tests.support.sandbox import MEMORY, STATE, TODAY, Sandbox
from tests.team.conftest import clone, current

pytestmark = pytest.mark.slow
LEDGER = "Refunds go through the ledger, because finance audits it."


def to_commit(ws):
    return [row[3:] for row in ws.spawn("git", "status", "--porcelain", "-uall").stdout.splitlines()]


def test_a_fact_is_one_new_file_and_is_briefed_in_its_section(team):
    path = team.report("--section", "decisions", LEDGER, command="remember")["path"]
    assert to_commit(team) == [path]
    assert team.read(path) == f"## Key Decisions\n\n- {LEDGER}\n"
    assert f"## Key decisions\n- {LEDGER}" in team.ok("brief").replace("\n\n", "\n")
    assert team.findings() == team.skipped() == set()
    assert "says that already" in team.refused("remember", "--section", "decisions", LEDGER.lower())


def test_the_entries_of_a_topic_have_its_subject_and_keep_their_details(team):
    for name, detail in (("north", "has the key"), ("south", "has the van")):
        path = f"memory/entries/holm.2031-04-01-{name}.md"
        team.write(path, f"- The {name} depot\n  - {detail}\n")
    team.ok("remember", "--topic", "Holm", "Pays at 30 days.")
    briefing = team.ok("brief")
    assert "north depot\n  - has the key\n- The south depot\n  - has the van" in briefing
    assert current(team, "pays days")[0]["subject"] == "Holm"
    assert MEMORY not in to_commit(team)


def test_a_fact_keeps_its_author_and_day_through_a_late_squash(team):
    ben = clone(team, "ben")
    ben.ok("remember", LEDGER)
    ben.now = "2031-04-20T10:00:00+02:00"
    ben.commit()
    team.now = ben.now
    team.git("pull", "-q", ben.root)
    (found,) = current(team, "refunds ledger")
    assert (found["author"], found["date"]) == ("ben", "2031-04-09")
    team.ok("correct", "finance", "the auditor")
    team.commit()
    (found,) = current(team, "refunds ledger")
    assert (found["author"], found["date"]) == ("keeper", "2031-04-20")


@pytest.mark.parametrize(
    "change",
    [
        ("forget", "ledger"),
        ("correct", "finance", "the auditor"),
        ("remember", "--replaces", "ledger", "Refunds are paid in cash."),
        ("remember", "--move", "ledger", "--topic", "refunds"),
    ],
    ids=lambda change: " ".join(change[:2]),
)
def test_a_revert_takes_a_change_back_for_everyone_and_passes(team, change):
    team.ok("remember", LEDGER)
    before = team.commit()
    team.ok(*change)
    team.commit()
    assert team.findings("--range", f"{before}..HEAD") == set()
    assert [(one["text"], one["subject"]) for one in current(team, "refunds")] != [(LEDGER, "")]
    team.git("revert", "--no-edit", "HEAD")
    for ws in (team, clone(team, "ci")):
        assert [(one["text"], one["subject"]) for one in current(ws, "refunds")] == [(LEDGER, "")]
        assert (
            ws.findings("--range", f"{before}..HEAD")
            == ws.findings()
            == ws.findings(command="audit")
            == set()
        )


def test_a_few_entry_files_may_be_deleted_and_all_only_by_a_revert(team):
    paths = [team.report(f"Bed {name} is sandy.", command="remember")["path"] for name in "ABCDEF"]
    team.commit()
    team.remove(paths[0])
    assert team.findings() == set()
    for path in paths[1:]:
        team.remove(path)
    assert team.findings() == {"warning memory-wiped"}
    team.ok("restore")
    team.git("revert", "--no-edit", "HEAD")
    assert team.findings("--rev", "HEAD") == team.findings() == set()


@pytest.mark.parametrize("command", [("undo",), ("forget", "--erase", "ledger")], ids=lambda one: one[0])
def test_an_entry_file_goes_with_its_fact(team, command):
    team.ok("remember", LEDGER)
    team.ok(*command)
    assert to_commit(team) == []


def test_nothing_of_a_persons_own_reaches_a_commit(team):
    team.ok("checkpoint", "saw the dentist", "--task", "Ring the dentist", "--decision", "Dentist on Mondays")
    team.ok("note", "the dentist's script:\n```\nfloss()\n```")
    team.ok("correct", "Mondays", "Tuesdays")
    team.ok("forget", "Dentist on Tuesdays")
    team.ok("nightly", "add", "Compare dentists, in dentists.txt")
    team.append(".bookend/config.yml", "commit: true\n")
    team.commit()
    assert "no change to the memory" in team.ok("wrap", "done")
    assert team.spawn("git", "grep", "-i", "-e", "dentist", "-e", "floss").stdout == ""
    assert "dentist" in team.read(TODAY)


def test_the_code_of_a_shared_fact_is_shared(team):
    team.ok("remember", "Start it with\n```\npump --slowly\n```")
    team.commit()
    other = clone(team, "mia")
    assert other.findings() == set()
    assert "pump --slowly" in other.ok("recall", "slowly")


def test_a_stale_state_is_told_to_its_owner_and_refuses_no_commit(team):
    team.ok("checkpoint", "began")
    team.now = "2031-04-20T10:00:00+02:00"
    team.write("pump.py", "speed = 4\n")
    team.git("add", "-A")
    assert team.findings("--staged") == team.skipped("--staged") == set()
    assert team.errors() == {"checkpoint-stale"}


def test_a_task_that_was_typed_into_an_ignored_state_still_ages(team):
    team.edit(STATE, "Pending Tasks\n\n- (none yet)", "Pending Tasks\n\n- [ ] Mend the gate")
    for week in range(10):
        team.now = f"{date(2031, 4, 9) + timedelta(weeks=week)}T15:00:00+02:00"
        team.ok("checkpoint", f"weeded bed {week}")
        assert team.findings() == ({"warning state-neglected"} if week == 9 else set())
    assert "has not changed since 2031-04-09" in team.ok("check")


@pytest.mark.parametrize("command", ["erase", "import"])
def test_two_erasures_or_imports_merge_with_plain_git(team, tmp_path, command):
    for name in ("shed", "pond"):
        team.ok("remember", f"The {name} was built in spring.")
        Sandbox(tmp_path / name).write(MEMORY, f"# Memory\n\n## Preferences\n\n- Likes the {name} tidy.\n")
    team.commit()
    forge = clone(team, "forge")
    for name in ("shed", "pond"):
        person = clone(team, f"keeper of the {name}")
        person.ok(*(["forget", "--erase", name] if command == "erase" else ["import", tmp_path / name]))
        person.commit()
        forge.git("pull", "-q", "--no-rebase", "--no-edit", person.root)
    assert forge.findings() == forge.findings(command="audit") == set()
    if command == "erase":
        forge.append(MEMORY, "- The shed was built in spring.\n")
        assert "warning erased-text" in forge.findings()


def test_a_fact_on_an_abandoned_branch_is_no_loss_and_one_that_was_never_committed_is(team):
    team.git("switch", "-qc", "idea")
    team.ok("remember", LEDGER)
    team.commit()
    team.git("switch", "-q", "main")
    team.git("branch", "-D", "idea")
    assert team.findings() == set()
    team.ok("remember", "The roof is slate.")
    team.git("clean", "-qfd")
    assert team.findings() == {"warning memory-wiped"}
