"""The state's threads. One is changed in place, so that all of its other words stay as they were typed."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from bookend_lint.facts.entries import checkbox
from bookend_lint.facts.fact import Fact
from bookend_lint.text.words import words

PRIORITIES = ("HIGH", "MEDIUM", "LOW")
_PRIVATE = "PRIVATE"

# A tag is a word in square brackets, or several of which one is PRIVATE: [HIGH, PRIVATE].
_OUR_WORD = r"(?i:(?<![^\W_])(?:high|medium|med|low|private)(?![^\W_]))"
_WITH_PRIVATE = r"[^\[\]]{0,200}?(?i:(?<![^\W_])private(?![^\W_]))[^\[\]]{0,200}"
_OUR_TAG = rf"\[(?:{_OUR_WORD}|{_WITH_PRIVATE})\]"
# A link such as [PR](url), [PR][1] or [[HQ]] is not one.
_BARE_TAG = rf"(?<!\[)(?:{_OUR_TAG}|\[(?:[A-Z]{{2,12}}|P\d)\](?!\[))(?![(\]])"
_TAG = rf"\s?(?:\*\*{_BARE_TAG}\*\*|\*{_BARE_TAG}\*|`{_BARE_TAG}`|{_BARE_TAG})"
_TAGS = rf"(?:{_TAG}){{0,4}}"
_DIVIDER = r":(?:\s+|$)|：\s*|\s[-–—]\s+"
_BOLD = rf"\*\*(?!{_BARE_TAG}\*\*)(?P<name>.+?)\*\*"  # a tag in bold is not a name
_BOLD_NAME = rf"{_TAGS}\s?[^\w*]{{0,4}}{_BOLD}{_TAGS}(?P<divider>{_DIVIDER}|:|\s*)"
# Before one of our tags and a colon, a name may hold a colon of its own.
_TAGGED_NAME = rf"{_TAGS}\s?(?P<name>.+?)\s?{_OUR_TAG}{_TAGS}(?P<divider>:(?:\s+|$))"
_PLAIN_NAME = rf"{_TAGS}\s?(?P<name>(?:{_BARE_TAG}|.)*?){_TAGS}(?P<divider>{_DIVIDER}|$)"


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
    """A thread's text, cut so that the first three add up to all of it."""

    head: str
    divider: str
    status: str
    name: str  # a part of the head
    name_start: int


def by_priority(threads: Iterable[Fact]) -> list[Fact]:
    return sorted(threads, key=lambda fact: PRIORITIES.index(thread_in(fact).priority or "MEDIUM"))


def thread_in(fact: Fact) -> Thread:
    return read_thread(fact.block.text)


def read_thread(text: str) -> Thread:
    parts = _split(text)
    tags = [_priority_in(tag) for tag in re.findall(_TAG, parts.head)]
    status = parts.status
    # In the status, only our own tags count: "[WIP]" there is just text.
    for tag in re.findall(_TAG, status):
        if _PRIVATE in _words(tag) or (_priority_in(tag) in PRIORITIES and not any(tags)):
            tags.append(_priority_in(tag))
            if not words(re.sub(_OUR_WORD, "", tag)):
                before, _, after = status.partition(tag)
                status = before.rstrip() + after
    name = re.sub(_TAG, "", parts.name).strip().removesuffix(":")
    return Thread(text, name, next(filter(None, tags), ""), status.strip(), bool(_private_tags(text)))


def as_new_thread(text: str) -> str:
    """A thread as it was given, with its name in bold and its priority in capitals."""
    parts = _split(text)
    head, start = parts.head, parts.name_start
    if "*" not in head:
        head = f"{head[:start]}**{parts.name}**{head[start + len(parts.name) :]}"
    head = re.sub(_TAG, _in_capitals, head)
    return head + parts.divider + parts.status if parts.status else head


def restated(old: Thread, new: Thread) -> str:
    """The old thread's text, with whichever of a priority, a [PRIVATE] tag and a status the new one gives."""
    parts = _split(old.text)
    head, status = parts.head, new.status or parts.status
    for tag in _private_tags(parts.status):
        if tag not in head + status:  # it would go with the old status
            head += f" {tag}"
    if new.tag and not new.status and old.tag and not _has_tag(head, old.tag):
        status = _with_tag_changed(status, old.tag, new.tag)
    elif _has_tag(head, old.tag):
        head = _with_tag_changed(head, old.tag, new.tag or old.tag)
    elif (new.tag or old.tag) and not _has_tag(status, new.tag or old.tag):
        head += f" [{new.tag or old.tag}]"
    for tag in _private_tags(new.text):
        missing = [word for word in _words(tag) if not _has_tag(head + status, word)]
        if missing:
            head += f" [{', '.join(missing)}]"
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
    head = text[: match.start("divider")]
    return _Parts(head, match["divider"], text[match.end() :], match["name"], match.start("name"))


def _words(tag: str) -> list[str]:
    return [word.upper() for word in words(tag)]


def _priority_in(tag: str) -> str:
    """The one word of a tag, known or not. Beside PRIVATE, only a priority counts."""
    found = _words(tag)
    if _PRIVATE in found:
        return next((word for word in found if word in (*PRIORITIES, "MED")), "")
    return found[0]


def _private_tags(text: str) -> list[str]:
    return [tag.strip() for tag in re.findall(_TAG, text) if _PRIVATE in _words(tag)]


def _has_tag(text: str, word: str) -> bool:
    return any(word in _words(tag) for tag in re.findall(_TAG, text))


def _in_capitals(tag: re.Match[str]) -> str:
    return re.sub(_OUR_WORD, lambda word: word[0].upper(), tag[0])


def _with_tag_changed(text: str, old: str, new: str) -> str:
    for tag in re.finditer(_TAG, text):
        if old != new and _priority_in(tag[0]) == old:
            changed = re.sub(rf"(?i)(?<![^\W_]){old}(?![^\W_])", new, tag[0], count=1)
            return text[: tag.start()] + changed + text[tag.end() :]
    return text
