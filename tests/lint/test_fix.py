import random
from codecs import BOM_UTF8

import pytest

from bookend_lint.text.encoding import decode
from tests.support.sandbox import EVENTS, MEMORY, MEMORY_TEXT, STATE, STATE_TEXT, TODAY, bullets, note

PROTOCOL = "## Bookend Protocol\n\nRead the state.\n"
BLOCK = f"<!-- bookend:start -->\n{PROTOCOL}<!-- bookend:end -->\n"
NOTE = note("2031-04-09", EVENTS[2:])
RUN = bullets(12, words=14)

# The file, as it is found and as it is left.
FIXES = {
    "title": (TODAY, NOTE.partition("\n\n")[2], NOTE),
    "title after front matter": (
        TODAY,
        "---\na: b\n---\n" + NOTE.partition("\n\n")[2],
        f"---\na: b\n---\n{NOTE}",
    ),
    "kind": (TODAY, f"{NOTE}- 09:00 Desicion: mulch\n", f"{NOTE}- 09:00 Decision: mulch\n"),
    "saved twice": (TODAY, f"{NOTE}\n{NOTE}", NOTE),
    "saved twice, and more": (TODAY, f"{NOTE}{NOTE}- 09:00 Event: more\n", f"{NOTE}- 09:00 Event: more\n"),
    "block": (TODAY, f"{NOTE}{RUN}- between\n{RUN}", f"{NOTE}{RUN}- between\n"),
    "hidden": (
        TODAY,
        NOTE.replace("aphids", "a\U000e0041phids \u202eon\u202c"),
        NOTE.replace("aphids", "aphids on"),
    ),
    "section": (
        STATE,
        STATE_TEXT.replace("## Pending Tasks\n\n- [ ] Order spare probes\n\n", ""),
        STATE_TEXT.replace("[ ] Order spare probes", "(none yet)"),
    ),
    "misspelt section": (STATE, STATE_TEXT.replace("Pending Tasks", "Pending Taks"), STATE_TEXT),
    "entry": (MEMORY, MEMORY_TEXT + MEMORY_TEXT.splitlines(True)[-1], MEMORY_TEXT),
    "no protocol": ("AGENTS.md", "# Mine\n\n```\nopen", f"# Mine\n\n```\nopen\n```\n\n{BLOCK}"),
    "old protocol": (
        "AGENTS.md",
        f"Mine\n{BLOCK.replace('state', 'news')}Mine too",
        f"Mine\n{BLOCK}Mine too",
    ),
}


@pytest.mark.parametrize("name", FIXES)
def test_a_fix(ws, name):
    path, found, left = FIXES[name]
    ws.write(".bookend/protocol.md", PROTOCOL)
    ws.write(path, found)
    assert any(finding["fixable"] for finding in ws.report()["findings"])
    shown = ws.run("check", "--diff")
    assert (shown.returncode, ws.read(path)) == (1, found)
    assert f"+++ b/{path}" in shown.stdout
    ws.ok("check", "--fix", "--strict")
    assert ws.read(path) == left
    assert ws.ok("check", "--diff") == ""


def test_a_name_is_padded_unless_the_day_has_a_note(ws):
    for name in ("2031-4-7", "2031-04-7", "2031-4-8"):
        ws.write(f"memory/{name}.md", f"- from {name}\n")
    ws.run("check", "--fix")
    notes = b"".join(data for path, data in ws.files().items() if path.startswith("memory/"))
    assert notes.count(b"- from") == 3
    assert ws.read("memory/2031-04-07.md").startswith("# Memory: 2031-04-07\n")
    assert EVENTS[0] in ws.read("memory/2031-04-08.md")
    assert "--fix" not in ws.run("check").stdout + ws.run("check").stdout


def test_what_would_need_a_guess_is_left(ws):
    ws.write(".bookend/protocol.md", PROTOCOL)
    ws.write("AGENTS.md", "<!-- bookend:start -->\nMine\n")
    ws.append(MEMORY, "- sqlite for readings because the pump house is often offline\n")
    ws.edit(STATE, "2031-04-09", "2031-01-01")
    ws.write(TODAY, note("2031-04-09", ["nothing else is left"]))
    before = ws.files()
    assert ws.run("check", "--fix").returncode == 1
    assert ws.files() == before
    assert "working tree" in ws.refused("check", "--fix", "--staged")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
def test_fixes_keep_every_entry_the_encoding_and_the_line_ends_and_converge(ws, seed):
    draw = random.Random(seed)
    pieces = [
        NOTE,
        RUN,
        "\n",
        "## Lesons Learned\n",
        "## Notes\n",
        "```\n",
        "- 10:00 Evnet: zq\n",
        "- a\u202eb\n",
        "- twice\n",
        "  - under\n",
    ]
    newline, codec = draw.choice(["\n", "\r\n"]), draw.choice(["utf-8", "utf-8-sig", "utf-16"])
    texts = {path: "".join(draw.choices(pieces, k=draw.randint(1, 9))) for path in (TODAY, STATE, MEMORY)}
    for path, text in texts.items():
        ws.write(path, text.replace("\n", newline).encode(codec))
    before = ws.files()
    ws.run("check", "--fix")
    after = ws.files()
    for path, text in texts.items():
        fixed = decode(after[path])
        assert after[path].startswith(BOM_UTF8) == before[path].startswith(BOM_UTF8)
        assert fixed.count("\n") == fixed.count(newline)
        assert newline == "\r\n" or "\r" not in fixed
        entries = {line.replace("\u202e", "").split(": ")[-1] for line in text.splitlines() if "- " in line}
        assert entries <= {line.split(": ")[-1] for line in fixed.splitlines()}
    ws.run("check", "--fix")
    assert ws.files() == after


def test_a_workspace_with_no_copy_of_the_protocol_is_sent_to_init(ws):
    ws.write("AGENTS.md", "Be kind.\n")
    (finding,) = ws.report()["findings"]
    assert (finding["fixable"], "`bookend init`" in finding["hint"]) == (False, True)
    ws.ok("init", "--hook", "none")
    assert ws.read("AGENTS.md").startswith("Be kind.\n\n<!-- bookend:start -->\n## Bookend Protocol\n")
