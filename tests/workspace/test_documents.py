import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.facts.threads import read_thread
from bookend_lint.markdown import parser, plain
from bookend_lint.markdown.blocks import Edit
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import MemoryFile, Role
from tests.support.sandbox import EVENTS, MEMORY_TEXT, STATE_TEXT, note

INDENTS = st.sampled_from(["", "", "", "", " ", "  ", "  ", "   ", "    ", "      ", "\t"])
MARKERS = st.sampled_from(
    ["", "", "- ", "- ", "* ", "+ ", "1. ", "2. ", "01. ", "10) ", "> ", "# ", "## ", "-  "]
)
TEXTS = st.sampled_from(
    [
        "a",
        "a b ",
        "[x]: y",
        "**a**",
        "*a",
        "_a",
        "`a`",
        "~a",
        "1",
        "1.5",
        "09:00 a",
        "a #",
        "a\xa0",
        "| a |",
        "é",
    ]
    * 3
    + ["", "-", "1.", "===", "***", "#", "<b>", "> a", "~~~", "\\"]
)
WHOLE = st.sampled_from(
    ["", "", "", "```", "```", "```py", "````", "---", "<!-- a -->", "<!--", "-->", "## 1. a"]
)
LINES = st.lists(st.one_of(st.tuples(INDENTS, MARKERS, TEXTS).map("".join), WHOLE), max_size=7)


def document(text):
    return Document(MemoryFile("memory/a.md", Role.TOPIC), text.encode() if isinstance(text, str) else text)


@pytest.mark.slow
@settings(max_examples=3000)
@given(LINES)
def test_the_quick_reader_agrees_with_markdown_it_or_gives_up(lines):
    assert plain.parse(lines) in (None, parser.parse(lines, "a.md"))


@pytest.mark.parametrize("text", [STATE_TEXT, MEMORY_TEXT, note("2031-04-09", EVENTS) + "\n```sh\nls\n```\n"])
def test_the_quick_reader_takes_ordinary_files(text):
    assert plain.parse(text.splitlines()) == parser.parse(text.splitlines(), "a.md")


@given(st.binary(max_size=40), st.sampled_from([b"", b"\xef\xbb\xbf", b"\xff\xfe"]))
def test_no_edit_gives_the_same_bytes(data, mark):
    assert document(mark + data).edited([]).data == mark + data


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_an_edit_gives_utf8_and_keeps_each_other_lines_end(codec):
    mark = "" if codec.startswith("utf-8") else "\ufeff"
    saved = document(f"{mark}é\r\nb\nc\r\nd".encode(codec))
    assert saved.edited([]).data == saved.data
    written_as = "utf-8" if mark else codec
    assert saved.edited([Edit(2, 3, ["x", "y"])]).data == "é\r\nb\nx\r\ny\r\nd".encode(written_as)


@pytest.mark.parametrize(
    ("item", "name", "tag", "status"),
    [
        ("**Vents** [HIGH]: stuck: again", "Vents", "HIGH", "stuck: again"),
        ("**Vents:** stuck", "Vents", "", "stuck"),
        ("**Vents: north** [low] — stuck", "Vents: north", "LOW", "stuck"),
        ("[HIGH] Vents - stuck", "Vents", "HIGH", "stuck"),
        ("**[HIGH]** Vents: stuck", "Vents", "HIGH", "stuck"),
        ("**Vents** are stuck: see [PR](x) [HIGH]", "Vents", "HIGH", "are stuck: see [PR](x)"),
        ("Vents [ABC-12]: tagged [WIP]", "Vents [ABC-12]", "", "tagged [WIP]"),
        ("Vents", "Vents", "", ""),
    ],
)
def test_a_thread_is_read(item, name, tag, status):
    assert read_thread(item)[1:4] == (name, tag, status)
