"""The state's threads. One is changed in place, so that all of its other words stay as they were typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bookend_lint.facts.entries import checkbox
from bookend_lint.facts.fact import Fact

PRIORITIES = ("HIGH", "MEDIUM", "LOW")
_PRIVATE = "PRIVATE"

# A tag is a word in square brackets, but not a link such as [PR](url) or [[HQ]].
_BARE_TAG = r"(?<!\[)\[(?:[A-Z]{2,12}|P\d|(?i:high|medium|med|low|private))\](?![(\[\]])"
_TAG = rf"(?:\*\*{_BARE_TAG}\*\*|\*{_BARE_TAG}\*|`{_BARE_TAG}`|{_BARE_TAG})"
_TAGS = rf"(?:\s?{_TAG}){{0,4}}"
_DIVIDER = r":(?:\s+|$)|：\s*|\s[-–—]\s+"
_BOLD = rf"\*\*(?!{_BARE_TAG}\*\*)(?P<name>.+?)\*\*"  # a tag in bold is not a name
_BOLD_NAME = rf"{_TAGS}\s?[^\w*]{{0,4}}{_BOLD}{_TAGS}(?P<divider>{_DIVIDER}|:|\s*)"
# Before a priority and a colon, a name may hold a colon of its own.
_TAGGED_NAME = rf"{_TAGS}\s?(?P<name>.+?)\s?\[(?i:high|medium|low)\]{_TAGS}(?P<divider>:(?:\s+|$))"
_PLAIN_NAME = rf"{_TAGS}\s?(?P<name>.*?){_TAGS}(?P<divider>{_DIVIDER}|$)"


class Thread(NamedTuple):
    """What the `text` of an item such as `- **name** [TAG]: status` says."""

    text: str
    name: str
    tag: str
    status: str
    is_private: bool = False

    @property
    def priority(self) -> str | None:
        """None for a tag that is not a priority. A thread with no tag is of medium priority."""
        tag = "MEDIUM" if self.tag in ("", "MED") else self.tag
        return tag if tag in PRIORITIES else None


class _Parts(NamedTuple):
    """A thread's text, cut so that the parts add up to all of it."""

    before_name: str
    name: str
    after_name: str
    divider: str
    status: str

    @property
    def head(self) -> str:
        return self.before_name + self.name + self.after_name


def by_priority(threads: Iterable[Fact]) -> list[Fact]:
    return sorted(threads, key=lambda fact: PRIORITIES.index(thread_in(fact).priority or "MEDIUM"))


def thread_in(fact: Fact) -> Thread:
    return read_thread(fact.block.text)


def read_thread(text: str) -> Thread:
    parts = _split(text)
    tags = [_word(tag) for tag in re.findall(_TAG, parts.head)]
    status = parts.status
    # In the status, only our own tags count: "[WIP]" there is just text.
    for tag in re.findall(_TAG, status):
        if _word(tag) == _PRIVATE or (_word(tag) in PRIORITIES and set(tags) <= {_PRIVATE}):
            tags.append(_word(tag))
            status = _without(status, tag)
    name = re.sub(rf"\s?{_TAG}", "", parts.name).strip().removesuffix(":")
    other_tags = [tag for tag in tags if tag != _PRIVATE]
    return Thread(text, name, other_tags[0] if other_tags else "", status.strip(), _PRIVATE in tags)


def as_new_thread(text: str) -> str:
    """A thread as it was given, with its name in bold and its priority in capitals."""
    parts = _split(text)
    name = parts.name if "*" in parts.head else f"**{parts.name}**"
    head = re.sub(_TAG, lambda tag: tag[0].upper(), parts.before_name + name + parts.after_name)
    return head + parts.divider + parts.status if parts.status else head


def restated(old: Thread, new: Thread) -> str:
    """The old thread's text, with whichever of a priority, a [PRIVATE] tag and a status the new one gives."""
    parts = _split(old.text)
    head, status = parts.head, new.status or parts.status
    if new.tag and not new.status and old.tag and not _has_tag(head, old.tag):
        status = _with_tag_changed(status, old.tag, new.tag)
    elif _has_tag(head, old.tag):
        head = _with_tag_changed(head, old.tag, new.tag or old.tag)
    elif (new.tag or old.tag) and not _has_tag(status, new.tag or old.tag):
        head += f" [{new.tag or old.tag}]"
    if (old.is_private or new.is_private) and not _has_tag(head + status, _PRIVATE):
        head += f" [{_PRIVATE}]"
    if not status:
        return head
    if parts.status:
        return head + parts.divider + status
    return f"{head} {status}" if head.endswith(":**") else f"{head}: {status}"


def _split(text: str) -> _Parts:
    start = len(text) - len(checkbox(text)[1])
    for pattern in (_BOLD_NAME, _TAGGED_NAME, _PLAIN_NAME):
        match = re.compile(pattern).match(text, start)
        if match:
            break
    assert match  # the last one matches any line
    after_name = text[match.end("name") : match.start("divider")]
    return _Parts(
        text[: match.start("name")], match["name"], after_name, match["divider"], text[match.end() :]
    )


def _word(tag: str) -> str:
    return tag.strip("*`[]").upper()


def _has_tag(text: str, word: str) -> bool:
    return any(_word(tag) == word for tag in re.findall(_TAG, text))


def _with_tag_changed(text: str, old: str, new: str) -> str:
    if old == new:
        return text
    return re.sub(rf"(?i)(?<!\[)\[{old}\]", f"[{new}]", text, count=1)


def _without(status: str, tag: str) -> str:
    before, _, after = status.partition(tag)
    return before.rstrip() + after
