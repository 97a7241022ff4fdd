"""`bookend import`."""

import json
import os
from datetime import datetime, timezone

import pytest

from tests.layouts.samples import BY_PRESET, HERMES, NANOBOT, auto_memory, lay_out, topic
from tests.support.sandbox import EVENTS, MEMORY, bullets, credential, note

HOUSES = "## North house\n\n- Status: heated\n\n## South house\n\n- Status: heated\n"
OPENCLAW = {
    MEMORY: f"# Farm\n\n{HOUSES}\n```\nvent --all\n```\n",
    "memory/2030-06-01.md": note("2030-06-01", EVENTS[:2])
    + "\n## Next steps\n\n- [ ] order twine\n  - jute\n",
    "memory/forgotten.md": f"# No Longer Current\n\n- 2030-07-01 09:00 Forgotten: {EVENTS[0]}\n",
}


@pytest.mark.parametrize("files", [*BY_PRESET.values(), OPENCLAW], ids=[*BY_PRESET, "openclaw"])
def test_a_layout_is_imported_once_and_left_as_it_is(ws, folder, files):
    source, before = lay_out(folder, files).files(), ws.files()
    assert "would add" in ws.ok("import", "--dry-run", folder.root)
    assert ws.files() == before
    ws.ok("import", folder.root)
    imported = ws.files()
    assert imported != before
    assert ws.errors() == set()
    assert "added 0 entries" in ws.ok("import", folder.root)
    assert ws.files() == imported
    assert folder.files() == source


def test_entries_keep_their_words_days_and_headings(ws, folder):
    ws.ok("import", lay_out(folder, OPENCLAW).root)
    assert "- [ ] order twine\n  - jute\n" in ws.read("memory/2030-06-01.md")
    kept = ws.read("memory/imported/memory.md")
    assert kept.count("- Status: heated") == 2
    assert "### South house" in kept
    assert "```\nvent --all\n```" in kept


def test_what_looks_like_a_time_or_a_label_stays_as_given(ws, folder):
    lines = ["9:16 is the shape of the posters", "**Decision:** open at 7:30 AM", "7:30 PM is closing time"]
    lay_out(folder, {MEMORY: "# Shop\n\n## Notices\n\n" + "".join(f"- {line}\n" for line in lines)})
    ws.ok("import", folder.root)
    assert ws.read("memory/imported/memory.md").splitlines()[-3:] == [f"- {line}" for line in lines]


def test_a_logs_entries_go_to_their_days(ws, folder):
    ws.ok("import", lay_out(folder, NANOBOT).root / "memory")
    assert f"- 10:00 Event: {EVENTS[2]}\n" in ws.read("memory/2031-04-03.md")


def test_feedback_becomes_a_rule_without_its_credential(ws, folder):
    secret = credential()
    lay_out(folder, {**auto_memory(""), "keys.md": topic("The keys", "reference", f"Deploy with {secret}")})
    ws.ok("import", folder.root)
    assert "Write tray labels in pencil." in ws.ok("brief")
    assert "since ink fades" in ws.read("memory/imported/labels.md")
    assert secret not in ws.read("memory/imported/keys.md")
    assert json.loads(ws.ok("recall", "liner Ghent", "--format", "json"))["results"][0]["date"]


def test_what_does_not_fit_goes_to_a_topic_file(ws, folder):
    ws.ok("import", lay_out(folder, {MEMORY: bullets(150)}).root)
    assert ws.errors() == set()
    for line in bullets(150).splitlines():
        assert line in ws.read(MEMORY) + ws.read("memory/imported/memory.md")


@pytest.mark.parametrize("how", [[], ["--erase"]])
def test_what_was_forgotten_does_not_come_back(ws, folder, how):
    ws.ok("import", lay_out(folder, HERMES).root)
    ws.ok("forget", *how, "boiler is in the shed")
    ws.ok("import", folder.root)
    assert "boiler is in the shed" not in ws.read(MEMORY)


def test_a_folder_without_other_memory_is_refused(ws):
    assert "no other memory" in ws.refused("import", "memory")
    assert "not a folder" in ws.refused("import", "nowhere")


@pytest.mark.parametrize(
    ("zone", "day"), [("America/Los_Angeles", "2031-03-10"), ("Asia/Tokyo", "2031-03-11")]
)
def test_an_undated_entry_gets_the_local_day_on_which_its_file_was_saved(ws, folder, zone, day):
    lay_out(folder, {MEMORY: "# Shop\n\n## Notices\n\n- The gate shuts at dusk\n"})
    saved = datetime(2031, 3, 11, 3, tzinfo=timezone.utc).timestamp()
    os.utime(folder.root / MEMORY, (saved, saved))
    assert ws.spawn("bookend", "import", folder.root, TZ=zone).returncode == 0
    assert f"## {day}" in ws.read("memory/imported/memory.md")


def test_it_brings_near_twins_and_names_all_that_it_leaves_out(ws, folder):
    ws.ok("remember", "Andrea likes tea")
    folder.write(
        MEMORY, "- Andrea likes tea\n- Andreas likes tea\n\n## Ben\n\n- In Bonn\n\n## Eva\n\n- In Bonn\n"
    )
    folder.write(
        "memory/holm.md", "---\nphone: 555\n---\n\n## Agreed 4200\n\n## Terms\n\n- In Bonn\n\n<!-- ask -->\n"
    )
    imported = ws.report(str(folder.root), command="import")
    assert sum(added["entries"] for added in imported["added"]) == 4
    left_out = ["phone: 555", "Agreed 4200", "<!-- ask -->", "Andrea likes tea"]
    assert [line["text"] for line in imported["left_out"]] == left_out
    again = ws.ok("import", folder.root)
    assert all(text in again for text in [*left_out, "added 0 entries"])
