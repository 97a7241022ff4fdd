import pytest

from bookend_lint.losses import keeping
from bookend_lint.workspace import open_workspace
from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, YESTERDAY, bullets, credential

BY_HAND = "- 14:40 Event: the mister nozzles need descaling\n"
OVERWRITE = f"echo '- 15:00 Event: summary of the afternoon' > {TODAY}"


def local_bytes(ws):
    found = [*(ws.root / ".bookend/local").rglob("*"), *(ws.root / ".git/bookend").rglob("*")]
    return b"".join(file.read_bytes() for file in found if file.is_file())


@pytest.mark.parametrize("command", [OVERWRITE, f"rm {TODAY}", f"cd memory; : > $(echo {TODAY} | cut -c8-)"])
def test_what_a_shell_command_overwrote_is_noticed_once_and_comes_back(ws, assistant, command):
    assistant.start()
    ws.append(TODAY, BY_HAND)
    assert f"bookend restore {TODAY}" in assistant.runs(command)
    assert assistant.runs("ls") == ""
    assert assistant.runs(f"bookend restore {TODAY}") == ""
    assert all(ws.read(TODAY).count(text) == 1 for text in [BY_HAND, *EVENTS[2:]])
    assert ws.errors("--select", "daily-overwritten,daily-deleted") == set()


def test_the_start_alone_keeps_the_files(ws, assistant):
    ws.append(TODAY, BY_HAND)
    assistant.start()
    ws.edit(TODAY, BY_HAND, "")
    assert "bookend restore" in assistant.used("Bash", {"command": "./tidy"})
    assert "daily-overwritten" in ws.errors()


def test_what_a_background_job_overwrote_is_told_after_the_next_tool(ws, assistant):
    assistant.start()
    ws.spawn("sh", "-c", OVERWRITE)
    assert "bookend restore" in assistant.runs("ls")
    assert assistant.runs("ls") == ""


def test_an_old_note_that_git_never_saw_comes_back_too(ws, assistant):
    old = "memory/2031-03-02.md"
    ws.write(old, "# Memory: 2031-03-02\n\n" + BY_HAND)
    assert old in assistant.runs(f"echo gone > '{ws.root / old}'")
    ws.ok("restore")
    assert BY_HAND in ws.read(old)


def test_a_new_day_brings_a_new_note_to_watch(ws, assistant):
    assistant.start()
    assistant.wait(10 * 60)
    ws.write("memory/2031-04-10.md", "# Memory: 2031-04-10\n\n" + BY_HAND)
    assert "2031-04-10" in assistant.runs("for note in memory/*10.m?; do : > $note; done")


@pytest.mark.parametrize(
    "command",
    [
        f"echo '- 15:00 Event: more news' >> {TODAY}",
        f"sed -i.old s/descaling/cleaning/ {TODAY}",
        f"mkdir memory/archive && mv {YESTERDAY} memory/archive",
        "git stash -q",
        "git commit -qam Save && git checkout -q HEAD~2",
    ],
)
def test_no_alarm_where_nothing_is_lost(ws, assistant, command):
    ws.append(TODAY, BY_HAND)
    assistant.start()
    assert assistant.runs(command) == ""


def test_a_line_that_the_person_or_an_edit_took_out_is_no_alarm(ws, assistant):
    ws.append(TODAY, BY_HAND + "- 14:41 Event: a wrong guess about the valve\n")
    assistant.start()
    ws.edit(TODAY, BY_HAND, "")
    assert assistant.runs("ls") == ""
    edit = {
        "file_path": TODAY,
        "old_string": "- 14:41 Event: a wrong guess about the valve\n",
        "new_string": "",
    }
    ws.edit(TODAY, edit["old_string"], "")
    assert assistant.used("Edit", edit) == ""
    assert ws.errors() == set()


def test_no_credential_is_kept(ws, assistant):
    ws.append(TODAY, BY_HAND + f"- 14:41 Event: the token is {credential()}\n")
    assistant.start()
    assistant.runs(OVERWRITE)
    assert b"descaling" in local_bytes(ws)
    assert credential().encode() not in local_bytes(ws)


def test_erased_text_does_not_come_back_from_a_version(ws, assistant):
    ws.append(TODAY, BY_HAND)
    ws.append(MEMORY, "- The mister nozzles need descaling\n")
    assistant.start()
    assert assistant.runs(f"bookend forget --erase 'mister nozzles' && sed -i.old /mister/d {TODAY}") == ""
    assert b"descaling" not in local_bytes(ws)


def test_of_the_notes_only_the_newest_and_the_named_are_kept(ws, assistant, monkeypatch):
    monkeypatch.setattr(keeping, "NOTES_WATCHED", 2)
    old_notes = [f"memory/2031-03-{day:02}.md" for day in range(1, 16)]
    for path in old_notes:
        ws.write(path, BY_HAND)
    for path in old_notes[-10:]:
        assistant.asks("Bash", command=f"cat {path}")
    kept = open_workspace(ws.root).versions().paths()
    assert kept - {MEMORY, STATE} == {TODAY, YESTERDAY, *old_notes[-10:]}


def test_the_errors_of_the_written_file_are_told_and_no_others(ws, assistant):
    ws.append(MEMORY, bullets(120))
    said = assistant.writes(STATE, ws.read(STATE).replace("## Notes", "## Oddments"))
    assert f"{STATE}:" in said
    assert "state-sections" in said
    assert "memory-size" not in said
    assert assistant.writes() == ""


def test_they_are_told_once_when_two_hooks_fire(ws, assistant):
    ws.append(TODAY, f"- 15:00 Event: the token is {credential()}\n")
    first, second = (assistant.writes(TODAY, ws.read(TODAY), tool_use_id="same") for _ in range(2))
    assert "error secret" in first
    assert credential() not in first
    assert second == ""


def test_a_shell_write_is_checked_but_a_read_and_a_warning_are_let_be(ws, assistant):
    assert assistant.runs(f"echo '- Repot the figs tomorrow, because they are root-bound.' >> {MEMORY}") == ""
    assert "warning memory-relative-date" in ws.findings()
    assert "conflict-marker" in assistant.runs(
        f"printf '<<<<<<< ours\\na\\n=======\\nb\\n>>>>>>> theirs\\n' >> {MEMORY}"
    )
    assert assistant.runs(f"cat {MEMORY}") == ""
