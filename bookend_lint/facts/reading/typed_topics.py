"""The topic files of an auto memory, whose front matter says what each is about and of which type."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from bookend_lint.core.clock import parse_moment
from bookend_lint.facts.fact import Fact, Form
from bookend_lint.facts.reading import read_facts
from bookend_lint.history import Source
from bookend_lint.markdown import Role
from bookend_lint.workspace import Workspace

RULES = "feedback"
ABOUT_THE_USER = "user"
OUR_DESCRIPTION = "what was kept about"  # it says nothing itself, so it cannot go out of date
_NO_DESCRIPTION = rf"(?:>-?|\|)?$|{OUR_DESCRIPTION}"  # YAML's > and | put the text on later lines
_INDEX_LINE = r"[^\w\[]*\[[^\]]*\]\((?:\./)?(?P<target>[^()]+\.md)\)[\s*:—–-]*"


class TypedTopic(NamedTuple):
    """`description` is None where the front matter has none that says anything."""

    path: str
    type: str
    modified: datetime | None
    description: Fact | None
    entries: list[Fact]


class IndexLine(NamedTuple):
    path: str
    remark: str


def typed_topics(source: Source) -> Iterator[TypedTopic]:
    for file in source.other_than_notes():
        if file.role is Role.TOPIC:
            yield read_topic(file.path, read_facts(source.read_uncached(file.path), source.workspace))


def read_topic(path: str, facts: list[Fact]) -> TypedTopic:
    """The type is at the top or under `metadata`. A file without one may have it at the start of its name."""
    fields = {}
    for fact in facts:
        key, colon, value = fact.text.partition(": ")
        if fact.form is Form.DETAILS and colon:
            fields[key] = fact._replace(text=value.strip().strip("\"'"), form=Form.ENTRY)
    first_word, *_ = re.split("[-_.]", posixpath.basename(path))
    description = fields.get("description")
    if description and re.match(_NO_DESCRIPTION, description.text):
        description = None
    entries = [fact for fact in facts if fact.form is Form.ENTRY]
    modified = None
    with suppress(KeyError, ValueError):
        modified = parse_moment(fields["modified"].text)
    kind = fields["type"].text if "type" in fields else first_word
    return TypedTopic(path, kind, modified, description, entries)


def read_index_line(entry: Fact) -> IndexLine | None:
    """The parts of an entry such as "[Ask first](feedback_ask.md) — before bulk edits", if it is one."""
    link = re.match(_INDEX_LINE, entry.text)
    if not link:
        return None
    return IndexLine(posixpath.join(posixpath.dirname(entry.path), link["target"]), entry.text[link.end() :])


def summarised(fact: Fact, workspace: Workspace) -> str | None:
    """The topic file that a fact sums up, if it is its description or its line in the index."""
    if not workspace.config.preset.is_index:
        return None
    if fact.role is Role.TOPIC and fact.form is Form.DETAILS and fact.text.startswith("description: "):
        return None if OUR_DESCRIPTION in fact.text else fact.path
    line = read_index_line(fact) if fact.role is Role.MEMORY else None
    return line.path if line else None
