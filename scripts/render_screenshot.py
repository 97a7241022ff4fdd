"""Remake references/view.png, the page of examples/lived-in. It needs `chromium` on PATH."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

REPOSITORY = Path(__file__).resolve().parents[1]
EVENING_BEFORE, MORNING = "2026-11-11T17:50+01:00", "2026-11-12T08:30+01:00"


def make_page(folder: Path) -> Path:
    """The example is committed first, so that its facts have dates."""
    shutil.copytree(REPOSITORY / "examples/lived-in", folder)
    env = {**os.environ, "BOOKEND_NOW": MORNING, "BOOKEND_PERSONAL": "", "GIT_CONFIG_GLOBAL": os.devnull}
    author = ["-c", "user.name=keeper", "-c", "user.email=keeper@example.org"]
    for command in (
        ["git", "init", "-q"],
        ["git", "add", "-A"],
        ["git", *author, "commit", "-qm", "Save", "--date", EVENING_BEFORE],
        [sys.executable, "-m", "bookend_lint", "view", "--output", "page.html"],
    ):
        subprocess.run(command, cwd=folder, env=env, check=True, stdout=subprocess.DEVNULL)
    return folder / "page.html"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-lcd-text"]
        )
        page = browser.new_page(viewport={"width": 920, "height": 1370})
        page.goto(make_page(Path(scratch, "nursery")).as_uri())
        page.screenshot(path=REPOSITORY / "references/view.png")
