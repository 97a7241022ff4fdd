"""What the other tools really do with their files, and what Bookend refuses to guess."""

import json
import re
import sys
from datetime import date

import pytest

from bookend_lint.core import lock
from bookend_lint.workspace import editor, find_root, note_names
from tests.layouts.samples import AUTO, BY_PRESET, HERMES, NANOBOT, auto_memory, lay_out
from tests.support.sandbox import CONFIG, EVENTS, TODAY, Sandbox, bullets, credential

pytestmark = pytest.mark.slow

HISTORY = "memory/history.jsonl"
CODEX = {
    "MEMORY.md": "# Task Group: probes\n",
    "memory_summary.md": "v1\n",
    "rollout_summaries/a.md": "- a\n",
}
KILO = dict.fromkeys(("project.md", "environment.md", "corrections.md", "manifest.json"), "")


@pytest.mark.parametrize("preset", BY_PRESET)
def test_after_init_no_folder_of_the_memory_is_a_workspace_of_its_own(repo, preset):
    lay_out(repo, BY_PRESET[preset]).ok("init", "--defaults", "--hook", "none")
    assert {find_root((repo.root / path).parent) for path in BY_PRESET[preset]} == {repo.root}


@pytest.mark.parametrize(
    ("files", "start", "tool"),
    [(CODEX, ".", "Codex"), (CODEX, "memories", "Codex"), (KILO, "memories", "Kilo")],
)
def test_a_layout_that_bookend_does_not_have_is_refused(folder, files, start, tool):
    lay_out(Sandbox(folder.root / "memories"), files)
    for command in (["check"], ["brief"], ["remember", "Likes tea."], ["init", "--defaults"]):
        assert tool in Sandbox(folder.root / start).refused(*command)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore case")
@pytest.mark.parametrize("path", ["memory.md", "Memory/2031-04-09.md", "state/Current.md"])
def test_memory_in_another_case_is_reported_wherever_it_is_judged(ws, path):
    ws.write(path, "- Kurt services the boiler.\n")
    ws.write("Memory/Allocator.cs", "// the project's own\n")
    ws.commit()
    is_read = path.startswith("state/")
    for view in ([], ["--staged"], ["--rev", "HEAD"]):
        found = ws.report("--select", "unread-memory", *view)["findings"]
        assert [finding["path"] for finding in found] == ([] if is_read else [path])
    assert ("Kurt" if is_read else path) in ws.ok("brief")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems ignore case")
def test_a_link_and_the_projects_own_documents_are_not_unread_memory(ws):
    ws.write("Memory/README.md", "The allocator.\n")
    (ws.root / "memory.md").symlink_to("MEMORY.md")
    assert ws.findings() == set()


@pytest.mark.parametrize(
    ("line", "is_reported"),
    [
        ("ordered the `tank`\\n- [ ] pay Kurt", True),
        ("ordered the tank.\\n\\n## Evening", True),
        ('join used "\\n- " and not ", "', False),
        ("escapes: \\n - newline, \\t - tab", False),
        ("backups are in D:\\n - the old disk", False),
        ("it prints ``a ` b\\n- c``", False),
    ],
)
def test_an_escaped_newline_is_reported_only_between_entries(ws, line, is_reported):
    ws.append(TODAY, f"- 14:40 Event: {line}\n")
    assert ws.findings() == ({"warning escaped-newline"} if is_reported else set())


@pytest.mark.parametrize(
    ("files", "start", "root"),
    [
        ({f"agents/bot/{path}": text for path, text in NANOBOT.items()}, "agents/bot/memory", "agents/bot"),
        ({"memory/agents/ann/MEMORY.md": "- Likes plums.\n"}, "memory/agents/ann", "memory/agents/ann"),
    ],
)
def test_another_agents_workspace_stays_its_own(ws, files, start, root):
    assert find_root(lay_out(ws, files).root / start) == ws.root / root


def vault(folder, pattern, *names):
    settings = json.dumps({"folder": "Daily", "format": pattern})
    notes = {f"Daily/{name}.md": "- swept the yard\n" for name in names}
    return lay_out(folder, {".obsidian/daily-notes.json": settings, **notes})


@pytest.mark.parametrize(
    ("pattern", "day", "name"),  # as Moment.js 2.31 gives them
    [
        ("GGGG/[W]WW/YYYY-MM-DD ddd", "2027-01-02", "2026/W53/2027-01-02 Sat"),
        ("YYYY/[Q]Q/[Week] W/Do MMM YY", "2031-01-02", "2031/Q1/Week 1/2nd Jan 31"),
        ("YYYY年M月D日", "2031-04-09", "2031年4月9日"),
        ("YYYYMMDD", "2031-04-09", "20310409"),
    ],
)
def test_a_name_is_spelt_as_obsidian_does_and_read_back(pattern, day, name):
    assert note_names.unknown_token(pattern) == ""
    assert note_names.name_for(pattern, date.fromisoformat(day)) == name
    assert note_names.day_named(pattern, name) == date.fromisoformat(day)


@pytest.mark.parametrize(
    ("pattern", "name", "reason", "is_read"),
    [
        ("gggg/[W]ww/YYYY-MM-DD", "2031/W15/2031-04-09", "`gggg`", True),
        ("YYYY-MM-DD HHmm", "2031-04-09 0830", "`HH`", True),
        ("YYYY-MM-DD dddd", "2031-04-09 Mittwoch", "English", True),
        ("YYYY-MM-DD dddd", "2031-04-09 quarta-feira", "English", True),
        ("YYYY/MMM/DD", "2031/Mai/01", "English", False),
        ("YYYY-DDDD", "2031-099", "`DDDD`", False),
        ("LL", "April 9, 2031", "`LL`", False),
        ("\\D YYYY-MM-DD", "D 2031-04-09", "`\\`", False),
        ("MM-DD", "04-09", "lacks the year", False),
    ],
)
def test_a_format_that_is_not_understood_is_named_and_gets_no_note(folder, pattern, name, reason, is_read):
    vault(folder, pattern, name)
    assert reason in folder.refused("note", "the walrus arrived")
    assert folder.findings() == {"warning unread-memory"}
    assert reason in folder.ok("brief")
    assert not is_read or "swept the yard" in folder.ok("log")
    folder.write(CONFIG, "preset: obsidian\npaths:\n  notes: days\n")
    folder.ok("note", "the walrus arrived")
    assert "walrus" in folder.read("days/2031-04-09.md")


@pytest.mark.parametrize(
    ("pattern", "names", "today"),
    [
        (
            "YYYY-MM-DD dddd",
            ["2031-04-08 Tuesday", "2031-04-08 meeting", "2031-04-07 trip"],
            "2031-04-09 Wednesday",
        ),
        ("D MMMM YYYY", ["8 April 2031", "Plans for 2031", "Books read 2030"], "9 April 2031"),
    ],
)
def test_notes_named_by_hand_do_not_make_the_vault_foreign(folder, pattern, names, today):
    vault(folder, pattern, *names).ok("note", "a walrus")
    assert "walrus" in folder.read(f"Daily/{today}.md")


def test_a_template_with_an_unknown_token_is_not_half_filled_in(folder):
    vault(folder, "YYYY-MM-DD", "2031-04-08")
    folder.write("Templates/Daily.md", "---\ncreated: {{date:YYYY-MM-DD HH:mm}}\n---\n")
    folder.ok("note", "the walrus arrived")
    assert folder.read("Daily/2031-04-09.md").startswith("# 2031-04-09\n")


def records(texts, first=1):
    rows = [
        {"cursor": number, "timestamp": "2031-04-08 10:00", "content": text}
        for number, text in enumerate(texts, first)
    ]
    return "".join(f"{json.dumps(row)}\n" for row in rows)


@pytest.mark.parametrize(
    ("kept", "errors"),
    [
        (range(500, 1500), set()),
        (range(1001, 2001), set()),
        (range(600, 1500), {"daily-overwritten"}),  # it never keeps so few
        ([*range(500), *range(1000, 1500)], {"daily-overwritten"}),  # nor drops any but the oldest
    ],
)
def test_only_nanobots_own_trimming_is_no_loss(repo, kept, errors):
    lines = records(bullets(2001).splitlines()).splitlines(keepends=True)
    lay_out(repo, {"memory/MEMORY.md": "- Tea.\n", HISTORY: "".join(lines[:1000])})
    repo.write(HISTORY, "".join(lines[row] for row in kept))
    assert repo.errors() == errors


@pytest.mark.parametrize(("moved", "found"), [(6, set()), (0, {"warning daily-deleted"})])
def test_nanobots_migration_is_no_loss_if_the_text_arrived(repo, moved, found):
    texts = [f"{text}\nseen by {name}" for text, name in zip(EVENTS, "uvwxyz", strict=False)]
    old = "".join(f"[2031-04-08 10:00] {text}\n\n" for text in texts)
    lay_out(repo, {**NANOBOT, "memory/HISTORY.md": old})
    (repo.root / "memory/HISTORY.md").rename(repo.root / "memory/HISTORY.md.bak")
    repo.write(HISTORY, records(texts[:moved]))
    assert repo.findings() == found
    repo.commit()
    assert repo.findings(command="audit") == found


def test_nanobots_filler_is_not_briefed_but_can_be_erased(repo):
    memory = "# Long-term Memory\n\n## Important Notes\n\n(Things to remember)\n\n(The well is dry)\n"
    texts = ["- [durable] Tea at four\n- [skip] said hello\nKeeps bees", "(nothing)"]
    briefing = lay_out(repo, {"memory/MEMORY.md": memory, HISTORY: records(texts)}).ok("brief")
    assert all(text in briefing for text in ("Tea at four", "Keeps bees", "The well is dry"))
    assert not any(text in briefing for text in ("hello", "(nothing)", "Things to remember"))
    repo.ok("forget", "--erase", "said hello")
    assert "hello" not in repo.read(HISTORY)


def test_init_names_each_file_that_nanobot_hides_from_git(repo):
    ignored = "/*\n!memory/\nmemory/*\n!memory/MEMORY.md\n!.gitignore\n"
    lay_out(repo, {".gitignore": ignored, "memory/MEMORY.md": "- Tea.\n", HISTORY: records(["rain"])})
    said = repo.ok("init", "--defaults", "--hook", "none")
    repo.git(*re.search("`git (add -f [^`]+)`", said)[1].split())
    assert set(repo.git("ls-files").splitlines()) == set(repo.files())


def test_hermes_is_not_advised_a_comment_for_which_it_hides_the_entry(repo, ws):
    text = f"Router password: {credential('x7', 12)}"
    lay_out(repo, {**HERMES, "memories/USER.md": text})
    ws.append(TODAY, f"- {text}\n")
    hints = [one.report("--select", "secret")["findings"][0]["hint"] for one in (repo, ws)]
    assert ["<!--" in hint for hint in hints] == [False, True]


def test_a_write_waits_for_hermes_own_lock(repo, monkeypatch):
    lay_out(repo, HERMES).ok("remember", "Keys hang here.")
    assert not (repo.root / "memories/MEMORY.md.lock").exists()
    monkeypatch.setattr(editor, "_HOSTS_LOCK_SECONDS", 0)
    with lock.hold(repo.root / "memories/MEMORY.md.lock", 0):
        assert "MEMORY.md.lock" in repo.refused("remember", "The gate sticks.")
    repo.ok("remember", "The gate sticks.")


def test_an_auto_memory_is_measured_without_what_its_host_strips(folder):
    stripped = "---\nname: index\n---\n<!--\n" + "a remark for people\n" * 300 + "-->\n"
    lay_out(folder, auto_memory()).write(f"{AUTO}/MEMORY.md", stripped + bullets(200))
    assert folder.findings("--select", "memory-size") == set()
    folder.append(f"{AUTO}/MEMORY.md", "- One too many.\n")
    (finding,) = folder.report("--select", "memory-size")["findings"]
    assert finding["line"] == stripped.count("\n") + 201


@pytest.mark.parametrize(
    ("field", "day"),
    [
        ("modified: 2031-03-05T23:30:10.346Z", "2031-03-05"),
        ('metadata: \n  modified: "2031-03-05"', "2031-03-05"),
        ("modified: 2099-01-01T00:00:00Z", "2031-04-09"),
        ("modified: last spring", "2031-04-09"),
    ],
)
def test_an_imported_auto_memory_keeps_the_day_on_which_it_was_modified(ws, repo, field, day):
    files = auto_memory("")
    lay_out(repo, {**files, "labels.md": files["labels.md"].replace("name: a topic", field)})
    ws.ok("import", repo.root)
    assert f"in pencil. (noted {day})" in ws.read("MEMORY.md")
