"""Where each rule draws its line, beyond the examples in its docstring."""

import pytest

from tests.support.sandbox import CONFIG, EVENTS, MEMORY, STATE, TODAY, YESTERDAY, bullets, note

LONG_RUN = bullets(12, words=14)

# The file, what is added to it, and the rule that must be the only one to fire, if any.
ADDITIONS = [
    (STATE, "```\n" + "x = 1\n" * 16 + "```\n", "state-dump"),
    (STATE, "```\nmake flash\n```\n", None),
    (STATE, "".join(f"- 2031-03-0{day}: watered bed {day}\n" for day in range(1, 7)), "state-dump"),
    (STATE, "".join(f"- 2031-05-0{day}: water bed {day}\n" for day in range(1, 7)), None),
    (STATE, "- See [the plan](plan.md).\n", "broken-link"),
    (
        STATE,
        "- See [it](../MEMORY.md#preferences), [it](MEMORY.md), `memory/` and [that](https://example.org).\n",
        None,
    ),
    (STATE, "- Notes are `memory/YYYY-MM-DD.md` or `memory/*.md`, and `[a](b.md)` is a link.\n", None),
    (TODAY, "\n## Desicions Made\n\n- Drip lines, because they save water.\n", "daily-format"),
    (TODAY, "- 14:40 Precision: two decimals\n- Session: second\n- 50:50 split agreed\n", None),
    (TODAY, "- 14:40 Evert: called about the roof\n- 14:41 Lessor: agreed the rent\n", None),
    (MEMORY, "- Reads USA Today, because it is short.\n", None),
    ("memory/3031-04-09.md", note("3031-04-09", ["a slip"]), "daily-date"),
    (TODAY, "- 14:61 Event: lunch\n", "daily-format"),
    (TODAY, "- User: the grower\n- Assistant: on call\n" * 2, None),
    (TODAY, f"\n{LONG_RUN}\n## Later\n\n{LONG_RUN}", "daily-duplicate"),
    (TODAY, f"\n{bullets(12, words=2)}\n## Later\n\n{bullets(12, words=2)}", None),
    (TODAY, note("2031-04-09", ["a second branch logged the same day"]), None),
    (TODAY, "```\n<<<<<<< HEAD\n=======\n>>>>>>> other\n```\n", None),
    (
        TODAY,
        "- 14:40 Event: 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f\n",
        None,
    ),
    (TODAY, "- 14:40 Event: \u202bمرحبا\u202c\n", None),
    (TODAY, "- 14:40 Event: open \u202etxt.exe\n", "hidden-text"),
    (MEMORY, '- Say "tomorrow" only with a date, because it goes stale.\n', None),
    (MEMORY, "- Sow next week (2031-04-14), because frost is over.\n", None),
    (MEMORY, "- Drip lines — they save water.\n- Raised beds\n  - kinder to the back\n", None),
    (MEMORY, "- Drip lines (until 2031-09-01)\n", "memory-rationale"),
    (MEMORY, "\n## Suppliers\n\n### North\n\n- Status: active\n\n### South\n\n- Status: active\n", None),
    (MEMORY, "\n## Other\n\n- Candidate: vents confidence: 0.12 status: staged\n", "memory-log"),
    (MEMORY, "\n## Outage of 2031-04-01\n\n- The pump house floods.\n", None),
    ("SOUL.md", "Never book Monday, April 15.\n", None),
    ("README.md", "<<<<<<< HEAD\n", None),
    ("TOOLS.md", "<<<<<<< HEAD\n", "conflict-marker"),
    ("state/nightly-backlog.md", "- [ ] Chart it\n  - by week\n- [x] Done\n- (none yet)\n", None),
    ("state/nightly-backlog.md", "- [ ] Chart it\n-[ ] Tidy up\n• [ ] Sweep\n", None),
    ("state/nightly-backlog.md", "- [ ] Chart it\n[ ] Tidy up\n", "backlog-format"),
    ("memory/04-07-2031.md", "- x\n", "daily-name"),
    ("memory/2031-13-01.md", "- x\n", "daily-name"),
    ("memory/2031-06-01-open-day.md", "# Open day\n\n- Bake.\n", None),
    ("memory/2031-04-10.md", note("2031-04-10", ["already tomorrow in Tokyo"]), None),
    ("memory/reports/2030-01-01.md", "# Report\n", None),
    ("memory/2031-04-07.md", "# Memory: 2031-04-07\n\nOnly prose.\n", "daily-format"),
    (
        "memory/2031-04-07-0900.md",
        "# Session: 2031-04-07\n\n- **Session ID**: 12\n- **Source**: chat\n",
        None,
    ),
]


@pytest.mark.parametrize(("path", "text", "rule"), ADDITIONS, ids=range(len(ADDITIONS)))
def test_an_addition(ws, path, text, rule):
    ws.write(path, (ws.read(path) if (ws.root / path).exists() else "") + text)
    assert {finding["rule"] for finding in ws.report()["findings"]} == ({rule} if rule else set())


def test_the_size_finding_points_at_the_first_entry_that_is_not_loaded(ws):
    ws.edit(MEMORY, "## Patterns", bullets(89) + "\n## Patterns")
    [finding] = ws.report()["findings"]
    assert ws.read(MEMORY).splitlines()[finding["line"] - 1].startswith("- Calibrate a probe")


def test_a_state_of_placeholders_is_a_fault_once_there_are_notes(ws):
    ws.write(
        STATE,
        "".join("- (none yet)\n" if line[0] == "-" else line for line in ws.read(STATE).splitlines(True)),
    )
    ws.commit()
    assert ws.findings() == {"warning state-thread"}


def test_old_notes_may_be_imported_first_moved_or_brought_back(repo):
    old = "memory/2030-01-05.md"
    repo.write(old, note("2030-01-05", EVENTS[:3]))
    assert repo.findings() == set()
    repo.write(TODAY, note("2031-04-09", EVENTS[3:]))
    repo.commit()
    repo.git("mv", old, "memory/2030-01-05-pump.md")
    assert repo.findings() == set()
    repo.git("reset", "--hard")
    repo.remove(old)
    repo.commit()
    repo.ok("restore")
    assert repo.findings() == set()


def test_memory_is_due_for_review_after_ninety_days_of_notes_and_not_of_holiday(ws):
    ws.now = "2031-08-01T10:00:00+02:00"
    assert ws.findings("--select", "memory") == set()
    ws.write("memory/2031-08-01.md", note("2031-08-01", ["back at work"]))
    assert ws.findings("--select", "memory") == {"warning memory-expired"}
    ws.ok("remember", "--reviewed")
    ws.commit()
    assert ws.findings("--select", "memory") == set()


@pytest.mark.parametrize("preset", ["openclaw", "marvin"])
def test_other_presets_ask_for_no_template(ws, preset):
    ws.write(CONFIG, f"preset: {preset}\npaths: {{notes: memory}}\n")
    ws.write("AGENTS.md", "Be kind.\n")
    ws.write(STATE, f"# Now\n\n{bullets(80)}")
    ws.append(MEMORY, bullets(100))
    ws.remove(YESTERDAY)
    assert ws.findings() == {"warning state-stamp", "warning daily-deleted"}
