import json
import random

import pytest

from tests.losses.test_store import files_holding
from tests.support.sandbox import EVENTS, MEMORY, STATE, TODAY, YESTERDAY, bullets, credential, note

NOTHING = "No note and no long-term memory has lost text.\n"
FLUSH = note("2031-04-09", ["a summary took the place of everything"])
A, B, C, D = (f"- {event}\n" for event in EVENTS[:4])
CODE = "```sh\npump --flush line two\n\nexit\n```\n"
NEW = "- something else entirely happened\n"

# What was committed, what replaced it, and what restore makes of the two.
WEAVES = {
    "above the new text": (f"# Day\n\n{A}{B}", f"# Day\n\n{NEW}", f"# Day\n\n{A}{B}{NEW}"),
    "with its headings": (
        f"# Day\n\n## Morning\n\n{A}\n## Noon\n\n{B}",
        f"# Day\n\n## Evening\n\n{NEW}",
        f"# Day\n\n## Morning\n\n{A}\n## Noon\n\n{B}\n## Evening\n\n{NEW}",
    ),
    "under headings that stayed": (
        f"# Day\n\n## Events\n\n{A}\n## Decisions\n\n{B}",
        f"# Day\n\n## Events\n\n{NEW}",
        f"# Day\n\n## Events\n\n{A}{NEW}\n## Decisions\n\n{B}",
    ),
    "into an emptied section": (
        f"# Day\n\n## Events\n\n{A}\n## Lessons\n\n{B}",
        "# Day\n\n## Events\n\n## Lessons\n",
        f"# Day\n\n## Events\n\n{A}\n## Lessons\n\n{B}",
    ),
    "with its title": (f"# The day\n\n{A}{B}", NEW, f"# The day\n\n{A}{B}{NEW}"),
    "with code and short items": (
        f"# Day\n\n{A}  - ok\n\n{CODE}",
        f"# Day\n\n{NEW}",
        f"# Day\n\n{A}  - ok\n\n{CODE}\n{NEW}",
    ),
    "around what stayed": (
        f"{A}{bullets(3)}{B}{bullets(3, 1)}",
        f"{A}{B}{NEW}",
        f"{A}{bullets(3)}{B}{bullets(3, 1)}{NEW}",
    ),
    "not what was reworded": (
        f"{bullets(6)}{C}",
        C.replace("new", "old"),
        bullets(6) + C.replace("new", "old"),
    ),
    "by time": (
        "- 09:00 Event: opened the vents\n- 11:00 Event: shut the gate\n",
        "- 10:00 Event: something else happened\n",
        "- 09:00 Event: opened the vents\n- 10:00 Event: something else happened\n"
        "- 11:00 Event: shut the gate\n",
    ),
    "into an empty file": (f"# Day\n\n{A}{D}", "", f"# Day\n\n{A}{D}"),
}


@pytest.mark.parametrize("name", WEAVES)
def test_where_lost_text_goes(repo, name):
    old, new, woven = WEAVES[name]
    repo.write(TODAY, old)
    repo.commit()
    repo.write(TODAY, new)
    repo.ok("restore")
    assert repo.read(TODAY) == woven
    assert not (repo.root / ".bookend").exists()


def test_each_of_several_overwrites_comes_back_once_and_in_order(repo):
    versions = [bullets(6, seed) for seed in range(4)]
    for text in versions:
        repo.write(TODAY, f"# Day\n\n{text}")
        repo.commit()
    repo.write(TODAY, f"# Day\n\n{versions[3]}".replace("\n", "\r\n").encode("utf-16"))
    repo.ok("restore")
    assert (repo.root / TODAY).read_bytes() == f"# Day\n\n{''.join(versions)}".replace("\n", "\r\n").encode()
    assert repo.findings(command="audit") == set()
    assert repo.ok("restore") == NOTHING


def test_a_dry_run_shows_the_diff_and_a_path_limits_the_work(ws):
    ws.write(TODAY, FLUSH)
    ws.remove(YESTERDAY)
    before = ws.files()
    assert f"+- 08:00 Event: {EVENTS[0]}" in ws.ok("restore", "--dry-run")
    assert ws.files() == before
    done = json.loads(ws.ok("restore", "-C", "memory", "2031-04-08.md", "--format", "json"))
    assert done["restored"] == [{"path": YESTERDAY, "lines": 3}]
    assert (ws.read(YESTERDAY), ws.read(TODAY)) == (note("2031-04-08", EVENTS[:2]), FLUSH)
    assert "bookend audit" in ws.refused("restore", "memory/2031-01-01.md")


def test_a_line_with_a_credential_comes_back_masked(ws):
    ws.append(TODAY, f"- 14:40 Event: the gateway took {credential()} at last\n")
    ws.commit()
    ws.write(TODAY, FLUSH)
    assert credential() not in ws.ok("restore")
    assert "the gateway took [redacted] at last" in ws.read(TODAY)


def test_dismissed_text_is_left_be_and_a_new_loss_is_not(ws):
    ws.write(TODAY, FLUSH)
    assert "PATH" in ws.refused("restore", "--dismiss")
    assert "history still holds" in ws.ok("restore", "--dismiss", TODAY)
    assert "aphids" not in ws.read(".bookend/baseline.json")
    assert ws.findings() == set()
    ws.commit()
    assert ws.findings(command="audit") == ws.findings("--range", "HEAD~2..HEAD") == set()
    assert ws.ok("restore") == NOTHING
    ws.write(TODAY, note("2031-04-09", ["and once again"]))
    assert ws.errors() == {"daily-overwritten"}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_restore_only_inserts_brings_every_lost_line_back_once_and_converges(repo, seed):
    draw, unique = random.Random(seed), iter(bullets(200, seed).splitlines())

    def text():
        shapes = [
            "{}\n",
            "{}\n",
            "{}\n  {}\n",
            "\n## Events\n\n",
            "\n##{}\n\n",
            "\nso {}\n\n",
            "\n```\n{}\n```\n\n",
        ]
        chosen = (shape.replace("##{}", "## a{}") for shape in draw.choices(shapes, k=draw.randint(1, 12)))
        return "# Day\n\n" + "".join(shape.format(next(unique), next(unique)) for shape in chosen)

    old, new = text() + f"{next(unique)}\n", text()
    repo.write(TODAY, old)
    repo.commit()
    repo.write(TODAY, new)
    repo.ok("restore")
    restored = repo.read(TODAY)
    for version in (old, new):
        remaining = iter(restored.splitlines())
        assert all(line in remaining for line in version.splitlines() if len(line) > 30)
    assert all(restored.count(line) == 1 for line in restored.splitlines() if len(line) > 30)
    assert restored.count("```") % 2 == 0
    assert repo.ok("restore") == NOTHING


def test_an_entry_that_no_commit_holds_is_missed_and_comes_back_in_its_place(ws):
    ws.ok("note", "sowed beans in bed one")
    ws.ok("note", "sowed beans in bed two")
    whole = ws.read(TODAY)
    ws.edit(TODAY, "- 14:45 Event: sowed beans in bed two\n", "")
    assert ws.errors() == {"daily-overwritten"}
    ws.git("checkout", "--", TODAY)
    ws.ok("restore")
    assert ws.read(TODAY) == whole


def test_a_note_that_no_commit_holds_comes_back_with_its_title(ws):
    ws.now = "2031-04-10T08:00:00+02:00"
    ws.ok("note", "sowed beans")
    ws.git("clean", "-fq")
    assert ws.errors() == {"daily-deleted"}
    ws.ok("restore")
    assert ws.read("memory/2031-04-10.md") == note("2031-04-10", ["sowed beans"])


def test_a_reworded_stashed_or_branched_entry_is_not_lost(ws):
    ws.ok("note", "sowed runner beans in bed one")
    ws.edit(TODAY, "bed one", "bed two")
    assert ws.findings() == set()
    ws.ok("note", "limed the cabbage patch")
    ws.edit(TODAY, "bed two", "bed one")
    ws.git("stash")
    assert ws.findings() == set()
    ws.git("stash", "branch", "side")
    ws.commit()
    ws.git("switch", "main")
    assert ws.findings() == set()


def test_the_state_and_memory_are_kept_too_but_may_be_edited(ws):
    ws.ok("checkpoint", "--task", "Lime the cabbage patch")
    ws.ok("remember", "--section", "preferences", "Likes a short list.")
    state, memory = ws.read(STATE), ws.read(MEMORY)
    ws.git("checkout", "--", ".")
    assert ws.findings() == {"warning memory-wiped"}
    ws.ok("restore")
    assert sorted(ws.read(MEMORY).splitlines()) == sorted(memory.splitlines())
    assert "- [ ] Lime the cabbage patch\n" in ws.read(STATE)
    ws.write(STATE, state.replace("- [ ] Lime the cabbage patch", "- [x] Lime the cabbage patch"))
    assert ws.findings() == set()


def test_dismissed_text_that_no_commit_holds_leaves_no_copy_and_no_hash(ws):
    ws.ok("note", "a private remark")
    ws.git("checkout", "--", TODAY)
    ws.ok("restore", "--dismiss", TODAY)
    assert files_holding(ws.root / ".git", "private remark") == []
    assert (ws.git("status", "--porcelain"), ws.findings()) == ("", set())


def test_an_entry_that_pre_commits_stash_erased_comes_back(ws, tmp_path):
    hooks = [
        {"id": "check", "entry": "bookend check --pre-commit"},
        {"id": "meanwhile", "entry": "bookend note 'written while the hooks ran'"},
    ]
    common = {"name": "hook", "language": "system", "always_run": True, "pass_filenames": False}
    config = {"repos": [{"repo": "local", "hooks": [hook | common for hook in hooks]}]}
    ws.write(".pre-commit-config.yaml", json.dumps(config))
    ws.git("add", "-A")
    ws.ok("note", "not staged yet")
    ws.spawn("pre-commit", "install", PRE_COMMIT_HOME=str(tmp_path))
    assert "Rolling back" in ws.spawn("git", "commit", "-m", "Save", PRE_COMMIT_HOME=str(tmp_path)).stderr
    assert "while the hooks ran" not in ws.read(TODAY)
    assert "refused" not in ws.ok("brief")
    ws.ok("restore")
    assert ws.read(TODAY).count("not staged yet") == ws.read(TODAY).count("while the hooks ran") == 1


def test_an_overwrite_that_the_versions_prove_gives_back_even_a_few_committed_lines(ws):
    ws.ok("checkpoint", "the summary is in the state as well")
    ws.commit()
    ws.ok("note", "never committed")
    whole = ws.read(TODAY)
    ws.write(TODAY, note("2031-04-09", EVENTS[2:]))
    ws.ok("restore")
    assert ws.read(TODAY) == whole


@pytest.mark.parametrize("committed", [False, True])
def test_a_deleted_note_gets_its_title_back_although_another_file_has_the_same_words(ws, committed):
    ws.now = "2031-04-10T08:00:00+02:00"
    ws.write("memory/index.md", "- Memory: 2031-04-10\n")
    ws.ok("note", "sowed beans")
    if committed:
        ws.commit()
    ws.append("memory/index.md", "- more\n")
    ws.remove("memory/2031-04-10.md")
    ws.ok("restore")
    assert ws.read("memory/2031-04-10.md") == note("2031-04-10", ["sowed beans"])


@pytest.mark.parametrize("committed", [False, True])
def test_an_entry_that_an_earlier_day_has_too_still_comes_back(ws, committed):
    ws.ok("note", "the backup ran fine")
    ws.commit()
    ws.now = "2031-04-10T14:45:00+02:00"
    ws.ok("note", "the backup ran fine")
    whole = ws.read("memory/2031-04-10.md")
    if committed:
        ws.commit()
    ws.remove("memory/2031-04-10.md")
    if committed:
        ws.commit()
    ws.ok("restore")
    assert ws.read("memory/2031-04-10.md") == whole


@pytest.mark.parametrize("committed", [False, True])
@pytest.mark.parametrize(
    ("old", "new"), [("met Jon", "met John Smith"), ("Jon is paid 91000 a year", "Jon is paid [redacted]")]
)
def test_correcting_or_redacting_a_short_entry_is_no_loss(ws, old, new, committed):
    ws.now = "2031-04-10T08:00:00+02:00"
    ws.ok("note", old)
    if committed:
        ws.commit()
    ws.edit("memory/2031-04-10.md", old, new)
    assert ws.findings() == set()
