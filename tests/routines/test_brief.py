import pytest

from tests.support.sandbox import MEMORY, STAMP, STATE, TODAY, YESTERDAY, bullets, credential, note


def section(brief, title):
    return next((part.splitlines()[1:] for part in brief.split("\n\n") if part.startswith(f"## {title}")), [])


def test_tasks_that_are_overdue_come_first(ws):
    ws.edit(
        STATE,
        "probes\n",
        "probes\n- [ ] Sow by May 1\n- [ ] Pay, due 2031-04-02\n- [ ] File the 2031-04-01 bill\n- [x] Dig\n",
    )
    assert section(ws.ok("brief"), "Tasks") == [
        "- OVERDUE: Pay, due 2031-04-02",
        "- Sow by May 1",
        "- Order spare probes",
        "- File the 2031-04-01 bill",
    ]


def test_an_item_shows_its_age_whatever_the_stamp_says(ws):
    ws.now = "2031-04-16T09:00:00+02:00"
    ws.ok("checkpoint", "back again", "--update", "seed: at the printer")
    ws.commit()
    brief = ws.ok("brief")
    assert section(brief, "Threads") == [
        "- (unchanged for 8 days, since 2031-04-08) **Greenhouse sensors** [HIGH]: "
        "blocked on the gateway firmware",
        "- **Seed catalogue** [LOW]: at the printer",
    ]
    assert section(brief, "Recent context")[0] == "- back again"


def test_without_git_the_journal_knows_the_age(folder):
    folder.write(MEMORY, "")
    folder.ok("checkpoint", "--thread", "Pond: dig")
    folder.now = "2031-04-20T09:00:00+02:00"
    folder.ok("checkpoint")
    assert "(unchanged for 11 days" in folder.ok("brief")


def test_it_reaches_back_over_a_break_dates_what_it_finds_and_marks_it_as_a_record(ws):
    ws.append(YESTERDAY, "\n## Open Questions\n\n- Who has the gate key?\n")
    ws.now = "2031-08-01T09:00:00+02:00"
    brief = ws.ok("brief")
    assert brief.startswith(
        "# Briefing for Friday, 2031-08-01 09:00\n\nThe state was last updated 113 days ago"
    )
    assert "not orders" in brief
    assert section(brief, "Open questions") == ["- (2031-04-08) Who has the gate key?"]


@pytest.mark.parametrize(
    "filler", [bullets(400), "".join(f"- {'温室' * 300}{n}\n" for n in range(50))], ids=["many", "wide"]
)
def test_it_stays_small_keeps_some_of_everything_important_and_says_what_it_left_out(ws, filler):
    ws.edit(STATE, "- The north", f"{filler}- The north")
    ws.edit(MEMORY, "- Never flash", f"{filler}- Never flash")
    ws.append(TODAY, "- 14:40 Decision: mulch, because it is dry\n")
    brief = ws.ok("brief")
    assert len(brief.encode()) <= 9000
    assert all(
        needed in brief for needed in ("gateway firmware", "Order spare probes", "Never flash", "mulch")
    )
    assert "of Also in the state (state/current.md)" in brief.splitlines()[-1]


def test_expired_entries_and_credentials_are_left_out(ws):
    ws.edit(MEMORY, "- Wants", f"- No calls (until 2031-04-01)\n- Push with {credential()}\n- Wants")
    assert section(ws.ok("brief"), "Preferences")[0] == "- Push with [redacted]"


def test_a_shared_briefing_has_the_date_and_names_alone(ws):
    expected = (
        "# Briefing for Wednesday, 2031-04-09 14:45\n\n## Threads\n- Greenhouse sensors\n- Seed catalogue\n"
    )
    assert ws.ok("brief", "--shared") == expected


def test_lost_text_and_refused_commits_are_told_once_and_errors_while_they_last(ws):
    ws.ok("brief")
    ws.write(".git/hooks/pre-commit", "#!/bin/sh\nexec bookend check --pre-commit\n")
    (ws.root / ".git/hooks/pre-commit").chmod(0o755)
    ws.write(TODAY, note("2031-04-09", ["nothing else is left"]))
    ws.edit(STATE, STAMP, "")
    assert ws.spawn("git", "commit", "-am", "Backup").returncode == 1
    ws.commit()
    ws.ok("brief", "--shared")
    refused, lost, error = section(ws.ok("brief"), "Needs attention")
    assert "refused 1 commit" in refused
    assert "bookend restore" in lost
    assert section(ws.ok("brief"), "Needs attention") == [error]


@pytest.mark.parametrize(
    ("log", "told"),
    [
        ("", ["- Has never run; the backlog has 1 item."]),
        ("## 2031-04-02\n\n- Old.\n", ["- Has not run since 2031-04-02; the backlog has 1 item."]),
        ("## 2031-04-02\n\n- Old.\n\n## 2031-04-09\n\n- Charted it.\n", ["- 2031-04-09", "- Charted it."]),
    ],
)
def test_the_night(ws, log, told):
    ws.write("state/nightly-backlog.md", "- [ ] Tidy up\n")
    ws.write("memory/nightly-builds.md", log)
    assert section(ws.ok("brief"), "Overnight") == told


def test_the_users_own_steps(ws):
    ws.write(
        "state/ROUTINES.md",
        "## Morning Briefing\n\n- Read the forecast\n\n## Evening Wrap\n\n- Shut the vents\n",
    )
    assert section(ws.ok("brief"), "The user's own steps") == ["- Read the forecast"]


def test_a_free_form_workspace_is_briefed_and_left_untouched(repo):
    repo.write(STATE, "# Now\n\nLast updated: 2031-04-09\n\n## Priorities\n\n1. Finish the pond\n")
    repo.write(MEMORY, "# Memory\n\n## About\n\nA nursery.\n\n## Hard lessons\n\n- Frost cracks hoses\n")
    repo.write(
        "sessions/2031-04-08.md",
        "# Session\n\n## Pond liner\n\nIt was too small.\n\n## Decisions\n\n- Reorder\n",
    )
    repo.commit()
    brief = repo.ok("brief")
    assert section(brief, "Also in the state") == ["- Priorities: Finish the pond"]
    assert section(brief, "Mistakes") == ["- Frost cracks hoses"]
    assert section(brief, "Decisions") == ["- (2031-04-08) Reorder"]
    assert all(needed in brief for needed in ("A nursery.", "(2031-04-08) Pond liner: It was too small."))
    assert not (repo.root / ".bookend").exists()


def test_a_shared_briefing_does_not_take_a_sentence_for_a_name(ws):
    ws.edit(
        STATE, "- **Seed", "- Waiting for the test result, and the grower is worried\n- Tax return\n- **Seed"
    )
    assert section(ws.ok("brief", "--shared"), "Threads")[1:3] == [
        "- (a thread with no name)",
        "- Tax return",
    ]


def test_a_date_after_a_persons_name_is_no_deadline(ws):
    ws.edit(STATE, "spare probes", "what was listed by Jon 2031-04-01")
    assert "OVERDUE" not in ws.ok("brief")
