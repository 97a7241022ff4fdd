"""Past a limit, the answer is a refusal that names the file."""

import pytest

from bookend_lint.core.files import MAX_FILE_BYTES
from bookend_lint.day.request import MAX_BLOCK_LINES
from bookend_lint.history import source
from bookend_lint.lint.raw import MAX_FINDINGS
from bookend_lint.markdown import parser
from bookend_lint.markdown.document import MAX_LINES
from bookend_lint.workspace import config_file
from tests.faults.commands import READERS, WRITERS, hook
from tests.support.sandbox import CONFIG, REPOSITORY, STATE, STATE_TEXT, TODAY, YESTERDAY, credential

pytestmark = pytest.mark.slow
TOO_MUCH = {
    "bytes": "x" * (MAX_FILE_BYTES + 1),
    "lines": "- a\n" * (MAX_LINES + 1),
    "quotes": ">" * 200_000,
    "lists": "- " * 60 + "a\n",
}


@pytest.mark.parametrize("what", TOO_MUCH)
@pytest.mark.parametrize("name", WRITERS)
def test_a_writer_refuses_its_own_file(ws, name, what):
    words, path = WRITERS[name]
    before = ws.read(path) if (ws.root / path).exists() else ""
    ws.write(path, f"{before}\n{TOO_MUCH[what]}")
    complaint = ws.refused(*words)
    assert path in complaint
    assert "limit" in complaint


@pytest.mark.parametrize("what", TOO_MUCH)
@pytest.mark.parametrize("name", ["check", "brief", "recall", "status"])
def test_a_reader_names_the_note(ws, name, what):
    ws.append(YESTERDAY, TOO_MUCH[what])
    assert YESTERDAY in ws.refused(*READERS[name])


def test_a_huge_file_is_refused_unread(ws):
    with (ws.root / YESTERDAY).open("ab") as file:
        file.truncate(3_000_000_000)  # sparse, so it takes no room
    for name in READERS.keys() - {"nightly list"}:
        done = ws.run(*READERS[name])
        assert (name, done.returncode) == (name, 2)
        assert f"{YESTERDAY} has 3,000,000,000 bytes" in done.stderr
    assert YESTERDAY in hook(ws)


def test_another_file_s_size_does_not_keep_a_note_from_being_written(ws):
    ws.write(YESTERDAY, TOO_MUCH["bytes"])
    ws.ok("note", "the boiler was serviced")
    assert "the boiler was serviced" in ws.read(TODAY)


def test_the_cure_that_the_refusal_names_works(ws):
    ws.write("memory/dump.md", TOO_MUCH["bytes"])
    assert "exclude" in ws.refused("check")
    ws.append(CONFIG, "exclude: [memory/dump.md]\n")
    assert ws.errors() == set()


@pytest.mark.parametrize("what", ["bytes", "lines", "lists"])
def test_the_commit_that_cuts_a_file_down_is_not_refused_for_its_past(ws, what):
    today = ws.read(TODAY)
    for path in (STATE, TODAY):
        ws.append(path, TOO_MUCH[what])
    ws.commit()
    assert STATE in ws.refused("check", "--rev", "HEAD")
    ws.write(STATE, STATE_TEXT)
    ws.write(TODAY, today)
    ws.git("add", "-A")
    assert ws.errors("--staged") == set()
    ws.commit()
    assert ws.errors(command="audit") == set()


def test_an_unattended_check_goes_on_and_still_finds_a_credential(ws):
    ws.write(YESTERDAY, TOO_MUCH["bytes"])
    ws.append(TODAY, f"- {credential()}\n")
    assert ws.errors("--unattended") == ws.skipped("--unattended") == {"secret"}


def test_quotes_that_the_parser_would_read_over_and_over_are_refused(ws):
    ws.append(YESTERDAY, "> # a\nb\n" * 20_000)
    assert f"{YESTERDAY}:" in ws.refused("check")


def test_too_many_findings(ws, monkeypatch):
    monkeypatch.setattr("bookend_lint.lint.raw.MAX_FINDINGS", 3)
    ws.append(TODAY, "- Monday 2031-04-09\n" * 3)
    assert len(ws.report()["findings"]) == 3
    ws.append(TODAY, "- Monday 2031-04-09\n")
    assert f"{TODAY} has more than the limit of 3 findings" in ws.refused("check")


def test_too_many_rules_to_ignore(ws):
    ws.append(TODAY, f"<!-- bookend-ignore {'x ' * 190}-->\n" * 1_000)
    assert TODAY in ws.refused("check")


def test_too_many_files(ws, monkeypatch):
    monkeypatch.setattr(source, "MAX_FILES", 4)
    for name in READERS.keys() - {"nightly list"}:
        assert "memory/ holds more than the limit of 4 files" in ws.refused(*READERS[name])


def test_too_long_a_block(ws):
    assert "1,001 lines" in ws.refused("checkpoint", "--stdin", stdin="task: a\n" * (MAX_BLOCK_LINES + 1))


@pytest.mark.parametrize(
    "text",
    [
        "#" * (config_file.MAX_BYTES + 1),
        "exclude: " + "{a: " * 600,
        "exclude:\n- - &a0 x\n" + "".join(f"  - &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
    ],
    ids=["size", "nesting", "aliases"],
)
def test_too_much_config(ws, text):
    ws.write(CONFIG, text)
    assert CONFIG in ws.refused("check")


def test_the_manual_states_the_limits_that_the_code_has():
    manual = (REPOSITORY / "references/limits.md").read_text(encoding="utf-8")
    for limit, unit in (
        (MAX_FILE_BYTES, "bytes"),
        (MAX_LINES, "lines"),
        (parser.MAX_NESTING, "levels"),
        (parser.MAX_BLOCKS, "blocks"),
        (MAX_FINDINGS, "findings"),
        (source.MAX_FILES, "files"),
        (config_file.MAX_BYTES, "bytes"),
        (MAX_BLOCK_LINES, "lines"),
    ):
        assert f"| {limit:,} {unit} |" in manual


def test_a_correction_that_finds_nothing_names_the_note_that_it_could_not_read(ws):
    ws.write("memory/2031-04-01.md", "- the boiler is red\n" * 100_001)
    assert "memory/2031-04-01.md" in ws.refused("correct", "boiler is red", "boiler is blue")
