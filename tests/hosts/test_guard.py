import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, TODAY, YESTERDAY, credential, note

FLUSH = "# Memory: 2031-04-09\n\n- 14:44 Event: summary of the afternoon\n"
LINE = f"- 08:01 Event: {EVENTS[3]}\n"


def test_the_refusal_says_what_would_go_and_how_to_append(assistant):
    said = assistant.asks_to_write(FLUSH)
    assert f"6 entries of {TODAY}" in said
    assert EVENTS[2] in said
    assert "bookend note" in said


def test_a_second_hook_refuses_too(assistant):
    assert assistant.asks_to_write(FLUSH) == assistant.asks_to_write(FLUSH) != ""


def test_a_whole_file_write_may_not_drop_even_one_entry(ws, assistant):
    assert "1 entry" in assistant.asks_to_write(ws.read(TODAY).replace(LINE, ""))


def test_an_entry_is_not_saved_by_a_neighbour_that_resembles_it(ws, assistant):
    builds = [f"flashed the gateway in house {number} with the new firmware" for number in (1, 2)]
    ws.write(TODAY, note("2031-04-09", builds))
    assert assistant.asks_to_write(note("2031-04-09", builds[:1]))


@pytest.mark.parametrize(
    ("was", "becomes"),
    [
        ("", "- 15:00 Event: one more thing happened\n"),
        ("- 15:00 Event: chose Postgres\n", "- 15:00 Event: chose SQLite\n"),
        (
            "- 15:00 Event: the probe order arrives on Monday\n",
            "- 15:00 Event: the probe order arrives on Friday\n",
        ),
        ("- [ ] order more twine\n", "- [x] order more twine\n"),
        (f"- 15:00 Event: got {credential()}\n", ""),
        (LINE * 9, ""),
        (LINE.replace("08:01", "15:00").replace("found", "just found"), ""),
    ],
    ids=["append", "short correction", "correction", "tick", "redaction", "repeats", "near repeat"],
)
def test_tidying_goes_through(ws, assistant, was, becomes):
    before = ws.read(TODAY)
    ws.append(TODAY, was)
    assert assistant.asks_to_write(before + becomes) == ""


@pytest.mark.parametrize("place", [YESTERDAY, MEMORY, "memory/pests.md"])
def test_text_may_go_once_it_has_moved(ws, assistant, place):
    ws.write(place, LINE)
    assert assistant.asks_to_write(ws.read(TODAY).replace(LINE, "")) == ""


def test_the_same_chore_on_another_day_is_no_move(ws, assistant):
    ws.append(YESTERDAY, LINE.replace("08:01", "17:20"))
    ws.commit()
    assert assistant.asks_to_write(ws.read(TODAY).replace(LINE, ""))


@pytest.mark.parametrize(("encoding", "end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_note_is_guarded_however_it_was_saved(ws, assistant, encoding, end):
    text = ws.read(TODAY)
    ws.write(TODAY, text.replace("\n", end).encode(encoding))
    assert assistant.asks_to_write(text + "- 15:00 Event: one more thing\n") == ""
    assert assistant.asks("Edit", file_path=TODAY, old_string=text, new_string=FLUSH)


def test_an_edit_may_take_out_a_line_but_not_the_day(ws, assistant):
    assert assistant.asks("Edit", file_path=TODAY, old_string=LINE, new_string="") == ""
    edits = [{"old_string": line, "new_string": ""} for line in ws.read(TODAY).splitlines()[2:]]
    assert assistant.asks("MultiEdit", file_path=TODAY, edits=edits)


def test_other_files_and_new_notes_are_not_guarded(assistant):
    for path in ("pump.py", "memory/2031-04-10.md", "state/current.md", "../elsewhere/memory/2031-04-09.md"):
        assert assistant.asks_to_write(FLUSH, path) == ""


def test_a_note_is_known_by_any_of_its_names(ws, assistant, tmp_path):
    (ws.root / "today.md").symlink_to(TODAY)
    assert assistant.asks_to_write(FLUSH, "today.md")
    assert assistant.asks_to_write(FLUSH, f"state/../{TODAY}")
    given = {"file_path": str(ws.root / TODAY), "content": FLUSH}
    assert assistant.hears(
        "PreToolUse", tool_name="Write", tool_input=given, cwd=str(tmp_path), agent_id="sub"
    )


def test_the_notes_are_where_the_config_says(ws, assistant):
    ws.append(CONFIG, "paths: {notes: log}\n")
    (ws.root / "memory").rename(ws.root / "log")
    assert assistant.asks_to_write(FLUSH, "log/2031-04-09.md")


def patch(assistant, *lines):
    return assistant.asks("apply_patch", command="\n".join(["*** Begin Patch", *lines, "*** End Patch"]))


def test_patches_that_lose_text(ws, assistant):
    removal = [f"-{line}" for line in ws.read(TODAY).splitlines()]
    assert patch(assistant, "*** Add File: pump.py", "+x", f"*** Add File: {TODAY}", "+# Memory: 2031-04-09")
    assert patch(assistant, f"*** Delete File: {TODAY}")
    assert patch(assistant, f"*** Update File: {TODAY}", "@@", *removal, "+- 15:00 Event: fresh start")
    assert YESTERDAY in patch(assistant, f"*** Update File: {TODAY}", f"*** Move to: {YESTERDAY}")
    assert assistant.asks(
        "Bash", command=f"apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: {TODAY}\nEOF"
    )


def test_patches_that_do_not(ws, assistant):
    lines = ws.read(TODAY).splitlines()
    assert (
        patch(assistant, f"*** Update File: {TODAY}", "@@", f" {lines[-1]}", "+- 15:00 Event: more news")
        == ""
    )
    assert patch(assistant, f"*** Update File: {TODAY}", "*** Move to: memory/archive/2031-04-09.md") == ""
    copy = ["*** Add File: docs/day.md", *(f"+{line}" for line in lines)]
    assert patch(assistant, f"*** Delete File: {TODAY}", *copy) == ""
