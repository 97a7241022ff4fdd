import pytest

from tests.support.sandbox import CONFIG, MEMORY


@pytest.fixture
def diary(folder):
    """Today is Wednesday, 2031-04-09."""
    folder.write(CONFIG, "preset: bookend\n")
    folder.write(MEMORY, "- The beds are raised.\n")
    folder.write("memory/2031-01-20.md", "- Question: who has the shed key?\n- [ ] lime the beds\n")
    folder.write("memory/2031-04-02.md", "- Decision: water at dawn\n- [ ] oil the shears\n")
    folder.write("memory/2031-04-08.md", "- Decision: water beds at dusk (replaces: water at dawn)\n")
    folder.write("memory/2031-04-09.md", "- [x] lime the beds\n")
    folder.write("memory/well.md", "- It is deep.\n\n## 2031-03-03\n\n- the water rose\n")
    return folder


def logged(ws, *words):
    return ws.report(*words, command="log")["results"]


def days(ws, *words):
    return [result["date"][5:] for result in logged(ws, *words)]


def test_dated_entries_come_oldest_first_in_the_form_of_recall(diary):
    assert days(diary) == ["01-20", "01-20", "03-03", "04-02", "04-02", "04-08", "04-09"]
    assert logged(diary, "shears") == diary.report("shears", command="recall")["results"]


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        (["--since", "yesterday"], ["04-08", "04-09"]),
        (["--until", "January"], ["01-20", "01-20"]),
        (["--since", "last week", "--until", "last week"], ["04-02", "04-02"]),
        (["--kind", "Decision"], ["04-02", "04-08"]),
        (["--kind", "decision", "--current"], ["04-08"]),
        (["watering", "the", "beds"], ["04-08"]),
        (["zeppelin"], []),
    ],
)
def test_filters(diary, flags, expected):
    assert days(diary, *flags) == expected


def test_current_lists_what_is_still_open(diary):
    assert [todo["text"] for todo in logged(diary, "--kind", "todo", "--current")] == ["[ ] oil the shears"]
    assert len(logged(diary, "--kind", "question", "--current")) == 1
    diary.append("memory/2031-04-09.md", "- Ede has it (answers: who has the shed key?)\n")
    assert logged(diary, "--kind", "question", "--current") == []
    assert "question (answered) [" in diary.ok("log", "--kind", "question")


def test_a_long_log_keeps_the_latest_and_says_so(diary):
    assert days(diary, "--limit", "2") == ["04-08", "04-09"]
    assert "--until 2031-04-08" in diary.ok("log", "--limit", "2")
    assert diary.report("--limit", "6", command="log")["truncated"]
    assert not diary.report("--limit", "7", command="log")["truncated"]


@pytest.mark.parametrize(
    "flags",
    [("--until", "soon"), ("--since", "today", "--until", "January"), ("--kind", "rumour"), ("--limit", "0")],
)
def test_a_bad_filter_is_refused(diary, flags):
    assert flags[0] in diary.refused("log", *flags)
