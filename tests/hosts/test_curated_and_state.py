"""The hooks protect the curated files and the state, and `restore` undoes what they saw go."""

import pytest

from tests.hosts.conftest import Assistant
from tests.losses.test_store import read_only_git
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, Sandbox, bullets

pytestmark = pytest.mark.slow

TOPIC = "memory/suppliers/compost.md"
ENTRIES = bullets(8)
SHORT = "# Notes\n\n- Keeps it brief.\n"
THREAD = "- **Cold frames** [HIGH]: ask Hollis for a quote\n"
TASK = "- [ ] Buy shade cloth for house two\n"


def with_entries(ws, path):
    """Add entries that no commit holds and no command wrote."""
    start = ws.read(path) if path == MEMORY else "# Notes\n\n"
    ws.write(path, start + ENTRIES)


def has_entries(ws, path):
    return all(ws.read(path).count(line) == 1 for line in ENTRIES.splitlines())


def with_open_items(ws):
    ws.edit(STATE, "- **Seed", THREAD + "- **Seed")
    ws.edit(STATE, "- [ ] Order", TASK + "- [ ] Order")


@pytest.mark.parametrize("path", [MEMORY, TOPIC, "USER.md", "state/plans.md"])
def test_a_wipe_is_refused_once_then_goes_through_and_can_be_undone(ws, assistant, path):
    with_entries(ws, path)
    said = assistant.asks_to_write(SHORT, path)
    assert f"entries of {path}" in said
    assert "repeat the same write" in said
    assert assistant.asks_to_write(SHORT, path) == ""
    assert "gone" not in assistant.writes(path, SHORT)
    assert "warning memory-wiped" in ws.findings()
    ws.ok("restore")
    assert has_entries(ws, path)
    assert "Keeps it brief" in ws.read(path)
    assert assistant.runs("ls") == ""


def test_the_refusal_names_what_would_go(assistant):
    assert '"Wants metric units' in assistant.asks_to_write(SHORT, MEMORY)


def test_only_the_same_write_by_the_same_session_is_a_repetition(ws, assistant):
    assert assistant.asks_to_write(SHORT, MEMORY)
    assert assistant.asks_to_write(SHORT + "- And polite.\n", MEMORY)
    assert Assistant(ws, "second").asks_to_write(SHORT, MEMORY)
    ws.ok("remember", "The well pump needs priming after a power cut")
    assert assistant.asks_to_write(SHORT, MEMORY)
    assert [assistant.asks_to_write(SHORT, MEMORY) for _ in range(2)] == ["", ""]


def test_a_marker_in_place_of_a_few_entries_is_refused_and_pruning_them_is_not(ws, assistant):
    with_entries(ws, TOPIC)
    pruned = "".join(ws.read(TOPIC).splitlines(keepends=True)[:-2])
    assert "rest unchanged" in assistant.asks_to_write(pruned + "[... rest unchanged ...]\n", TOPIC)
    assert [assistant.asks_to_write(pruned, TOPIC), assistant.writes(TOPIC, pruned)] == ["", ""]
    assert "warning memory-wiped" not in ws.findings()


def test_the_archive_is_a_log_and_is_refused_every_time(ws, assistant):
    ws.ok("forget", "metric units")
    for _ in range(2):
        assert "append-only" in assistant.asks_to_write("# Forgotten\n", "memory/forgotten.md")


def test_instructions_and_excluded_files_are_not_guarded(ws, assistant):
    ws.append(CONFIG, "exclude: [suppliers/]\n")
    for path in ("AGENTS.md", "CLAUDE.md", TOPIC):
        with_entries(ws, path)
        assert assistant.asks_to_write(SHORT, path) == ""
        assert "gone" not in assistant.runs(f": > {path}")


@pytest.mark.parametrize(
    "command", [f"echo '# Notes' > {TOPIC}", "rm -r memory/suppliers", "git clean -fdxq"]
)
def test_a_topic_file_that_a_shell_command_wiped_comes_back(ws, assistant, command):
    assistant.start()
    with_entries(ws, TOPIC)
    assert f"bookend restore {TOPIC}" in assistant.runs(command)
    assert assistant.runs("ls") == ""
    ws.ok("restore")
    assert has_entries(ws, TOPIC)


def test_many_files_that_go_at_once_come_back_and_a_change_of_branch_is_no_loss(ws, assistant):
    topics = [f"memory/suppliers/number-{number}.md" for number in range(8)]
    for seed, path in enumerate(topics, 1):
        ws.write(path, bullets(4, seed))
    ws.commit()
    with_entries(ws, TOPIC)
    assistant.start()
    assert [assistant.runs("git checkout -q HEAD~1"), assistant.runs("git checkout -q main")] == ["", ""]
    assert "4 more files" in assistant.runs("rm -r memory/suppliers")
    ws.ok("restore")
    assert has_entries(ws, TOPIC)
    assert all((ws.root / path).exists() for path in topics)


def test_what_the_person_cleaned_away_comes_back_with_no_hook_in_between(ws, assistant):
    with_entries(ws, TOPIC)
    assistant.start()
    ws.git("clean", "-fdxq")
    ws.ok("restore")
    assert has_entries(ws, TOPIC)


def test_what_was_written_by_hand_outlives_its_worktree(ws):
    ws.git("worktree", "add", "-q", "../side")
    side = Sandbox(ws.root.parent / "side")
    with_entries(side, TOPIC)
    with_open_items(side)
    side.append(TODAY, "- 14:40 Event: the mister nozzles need descaling\n")
    Assistant(side).start()
    assert ws.findings() == set()
    ws.git("worktree", "remove", "--force", side.root)
    ws.ok("restore")
    assert has_entries(ws, TOPIC)
    assert "descaling" in ws.read(TODAY)
    assert THREAD in ws.read(STATE)


def test_threads_and_tasks_that_vanish_are_named_once_and_come_back(ws, assistant):
    old = ws.read(STATE)
    with_open_items(ws)
    assert assistant.asks_to_write(old, STATE) == ""
    said = assistant.writes(STATE, old)
    assert "Cold frames" in said
    assert "shade cloth" in said
    assert assistant.runs("ls") == ""
    ws.ok("checkpoint", "carried on")
    ws.ok("restore")
    assert THREAD in ws.read(STATE)
    assert TASK in ws.read(STATE)


def test_a_thread_that_a_commit_holds_is_named_too_with_a_command_that_shows_it(ws, assistant):
    said = assistant.runs(f"sed -i.old '/Seed catalogue/d' {STATE}")
    assert "Seed catalogue" in said
    assert "-- **Seed catalogue" in ws.git(*said.split("`")[1].split()[1:])


@pytest.mark.parametrize(
    "command",
    [
        "bookend checkpoint --close 'Cold frames' --done 'shade cloth'",
        "bookend checkpoint --update 'Cold frames: bought second-hand instead'",
        f"bookend checkpoint --close 'Seed catalogue' && cat {STATE}",
        f"sed -i.old 's/ask Hollis for a quote/ordered/; s/. . Buy/[x] Buy/; /north vent/d' {STATE}",
        f"bookend note 'closed the seed catalogue' && sed -i.old '/Seed catalogue/d' {STATE}",
        "for words in metric greenhouses Calibrate flash; do bookend forget $words; done",
        "git stash -qu",
        "git add -A && git commit -qm Save && git checkout -q HEAD~2",
        f"mv {TOPIC} memory/compost.md",
    ],
)
def test_honest_work_raises_no_alarm(ws, assistant, command):
    with_open_items(ws)
    with_entries(ws, TOPIC)
    assistant.start()
    assert assistant.runs(command) == ""
    assert "warning memory-wiped" not in ws.findings()


def test_a_shared_session_is_not_told_the_words(ws, assistant):
    call = {"sessionKey": "agent:main:group:garden", "params": {"path": MEMORY, "content": SHORT}}
    said = assistant.reply("openclaw", "before_tool_call", **call)["text"]
    assert MEMORY in said
    assert "metric" not in said


@pytest.mark.parametrize(
    "way_out", ["git merge --abort", f"sed -i.old '/^[<=>]\\{{7\\}}/d' {TODAY} {MEMORY} {STATE}"]
)
def test_a_merge_conflict_that_comes_and_goes_loses_nothing(ws, assistant, way_out):
    for seed, branch in enumerate(("left", "right")):
        ws.git("checkout", "-qb", branch, "main")
        ws.append(TODAY, bullets(1, seed))
        ws.append(MEMORY, bullets(1, seed + 2))
        ws.edit(STATE, "photos are being taken", f"photos of the {branch} bench")
        ws.commit()
    assistant.start()
    assert "restore" not in assistant.runs("git merge left || true")
    assert "restore" not in assistant.runs(way_out)
    assert "daily-overwritten" not in ws.errors()


def test_what_a_command_removed_in_a_sandbox_raises_no_alarm(ws, assistant):
    with_open_items(ws)
    assistant.start()
    with read_only_git():
        ws.ok("forget", "--erase", "shade cloth")
        ws.ok("checkpoint", "--close", "Cold frames")
    assert assistant.used("Bash", {"command": f"bookend checkpoint; cat {STATE}"}) == ""
    assert ws.spawn("grep", "-r", "shade cloth", ".").stdout == ""
