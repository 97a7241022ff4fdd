"""Making the page, saving it where it can do no harm, and opening it."""

import os
import re
import subprocess
import sys
import webbrowser
from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from bookend_lint.briefing import next_briefing
from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.facts import thread_in, with_origins
from bookend_lint.history import working_tree
from bookend_lint.lint import folded, report_on
from bookend_lint.schedule import with_due_date
from bookend_lint.search import consult
from bookend_lint.text.dates import ENGLISH
from bookend_lint.text.wording import count, printable
from bookend_lint.view.contents import MOST, contents
from bookend_lint.workspace import Workspace, personal_folder, read_personal

_USUAL_NAME = "view.html"
_SIGNATURE = b"\n<!-- Made by `bookend view`, which may replace this file. -->\n"
_TEXT_BROWSERS = ("www-browser", "links", "elinks", "lynx", "w3m")  # they would take over the terminal
# The stars of 2**8 and of src/**/a are no emphasis.
_SET_APART = re.compile(r"((?<![A-Za-z0-9/])\*\*[^*]+\*\*(?![A-Za-z0-9])|`[^`]+`|\d{4}-\d\d-\d\d)")


class Viewed(NamedTuple):
    """`opened` says that a browser was started."""

    path: str
    opened: bool
    remarks: Sequence[str]

    def lines(self) -> list[str]:
        return [f"Wrote the page to {self.path}", *self.remarks]


def view(workspace: Workspace, output: Path | None = None) -> Viewed:
    """Write the page to `output`, or else to this machine's own folder, and open it from there."""
    if output:
        _refuse_to_overwrite(output)
    page = _render(workspace).encode() + _SIGNATURE
    file = output or workspace.local(_USUAL_NAME, create=True)
    files.replace(file, page, durable=False, private=True)
    if output:
        return Viewed(str(file), False, ["It holds your memory, and `forget --erase` does not reach it."])
    if _open_in_browser(file):
        return Viewed(str(file), True, ["It opens in your browser. If it does not, open that file there."])
    return Viewed(str(file), False, ["No browser could be started here. Open that file in one."])


def _refuse_to_overwrite(file: Path) -> None:
    if not os.path.realpath(file).lower().endswith((".html", ".htm")):
        raise BookendError(f"{file} is not an HTML file. Give --output a name that ends in .html.")
    if files.read_end(file, len(_SIGNATURE)) not in (None, b"", _SIGNATURE):
        raise BookendError(f"{file} exists, and `bookend view` did not make it. Give --output another name.")


def _open_in_browser(file: Path) -> bool:
    try:
        if os.path.basename(webbrowser.get().name) in _TEXT_BROWSERS:
            return False
    except webbrowser.Error:
        return False
    # In a process of its own: some browsers return only when they are closed, and all keep our output open.
    command, nothing = [sys.executable, "-I", "-m", "webbrowser", file.as_uri()], subprocess.DEVNULL
    subprocess.Popen(command, stdin=nothing, stdout=nothing, stderr=nothing, start_new_session=True)
    return True


def _render(workspace: Workspace) -> str:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    with working_tree(workspace) as subject:
        shown = consult(subject.source, lambda index: contents(subject, index))
        findings = folded(report_on(subject).findings)
    # Personal memory stays out of a project's folder, where erasing it would not reach.
    personal, warnings = read_personal(workspace, lambda personal: [personal.root])
    safe_to_show = cache(printable)
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        finalize=lambda value: safe_to_show(value) if type(value) is str else value,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(count=count, digest=_digest, pieces=_SET_APART.split, thread=thread_in)
    return environment.get_template("page.html.jinja").render(
        shown._asdict(),
        workspace=workspace,
        findings=findings,
        personal=personal,
        warnings=warnings,
        is_personal=not warnings and personal_folder() == workspace.root,
        origins={fact.place: fact for fact in with_origins(workspace, shown.facts)},
        is_briefed=next_briefing(workspace),
        with_due_date=with_due_date,
        weekdays=ENGLISH,
        most=MOST,
    )


def _digest(text: str) -> str:
    """How a Content-Security-Policy names the one style or script that it allows."""
    return f"sha256-{b64encode(sha256(text.encode()).digest()).decode()}"
