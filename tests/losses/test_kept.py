"""What the versions give back, what is reported of it, and what they forget as they grow old."""

from datetime import datetime, timedelta

import pytest

from tests.hosts.conftest import Assistant
from tests.losses.test_store import SAFE, files_holding
from tests.support.sandbox import MEMORY, STATE, TODAY, Sandbox, bullets, credential

LINE = "- Holm agreed to 4200 euros\n"
FORM = (
    "# IDENTITY.md\n\n_Complete this form now._\n\n- **Name:**\n  _(choose one)_\n- **Manner:**\n\n"
    "A name is more than a label.\n\n- Keep this form in the top folder.\n- Give any picture as a path.\n"
)


def days_later(ws, days):
    ws.now = (datetime.fromisoformat(ws.now) + timedelta(days=days)).isoformat()
    ws.ok("status")


@pytest.mark.parametrize("days", [0, 9])
@pytest.mark.parametrize("path", [MEMORY, STATE, TODAY])
@pytest.mark.parametrize(
    ("line", "becomes"),
    [(LINE, ""), (LINE, LINE.replace("4200", "3900")), ("- Oslo\n", ""), ("  - in two parts\n", "")],
)
def test_a_pruned_line_is_not_reported_and_comes_back_on_request(ws, path, line, becomes, days):
    ws.append(path, line)
    ws.ok("status")
    ws.edit(path, line, becomes)
    ws.ok("status")
    days_later(ws, days)
    assert "Restored" not in ws.ok("restore")
    ws.ok("restore", "--all", path)
    assert ws.read(path).count(line.strip()) == 1
    assert ws.read(STATE).count("Last updated") == 1


@pytest.mark.parametrize("days", [0, 9])
@pytest.mark.parametrize(
    ("block", "line"),
    [
        ("- Never open the pump valve\n  while the boiler is running\n", 1),
        ("- Never open the pump valve\n  while the boiler is running\n  or the tank is dry\n", 0),
        ("\n| Bed | Crop |\n|---|---|\n| one | leeks |\n| two | chard |\n", 4),
        ("\n```sh\npump --stop\npump --flush\npump --start\n```\n", 4),
    ],
)
def test_a_part_of_a_block_comes_back_into_that_block(ws, block, line, days):
    whole = f"# Pump\n\n{LINE}{block}"
    ws.write("memory/pump.md", whole)
    ws.ok("status")
    ws.edit("memory/pump.md", block.splitlines(keepends=True)[line], "")
    ws.ok("status")
    days_later(ws, days)
    ws.ok("restore", "--all", "memory/pump.md")
    assert ws.read("memory/pump.md") == whole


@pytest.mark.parametrize("days", [0, 9])
def test_a_field_of_the_front_matter_comes_back_as_text(ws, days):
    text = "---\ndescription: {}\nmodified: 2031-04-0{}\n---\n{}\nWrite in pencil.\n"
    for description, day in (("How to label trays", 8), ("Ink fades", 9)):
        ws.write("memory/labels.md", text.format(description, day, ""))
        ws.ok("status")
    days_later(ws, days)
    ws.ok("restore", "--all", "memory/labels.md")
    assert ws.read("memory/labels.md") == text.format("Ink fades", 9, "description: How to label trays\n")


@pytest.mark.parametrize("name", ["no\u00a0break", "\U0001f469\u200d\U0001f33e"], ids=ascii)
def test_a_file_with_an_invisible_character_in_its_name_is_kept_once(ws, name):
    path = f"memory/{name}.md"
    ws.write(path, LINE)
    for _ in range(2):
        ws.ok("status")
    assert len(files_holding(ws.root / SAFE, "Holm")) == 1
    ws.remove(path)
    ws.ok("restore")
    assert ws.read(path) == LINE


def test_a_line_that_was_only_ticked_or_added_to_does_not_come_back(ws):
    ws.append(MEMORY, f"- [ ] Oil the gate\n{LINE}")
    ws.ok("status")
    ws.edit(MEMORY, "[ ] Oil", "[x] Oil")
    ws.edit(MEMORY, "euros", "euros, in writing")
    assert "Restored" not in ws.ok("restore", "--all", MEMORY)


def test_a_line_with_a_credential_that_is_still_there_gets_no_masked_twin(ws):
    ws.append(MEMORY, f"- The gateway takes {credential()} now\n")
    assert "Restored" not in ws.ok("restore", "--all", MEMORY)


def test_a_loss_stays_reported_until_it_is_restored_in_its_place(ws):
    ws.ok("note", "sowed the beans")
    whole = ws.read(TODAY)
    ws.git("checkout", TODAY)
    for _ in range(3):
        days_later(ws, 8)
        assert "daily-overwritten" in ws.errors()
    ws.ok("restore")
    assert ws.read(TODAY) == whole
    ws.edit(TODAY, "beans", "peas")
    for _ in range(3):
        days_later(ws, 8)
        assert "daily-overwritten" not in ws.errors()


def test_old_versions_shrink_to_the_last_and_the_lines_that_went(ws):
    lines = bullets(30).splitlines(keepends=True)
    state = ws.read(STATE)
    for line in lines:
        ws.write(STATE, state + line)
        days_later(ws, 1)
    days_later(ws, 8)
    assert len(files_holding(ws.root / SAFE, "Active Threads")) <= 2
    ws.ok("restore", "--all", STATE)
    assert all(ws.read(STATE).count(line) == 1 for line in lines)


def test_a_line_keeps_its_date_where_there_is_no_git(folder):
    folder.write(MEMORY, "# Memory\n")
    folder.ok("remember", "The well is forty metres deep.")
    for _ in range(2):
        days_later(folder, 20)
        folder.ok("remember", f"The day is {folder.now[:10]}.")
    assert ": 2031-04-09 " in folder.ok("recall", "well")


def test_filling_in_a_blank_form_is_no_wipe_but_replacing_a_filled_one_is(ws):
    assistant = Assistant(ws)
    ws.write("IDENTITY.md", FORM)
    ws.commit()
    filled = "# IDENTITY.md\n\n- **Name:** Fern\n- **Manner:** calm and brief\n"
    assert assistant.asks_to_write("# Nothing\n", "IDENTITY.md")
    assert assistant.asks_to_write(filled, "IDENTITY.md") == ""
    ws.write("IDENTITY.md", filled)
    ws.commit()
    assert ws.findings(command="audit") == set()
    ws.write("IDENTITY.md", FORM.replace("**Manner:**", "**Manner:** brisk"))
    assert assistant.asks_to_write(filled, "IDENTITY.md")


def test_a_note_that_left_the_memory_is_lost_once_no_file_has_it(ws):
    ws.write("docs/keep.md", "# Other\n")
    for source, target in ((TODAY, "docs/old.md"), ("docs/old.md", "docs/older.md")):
        ws.git("mv", source, target)
        ws.commit()
        assert ws.findings(command="audit") == set()
    ws.remove("docs/older.md")
    ws.commit()
    assert ws.errors(command="audit") == {"daily-deleted"}


@pytest.mark.parametrize(
    "earlier", ["Anna has lupus", "Anna has a diagnosis of lupis", "lupus, says Dr Holm"]
)
def test_erasing_reaches_a_wording_that_was_edited_by_hand(ws, earlier):
    ws.append(MEMORY, f"- {earlier}\n{LINE}")
    ws.ok("status")
    ws.edit(MEMORY, f"- {earlier}\n{LINE}", "- Anna has a diagnosis of lupus (since May)\n")
    ws.ok("forget", "--erase", "lupus")
    assert files_holding(ws.root, earlier) == []
    ws.ok("restore", "--all", MEMORY)
    assert LINE in ws.read(MEMORY)


def test_erasing_leaves_the_other_sentences_of_an_old_line_and_names_an_earlier_wording(ws):
    ws.append(MEMORY, "- Anna has lupus. Bernd owes 900 euros.\n")
    ws.write("memory/safe.md", "- The safe code is 1234\n")
    ws.ok("status")
    ws.edit(MEMORY, " Bernd owes 900 euros.", "")
    ws.edit("memory/safe.md", "1234", "5678")
    ws.ok("forget", "--erase", "lupus")
    assert "[erased] Bernd owes 900 euros." in ws.ok("restore", "--all", MEMORY)
    assert "The safe code is 1234" in ws.ok("forget", "--erase", "5678")
    assert files_holding(ws.root, "code is 1234") == files_holding(ws.root, "lupus") == []


def test_erasing_goes_back_through_a_hand_edit_to_what_a_command_replaced(ws):
    ws.ok("remember", "Anna has lupus")
    ws.ok("correct", "lupus", "psoriasis")
    ws.edit(MEMORY, "has psoriasis", "has severe psoriasis")
    ws.ok("forget", "--erase", "severe psoriasis")
    assert files_holding(ws.root, "lupus") == files_holding(ws.root, "psoriasis") == []


def test_an_erasure_that_is_pulled_reaches_the_other_clones_versions(ws):
    ws.append(MEMORY, LINE)
    ws.commit()
    ws.git("clone", "-q", ".", "../other")
    other = Sandbox(ws.root.parent / "other")
    other.ok("status")
    ws.ok("forget", "--erase", "Holm agreed")
    ws.commit()
    other.git("pull", "-q")
    assert "Holm" not in other.ok("restore", "--all", "--dry-run", MEMORY)
    other.ok("status")
    assert files_holding(other.root / SAFE, "Holm") == []


@pytest.mark.parametrize("committed", [False, True])
def test_erased_text_that_returns_is_reported_and_what_is_said_anew_is_protected(ws, committed):
    ws.append(MEMORY, LINE)
    if committed:
        ws.commit()
    ws.ok("forget", "--erase", "Holm agreed")
    assert (ws.root / ".bookend/baseline.json").exists() == committed
    ws.append(TODAY, LINE)
    assert ws.findings() == {"warning erased-text"}
    assert "Holm" not in ws.run("check").stdout
    ws.ok("forget", "--erase", "Holm agreed")
    assert ws.findings() == set()

    ws.ok("note", LINE[2:].strip())
    assert ws.findings() == set()
    ws.commit()
    ws.remove(TODAY)
    ws.commit()
    ws.git("clone", "-q", ".", "../other")
    other = Sandbox(ws.root.parent / "other")
    other.ok("restore")
    assert "Holm agreed" in other.read(TODAY)


def test_erased_words_that_are_typed_anew_are_kept_and_in_a_later_note_are_not_reported(ws):
    ws.append(MEMORY, LINE)
    ws.commit()
    ws.ok("forget", "--erase", "Holm agreed")
    ws.append(MEMORY, LINE)
    ws.ok("status")
    ws.edit(MEMORY, LINE, "")
    assert "Holm" in ws.ok("restore", "--all", "--dry-run", MEMORY)
    ws.now = "2031-04-10T09:00:00+02:00"
    ws.write("memory/2031-04-10.md", f"# Memory: 2031-04-10\n\n{LINE}")
    assert "warning erased-text" not in ws.findings()
    ws.commit()
    ws.remove("memory/2031-04-10.md")
    assert "daily-deleted" in ws.errors()
