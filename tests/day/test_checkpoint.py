import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.sandbox import CONFIG, MEMORY, STAMP, STATE, STATE_TEXT, TODAY, bullets

FLAGS = [
    *(
        "probes are in",
        "--thread",
        "Rain tank [high]: measure the roof next",
        "--update",
        "seed: at the printer",
    ),
    *("--close", "sensors: shipped", "--task", "Buy gutters", "--done", "probes"),
    *("--decision", "use zinc, because it lasts", "--lesson", "measure twice", "--question", "which side?"),
]
BLOCK = """\
Here is the block:

```text
summary: probes are in
- **Thread:** Rain tank [high]: measure
  the roof next
update: seed: at the printer
close: sensors: shipped
block: (none)
task: Buy gutters
done: probes
decision: use zinc, because it lasts
lesson: measure twice
question: which side?
```
"""
STATE_AFTER = """\
# Current State

> Last updated: 2031-04-09 14:45

## Active Threads

- **Seed catalogue** [LOW]: at the printer
- **Rain tank** [HIGH]: measure the roof next

## Recent Context

- Humidity is now sampled each minute.
- probes are in

## Pending Tasks

- [x] Order spare probes
- [ ] Buy gutters

## Notes

- The north vent sticks in frost.
"""
NOTED = """\
- 14:45 Formerly: **Seed catalogue** [LOW]: photos are being taken
- 14:45 Event: Closed thread (shipped): **Greenhouse sensors** [HIGH]: blocked on the gateway firmware
- 14:45 Event: Finished: Order spare probes
- 14:45 Decision: use zinc, because it lasts
- 14:45 Lesson: measure twice
- 14:45 Question: which side?
- 14:45 Checkpoint: probes are in
"""


@pytest.mark.parametrize(
    ("arguments", "stdin"), [(FLAGS, ""), (["--stdin"], BLOCK), (["-"], BLOCK.replace("\n", "\r\n"))]
)
def test_everything_in_one_call(ws, arguments, stdin):
    before = ws.read(TODAY)
    output = ws.ok("checkpoint", *arguments, stdin=stdin)
    assert (ws.read(STATE), ws.read(TODAY)) == (STATE_AFTER, before + NOTED)
    assert STATE in output
    assert f"{TODAY}: added 7 entries" in output
    assert ws.findings() == set()


def test_every_other_byte_stays(ws):
    def saved(text):
        return b"\xef\xbb\xbf" + text.replace("\n- ", "\n*   ").replace("\n", "\r\n").encode() + b"caf\xe9  "

    ws.write(STATE, saved(STATE_TEXT))
    ws.ok("checkpoint", *FLAGS)
    assert (ws.root / STATE).read_bytes() == saved(STATE_AFTER)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("**Updated:** Tue, April 1, 2031 2:30 PM PT (by hand)", "**Updated:** 2031-04-09 14:45 (by hand)"),
        ("*最終更新: 2031年4月1日（火）*", "*最終更新: 2031-04-09 14:45*"),
        ("_Last updated: not yet_", "_Last updated: 2031-04-09 14:45_"),
        ("Last updated:", "Last updated: 2031-04-09 14:45"),
        ("Last updated: 03/04/2031", "Last updated: 2031-04-09 14:45"),
        ("A remark.", "> Last updated: 2031-04-09 14:45\n\nA remark."),
    ],
)
def test_the_stamp_keeps_its_style(ws, before, after):
    ws.edit(STATE, STAMP, before)
    ws.ok("checkpoint")
    assert ws.read(STATE) == STATE_TEXT.replace(STAMP, after)


def test_with_no_zone_the_stamp_has_its_offset(ws):
    ws.write(CONFIG, "preset: bookend\n")
    assert ws.spawn("bookend", "checkpoint", TZ="Asia/Tokyo").returncode == 0
    assert "> Last updated: 2031-04-09 21:45 +09:00\n" in ws.read(STATE)


def test_three_items_of_context_stay_and_what_leaves_is_in_a_note_once(ws):
    ws.edit(STATE, "each minute.\n", "each minute.\n  - but not at night\n")
    for number in range(5):
        ws.ok("checkpoint", f"step {number}")
    assert "## Recent Context\n\n- step 2\n- step 3\n- step 4\n\n" in ws.read(STATE)
    assert "Earlier context: Humidity is now sampled each minute.\n  - but not at night\n" in ws.read(TODAY)
    assert ws.read(TODAY).count("step 0") == 1


def test_blocking_and_restating_a_thread(ws):
    ws.ok("checkpoint", "--block", "catalogue: the printer's quote", "--thread", "greenhouse sensors [LOW]")
    assert "**Seed catalogue** [LOW]: blocked on the printer's quote" in ws.read(STATE)
    assert "**Greenhouse sensors** [LOW]: blocked on the gateway firmware" in ws.read(STATE)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--close", "pond"], ["fits none", "Seed catalogue", "Greenhouse sensors"]),
        (["--update", "se: x"], ["fits none", "Seed catalogue", "Greenhouse sensors"]),
        (["--done", "gutters"], ["Order spare probes"]),
        (["--block", "seed"], ["waits for"]),
        (["--thread", "Pond [SOON]: dig"], ["HIGH"]),
        (["--stdin"], ["line 1", "`task:`"]),
    ],
)
def test_one_bad_request_stops_them_all(ws, arguments, expected):
    message = ws.refused("checkpoint", "a summary", "--lesson", "a lesson", *arguments, stdin="taks: dig")
    assert all(part in message for part in expected)


def test_a_missing_or_free_form_state_gets_what_it_needs(ws):
    ws.remove(STATE)
    ws.ok("checkpoint", "starting over")
    assert ws.findings() == set()
    ws.write(STATE, "Just some words.")
    ws.ok("checkpoint", "--task", "Dig")
    assert (
        ws.read(STATE)
        == "> Last updated: 2031-04-09 14:45\n\nJust some words.\n\n## Pending Tasks\n\n- [ ] Dig\n"
    )


def test_concurrent_checkpoints_lose_nothing(ws):
    tasks = [line[2:] for line in bullets(6).splitlines()]
    with ThreadPoolExecutor(6) as pool:
        done = list(pool.map(lambda task: ws.spawn("bookend", "checkpoint", "--task", task), tasks))
    assert {process.returncode for process in done} == {0}
    assert all(ws.read(STATE).count(task) == 1 for task in tasks)


def test_a_wrap_clears_finished_tasks_closes_the_day_and_only_proposes(ws):
    ws.write("state/ROUTINES.md", "## Evening Wrap\n\n- Shut the vents\n")
    ws.edit(STATE, "- [ ] Order", "- [x] Ticked by hand\n- [ ] Order")
    ws.append(
        "memory/2031-04-08.md",
        "- 10:00 Lesson: measure twice\n- 10:01 Lesson: once only\n- 18:00 Wrap: done\n",
    )
    known = "SQLite for readings because the pump house is often offline"
    memory = ws.read(MEMORY)
    wrapped = json.loads(ws.ok("wrap", *FLAGS, "--decision", known, "--format", "json"))
    assert "[x]" not in ws.read(STATE)
    assert ws.read(TODAY).count("Order spare probes") == ws.read(TODAY).count("Ticked by hand") == 1
    assert ws.read(TODAY).endswith("- 14:45 Wrap: probes are in\n")
    assert [(one["text"], one["times"]) for one in wrapped["proposals"]] == [
        ("measure twice", 2),
        ("use zinc, because it lasts", 1),
        ("once only", 1),
    ]
    assert (len(wrapped["threads"]), wrapped["questions"]) == (2, ["(2031-04-09) which side?"])
    assert wrapped["steps"] == ["Shut the vents"]
    assert ws.read(MEMORY) == memory
    ws.ok("note", "one more thing")
    assert ws.findings() == set()


def test_a_name_may_hold_a_colon(ws):
    ws.ok("checkpoint", "--thread", "Re: lease [HIGH]: sign", "--thread", "Re: invoice [LOW]: pay")
    ws.ok("checkpoint", "--update", "re: lease: signed")
    assert "- **Re: lease** [HIGH]: signed\n- **Re: invoice** [LOW]: pay\n" in ws.read(STATE)


@pytest.mark.parametrize(
    ("path", "command"), [(STATE, "checkpoint"), (MEMORY, "remember"), (MEMORY, "forget")]
)
def test_a_file_in_conflict_is_not_edited(ws, path, command):
    ws.append(path, "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> laptop\n")
    assert "merge conflict" in ws.refused(command, "ours")


def test_a_failed_paste_is_no_checkpoint(ws):
    assert "standard input" in ws.refused("checkpoint", "--stdin")
    assert "Only the stamp" in ws.ok("checkpoint")
