"""Input that is absurd but within the limits gets its answer.

No time is asserted. The sizes are such that quadratic work would not end within a test run.
"""

import pytest

from tests.faults.commands import BACKLOG, hook
from tests.support.sandbox import MEMORY, STATE, TODAY, YESTERDAY, bullets, note

pytestmark = pytest.mark.slow
MEGABYTE = 1_000_000


@pytest.mark.parametrize("unit", ["a", " ", "7", "`", "[", "password", "<!--"])
def test_a_megabyte_on_one_line(ws, unit):
    ws.append(TODAY, f"- 09:00 Event: a {unit * (MEGABYTE // len(unit))} z\n")
    assert ws.findings() == {"warning daily-size"}


def test_thousands_of_problems_on_one_line(ws):
    ws.append(TODAY, "- " + "Monday 2031-04-09, then " * 5_000 + "\n")
    assert len(ws.report("--select", "wrong-weekday")["findings"]) == 5_000


@pytest.mark.parametrize("path", [STATE, MEMORY])
def test_200_000_brackets_in_a_file_that_is_rewritten(ws, path):
    line = "- " + "[" * 200_000 + "\n"
    ws.append(path, line)
    assert ws.errors() == {"state-size" if path == STATE else "memory-size"}
    assert len(hook(ws)) < 10_000
    ws.ok("checkpoint", "--task", "Oil the hinges")
    ws.ok("forget", "metric units")
    assert line in ws.read(path)


def test_a_megabyte_of_indentation_in_the_backlog(ws):
    ws.write(BACKLOG, "- [ ] Chart the frost dates\n" + " " * MEGABYTE + "and the rain\n")
    assert ws.findings() == set()


def test_40_000_equal_lines_are_reported_and_come_back_when_lost(ws):
    line = "- 09:00 Event: pump is fine\n"
    ws.append(YESTERDAY, line * 40_000)
    assert "warning daily-duplicate" in ws.findings()
    ws.commit()
    ws.write(YESTERDAY, note("2031-04-08", ["swept the yard before the delivery"]))
    ws.ok("restore")
    assert ws.read(YESTERDAY).count(line) == 40_000


def test_a_note_that_repeats_itself_thousands_of_times_is_mended(ws):
    again = "# Memory: 2031-04-08\n- the pump is fine\n"
    ws.write(YESTERDAY, "".join(f"{again}## Round {number}\n" for number in range(4_000)))
    ws.ok("check", "--fix", "--select", "daily-duplicate")
    assert ws.read(YESTERDAY).count(again) == 1
    assert ws.read(YESTERDAY).count("## Round") == 4_000


def test_5_000_entries_in_memory(ws):
    entries = bullets(5_000)
    ws.append(MEMORY, entries + entries.splitlines()[17] + "\n")
    assert len(ws.report("--select", "memory-duplicate")["findings"]) == 1
    assert "says that already" in ws.refused("remember", entries.splitlines()[4_000][2:])


def test_5_000_equal_entries_are_erased_at_once(ws):
    before = ws.read(MEMORY)
    ws.append(MEMORY, "- The gate code changes weekly.\n" * 5_000)
    ws.ok("forget", "--erase", "gate code")
    assert ws.read(MEMORY) == before


def test_a_wrap_moves_5_000_items_from_the_state_to_the_note(ws):
    context, finished = bullets(2_500), bullets(2_500, seed=1)
    ws.edit(STATE, "## Recent Context\n\n", f"## Recent Context\n\n{context}")
    ws.edit(STATE, "## Pending Tasks\n\n", "## Pending Tasks\n\n" + finished.replace("- ", "- [x] "))
    ws.ok("wrap", "a quiet afternoon")
    assert len(ws.read(STATE).splitlines()) < 30
    kept = {line[-41:] for path in (STATE, TODAY) for line in ws.read(path).splitlines()}
    assert {line[-41:] for line in (context + finished).splitlines()} <= kept


def test_thousands_of_lost_lines_go_back_between_those_that_stayed(ws):
    start, added = ws.read(YESTERDAY), bullets(6_000)
    ws.write(YESTERDAY, start + added)
    ws.commit()
    ws.write(YESTERDAY, start + "".join(added.splitlines(keepends=True)[::2]))
    assert ws.ok("restore").count("\n+- ") == 3_000
    assert ws.read(YESTERDAY) == start + added


def test_more_broken_links_than_a_command_line_holds(ws):
    ws.append(MEMORY, "".join(f"- `memory/{number}{'a' * 200}.md`\n" for number in range(12_000)))
    assert len(ws.report("--select", "broken-link")["findings"]) == 12_000


def test_a_heading_and_a_link_with_half_a_megabyte_of_padding(ws):
    padding, about = " " * (MEGABYTE // 2), ".a; about: " * 50_000
    ws.append(TODAY, f"\n## Lessons{padding}of May\n\n- oil it (replaces: wax it (in: a{about}())\n")
    assert "oil it" in ws.ok("recall", "oil")


@pytest.mark.parametrize("unit", ["${", "<<'a ", "請,", "cd d; bookend note x; ", "bookend note $x | "])
def test_a_prompt_and_a_command_of_300_kilobytes(ws, unit):
    text = unit * (300_000 // len(unit))
    hook(ws, "UserPromptSubmit", prompt=text)
    command = f"bookend forget --erase x; {text}"
    assert '"ask"' in hook(ws, "PreToolUse", tool_name="Bash", tool_input={"command": command})


@pytest.mark.parametrize(
    "lines",
    [
        "- [ ] water the ferns\n- [x] water the ferns\n",
        "- Todo: water the ferns\n- did it (closes: water the ferns)\n",
        f"- Todo: water the ferns\n- did it (closes: water the ferns (in: {YESTERDAY}))\n",
    ],
    ids=["ticked", "by hand", "by a command"],
)
def test_one_chore_that_was_done_5_000_times(ws, lines):
    ws.write(YESTERDAY, "# Memory: 2031-04-08\n\n" + lines * 5_000)
    assert "ferns" not in ws.ok("log", "--kind", "todo", "--current")
    ws.append(YESTERDAY, "- [ ] water the ferns\n")
    assert ws.ok("log", "--kind", "todo", "--current").count("ferns") == 1


def test_10_000_lines_of_one_pattern_are_reworded_and_erased(ws):
    ws.append(MEMORY, "".join(f"- The walrus ate fish {number} in the pond.\n" for number in range(10_000)))
    ws.ok("checkpoint", "counted the fish")
    ws.commit()
    ws.write(MEMORY, ws.read(MEMORY).replace("the pond.", "the old pond.").replace("metric units", "feet"))
    assert "memory-wiped" not in ws.errors()
    ws.ok("forget", "--erase", "--all", "walrus")
    assert "walrus" not in ws.read(MEMORY)


def test_a_chore_whose_year_is_mistyped_is_overdue_and_its_misses_are_not_counted(ws):
    ws.edit(STATE, "## Pending Tasks\n\n", "## Pending Tasks\n\n- [ ] Sweep (every day) (due 1031-04-01)\n")
    briefing = ws.ok("brief")
    assert ("Sweep" in briefing, "(missed" in briefing) == (True, False)
