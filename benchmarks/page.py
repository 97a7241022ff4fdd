"""Time the page of `bookend view` on ten years of notes: making it, opening it, and a key in its search.

Run `python3 benchmarks/page.py` in the development environment, with `chromium` on PATH.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright
from workspaces import NOW, generate

ROUNDS = 5
QUERY = "redis pump"
# Milliseconds since the page was asked for, once the browser has drawn what has changed.
WHEN_DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"


def make(folder: Path, file: Path) -> float:
    start = time.perf_counter()
    command = [sys.executable, "-m", "bookend_lint", "view", "-C", folder, "--output", file]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return (time.perf_counter() - start) * 1000


def use(browser: Browser, file: Path) -> tuple[float, float]:
    """The milliseconds that it takes to open, and those of the slowest key."""
    with browser.new_page() as page:
        page.goto(file.as_uri())
        opening = page.evaluate(WHEN_DRAWN)
        page.get_by_role("searchbox").focus()
        keys = []
        for key in QUERY:
            start = page.evaluate("performance.now()")
            page.keyboard.type(key)
            keys.append(page.evaluate(WHEN_DRAWN) - start)
    return opening, max(keys)


def main() -> None:
    os.environ.update(BOOKEND_NOW=NOW, BOOKEND_PERSONAL="")
    with tempfile.TemporaryDirectory() as scratch:
        folder, file = Path(scratch, "memory"), Path(scratch, "page.html")
        generate(folder, 3650)
        time.sleep(2)  # a file that is newer than this is checksummed, as it could still change unseen
        first, *later = (make(folder, file) for _ in range(ROUNDS + 1))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            openings, keys = zip(*(use(browser, file) for _ in range(ROUNDS)), strict=True)
        print(f"The page has {file.stat().st_size / 1e6:.1f} MB.")
    print(f"`bookend view`: {median(later):,.0f} ms, and {first:,.0f} ms with no index or cache")
    print(f"Opening it: {median(openings):,.0f} ms")
    print(f"The slowest key of a search: {median(keys):,.0f} ms")


if __name__ == "__main__":
    main()
