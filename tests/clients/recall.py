"""The steps by which each client shows that memory reaches the model unasked."""

from tests.support.sandbox import MEMORY, note

DECISION = "no peat in the potting compost"
RECALLED, CHANGED = "may bear on the prompt", "was changed outside this session"


def decide_long_ago(ws):
    """Write a decision that is too old to be in the briefing."""
    ws.write("memory/2031-01-15.md", f"# 2031-01-15\n\n- 09:00 Decision: {DECISION}\n")
    for day in ("2031-04-01", "2031-04-02", "2031-04-03"):
        ws.write(f"memory/{day}.md", note(day, [f"swept the yard on {day}"]))


def assert_that_memory_arrives_unasked(ws, ask, shell):
    """`ask` sends a prompt and the model's turns, and returns the requests. `shell` makes a turn."""
    decide_long_ago(ws)
    # The hooks cannot tell what this script does, so its change stands in for a person's in an editor.
    ws.write("tidy.sh", f"echo '- The well is forty metres deep.' >> {MEMORY}\n")
    first, second = ask("Shall we order peat compost for the spring?", shell("sh tidy.sh"))
    assert first.count(DECISION) == 1
    assert DECISION in first.partition(RECALLED)[2]
    assert "forty metres deep" in second.partition(CHANGED)[2]
