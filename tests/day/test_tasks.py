"""Tasks, to-dos and questions: when they are due, and how they end."""

import pytest

from tests.briefing.test_brief import section
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY, note


def later(ws, *days):
    for day in days:
        ws.write(f"memory/{day}.md", note(day, [f"a quiet {day}"]))
    ws.now = f"{days[-1]}T09:00:00+02:00"


def test_a_relative_date_gets_its_day_and_is_due_on_it(ws):
    ws.ok("checkpoint", "--task", "Phone the notary tomorrow", "--thread", "Lease: sign by Friday")
    assert "Phone the notary tomorrow (due 2031-04-10)" in ws.read(STATE)
    ws.now = "2031-04-10T09:00:00+02:00"
    assert section(ws.ok("brief"), "Due") == [
        "- TODAY: Phone the notary tomorrow (due 2031-04-10)",
        "- Friday 2031-04-11: the thread Lease",
    ]


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_recurring_task_comes_back_once(ws, by_hand):
    ws.ok("checkpoint", "--task", "Send the list (every Friday)")
    ws.now = "2031-04-11T10:00:00+02:00"
    if by_hand:
        ws.edit(STATE, "[ ] Send", "[x] Send")
    ws.ok("wrap", *([] if by_hand else ["--done", "the list"]))
    assert ws.read(STATE).count("Send the list") == 1
    assert "- [ ] Send the list (every Friday) (due 2031-04-18)" in ws.read(STATE)
    assert ws.read("memory/2031-04-11.md").count("Finished: Send the list") == 1
    assert ws.findings() == set()


def test_any_other_date_is_mentioned_in_its_week_and_is_never_overdue(ws):
    told = ws.ok("checkpoint", "--task", "Book the hotel for 3 May", "--thread", "Fair: opens 2031-05-04")
    assert 'No due date was understood in "Book' in told
    ws.now = "2031-04-30T09:00:00+02:00"
    saturday, sunday = section(ws.ok("brief"), "Due")
    assert saturday.startswith("- Saturday 2031-05-03 is mentioned in: ")
    assert sunday == "- Sunday 2031-05-04 is mentioned in: the thread Fair"
    ws.now = "2031-05-05T09:00:00+02:00"
    assert section(ws.ok("brief"), "Due") == []


def test_a_date_in_what_is_nested_is_mentioned_too_unless_that_is_done(ws):
    ws.ok("checkpoint", "--task", "Move the office", "--task", "Paint the shed", "--thread", "Fair: planning")
    ws.edit(STATE, "Move the office\n", "Move the office\n  - [ ] book the van by 2031-04-11\n")
    ws.edit(STATE, "Paint the shed\n", "Paint the shed\n  - [x] buy paint by 2031-04-10\n")
    ws.edit(STATE, "planning\n", "planning\n  - the stand is built on 2031-04-12\n")
    assert section(ws.ok("brief"), "Due") == [
        "- Friday 2031-04-11 is mentioned in: Move the office",
        "  - [ ] book the van by 2031-04-11",
        "- Saturday 2031-04-12 is mentioned in: the thread Fair",
    ]


def test_a_missed_chore_is_due_on_its_next_day(ws):
    ws.ok("checkpoint", "--task", "Send the list (every Friday)")
    ws.now = "2031-05-02T09:00:00+02:00"
    (line,) = section(ws.ok("brief"), "Due")
    assert line.startswith("- TODAY: (missed 3 times) ")
    assert line.endswith("Send the list (every Friday) (due 2031-05-02)")


@pytest.mark.parametrize("change", ["--update=Roof [HIGH]", "--block=Roof: the insurer"])
def test_a_thread_keeps_its_words_and_its_deadline(ws, change):
    ws.edit(STATE, "- **Seed", "- **Roof**: quote due 20 April\n- **Seed")
    ws.commit()
    ws.now = "2031-05-02T09:00:00+02:00"
    ws.ok("checkpoint", change, change)
    assert "quote due 20 April" in ws.read(STATE)
    assert ws.read(STATE).count("insurer") == ("block" in change)
    assert section(ws.ok("brief"), "Due") == ["- OVERDUE since 2031-04-20: the thread Roof"]


def test_words_that_fit_a_task_and_another_to_do_are_refused(ws):
    ws.append(YESTERDAY, "- [ ] Return the spare probes\n")
    assert "Return the spare probes" in ws.refused("checkpoint", "--done", "spare probes")
    assert "fits none" in ws.refused("checkpoint", "--done", "Order spare probe")


def test_postponing_and_dropping_leave_a_record_and_no_loss(ws):
    ws.ok("checkpoint", "--task", "File the return by 2031-04-11")
    ws.commit()
    ws.ok("checkpoint", "--postpone", "the return: 25 April", "--drop", "spare probes")
    assert "- [ ] File the return by 2031-04-11 (due 2031-04-25)\n" in ws.read(STATE)
    assert "Formerly: File the return by 2031-04-11\n- 14:45 Event: Dropped: Order spare probes" in ws.read(
        TODAY
    )
    assert ws.findings() == set()
    assert "no one day to come" in ws.refused("checkpoint", "--postpone", "the return: 2031-01-01")


@pytest.mark.parametrize("flag", ["--done=plumber", "--drop=plumber", "--postpone=plumber: 2031-09-01"])
def test_a_notes_to_do_is_surfaced_until_it_is_closed(ws, flag):
    ws.append(YESTERDAY, "\n## Next steps\n\n- Call the plumber\n- [ ] Oil the gate\n")
    assert "- (2031-04-08) Call the plumber" in section(ws.ok("brief"), "To-dos of earlier notes")
    later(ws, "2031-04-20", "2031-04-21", "2031-04-22")
    assert len(section(ws.ok("brief"), "To-dos of earlier notes")) == 2
    ws.ok("checkpoint", flag)
    assert section(ws.ok("brief"), "To-dos of earlier notes") == ["- (2031-04-08) Oil the gate"]
    ws.append("memory/2031-04-22.md", "- [x] Oil the gate\n")
    assert "To-dos of earlier notes" not in ws.ok("brief")


@pytest.mark.parametrize("flag", ["--done", "--drop"])
def test_ending_a_task_closes_its_twin_in_the_notes(ws, flag):
    ws.append(YESTERDAY, "- [ ] order spare probes.\n")
    assert len(section(ws.ok("brief"), "Tasks")) == 1
    ws.ok("wrap", flag, "spare probes")
    assert section(ws.ok("brief"), "Tasks") == []
    assert ws.read(TODAY).count("Event: Finished") + ws.read(TODAY).count("Event: Dropped") == 1


def test_a_question_is_open_until_it_is_answered(ws):
    ws.ok("note", "--kind", "question", "Re: roof: is glass covered?")
    later(ws, "2031-08-01", "2031-08-02", "2031-08-03")
    assert section(ws.ok("brief"), "Open questions") == ["- (2031-04-09) Re: roof: is glass covered?"]
    assert "holds no answer" in ws.refused("checkpoint", "--answer", "glass")
    ws.ok("checkpoint", "--answer", "re: roof: yes: against hail")
    brief = ws.ok("brief")
    assert section(brief, "Open questions") == []
    assert "yes: against hail (answers: Re: roof: is glass covered?)" in brief


def test_a_near_twin_is_pointed_out(ws):
    told = ws.ok(
        "checkpoint", "--task", "Order two spare probes", "--thread", "Greenhouse sensor rollout: begun"
    )
    assert '"Order spare probes" is a task too' in told
    assert '"Greenhouse sensors" is a thread too' in told
    assert "too" not in ws.ok("checkpoint", "--task", "Paint the shed")


def test_a_dated_context_keeps_its_direction_and_its_newest(ws):
    dated = "- 2031-04-08: pump\n- 2031-04-05: roof\n- 2031-03-20: gate\n"
    ws.edit(STATE, "- Humidity is now sampled each minute.\n", dated)
    for minute in range(46, 50):
        ws.now = f"2031-04-09T14:{minute}:00+02:00"
        ws.ok("checkpoint", f"step {minute}")
    newest = [f"- 2031-04-09 14:{minute}: step {minute}" for minute in (49, 48, 47)]
    assert "\n".join(newest) + "\n\n## Pending" in ws.read(STATE)
    assert section(ws.ok("brief"), "Recent context") == newest
    assert ws.read(TODAY).count("step 46") == ws.read(TODAY).count("2031-03-20: gate") == 1


def test_the_review_keeps_offering_what_is_unkept_and_asks_about_stale_threads(ws):
    ws.ok(
        "wrap", "--lesson", "shade the probes", "--lesson", "label the valves", "--decision", "zinc gutters"
    )
    ws.commit()
    ws.ok("remember", "Always shade the probes.")
    ws.ok("forget", "zinc gutters")
    later(ws, "2031-07-01")
    wrapped = ws.report("--update", "seed: at the printer", command="wrap")
    assert [proposal["text"] for proposal in wrapped["proposals"]] == ["label the valves"]
    assert wrapped["stale_threads"] == ["Greenhouse sensors (unchanged since 2031-04-08)"]


def test_wrap_commits_the_memory_alone_and_only_if_asked_to(ws):
    head = ws.git("rev-parse", "HEAD")
    assert ws.report("one", command="wrap")["commit"] is None
    ws.append(CONFIG, "commit: true\n")
    ws.write("pump.py", "speed = 3\n")
    ws.git("add", "pump.py")
    ws.ok("remember", "--topic", "ab", "Likes tea.")
    ws.now = "2031-04-10T17:00:00+02:00"
    assert ws.report("two", command="wrap")["commit"] == ws.git("rev-parse", "HEAD")
    committed = ws.git("diff", "--name-only", head, "HEAD").split()
    assert committed == [MEMORY, TODAY, "memory/2031-04-10.md", "memory/ab.md", STATE]
    assert ws.git("status", "--short").split("\n") == [f"M {CONFIG}", "A  pump.py"]


def test_a_commit_that_the_hook_refuses_leaves_the_wrap_standing(ws):
    ws.append(CONFIG, "commit: true\n")
    ws.write(".git/hooks/pre-commit", "#!/bin/sh\necho not today >&2; exit 1\n")
    (ws.root / ".git/hooks/pre-commit").chmod(0o755)
    assert "not committed: git failed: not today" in ws.ok("wrap", "the day")
    assert "Wrap: the day" in ws.read(TODAY)


def test_a_long_wrapped_thread_is_one_entry_and_moves_whole(ws):
    wrapped = "".join(f"  stretch {number} of the hedge is to be cut back hard\n" for number in range(30))
    ws.edit(STATE, "- **Seed", f"- **Hedge** [LOW]: started\n{wrapped}- **Seed")
    ws.ok("checkpoint", "--close", "Hedge")
    assert "stretch" not in ws.read(STATE)
    assert wrapped in ws.read(TODAY)


def test_finishing_a_task_whose_rule_is_not_understood_says_that_it_ends(ws):
    ws.edit(STATE, "- [ ] Order", "- [ ] Bins (every 2nd Friday) (due 2031-04-11)\n- [ ] Order")
    assert "will not come back" in ws.ok("checkpoint", "--done", "Bins")
