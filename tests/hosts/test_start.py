import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosts.conftest import Assistant
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, bullets

THREAD = "Greenhouse sensors"
LESSON = "drain the outdoor lines before the first frost"


@pytest.mark.parametrize("source", ["startup", "resume", "clear", "compact"])
def test_every_kind_of_start_is_briefed_once(assistant, source):
    assert THREAD in assistant.start(source)
    assert assistant.start(source) == ""


def test_hooks_that_fire_together_brief_once(ws):
    payload = json.dumps({"session_id": "s", "hook_event_name": "SessionStart", "source": "startup"})
    with ThreadPoolExecutor() as pool:
        ended = list(pool.map(lambda _: ws.spawn("bookend", "hook", "claude", stdin=payload), range(4)))
    assert sorted(THREAD in done.stdout for done in ended) == [False, False, False, True]


def test_each_compaction_is_briefed_however_soon_it_follows_the_last(assistant):
    assistant.start()
    assert THREAD in assistant.start("compact")
    assistant.runs("ls")
    assert THREAD in assistant.start("compact")


def test_a_later_resume_and_another_session_are_briefed_too(ws, assistant):
    assistant.start("resume")
    assert THREAD in Assistant(ws, "second").start("resume")
    assistant.wait(1)
    assert THREAD in assistant.start("resume")


def test_a_session_in_a_subfolder_finds_the_workspace(ws, assistant):
    assert THREAD in assistant.start(cwd=str(ws.root / "state"))


def test_all_that_is_said_at_the_start_fits_every_host(ws, assistant):
    ws.append(TODAY, f"- 09:00 Lesson: {LESSON}\n" + bullets(300, words=12).replace("a", "ä"))
    ws.append(MEMORY, bullets(300, seed=1, words=12))
    assistant.wait(24 * 60)
    said = assistant.start(env={"BOOKEND_LAUNCHER": "/opt/a clone/bin/bookend"})
    assert "'/opt/a clone/bin/bookend'" in said
    assert len(said.encode()) <= 9000


def test_a_session_that_only_reads_changes_no_tracked_file(ws, assistant):
    ws.append(TODAY, f"- 09:00 Lesson: {LESSON}\n")
    ws.commit()
    assistant.wait(3 * 24 * 60)
    assert LESSON in assistant.start()
    assert [assistant.prompt(), assistant.runs(f"cat {STATE}"), assistant.stop()] == ["", "", ""]
    assert ws.git("status", "--porcelain") == ""


def test_one_switch_turns_every_hook_off_at_once(ws, assistant):
    assistant.writes()
    ws.append(CONFIG, "hooks: false\n")
    assistant.wait(24 * 60)
    before = ws.files()
    assert [assistant.asks_to_write("gone"), assistant.start(), assistant.prompt(), assistant.stop()] == [
        ""
    ] * 4
    assert ws.files() == before


def test_so_does_the_environment(ws, assistant):
    assert assistant.start(env={"BOOKEND_HOOKS": "off"}) == ""
    assert not (ws.root / ".bookend/local").exists()


def test_memory_files_without_a_config_are_left_alone(ws, assistant):
    ws.remove(CONFIG)
    assert [assistant.start(), assistant.asks_to_write("gone")] == ["", ""]
    assert not (ws.root / ".bookend/local").exists()


def test_a_repository_inside_a_workspace_is_not_part_of_it(ws, assistant):
    ws.git("init", "-q", "vendor")
    assert assistant.start(cwd=str(ws.root / "vendor")) == ""
