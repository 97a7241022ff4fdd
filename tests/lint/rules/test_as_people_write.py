"""A file as people and models really save it gets the verdict of a clean one."""

import re

import pytest

from tests.support.sandbox import CONFIG, MEMORY, STAMP, STATE, TODAY, bullets

SAVED_AS = {
    "BOM and CRLF": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "no final newline": str.rstrip,
    "front matter": lambda text: f"---\ntags: [memory]\n---\n{text}",
    "setext headings": lambda text: re.sub(
        r"(?m)^## (.*)", r"\1\n-----", re.sub(r"(?m)^# (.*)", r"\1\n===", text)
    ),
    "emoji headings": lambda text: text.replace("## ", "## 🌱 "),
    "bold, closed headings": lambda text: re.sub(r"(?m)^## (.*)", r"### **\1:** ###", text),
    "numbered headings": lambda text: text.replace("## ", "## 1. "),
    "upper case": lambda text: re.sub(r"(?m)^#.*", lambda match: match[0].upper(), text),
    "plus bullets": lambda text: text.replace("\n- ", "\n+ "),
    "numbered items": lambda text: text.replace("\n- ", "\n1. "),
    "no-break markers": lambda text: text.replace("# ", "#\xa0").replace("\n- ", "\n-\xa0"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no-break spaces": lambda text: text.replace("Active Threads", "Active\xa0Threads").replace(
        "09 14", "09\xa014"
    ),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_clean_workspace_stays_clean_and_a_fault_is_still_found(ws, way):
    clean = {path: ws.read(path) for path in (STATE, MEMORY, TODAY)}
    for path, text in clean.items():
        ws.write(path, SAVED_AS[way](text))
    assert ws.findings() == set()
    ws.write(STATE, SAVED_AS[way](clean[STATE].replace("[LOW]", "[LWO]").replace("2031-04-09", "2031-04-01")))
    ws.write(MEMORY, SAVED_AS[way](clean[MEMORY] + "- Use drip lines.\n"))
    assert ws.findings() == {"warning state-thread", "error checkpoint-stale", "warning memory-rationale"}


@pytest.mark.parametrize("way", ["BOM and CRLF", "UTF-16"])
def test_sizes_do_not_depend_on_how_a_file_is_saved(ws, way):
    text = ws.read(STATE)
    ws.write(
        CONFIG, f"preset: bookend\nlimits: {{state_chars: {len(text)}, note_bytes: {len(ws.read(TODAY))}}}\n"
    )
    ws.write(STATE, SAVED_AS[way](text))
    ws.write(TODAY, SAVED_AS[way](ws.read(TODAY)))
    assert ws.findings() == set()


def test_an_ambiguous_stamp_says_so(ws):
    ws.edit(STATE, STAMP, "Last updated: 09/04/2031")
    [finding] = ws.report()["findings"]
    assert (finding["rule"], finding["line"]) == ("state-stamp", 3)
    assert "ambiguous" in finding["message"]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(STAMP, "").replace(
            "# Current State", "# Current State — Apr 09, 2031 (08:30 EST)"
        ),
        lambda text: "---\nlast_updated: 2031-04-09 14:30\n---\n" + text.replace(STAMP, ""),
        lambda text: text.replace(STAMP, "") + "\n*Last updated: 2031-04-09*\n",
        lambda text: text + "- Updated: the price list of 2030-01-01\n",
    ],
)
def test_the_stamp_is_found_where_people_put_it(ws, change):
    ws.write(STATE, change(ws.read(STATE)))
    assert ws.errors() == set()


def test_sections_and_the_stamp_can_have_the_users_own_names(ws):
    ws.append(CONFIG, "sections:\n  threads: Lopende zaken\n  stamp: Bijgewerkt\n")
    ws.edit(STATE, "Active Threads", "Lopende zaken")
    ws.edit(STATE, "Last updated", "Bijgewerkt")
    assert ws.findings() == set()


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        (STATE, lambda ws: ws.read(STATE).encode("utf-16-le"), "error encoding"),
        (STATE, lambda ws: ws.read(STATE).encode("utf-16") + b"- added\r\n", "error encoding"),
        (
            MEMORY,
            lambda ws: f"<<<<<<< a\n{bullets(90)}=======\n>>>>>>> b\n{ws.read(MEMORY)}",
            "error conflict-marker",
        ),
        (
            TODAY,
            lambda ws: ws.read(TODAY).replace("2031-04-09", "Wednesday, 2030-04-09"),
            "error daily-title",
        ),
    ],
)
def test_one_cause_gives_one_finding(ws, path, data, cause):
    ws.write(path, data(ws))
    assert ws.findings() == {cause}
