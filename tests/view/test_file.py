"""Where the page is written, what it may replace, and how it is opened."""

import json
import os
import stat
import sys

import pytest

from tests.support.sandbox import MEMORY, TODAY

PAGE = ".bookend/local/view.html"
NO_BROWSER = dict.fromkeys(("BROWSER", "DISPLAY", "WAYLAND_DISPLAY", "TERM"))

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="elsewhere the desktop's own browser would open"
)


def view(ws, **env):
    """In a process of its own, since Python looks for browsers only once."""
    done = ws.spawn("bookend", "view", "--format", "json", **(NO_BROWSER | env))
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def program(folder, name, script):
    file = folder / name
    file.write_text(f"#!/bin/sh\n{script}\n")
    file.chmod(0o755)
    return str(file)


@on_linux
def test_the_usual_file_is_private_ignored_by_git_and_deleted_by_an_erasure(ws):
    reply = view(ws)
    assert (reply["path"], reply["opened"]) == (str(ws.root / PAGE), False)
    assert "No browser" in reply["remarks"][0]
    assert "wet bulb" in ws.read(PAGE)
    assert stat.S_IMODE((ws.root / PAGE).stat().st_mode) == 0o600
    assert ws.git("status", "--porcelain", "--untracked-files=all") == ""
    ws.ok("forget", "--erase", "wet bulb")
    assert not (ws.root / PAGE).exists()


@on_linux
def test_a_folder_with_no_git_and_no_config_gets_only_the_page(folder):
    folder.write(MEMORY, "# Memory\n\n- The hives face south.\n")
    before = folder.files()
    view(folder)
    assert "The hives face south." in folder.read(PAGE)
    assert folder.files() == before


@on_linux
def test_the_command_does_not_wait_for_the_browser(ws, tmp_path):
    pipe = tmp_path / "address"
    os.mkfifo(pipe)
    # This browser cannot end until the pipe is read, which is after the command has ended.
    assert view(ws, BROWSER=program(tmp_path, "browser", f'echo noise; echo "$1" >{pipe}'))["opened"]
    assert pipe.read_text().strip() == (ws.root / PAGE).as_uri()


@on_linux
def test_a_browser_for_the_terminal_is_not_started(ws, tmp_path):
    program(tmp_path, "w3m", "true")
    assert not view(ws, TERM="xterm", PATH=f"{tmp_path}:{ws.environment()['PATH']}")["opened"]


def test_another_file_is_found_from_the_given_folder_and_can_be_made_again(ws, folder):
    folder.ok("view", "-C", ws.root, "--output", "out/page.html")
    ws.ok("remember", "The well runs low in August.")
    assert "does not reach it" in ws.ok("view", "--output", "out/page.html")
    assert "The well runs low" in ws.read("out/page.html")
    assert not (ws.root / PAGE).exists()


@pytest.mark.parametrize(
    "name", [MEMORY, "memory/new.md", "memory", "", "index.html", "link.html", "new.html"]
)
def test_nothing_of_the_users_is_replaced_and_no_memory_file_is_made(ws, name):
    ws.write("index.html", "<p>The nursery's own site</p>\n")
    (ws.root / "link.html").symlink_to(MEMORY)
    (ws.root / "new.html").symlink_to("memory/new.md")
    assert "--output" in ws.refused("view", "--output", name)


def test_looking_does_not_count_as_a_briefing(ws):
    ws.ok("brief")
    ws.write(TODAY, "# Memory: 2031-04-09\n")
    lost_in = ws.commit()[:7]
    ws.ok("view", "--output", "page.html")
    assert f"lost text in commit {lost_in}" in ws.ok("brief")
