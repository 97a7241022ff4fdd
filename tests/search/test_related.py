import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from bookend_lint.history.source import Source
from bookend_lint.search import Patience, consult
from bookend_lint.search.index import phrase
from bookend_lint.search.related import first_recorded, related
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import CONFIG, MEMORY, TODAY

OLD = "memory/2030-02-01.md"
VAN = "Deliveries go by van on Mondays"
ENTRIES = f"""\
- 09:00 Decision: {VAN}
- 09:10 Lesson: Fleece tears in a north wind, so peg it twice
- 09:20 Event: the accountant is Rosa
- 09:30 Checkpoint: deliveries by van are planned
- 09:40 Decision: 水泵由北方公司维修
"""


@pytest.fixture
def memory(folder):
    folder.write(CONFIG, "preset: bookend\n")
    folder.write(OLD, ENTRIES)
    return folder


def source(ws):
    return Source.on_disk(open_workspace(ws.root))


def outdated(ws, text, subject=()):
    facts = consult(
        source(ws),
        lambda index: related(index, text, subject, but=lambda fact: False),
    )
    return [(fact.path, fact.text) for fact in facts]


def test_a_decision_gets_the_facts_on_its_subject_and_no_others(memory):
    assert outdated(memory, "Deliveries go by courier on Fridays") == [(OLD, VAN)]
    assert outdated(memory, "Labels are printed on Mondays") == []


@pytest.mark.parametrize(
    ("event", "count"),
    [
        ("lunch with the accountant", 0),
        ("Imre is now the accountant", 1),
        ("Rosa is no longer the accountant", 1),
        ("水泵改为南方公司维修", 1),
        ("the kettle is now descaled", 0),
    ],
)
def test_an_event_gets_them_only_if_it_speaks_of_a_change(memory, event, count):
    assert len(memory.report(event, command="note")["related"]) == count


@pytest.mark.parametrize("command", [("remember",), ("note", "--kind", "decision")])
def test_what_was_written_in_the_last_hour_is_left_out(ws, command):
    ws.ok(*command, "Bread comes from the Holm bakery")
    ws.commit()
    ws.now = "2031-04-09T15:40:00+02:00"
    assert ws.report("Bread comes from the Lind bakery now", command="note")["related"] == []
    ws.now = "2031-04-09T15:50:00+02:00"
    reply = ws.ok("note", "Bread now comes from the Berg bakery")
    assert ("Holm bakery" in reply, "Lind bakery" in reply, reply.count("bookend forget")) == (True, False, 1)


@pytest.mark.parametrize(
    ("text", "subject", "named"),
    [
        ("Alice now prefers post for invoices", (), ["memory/alice.md"]),
        ("Prefers post for invoices", ("bob",), ["memory/bob.md"]),
        ("Carla now prefers post for invoices", (), []),
        ("Holm now pays at 45 days", (), ["memory/clients.md"]),
    ],
)
def test_only_a_fact_about_the_same_subject_is_named(memory, text, subject, named):
    for name in ("alice", "bob"):
        memory.write(f"memory/{name}.md", "- Prefers email for invoices\n")
    memory.write("memory/clients.md", "- Holm pays at 30 days\n")
    assert [path for path, _ in outdated(memory, text, subject)] == named


def test_what_was_replaced_is_left_out(memory):
    memory.append(OLD, f"- 10:00 Decision: customers collect (replaces: {VAN})\n")
    ((_, text),) = outdated(memory, "deliveries go by bicycle")
    assert text.startswith("customers collect")


def test_copies_count_once_and_the_curated_one_is_named(memory):
    memory.write("memory/2030-02-02.md", f"- Decision: {VAN}\n")
    memory.write(MEMORY, f"- {VAN}.\n")
    assert [path for path, _ in outdated(memory, "deliveries go by bicycle")] == [MEMORY]


def test_there_are_two_at_most_and_the_nearest_is_first(memory):
    memory.write(MEMORY, "".join(f"- Van {name} makes deliveries.\n" for name in "WXYZ"))
    found = outdated(memory, "deliveries go by electric van")
    assert len(found) == 2
    assert found[0] == (OLD, VAN)


def test_the_first_record_is_from_an_earlier_day(memory):
    memory.write("memory/2030-03-01.md", "- The accountant is Rosa.\n")

    def first(today):
        return consult(source(memory), lambda index: first_recorded(index, "accountant is Rosa", today))

    assert first(date(2030, 4, 1)).place == f"{OLD}:3"
    assert first(date(2030, 2, 1)) is None


def is_complete(ws, at_most):
    return consult(source(ws), lambda index: not index.unread, Patience(at_most, 20, 0))


def test_a_hurried_caller_reads_the_newest_files_keeps_them_and_waits_for_no_lock(memory):
    def newest_and_oldest(index):
        return [len(index.matching(phrase(f"bed{number}"))) for number in (0, 99)]

    for number in range(100):
        memory.write(f"memory/{date(2031, 4, 1) - timedelta(number)}-bed.md", f"- weeded bed{number}\n")
    assert consult(source(memory), newest_and_oldest, Patience(50, 20, 0)) == [1, 0]
    assert [is_complete(memory, 50) for _ in range(3)] == [False, False, True]
    assert consult(source(memory), newest_and_oldest, Patience(50, 20, 0)) == [1, 1]
    with closing(sqlite3.connect(memory.root / ".bookend/local/recall.sqlite")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert not is_complete(memory, 50)


def test_a_write_does_not_wait_for_years_of_notes_and_says_so(memory):
    memory.write(MEMORY, "- The boiler is serviced by Holm\n")
    for number in range(600):
        memory.write(f"memory/{date(2030, 12, 31) - timedelta(number)}-bed.md", "- weeded\n")
    before = memory.ok(
        "note", "--kind", "decision", "Deliveries go by van on Fridays, and Lind services the boiler"
    )
    assert "may be incomplete" in before
    assert "serviced by Holm" in before
    assert VAN not in before
    memory.ok("recall", "van")
    assert "may be incomplete" not in memory.ok("note", "--kind", "decision", "Lind sweeps the flue")


def test_finishing_a_task_does_not_wait_for_years_of_notes(ws):
    for number in range(600):
        ws.write(f"memory/{date(2030, 12, 31) - timedelta(number)}-bed.md", "- weeded\n")
    ws.append(TODAY, "- [ ] Order spare probes\n")
    ws.ok("checkpoint", "--done", "spare probes")
    assert f"(closes: Order spare probes (in: {TODAY}))" in ws.read(TODAY)
    assert not is_complete(ws, 0)
