"""Pipes, folders and links where a file should be."""

import os
import shutil

import pytest

from tests.faults.commands import BACKLOG, EVERY_COMMAND, WRITERS, hook, run_all
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, YESTERDAY

pytestmark = pytest.mark.slow
PRIVATE = "the aphids letter that lies elsewhere"


@pytest.mark.parametrize("make", [os.mkfifo, os.mkdir])
@pytest.mark.parametrize("name", ["note", "checkpoint", "remember"])
def test_a_pipe_or_folder_is_named_and_nothing_waits_on_it(ws, name, make):
    words, path = WRITERS[name]
    ws.ok(*words)
    ws.remove(path)
    make(ws.root / path)
    outcomes = run_all(ws)
    for command in ("check", "brief"):
        assert f"{path} is a folder, pipe or device" in outcomes[command].stdout
    assert outcomes[name].returncode == 2
    assert path in outcomes[name].stderr
    assert path in hook(ws)
    assert not (ws.root / path).is_file()


@pytest.mark.parametrize(
    "path", [TODAY, YESTERDAY, STATE, MEMORY, BACKLOG, "state/ROUTINES.md", "memory/forgotten.md", CONFIG]
)
@pytest.mark.parametrize("target", ["../elsewhere.md", ".git/description"])
def test_a_link_that_leaves_the_workspace_is_neither_read_nor_written(ws, path, target):
    text = f"# Morning\n\n## Active Threads\n\n- [ ] Decision: {PRIVATE}\n"
    ws.write(target, f"{PRIVATE}: 1\n" if path == CONFIG else text)
    before = ws.read(target)
    (ws.root / path).unlink(missing_ok=True)
    (ws.root / path).symlink_to(ws.root / target)
    said = hook(ws) + "".join(done.stdout + done.stderr for done in run_all(ws).values())
    assert f"{path} leads" in said
    assert PRIVATE not in said
    assert ws.read(target) == before


@pytest.mark.parametrize("folder", ["memory", "state", ".bookend/local"])
def test_nor_is_a_folder_that_leaves_it(ws, tmp_path, folder):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    (elsewhere / "2031-04-09.md").write_text(f"- {PRIVATE}\n")
    shutil.rmtree(ws.root / folder, ignore_errors=True)
    (ws.root / folder).symlink_to(elsewhere)
    said = hook(ws) + "".join(done.stdout + done.stderr for done in run_all(ws).values())
    assert PRIVATE not in said
    assert [file.read_text() for file in elsewhere.iterdir()] == [f"- {PRIVATE}\n"]


@pytest.mark.parametrize(
    "path", ["../elsewhere.md", "/elsewhere.md", "~/elsewhere.md", "a/../../b.md", ".git/x"]
)
def test_a_configured_path_that_leaves_it_is_refused_by_every_command(ws, path):
    ws.append(CONFIG, f"paths:\n  memory: {path}\n")
    for words in EVERY_COMMAND.values():
        assert "inside the workspace" in ws.refused(*words)


def test_a_link_within_the_workspace_is_written_through_and_stays_a_link(ws):
    (ws.root / MEMORY).rename(ws.root / "facts.md")
    (ws.root / MEMORY).symlink_to("facts.md")
    ws.ok("remember", "The well runs low in August.")
    assert (ws.root / MEMORY).is_symlink()
    assert "The well runs low" in ws.read("facts.md")


def test_links_that_go_round_in_circles_end(ws):
    (ws.root / "memory/again").symlink_to(".")
    ws.remove(TODAY)
    (ws.root / TODAY).symlink_to("2031-04-09.md")
    assert "Greenhouse sensors" in ws.ok("export")
    assert TODAY in ws.refused(*WRITERS["note"][0])
