import json
import os
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.search.recall import recall
from bookend_lint.workspace.locate import open_workspace
from tests.support.sandbox import CONFIG, MEMORY, TODAY, YESTERDAY, Sandbox, bullets, credential, note

INDEX, ARCHIVE = ".bookend/local/recall.sqlite", "memory/forgotten.md"


def results(ws, query, *flags):
    return json.loads(ws.ok("recall", "--format", "json", *flags, "--", query))["results"]


def texts(ws, query, *flags):
    return [result["text"] for result in results(ws, query, *flags)]


def standing(ws, query):
    return [(result["text"].partition(" (")[0], result["superseded"]) for result in results(ws, query)]


def write_note(ws, day, *events):
    ws.write(f"memory/{day}.md", note(day, events))


def test_a_result_says_where_when_and_what(ws):
    assert results(ws, "who delivered the compost?") == [
        {
            "id": "p8hnsfw",
            "subject": "",
            "path": YESTERDAY,
            "line": 4,
            "date": "2031-04-08",
            "kind": "event",
            "text": "the wholesaler delivers compost on odd weeks only",
            "superseded": False,
            "status": "current",
            "personal": False,
            "author": None,
        }
    ]
    assert f"{YESTERDAY}:4: 2031-04-08 event [p8hnsfw]: the wholesaler" in ws.ok("recall", "compost")
    assert "Nothing" in ws.ok("recall", "zeppelin")


def test_every_memory_file_is_searched_and_no_other(ws):
    ws.write("memory/suppliers/peat.md", "# Peat\n\n```\nquince --dry\n```\n")
    ws.write("memory/nightly-builds.md", "# Builds\n\n## 2031-04-02 Done\n\n- charted quince\n")
    ws.append(MEMORY, "- Keep the quince, because it sells.\n")
    for path in ("README.md", "AGENTS.md"):
        ws.write(path, "quince\n")
    ws.write("USER.md", "- Likes quince.\n")
    assert {found["kind"]: found["date"] for found in results(ws, "quince")} == {
        "decision": None,
        "builds": "2031-04-02",
        "topic": None,
        "persona": None,
    }


def test_an_undated_line_is_dated_by_git_but_since_leaves_it_out(ws):
    ws.append(MEMORY, "- Keep the quince.\n")
    ws.commit()
    assert [found["date"] for found in results(ws, "quince")] == ["2031-04-09"]
    assert texts(ws, "quince", "--since", "last week") == []


def test_front_matter_and_a_file_s_name_are_found(ws):
    ws.write("memory/suppliers/peat.md", "- Thirty days net.\n")
    ws.write("memory/terms.md", "---\ntags: [haulage]\n---\n\n- Pallets go back.\n")
    assert texts(ws, "peat") == texts(ws, "suppliers") == ["Thirty days net."]
    assert texts(ws, "haulage") == ["tags: [haulage] → Pallets go back."]


def test_a_heading_comes_with_what_still_holds_under_it(ws):
    lines = ["## Boiler", "- burns oil", "- burns gas (replaces: burns oil)", "- 40 kW", "## Van", "- is red"]
    ws.write("memory/2031-03-01.md", "\n".join(lines))
    assert texts(ws, "boiler") == ["Boiler → burns gas (replaces: burns oil) | 40 kW"]


@pytest.mark.parametrize(
    ("entry", "query"),
    [
        ("bought a dibber", "what did we buy"),
        ("moved the ledger to PostgreSQL", "postgres"),
        ("決済の締め切りは金曜日です", "締め切りはいつ"),
        ("把温室的传感器换成了新型号", "传感器"),
        ("заказали новые датчики", "датчиков"),
        ("met at the Café Müller", "cafe muller"),
        ("shipped it 🎉", "🎉"),
        ("die Tropfbewässerung läuft", "Bewässerung"),
        ("أصلحنا المضخة", "مضخة"),
        ("paid INV20977", "0977"),
        ("reran the subjob", "job"),
        ("to be or not to be", "to be or not"),
    ],
)
def test_other_forms_and_scripts_are_found(ws, entry, query):
    write_note(ws, "2031-03-01", entry)
    assert texts(ws, query)[0] == entry


def test_a_neighbour_helps_a_match_and_is_none_itself(ws):
    write_note(ws, "2031-03-01", "the boiler was serviced", "the invoice came to 300", "fed the cat")
    write_note(ws, "2031-03-02", "the invoice came to 12", "swept the yard")
    found = texts(ws, "boiler invoice")
    assert found.index("the invoice came to 300") < found.index("the invoice came to 12")
    assert len(found) == 3


def test_a_neighbour_does_not_outrank_a_real_match(ws):
    write_note(ws, "2031-03-01", "the boiler quote arrived")
    write_note(ws, "2031-03-02", "rang the plumber", "a quote for bulbs", "the boiler hums")
    ws.append(MEMORY, "- The plumber is Ede.\n- Get a quote first.\n- The boiler is old.\n")
    assert texts(ws, "plumber boiler quote")[0] == "the boiler quote arrived"


def test_an_entry_about_the_subject_beats_a_mention_and_a_question(ws):
    write_note(ws, "2031-03-01", "Twine: 4.20 a roll")
    write_note(ws, "2031-03-02", "tied the beans with twine")
    write_note(ws, "2031-03-03", "is there any twine?")
    assert texts(ws, "twine") == ["Twine: 4.20 a roll", "tied the beans with twine", "is there any twine?"]


@pytest.mark.parametrize(
    ("other", "query"), [("为什么灯又灭了", "为什么不买Fiskars？"), ("なぜ止まった", "なぜFiskars")]
)
def test_a_question_word_counts_for_nothing(ws, other, query):
    write_note(ws, "2031-03-01", "Fiskars太贵", other)
    assert texts(ws, query) == ["Fiskars太贵"]


def test_a_heading_helps_the_entries_under_it(ws):
    ws.write("memory/2031-03-01.md", f"## Boiler\n\n{bullets(5)}- paid 300\n\n## Van\n\n- paid 12\n")
    found = texts(ws, "boiler paid")
    assert found.index("paid 300") < found.index("paid 12")


def test_the_newer_of_equals_wins_even_among_many(ws):
    for day in ("2031-03-02", "2031-03-03", "2031-03-01"):
        ws.write(f"memory/{day}.md", "".join(f"- watered row {n}\n" for n in range(500)))
        (best,) = results(ws, "watered", "--limit", "1")
    assert (best["date"], best["line"]) == ("2031-03-03", 500)


def test_a_date_in_the_query_favours_that_time(ws):
    for day in ("2031-01-10", "2031-02-10", "2031-03-10"):
        write_note(ws, day, "pruned the vines")
    assert [found["date"] for found in results(ws, "pruning in February")][:2] == ["2031-02-10", "2031-03-10"]
    assert {found["path"] for found in results(ws, "2031-04-08")} == {YESTERDAY}


def test_a_period_in_words_finds_its_entries(ws):
    write_note(ws, "2031-03-01", "an accident happened yesterday")
    write_note(ws, "2031-04-02", "limed the beds", "oiled the shears")
    assert {found["path"] for found in results(ws, "what happened yesterday?")} == {YESTERDAY}
    assert texts(ws, "what did I oil last week") == ["oiled the shears"]
    assert len(texts(ws, "what did I accomplish last week")) == 2


def test_since_and_kind_narrow_before_the_limit(ws):
    ws.write("memory/2031-03-01.md", "## Lessons Learned\n\n- mulch early\n")
    write_note(ws, "2031-03-05", *(f"mulch on bed {n}" for n in range(50)))
    ws.append(MEMORY, "- Mulch is cheap.\n")
    assert texts(ws, "mulch", "--kind", "lesson", "--limit", "1") == ["mulch early"]
    assert len(texts(ws, "mulch", "--since", "2031-03-05", "--limit", "99")) == 50


@pytest.mark.parametrize("flags", [("--since", "spring"), ("--limit", "0"), ("--kind", "rumour")])
def test_a_bad_filter_is_refused(ws, flags):
    assert flags[0] in ws.refused("recall", "hose", *flags)


def test_a_reversed_decision_ranks_below_what_holds_now(ws):
    write_note(ws, "2031-03-01", "heat with oil")
    write_note(ws, "2031-03-02", "heat with gas (replaces: heat with oil)")
    write_note(ws, "2031-03-03", "burn pellets (replaces: heat with gas)")
    assert standing(ws, "oil") == [("burn pellets", False), ("heat with gas", True), ("heat with oil", True)]
    assert "2031-03-01 event (replaced) [" in ws.ok("recall", "oil")


def test_a_decision_that_was_restored_holds_again(ws):
    ws.append(MEMORY, "- Heat with oil.\n")
    write_note(ws, "2031-03-02", "burn pellets (replaces: heat with oil)")
    assert standing(ws, "oil") == [("burn pellets", False), ("Heat with oil.", True)]
    write_note(ws, "2031-03-03", "heat with oil (replaces: burn pellets)")
    assert dict(standing(ws, "oil")) == {
        "heat with oil": False,
        "Heat with oil.": False,
        "burn pellets": True,
    }


def test_the_archive_is_dated_and_never_current(ws):
    write_note(ws, "2031-03-01", "ship on Mondays by van")
    ws.write(
        ARCHIVE,
        "# Forgotten\n\n- 2031-04-02 Replaced: Ship on Mondays by van. (replaced by: Post on Fridays.)\n",
    )
    ws.append(MEMORY, "- Post on Fridays.\n")
    assert [(one["path"], one["date"], one["superseded"]) for one in results(ws, "ship mondays van")] == [
        (MEMORY, None, False),
        (ARCHIVE, "2031-04-02", True),
        ("memory/2031-03-01.md", "2031-03-01", True),
    ]


def test_an_archived_entry_with_no_successor_on_record_is_given_none(ws):
    ws.write(ARCHIVE, "- 2031-04-02 Replaced: Parcels go by van.\n")
    ws.append(MEMORY, "- Parcels are weighed.\n")
    assert [found["status"] for found in results(ws, "parcels go by van")] == ["replaced", "current"]


def test_what_was_nested_in_an_archived_entry_shares_its_fate(ws):
    ws.append(
        MEMORY, "- Parcels go by van.\n  - The driver is Ilka.\n- Pallets go by rail.\n  - Siding nine.\n"
    )
    ws.ok("remember", "Parcels go by post.", "--replaces", "Parcels go by van")
    ws.ok("forget", "Pallets go by rail")
    assert [(one["text"], one["status"]) for one in results(ws, "Ilka")] == [
        ("Parcels go by post.", "current"),
        ("The driver is Ilka.", "replaced"),
    ]
    assert [one["status"] for one in results(ws, "siding")] == ["forgotten"]


def test_what_has_expired_is_marked(ws):
    ws.append(MEMORY, "- The lane is closed (until 2031-04-01)\n")
    (found,) = results(ws, "lane")
    assert (found["status"], found["superseded"]) == ("expired", True)


def test_what_was_forgotten_is_found_and_can_be_remembered_again(ws):
    ws.ok("forget", "wet bulb")
    query = "calibrate the wet bulb in the greenhouses"
    assert standing(ws, query)[0] == (
        "Forgotten: Calibrate a probe against the wet bulb before trusting it.",
        True,
    )
    ws.append(MEMORY, "- Calibrate a probe against the wet bulb before trusting it.\n")
    assert (results(ws, query)[0]["path"], results(ws, query)[0]["superseded"]) == (MEMORY, False)


def test_the_index_follows_edits_and_deletions(ws):
    assert texts(ws, "aphids")
    ws.edit(TODAY, "aphids", "thrips")
    ws.remove(YESTERDAY)
    assert texts(ws, "aphids thrips compost") == ["found thrips on two trays of peppers"]
    assert ws.git("status", "--porcelain", ".bookend") == ""


def test_no_credential_is_stored_or_shown(ws):
    secret, key = credential(), credential("", 64)
    armour = "-----BEGIN " + "PRIVATE KEY-----"
    ws.write(f"memory/{secret}.md", f"- deploy with {secret}\n\n```\ndeploy\n{armour}\n{key}\n```\n")
    shown = ws.ok("recall", "deploy") + ws.ok("recall", "deploy", "--format", "json")
    stored = (ws.root / INDEX).read_bytes().decode("latin-1")
    assert "deploy with [redacted]" in shown
    assert not any(value[8:24].lower() in (shown + stored).lower() for value in (secret, key))


def test_escapes_and_odd_bytes_stay_text(ws):
    ws.write("memory/a\x1b[2Jb.md", b"- loam \x1b]0;title\x07 [bold]caf\xe9\n")
    ws.write("memory/2031-03-01.md", "- loam is in\r\n".encode("utf-16"))
    shown = ws.ok("recall", "loam")
    assert "\x1b" not in shown
    assert "[bold]" in shown
    assert "loam is in" in shown


def test_a_link_out_of_the_workspace_is_not_read(ws, tmp_path):
    (tmp_path / "outside.md").write_text("- zeppelin\n")
    (ws.root / "memory/2031-03-01.md").symlink_to(tmp_path / "outside.md")
    os.mkfifo(ws.root / "memory/2031-03-02.md")
    assert texts(ws, "zeppelin") == []


def test_of_a_huge_line_the_part_that_matches_is_shown(ws):
    ws.write("memory/2031-03-01.md", "- " + "[ word " * 150_000 + "zeppelin\n")
    (found,) = texts(ws, "zeppelin")
    assert found.endswith("zeppelin")
    assert len(found) <= 1000


def _run_sql(statement):
    def spoil(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(statement)

    return spoil


@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.write_bytes(b"not a database" * 99),
        lambda file: file.write_bytes(file.read_bytes()[:9000]),
        lambda file: (file.unlink(), _run_sql("CREATE TABLE other (thing)")(file)),
        _run_sql("UPDATE made_for SET mark = 'older'; UPDATE facts SET text = 'stale'"),
        lambda file: (file.unlink(), file.mkdir()),
        lambda file: (file.unlink(), os.mkfifo(file)),
        lambda file: (file.unlink(), file.symlink_to("../../MEMORY.md")),
    ],
    ids=["garbage", "cut short", "foreign", "older", "folder", "pipe", "link"],
)
def test_a_spoilt_index_changes_nothing(ws, spoil):
    found, files = results(ws, "compost"), ws.files()
    spoil(ws.root / INDEX)
    assert results(ws, "compost") == found
    assert ws.files() == files


def test_a_read_only_index_is_searched_past(ws, monkeypatch):
    results(ws, "compost")
    ws.edit(YESTERDAY, "compost", "gravel")
    connect, stored = sqlite3.connect, (ws.root / INDEX).read_bytes()

    def read_only(file, **options):  # permissions would not stop root
        return connect(file if file == ":memory:" else f"{file.as_uri()}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert len(texts(ws, "gravel")) == 1
    assert (ws.root / INDEX).read_bytes() == stored


def test_nothing_is_written_where_bookend_is_not_set_up(folder):
    write_note(folder, "2031-03-01", "fed the cat")
    assert texts(folder, "cat") == ["fed the cat"]
    assert not (folder.root / ".bookend").exists()


def test_erasing_removes_the_index(ws):
    results(ws, "compost")
    ws.ok("forget", "--erase", "delivers compost")
    assert not list((ws.root / INDEX).parent.glob("recall*"))


def test_any_text_is_a_query(tmp_path):
    ws = Sandbox(tmp_path)
    ws.write(CONFIG, "preset: bookend\n")
    write_note(ws, "2031-03-01", "zeppelin")
    workspace = open_workspace(ws.root)
    syntax = st.sampled_from([*'"*^:-(){}\0\udc80', " AND ", " NEAR(", "words:", "2031-02-30", "April 8-9"])

    @settings(max_examples=60)
    @given(st.lists(syntax | st.text(max_size=5), max_size=8).map("".join))
    def finds(noise):
        assert len(recall(workspace, noise).results) <= 1
        assert [found.text for found in recall(workspace, f"{noise} zeppelin").results] == ["zeppelin"]

    finds()
