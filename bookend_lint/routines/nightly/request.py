"""Whether an item asks for no more than a note. In doubt it asks for more, and the prompt says so."""

import os
import re

from bookend_lint.routines.nightly.backlog import Item
from bookend_lint.text.words import word_set, words
from bookend_lint.workspace.workspace import Workspace

# The answer to a request that starts with one of these fits in a note.
_ASKS_FOR_AN_ANSWER = word_set("""
    ask calculate check compare confirm count decide determine estimate figure find identify investigate
    log look note read record remember research review see tell think verify
    how what when where whether which who why
""")
_NAMES_A_NOTE = re.compile(r"^\w+ a (?:note|question)\b|\b(?:in|into|to) (?:a|the|today's) note\b")
_END_OF_SENTENCE = r"(?<=[.!?？])\s+(?=[A-Z])|;\s+"
_NEXT_STEP = r",? (?:and )?then |,? and (?=\w+ (?:it|them|that|the|an?)\b)"  # "find the leak and fix it"
_FILE_NAME = re.compile(r"[\w./-]*\w\w\.(?!com$|org$|net$)[a-z][a-z0-9]{1,4}")


def asks_only_for_a_note(workspace: Workspace, item: Item) -> bool:
    """Whether each step of the item is a question or asks to find something out, and it names no new file."""
    for word in f"{item.text} {item.details}".split():
        name = word.lstrip("`'\"*([").rstrip("`'\"*)].,;:!?")
        if _FILE_NAME.fullmatch(name) and not os.path.exists(workspace.root / name):
            return False
    steps = re.split(f"{_END_OF_SENTENCE}|{_NEXT_STEP}", item.text)
    return all(_fits_in_a_note(step) for step in steps)


def _fits_in_a_note(step: str) -> bool:
    if _NAMES_A_NOTE.search(step):
        return True
    if step.endswith(("?", "？")) and "you" not in words(step)[:2]:  # "can you ...?" is a request
        return True
    return not _ASKS_FOR_AN_ANSWER.isdisjoint(words(step)[:1])
