"""The steps by which each client shows that memory reaches the model unasked."""

from tests.clients.model import Turn
from tests.support.sandbox import MEMORY, note
from tests.support.spread import spread_a_large_memory

EVENT = "the peat compost from Holm was full of gnats"
RULE = "`sh tidy.sh` empties the seed drawer unless KEEP=1 is set"
RECALLED, CHANGED, NAMED = (
    "may bear on the prompt",
    "was changed outside this session",
    "names what you just ran",
)


def note_long_ago(ws):
    """Write an event that is too old to be in the briefing, and a lesson that is in it."""
    ws.write("memory/2031-01-15.md", f"# 2031-01-15\n\n- 09:00 Event: {EVENT}\n- 09:10 Lesson: {RULE}\n")
    for day in ("2031-04-01", "2031-04-02", "2031-04-03"):
        ws.write(f"memory/{day}.md", note(day, [f"swept the yard on {day}"]))


def assert_that_memory_arrives_unasked(ws, ask, shell):
    """`ask` sends a prompt and the model's turns, and returns the requests. `shell` makes a turn."""
    lines = spread_a_large_memory(ws)
    note_long_ago(ws)
    # The hooks cannot tell what this script does, so its change stands in for a person's in an editor.
    ws.write("tidy.sh", f"echo '- The well is forty metres deep.' >> {MEMORY}\n")
    first, second = ask("Shall we order peat compost for the spring?", shell("sh tidy.sh"))
    assert [first.count(line) for line in lines] == [1] * len(lines)
    assert first.count(EVENT) == 1
    assert EVENT in first.partition(RECALLED)[2]
    assert "forty metres deep" in second.partition(CHANGED)[2]
    assert RULE in second.partition(NAMED)[2]


def assert_that_nothing_said_is_lost(machine, *ask):
    """`ask` is the client's command, without its prompt."""
    machine.run_and_kill(*ask, "Holm pays upfront after all")
    reply = Turn(text="The figs are under fleece.")
    first, second = machine.run(*ask, "Remember that the figs are tender.", script=[reply, reply])
    assert 'The user said: "Holm pays upfront after all"' in first.partition("Not yet saved")[2]
    assert "nothing was written to memory" in second
    (third,) = machine.run(*ask, "hello")
    assert 'The assistant last said: "The figs are under fleece.' in third
    assert "nothing was written to memory" not in third
