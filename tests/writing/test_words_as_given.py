"""Each word given is stored, and each word that was there still is, or the command says otherwise."""

import re
import shutil
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.sandbox import MEMORY, STAMP, STATE, TODAY, Sandbox, credential

# TEXT stands for the given text. The other words only select, and so need not be stored.
WRITES = [
    ["note", "--", "TEXT"],
    ["note", "--kind=decision", "--replaces=aphids", "--", "TEXT"],
    ["note", "--date=2031-04-08", "--", "TEXT"],
    ["checkpoint", "--", "TEXT"],
    ["checkpoint", "--thread=TEXT"],
    ["checkpoint", "--thread=Freezer: TEXT"],
    ["checkpoint", "--thread=TEXT [LOW]: cold"],
    ["checkpoint", "--update=seed: TEXT"],
    ["checkpoint", "--block=seed: TEXT"],
    ["checkpoint", "--close=seed: TEXT"],
    ["checkpoint", "--task=TEXT"],
    ["checkpoint", "--lesson=TEXT"],
    ["checkpoint", "--question=why?", "--question=TEXT"],
    ["wrap", "--", "TEXT"],
    ["remember", "--", "TEXT"],
    ["remember", "--replaces=metric", "--", "TEXT"],
    ["remember", "--topic=frost", "--", "TEXT"],
    ["correct", "--", "three greenhouses", "TEXT"],
    ["nightly", "add", "--", "TEXT"],
]
# These are run with the text in the files, where somebody typed it.
MOVES = [
    ["checkpoint", "--update=Freezer [HIGH]"],
    ["checkpoint", "--update=Freezer: thawed"],
    ["checkpoint", "--close=Freezer"],
    ["checkpoint", "--drop=defrost"],
    ["checkpoint", "--postpone=defrost: 2031-05-01"],
    ["wrap", "--done=defrost", "one"],
    ["checkpoint", "--stdin"],
    ["forget", "icebox"],
    ["remember", "--move=icebox", "--topic=frost"],
    ["remember", "--replaces=icebox", "thawed"],
    ["correct", "icebox", "cooler"],
]
SAID_OTHERWISE = r"left out|backslash|written as|not recorded|Not recorded|was not logged|nothing was written"
TRICKY = [
    *(
        "-18",
        "+5",
        "−3",
        "-",
        "--",
        "–",
        ">5",
        "<5",
        "$5",
        "€",
        "5%",
        "#1",
        "#",
        "*",
        "**",
        "a*",
        "_",
        "~~",
        "`",
    ),
    *(
        "[[Anna]]",
        "__init__.py",
        "[ ]",
        "[x]",
        "[WIP]",
        "[high]",
        "(a)",
        ":",
        "a:",
        "10:30",
        "1.",
        "2)",
        "|",
        "\\",
    ),
    *(
        "none",
        "TBD",
        "🎉",
        "👩‍🌾",
        "नमस्ते",
        "温室",
        "e\u0301",
        "ß",
        "<!--",
        "<b>",
        "Decision:",
        "Earlier",
        "\t",
        "\n",
    ),
]
TEXTS = st.lists(st.sampled_from(TRICKY) | st.text(min_size=1, max_size=6), min_size=1, max_size=4).map(
    " ".join
)


def memory_text(ws):
    return "\n".join(data.decode() for path, data in ws.files().items() if path.endswith(".md"))


def missing_words(wanted, text):
    """A colon that only divides a name from its status, and a tag's case, are form and not words."""
    plain = text.replace("**", "").upper()
    return [word for word in wanted if word.replace("**", "").strip(":").upper() not in plain]


def run_in_a_copy(furnished, words, prepare=lambda ws: None):
    with tempfile.TemporaryDirectory() as folder:
        ws = Sandbox(shutil.copytree(furnished, Path(folder, "ws"), ignore=shutil.ignore_patterns(".git")))
        prepare(ws)
        before = memory_text(ws)
        done = ws.run(*words, stdin="summary: one\nsummary: two\nsummary: three\n")
        after = memory_text(ws)
    if done.returncode:
        assert (done.returncode, after) == (2, before)
    assert missing_words(set(before.split()) - {"14:30"}, after) == []
    return done, Counter(after.split("\n")) - Counter(before.split("\n"))


@pytest.mark.slow
@pytest.mark.parametrize("words", WRITES, ids=" ".join)
@settings(max_examples=8)
@given(text=TEXTS)
def test_each_word_given_is_stored(furnished, words, text):
    done, new_lines = run_in_a_copy(furnished, [word.replace("TEXT", text) for word in words])
    if not done.returncode and text.strip() != "-" and not re.search(SAID_OTHERWISE, done.stdout):
        assert missing_words(text.split(), "\n".join(new_lines)) == []


@pytest.mark.parametrize("words", MOVES, ids=" ".join)
@settings(max_examples=5)
@given(text=TEXTS.map(lambda text: " ".join(text.split())).filter(str.isprintable))
def test_each_word_that_was_there_still_is(furnished, words, text):
    def prepare(ws):
        ws.edit(STATE, "- **Seed", f"- **Freezer**: {text}\n  - {text}\n- **Seed")
        ws.edit(STATE, "- Humidity", f"- frost {text}\n- Humidity")
        ws.edit(STATE, "- [ ] Order", f"- [ ] defrost {text}\n- [ ] Order")
        ws.edit(MEMORY, "- Wants", f"- icebox {text}\n  {text}\n- Wants")

    run_in_a_copy(furnished, words, prepare)


def test_signs_and_markup_tell_tasks_and_threads_apart(ws):
    tasks = ["set to -18", "set to 18", "fix __init__", "fix init", "pay $5", "pay €5"]
    ws.ok("checkpoint", *(f"--task={task}" for task in tasks), "--thread=C++: slow", "--thread=C#: fast")
    ws.ok("checkpoint", "--done=set to -18", "--done=pay €5", "--update=C#: -5% faster")
    state = ws.read(STATE)
    assert re.findall(r"\[x\] (.*)", state) == ["set to -18", "pay €5"]
    assert all(task in state for task in tasks)
    assert "- **C++**: slow\n- **C#**: -5% faster\n" in state


@pytest.mark.parametrize(
    ("typed", "request_", "expected"),
    [
        ("**Account**: -4200 EUR", "Account [HIGH]", "**Account** [HIGH]: -4200 EUR"),
        ("[ ] 🔥 **Account** [low] — owed", "Account: paid", "[ ] 🔥 **Account** [low] — paid"),
        ("[LOW] Account - owed", "Account [HIGH]", "[HIGH] Account - owed"),
        ("**Account**: owed [LOW]", "Account: paid", "**Account** [LOW]: paid"),
        ("**Account** [PRIVATE]", "Account [LOW]: paid", "**Account** [PRIVATE] [LOW]: paid"),
        ("**Account** [HIGH, PRIVATE]: owed", "Account [LOW]", "**Account** [LOW, PRIVATE]: owed"),
        ("Account [private - high]: owed", "Account: paid", "Account [private - high]: paid"),
        ("Account [PRIVATE, tax]: owed", "Account [LOW]: paid", "Account [PRIVATE, tax] [LOW]: paid"),
        ("**Account**: owed [HIGH/PRIVATE]", "Account [LOW]: paid", "**Account** [LOW/PRIVATE]: paid"),
        ("**Account**: owed [HIGH/PRIVATE]", "Account [LOW]", "**Account**: owed [LOW/PRIVATE]"),
        ("**Account** [LOW]: owed", "Account [HIGH, PRIVATE]", "**Account** [HIGH] [PRIVATE]: owed"),
        ("**Account**: owed", "Account: ask [private bank]", "**Account**: ask [private bank]"),
    ],
)
def test_a_thread_changes_only_where_it_is_asked_to(ws, typed, request_, expected):
    ws.edit(STATE, "- **Seed", f"- {typed}\n- **Seed")
    ws.ok("checkpoint", "--update", request_)
    assert f"- {expected}\n" in ws.read(STATE)


@pytest.mark.parametrize("line", ["Updated: the pump list", "As of April 2, the pump is broken"])
def test_what_only_looks_like_a_stamp_is_not_overwritten(ws, line):
    ws.edit(STATE, STAMP, line)
    for _ in range(2):
        ws.ok("checkpoint")
    assert f"# Current State\n\n> Last updated: 2031-04-09 14:45\n\n{line}\n" in ws.read(STATE)


@pytest.mark.parametrize(
    "ending",
    [
        "\nInsurance policy\n\nUpdated: 2024-03-01 by the broker\n",
        "\nInsurance policy\n\nLast updated: 2024-03-01\n",
        "\n### Insurance policy\nLast reviewed: never\n",
        "\n## Last updated: 2024-03-01\n",
        "\n---\nLast updated: 2024-03-01\n\nThe policy covers hail.\n",
    ],
)
@pytest.mark.parametrize("top", ["", "> Last updated: after the call about the loan"])
def test_a_dated_line_further_down_is_the_users(ws, top, ending):
    ws.write(STATE, ws.read(STATE).replace(STAMP, top) + ending)
    for _ in range(2):
        ws.ok("checkpoint")
    state = ws.read(STATE)
    assert state.endswith(ending)
    assert top in state
    assert state.count("> Last updated: 2031-04-09 14:45") == 1


@pytest.mark.parametrize(
    "text",
    [
        "# State\n\nInsurance policy\n\nUpdated: 2024-03-01\n\n## Notes\n",
        "# State\n\n- Insurance policy\n  - Last updated: 2024-03-01\n\n## Notes\n",
        "# State\n\nInsurance policy\n\nLast updated: 2024-03-01\n",
        "# State\n\nUpdated: 2024-03-01 by the broker\n\nLast updated: 2031-04-01\n\n## Notes\n",
        "## Insurance policy\n\nLast updated: 2024-03-01\n\n## Notes\n",
    ],
)
def test_a_date_near_the_top_may_be_the_users_too(ws, text):
    ws.write(STATE, text)
    ws.ok("checkpoint")
    assert "pdated: 2024-03-01" in ws.read(STATE)
    assert "Last updated: 2031-04-09 14:45" in ws.read(STATE)


def test_a_footer_below_a_rule_is_a_stamp(ws):
    text = ws.read(STATE).replace(STAMP, "") + "\n---\n\n*Last updated: 2031-04-01*\n"
    ws.write(STATE, text)
    ws.ok("checkpoint")
    assert ws.read(STATE) == text.replace("2031-04-01", "2031-04-09 14:45")


@pytest.mark.parametrize("line", ["- Reviewed: 2024-03-01", "\nLast reviewed: 2024-03-01 by the broker"])
def test_a_review_of_something_else_keeps_its_date(ws, line):
    ws.append(MEMORY, f"\n## Insurance\n{line}\n")
    ws.ok("remember", "--reviewed")
    assert line in ws.read(MEMORY)
    assert "Last reviewed: 2031-04-09" in ws.read(MEMORY)


@pytest.mark.parametrize(
    "words", [["forget", "is owed"], ["checkpoint", "--close", "owed"], ["correct", "owed", "due"]]
)
def test_text_that_cannot_be_decoded_is_not_moved(ws, words):
    for path, anchor in ((MEMORY, b"- Wants"), (STATE, b"- **Seed")):
        ws.write(path, ws.read(path).encode().replace(anchor, b"- Ren\xe9 is owed 50\n" + anchor))
    assert "save it as UTF-8" in ws.refused(*words)


def test_a_code_block_is_kept_as_given_next_to_its_entry(ws):
    code = f"```sql\n-- last 30 days\n\tSELECT  id\n\nFROM orders -- {credential()}\n```"
    for _ in range(2):
        ws.ok("note", f"the query:\n{code}\nis slow")
    (path,) = re.findall(r"Event: the query: \(code in `(.*)`\) is slow\n", ws.read(TODAY))
    assert ws.read(path) == code.replace(credential(), "[redacted]") + "\n"
    assert ws.findings() == set()


def test_no_line_of_standard_input_is_skipped_in_silence(ws):
    pasted = "```\ndecision: the blue tank\n```\nOne more:\n"
    pasted += "```\ntask: call Kurt\nblock: none\n```\ntask: outside\n"
    told = ws.ok("checkpoint", "--stdin", stdin=pasted)
    assert "the blue tank" in ws.read(TODAY)
    assert "call Kurt" in ws.read(STATE)
    assert all(part in told for part in ('line 4, "One more:"', 'line 9, "task: outside"', '"block: none"'))


def test_verbatim_keeps_a_guess_and_no_loss_follows(ws):
    text = f"the password is Office365x, not {credential()}"
    assert "--verbatim" in ws.ok("note", text)
    ws.ok("note", "--verbatim", "--kind", "lesson", text)
    ws.ok("remember", "--verbatim", text)
    ws.ok("forget", "the password is")
    for path in (TODAY, "memory/forgotten.md"):
        assert "the password is Office365x, not [redacted]" in ws.read(path)
    assert ws.findings() == {"warning secret"}


def test_the_hour_that_comes_twice_is_not_a_repeat(ws):
    for now in ("2031-10-26T02:40:00+02:00", "2031-10-26T02:45:00+01:00"):
        ws.now = now
        ws.ok("note", "checked the pump")
    assert ws.read("memory/2031-10-26.md").count("checked the pump") == 2
