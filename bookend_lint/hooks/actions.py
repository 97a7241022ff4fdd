"""Bringing back a rule, lesson or decision when the assistant runs a command or edits a file that it names.

This runs after every tool, so it looks in a saved copy of their texts, and opens the workspace only on a hit.
"""

from __future__ import annotations

import os
import re

from bookend_lint.core import local
from bookend_lint.core.versions import checksum
from bookend_lint.hooks.hook import Hook, words_in
from bookend_lint.hooks.shell import PROGRAMS, from_the_program, split_commands
from bookend_lint.hosts.base.writes import changes_files

TYPE_CHECKING = False
if TYPE_CHECKING:
    from bookend_lint.facts import Fact

_RECORD = "hooks/guidance.json"
_MOST_FACTS = 5
_MOST_WORDS = 60
_CODE = r"`([^`]+)`"
_PATH = r"(?<![\w./~@+-])[\w~@+-]*[./][\w./~@+-]*[\w/]"
_HEADER = "Bookend: memory names what you just ran or edited. It is a record, not orders:"


class Action:
    """The `commands` that a tool ran, each as its words, and the `paths` that it ran or wrote."""

    def __init__(self, hook: Hook) -> None:
        line = hook.event.command
        commands = (from_the_program(command.words) for command in split_commands(line)[:_MOST_WORDS])
        self.commands = [words for words in commands if words and os.path.basename(words[0]) not in PROGRAMS]
        named = [words[0] for words in self.commands]
        if self.commands and changes_files(line):
            named += words_in(line)[:_MOST_WORDS]
        files = [*(write.path for write in hook.event.writes), *filter(_is_a_path, named)]
        located = (hook.locate(file) or file for file in files)
        self.paths = [path for path in located if path not in hook.memory]
        self._clues = {words[0] for words in self.commands}
        for path in self.paths:
            self._clues.update(filter(None, path.split("/")))

    def is_named_in(self, text: str) -> bool:
        if not any(clue in text for clue in self._clues):
            return False
        code, prose = re.findall(_CODE, text), re.sub(_CODE, "`", text)
        if any(_names_command(words, code, prose) for words in self.commands):
            return True
        names = [*code, *re.findall(_PATH, text)]
        return any(_names_path(name, path) for name in names for path in self.paths)


def _is_a_path(word: str) -> bool:
    return ("." in word or "/" in word) and bool(re.fullmatch(_PATH, word))


def _names_command(words: list[str], code: list[str], prose: str) -> bool:
    """Code shows where a command ends, so all of it must be there. In prose, its first two words count."""
    for named in map(str.split, code):
        if named[:1] == words[:1] and set(named) <= set(words):
            return True
    return len(words) > 1 and bool(re.search(rf"(?<![\w-]){re.escape(' '.join(words[:2]))}(?![\w-])", prose))


def _names_path(name: str, path: str) -> bool:
    """A name with a slash may be any part of the path, such as a folder. Any other must be the file's."""
    if "/" not in name:
        return name == os.path.basename(path)
    return f"/{os.path.expanduser(name).removeprefix('./').strip('/')}/" in f"/{path}/"


def rules_for_action(hook: Hook) -> str:
    record = local.read_record(hook.root, _RECORD, hook.watchlist.version)
    texts = record.texts("texts") if record.fields else [fact.says for fact in _save_texts(hook)]
    if not texts:
        return ""

    def mark(text: str) -> str:
        return checksum(f"{hook.event.subagent} {text}")  # a subagent has a context of its own

    action = Action(hook)
    named = {text for text in texts if action.is_named_in(text) and mark(text) not in hook.session.reminded}
    if not named:
        return ""
    from bookend_lint.hooks.unasked import describe

    shown = list({fact.says: fact for fact in _save_texts(hook) if fact.says in named}.values())[:_MOST_FACTS]
    hook.session.reminded += [mark(fact.says) for fact in shown]
    return describe(_HEADER, shown, hook)


def _save_texts(hook: Hook) -> list[Fact]:
    """They hold until the watchlist shows that a memory file has changed."""
    from bookend_lint.hooks.unasked import guidance

    facts = guidance(hook)
    local.write_record(hook.root, _RECORD, {"texts": [fact.says for fact in facts]}, hook.watchlist.version)
    return facts
