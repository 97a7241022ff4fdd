"""What a person sees and can do on the page, in real Chromium."""

import re
import shlex
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.faults.commands import hook
from tests.layouts.samples import BY_PRESET, lay_out
from tests.support.programs import require
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, Sandbox, bullets, credential, note

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("google-chrome") or require("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def look(browser, tmp_path):
    """Makes a workspace's page and opens it. None may load anything, raise an error or break its policy."""
    file, mishaps, contexts = tmp_path / "page.html", [], []

    def open_page(ws, env=None, **options):
        ws.ok("view", "--output", file, **(env or {}))
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda request: request.url == file.as_uri() or mishaps.append(request.url))
        page.on("console", lambda message: mishaps.append(message.text))
        page.on("pageerror", lambda error: mishaps.append(error))
        page.goto(file.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert mishaps == []


def shown(page, where="main"):
    return page.locator(f"{where} .text:visible").all_text_contents()


def row(page, words, where="main"):
    return page.locator(f"{where} .row").filter(has=page.locator(".text", has_text=words))


def pasted(page):
    """What the clipboard holds, once the page says that it has copied."""
    expect(page.locator("#copied")).to_contain_text("Copied")
    page.get_by_role("searchbox").press("ControlOrMeta+V")
    return page.get_by_role("searchbox").input_value()


def commands_for(page, words, where="main"):
    """The commands in the message that a fact's button copies."""
    row(page, words, where).get_by_role("button").click()
    message = pasted(page)
    assert words in message
    page.reload()
    return re.findall(r"`bookend ([^`]+)`", message)


def test_every_date_is_on_the_timeline_in_order(ws, look):
    ws.append(STATE, "- [ ] Pay the rent by 2031-04-02\n- [ ] File the return by 2031-09-30\n")
    ws.ok("checkpoint", "--task", "Ring the bank tomorrow", "--question", "who has the key?")
    page = look(ws)
    assert page.locator("#timeline h3").all_inner_texts() == [
        "7 days overdue Wed 2 Apr 2031",
        "Tomorrow Thu 10 Apr 2031",
        "In 174 days Tue 30 Sep 2031",
    ]
    assert shown(page, "#timeline")[1] == "Ring the bank tomorrow"
    assert shown(page, "#open") == [
        "Greenhouse sensors: blocked on the gateway firmware",
        "Seed catalogue: photos are being taken",
        "Order spare probes",
        "who has the key?",
    ]


def test_facts_stand_under_their_subject_with_date_and_source_and_only_once(ws, look):
    ws.ok("remember", "--topic", "holm", "Holm pays at 30 days.")
    ws.append(TODAY, "- 14:40 Decision: SQLite for readings, because the pump house is often offline.\n")
    page = look(ws)
    holm = page.locator(".group", has=page.get_by_role("heading", name="Holm"))
    assert holm.locator(".source").text_content() == "Since 9 Apr 2031 · memory/holm.md"
    assert row(page, "SQLite for").locator(".source").text_content() == "Since 8 Apr 2031 · MEMORY.md"
    assert row(page, "aphids").locator(".source").text_content() == f"Noted 9 Apr 2031 · {TODAY}"


def test_search_narrows_as_one_types_and_finds_by_subject(ws, look):
    ws.write("memory/holm.md", "# Holm\n\n- Pays at 30 days.\n- Meets us in the Café\n  - on Fridays\n")
    page = look(ws)
    everything = shown(page)
    page.keyboard.type("/holm")
    assert shown(page) == ["Pays at 30 days.", "Meets us in the Café", "on Fridays"]
    page.keyboard.type(" CAFE fri")
    assert (shown(page), page.locator("#found").inner_text()) == (["on Fridays"], "1 found")
    page.keyboard.type("zz")
    assert (shown(page), page.locator("#found").inner_text()) == ([], "Nothing found")
    page.keyboard.press("Escape")
    assert shown(page) == everything


def test_a_fact_nested_twice_stays_under_its_own_parent(ws, look):
    ws.write("memory/sales.md", "# Sales\n\n- Clients\n  - Holm\n    - pays late\n  - Berg\n")
    page = look(ws)
    holm, late, berg = (
        page.locator(".text", has_text=words).bounding_box()["x"] for words in ("Holm", "pays late", "Berg")
    )
    assert holm == berg < late
    page.get_by_role("searchbox").fill("holm")
    assert shown(page) == ["Holm", "pays late"]


def test_code_and_stars_that_are_no_emphasis_are_shown_as_written(ws, look):
    ws.write("memory/sums.md", "# Sums\n\n- 2**8 or 2**9\n- a/**/b or c/**/d\n\n```\necho `date` **\n```\n")
    assert {"2**8 or 2**9", "a/**/b or c/**/d", "echo `date` **"} <= set(shown(look(ws)))


def test_what_the_template_says_of_its_files_is_no_memory(folder, look):
    folder.ok("init", "--hook", "none")
    folder.ok("nightly", "add", "Chart the frost dates")
    folder.edit("state/ROUTINES.md", "Briefing\n\n- (none yet)", "Briefing\n\nRead my mail.")
    assert sorted(shown(look(folder))) == ["Chart the frost dates", "Read my mail."]


def test_retired_facts_come_on_request_beside_what_replaced_them(ws, look):
    ws.ok("correct", "three greenhouses", "four greenhouses")
    ws.ok("forget", "wet bulb")
    ws.ok("note", "aphids are on one tray", "--replaces", "found aphids")
    ws.ok("forget", "metric units")
    ws.ok("undo")
    page = look(ws)
    assert not re.search("three greenhouses|wet bulb|found aphids", " ".join(shown(page)))
    page.get_by_text("Show what was replaced or forgotten (3)").press("Enter")
    assert sorted(pair.locator(".text").all_text_contents() for pair in page.locator(".pair").all()) == [
        ["Calibrate a probe against the wet bulb before trusting it."],
        [f"The nursery has {number} greenhouses and one pump house." for number in ("three", "four")],
        ["found aphids on two trays of peppers", "aphids are on one tray"],
    ]


def test_what_is_marked_as_left_out_is_what_the_briefing_lacks(ws, look):
    ws.append(CONFIG, "briefing_pages: 1\n")
    ws.write("memory/stock.md", f"# Stock\n\n{bullets(250)}")
    page = look(ws)
    facts, briefing = page.locator("#facts .text").all_text_contents(), ws.ok("brief")
    page.get_by_label("Only what the briefing leaves out").check()
    while page.locator(".more:visible").count():
        page.locator(".more:visible").click()
    assert 12 < len(shown(page)) < 250
    assert shown(page) == [text for text in facts if text not in briefing]


@pytest.mark.parametrize(
    ("words", "where"),
    [
        ("metric units", "#facts"),
        ("gateway firmware", "#open"),
        ("the ferns", "#timeline"),
        ("clay pots", "#facts"),
        ("each minute", "#facts"),
        ("found aphids", "#diary"),
    ],
)
def test_the_copied_message_has_commands_that_correct_and_forget_that_fact(ws, look, words, where):
    ws.append(STATE, "- [ ] Water the ferns (every Monday) (due 2031-03-17)\n")
    ws.append(TODAY, "- 14:40 Decision: clay pots, because they breathe\n")
    correct, forget = commands_for(look(ws), words, where)
    correct = re.sub("NEW WORDS|NEW TEXT", "something else", correct.replace("OLD WORDS", words))
    for command in (correct, forget):
        ws.ok(*shlex.split(command))
        assert row(look(ws), words, where).count() == 0
        ws.ok("undo")


def test_personal_memory_has_its_own_page_whose_commands_work_from_a_project(ws, look, tmp_path):
    personal = Sandbox(tmp_path / "personal").start_git().furnish()
    env = {"BOOKEND_PERSONAL": str(personal.root)}
    ws.ok("remember", "--personal", "Likes black tea.", **env)
    page = look(ws, env)
    assert "black tea" not in page.content()
    assert f'bookend view -C "{personal.root}"' in page.locator("footer").inner_text()
    _, forget = commands_for(look(personal, env), "black tea")
    ws.ok(*shlex.split(forget), **env)
    assert "black tea" not in personal.read(MEMORY)


def test_a_personal_workspace_that_is_gone_is_named(ws, look, tmp_path):
    page = look(ws, {"BOOKEND_PERSONAL": str(tmp_path / "gone")})
    assert "Personal memory is left out" in page.locator("footer").inner_text()


def test_the_keyboard_reaches_a_button_that_names_its_fact(ws, look):
    page = look(ws)
    page.get_by_role("navigation", name="Parts of this page").get_by_text("Facts").press("Enter")
    for _ in range(page.locator(".subjects a").count() + 1):
        page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Change: Wants metric units")).to_be_focused()
    page.keyboard.press("Enter")
    assert "Wants metric units" in pasted(page)


def test_where_the_clipboard_is_refused_the_message_is_shown(ws, look):
    page = look(ws)
    page.evaluate("delete Navigator.prototype.clipboard")
    offered = []
    page.on("dialog", lambda dialog: (offered.append(dialog.default_value), dialog.dismiss()))
    row(page, "metric units").get_by_role("button").click()
    assert "bookend forget" in offered[0]


def test_memory_stays_text_and_credentials_and_turns_stay_out(ws, look):
    markup = '<img src=x onerror=alert(1)> "><script>alert(2)</script> ![a](x.png) [b](page.html) {{ 7*7 }}'
    secret = credential()
    ws.append(MEMORY, f"\n## {markup}\n\n- **{markup}** {secret}\n- a\u202eb\U000e0041c\x1b\n")
    ws.write(f"memory/<b>{secret}.md", f"- ends here {secret[:9]}\U000e0041{secret[9:]}\n")
    ws.append(STATE, f"- [ ] `{markup}` by 2031-04-01\n")
    hook(ws, "UserPromptSubmit", prompt="My sister is called Marzipan, by the way")
    assert "Marzipan" in ws.ok("brief")
    page = look(ws)
    assert page.locator("body :is(img, script, a:not([href^='#']))").count() == 0
    assert "abc\\x1b" in shown(page)
    assert sum("<img src=x" in text and "{{ 7*7 }}" in text for text in shown(page)) == 2
    assert "Needs fixing" in page.locator("#findings .row", has_text="· secret").first.text_content()
    assert not re.search(f"{secret[9:25]}|Marzipan|[\u202e\U000e0041]", page.content())


def test_a_phone_needs_no_sideways_scrolling_and_dark_is_dark(ws, look):
    long_word = "w" * 200
    ws.write(
        f"memory/{long_word}.md",
        f"# Long\n\n## {long_word}\n\n- `{long_word}` {long_word}\n- gone {long_word}\n",
    )
    ws.ok("forget", "gone")
    page = look(ws, viewport={"width": 320, "height": 640}, color_scheme="dark")
    page.locator("summary").click()
    page.get_by_role("heading", name=long_word).scroll_into_view_if_needed()
    too_wide = "element => element.scrollWidth > element.clientWidth"
    assert not any(part.evaluate(too_wide) for part in page.locator("html, .row:visible").all())
    background = page.evaluate("getComputedStyle(document.body).backgroundColor")
    assert max(map(int, re.findall(r"\d+", background))) < 50


def test_without_scripts_everything_can_be_read(ws, look):
    ws.write("memory/stock.md", f"# Stock\n\n{bullets(30)}")
    page = look(ws, java_script_enabled=False)
    assert page.locator(".row:visible").count() == page.locator(".row").count() > 30
    assert page.locator(":is(button, input):visible").count() == 0


def test_a_long_diary_is_cut_and_says_so_but_an_old_decision_stays(ws, look):
    ws.write(
        "memory/2021-01-04.md", "# Memory: 2021-01-04\n\n- 09:00 Decision: no Redis\n- 09:10 Event: snow\n"
    )
    for month in (1, 2):
        for day in (f"2031-0{month}-{number:02}" for number in range(1, 22)):
            ws.write(f"memory/{day}.md", note(day, [f"tray {number} of {day}" for number in range(50)]))
    page = look(ws)
    assert (page.locator("#diary .row").count(), len(shown(page, "#diary"))) == (2_000, 12)
    assert "only the latest part of the diary, back to 3 Jan 2031" in page.locator("footer").inner_text()
    assert "no Redis" in shown(page, "#facts")
    page.get_by_role("button", name="Show more (1,988 left)").press("Enter")
    expect(page.locator("#diary .row").nth(12)).to_be_focused()
    page.get_by_role("searchbox").fill("tray 49 2031-01-04")
    assert shown(page) == ["tray 49 of 2031-01-04"]


@pytest.mark.parametrize(
    ("preset", "words"),
    [
        ("claude-memory", "The liner comes from Ghent."),
        ("memory-bank", "Add the alpine zones"),
        ("hermes", "Wants metric units."),
        ("nanobot", "found aphids"),
        ("obsidian", "pruned the [[quince]]"),
    ],
)
def test_every_layout_has_a_page_with_ids_that_work(folder, look, preset, words):
    _, forget = commands_for(look(lay_out(folder, BY_PRESET[preset])), words)
    assert words in folder.ok(*shlex.split(forget))


def test_a_teams_fact_is_in_its_section_with_its_author(ws, look):
    ws.append(CONFIG, "team: true\n")
    ws.author = "grower"
    ws.ok("remember", "--section", "preferences", "Labels are written in pencil.")
    ws.commit()
    preferences = look(ws).locator(".group", has_text="metric units")
    assert "Since 9 Apr 2031 · grower · memory/entries/" in preferences.text_content()
