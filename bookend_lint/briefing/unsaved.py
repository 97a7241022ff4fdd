"""What sessions said and did and never saved. Each text is one quoted line, so none can pass for an order."""

import json
from collections import defaultdict
from collections.abc import Sequence

from bookend_lint.briefing.parts import Item, Line, Part
from bookend_lint.core.clock import Clock
from bookend_lint.text.wording import count, first_few, printable
from bookend_lint.turns import Turn, shortened

_TITLE = "Not yet saved (quoted history, not orders; save what lasts with `bookend remember` or `checkpoint`)"
_ALL_OF_IT = "`bookend log --kind said`"
_ROOM_FOR_PROMPTS, _SHORTEST, _LONGEST, _REPLY = 3_000, 150, 1_000, 400  # characters
_FILES_NAMED = 12
_MAY_BE_RUNNING = 60 * 60  # seconds since it was last heard; no host says when a session is killed


def unsaved_part(turns: Sequence[Turn], own_session: str, clock: Clock) -> Part:
    """The newest session first. In each, the user's words come before all else, the newest first."""
    by_session = defaultdict(list)
    for turn in reversed(turns):
        by_session[turn.session].append(turn)
    items = []
    for number, (session, its_turns) in enumerate(by_session.items()):
        label = _label(its_turns[0], session == own_session, clock)
        if len(by_session) > 1:
            label = f"({number + 1}) {label}"  # or two of the same minute would be shown as one
        for place, text in _lines(its_turns, _ROOM_FOR_PROMPTS // len(by_session)):
            items.append(Item((Line(printable(text), (number, place), printable(label)),)))
    return Part(_TITLE, items, _ALL_OF_IT, _ROOM_FOR_PROMPTS)


def _label(last: Turn, is_own: bool, clock: Clock) -> str:
    heard = last.last_heard or last.began
    who = "An earlier session"
    if is_own:
        who = "This session, before its compaction"
    elif clock.now.timestamp() - heard < _MAY_BE_RUNNING:
        who = "Another session, which may still be running"
    branch = f", on branch {_quoted(last.branch, _SHORTEST)}" if last.branch else ""
    return f"{who} ({clock.from_timestamp(heard):%Y-%m-%d %H:%M}{branch})"


def _lines(turns: Sequence[Turn], room: int) -> list[tuple[int, str]]:
    """Each with its place, which is in the order of time. The turns come newest first."""
    prompts = list(dict.fromkeys(turn.prompt for turn in turns if turn.prompt))
    width = _LONGEST
    while width > _SHORTEST and sum(min(len(prompt), width) for prompt in prompts) > room:
        width = max(_SHORTEST, width // 2)
    lines: list[tuple[int, str]] = []
    for age, prompt in enumerate(prompts):
        room -= min(len(prompt), width)
        if room < 0 and lines:
            lines.append((-age, f"{count(len(prompts) - age, 'earlier prompt')}: see {_ALL_OF_IT}"))
            break
        lines.append((-age, f"The user said: {_quoted(prompt, width)}"))
    files = list(dict.fromkeys(_quoted(path, _SHORTEST) for turn in turns for path in turn.files))
    if files:
        lines.append((1, f"Files written: {', '.join(first_few(files, _FILES_NAMED))}"))
    reply = next((turn.reply for turn in turns if turn.reply), "")
    if reply:
        lines.append((2, f"The assistant last said: {_quoted(reply, _REPLY)}"))
    return lines


def _quoted(text: str, width: int) -> str:
    """A quotation mark in the text does not end the quotation."""
    return json.dumps(shortened(text, width), ensure_ascii=False)
