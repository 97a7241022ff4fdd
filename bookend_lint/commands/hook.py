"""Answer an assistant's hook, from the JSON on standard input.

`bookend init --host NAME` wires it; there is no need to run it by hand. It always exits 0, says
nothing outside a workspace, and logs its own failures for `bookend status`. To switch it off, set
`hooks: false` in .bookend/config.yml, or BOOKEND_HOOKS=off in the environment.
"""

from __future__ import annotations

import json
import os
import sys

from bookend_lint import hosts
from bookend_lint.hosts.policy.decide import decide
from bookend_lint.hosts.policy.event import START, Event, Payload
from bookend_lint.hosts.policy.log import describe, log_firing
from bookend_lint.hosts.policy.setting import find_root, present, read_setting

TYPE_CHECKING = False
if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("host", choices=hosts.names(), metavar="HOST", help=", ".join(hosts.names()))
    parser.add_argument("event", nargs="?", default="", metavar="EVENT", help="if the JSON does not name it")


def run(args: Namespace) -> int:
    return answer(["-C", args.folder, args.host, args.event])


def answer(words: list[str], *, obstacle: str = "") -> int:
    """`obstacle` is why the launcher cannot run Bookend yet, which only the start of a session mentions."""
    try:
        if os.environ.get("BOOKEND_HOOKS", "").lower() not in ("off", "false", "no", "0"):
            _answer(words, obstacle)
    except (Exception, KeyboardInterrupt) as error:
        # Any other status would block the assistant, and there is no workspace to log this in.
        print(f"bookend: the hook failed: {type(error).__name__}", file=sys.stderr)
    return 0


def _answer(words: list[str], obstacle: str) -> None:
    if "-C" in words[:-1]:
        at = words.index("-C")
        os.chdir(words[at + 1])
        words = words[:at] + words[at + 2 :]
    name, event_name = [*words, "", ""][:2]
    if name not in hosts.names():
        print(f"bookend: name a host: {', '.join(hosts.names())}.", file=sys.stderr)
        return
    host, payload = hosts.load(name), _read_payload()
    if payload is None:
        if root := find_root("."):
            log_firing(root, name, present(), ["what the host sent was not JSON"])
        return
    event_name = event_name or payload.text("hook_event_name")
    moment = host.EVENTS.get(event_name)
    event = host.read(moment, payload) if moment else None
    if event and (root := _workspace_of(event)):
        text = obstacle * (moment == START) if obstacle else _consult(name, event, root)
        if text:
            # Half a surrogate pair, which a file's stray byte becomes, would void the whole reply.
            print(json.dumps(host.reply(moment, event_name, text.encode(errors="replace").decode())))


def _read_payload() -> Payload | None:
    data = b"" if sys.stdin.isatty() else sys.stdin.buffer.read()
    try:
        return Payload(
            json.loads(data.decode("utf-8-sig" if data[:1] == b"\xef" else "utf-8", "replace") or "{}")
        )
    except (ValueError, RecursionError):
        return None


def _workspace_of(event: Event) -> str:
    """The assistant may have left the folder in which it began, or write into a workspace from outside."""
    written = (os.path.dirname(os.path.join(event.folder, write.path)) for write in event.writes)
    places = (*written, event.folder, os.environ.get("CLAUDE_PROJECT_DIR"))
    return next(filter(None, (find_root(place) for place in places if place)), "")


def _consult(host: str, event: Event, root: str) -> str:
    failures: list[str] = []
    try:
        setting = read_setting(root, afresh=event.moment == START)
        if not setting.is_on:
            return ""
        text = decide(event, setting, lambda error: failures.append(describe(error)))
    except Exception as error:
        failures.append(describe(error))
        text = ""
    log_firing(root, host, present(), failures)
    if failures and event.moment == START and not text and not event.shared:
        return (
            f"Bookend could not brief you: {failures[-1]}\nTell the user, and read the memory files yourself."
        )
    return text
