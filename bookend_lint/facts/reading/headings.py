"""What a heading, or a label on a line of its own, says about the entries under it."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

from bookend_lint.facts.entries import KIND_BY_LABEL, Kind, Line
from bookend_lint.facts.fact import Fact
from bookend_lint.markdown import Block, BlockKind
from bookend_lint.text.languages import any_of, any_word, meanings
from bookend_lint.text.words import name_key, whole_name_key, words
from bookend_lint.workspace import Sections

_NOT_YET_DECIDED = f"^{any_of('open')}|pending|outstanding|upcoming|needed|required|tomake"
_QUESTION_OR_PROBLEM = "问题"
_ASKS = r"[?？吗呢谁哪]|什么|怎么|怎样|如何|是否|多少|要不要|能不能"
_SHORTEST_STATEMENT = 3  # words; "Decision: database" only names a subject
_SHORT_HEADING = 32  # letters
_BETWEEN_NAMES = rf"[/&+,、]|(?<!-){any_word('and')}(?!-)"
_TRANSLATION = r"[^\x00-\u024f] ?[(（]([A-Za-z ]+)[^()（）]*[)）]$"  # as in "次にやること (Next Steps)"
_BEFORE_REMARK = r"[:：]|\s(?:for|from)\s"
_LONGEST_LEAD_IN = 100
_ENDING_COLON = re.compile(r"[:：][*_]{0,2}$")
_ALL_BOLD = r"[^\w*]{0,4}\*\*[^*]+\*\*"
_CROSSED_OFF = ("✅", "✔", "☑", "~~")


@lru_cache(maxsize=4096)
def kind_under(heading: str, sections: Sections) -> Kind | None:
    """The kind of the entries under a heading, if it names one. Of several names, the first counts."""
    names = [*re.split(_BETWEEN_NAMES, re.split(_BEFORE_REMARK, heading)[0]), heading]
    names += re.findall(_TRANSLATION, heading)
    for name in names:
        kind = _kind_named(name_key(name.strip()), sections)
        if kind:
            return kind
    return None


@lru_cache(maxsize=4096)
def names_only_a_kind(heading: str, sections: Sections) -> bool:
    """Whether a heading gives an entry only its kind or its usual section. "Lessons (Anna)" gives more."""
    return whole_name_key(heading) in _known_headings(sections)


def kind_stated(heading: str) -> Kind | None:
    """The kind of a heading that is itself one decision or lesson, as "Key lesson: never sow in frost" is."""
    label, *statement = re.split("[:：]", normalize("NFC", heading), maxsplit=1)
    last_word = "".join(re.findall(r"[^\W\d_]+", label)[-1:]).lower()
    kind = KIND_BY_LABEL.get(last_word)
    if kind not in (Kind.DECISION, Kind.LESSON) or len(words("".join(statement))) < _SHORTEST_STATEMENT:
        return None
    heads_a_list = name_key(last_word) in _kinds_in("kind_endings")
    return None if heads_a_list or re.search(_NOT_YET_DECIDED, name_key(label)) else kind


def introduces(line: str, following: Block | None) -> bool:
    """Whether a line only introduces the next block, as "**Lessons:**" or "Anna sent three:" does."""
    if following is None or following.depth or len(line) > _LONGEST_LEAD_IN or line[:1] in " \t>|":
        return False
    is_bold = bool(re.fullmatch(_ALL_BOLD, line.rstrip(":：")))
    ends_in_colon = bool(_ENDING_COLON.search(line))
    if following.kind == BlockKind.ITEM:
        return is_bold or ends_in_colon
    return following.kind == BlockKind.PARAGRAPH and is_bold and ends_in_colon


def is_a_label(line: Line, has_children: bool, sections: Sections) -> bool:
    """Whether an entry such as "**Lessons:**" or "Next steps:" only gives the kind of what may follow."""
    if line.done is not None:
        return False
    if not line.text:
        return has_children
    if not _ENDING_COLON.search(line.text) or kind_under(line.text, sections) is None:
        return False
    return has_children or names_only_a_kind(line.text, sections)


def kind_and_done(line: Line, above: Fact) -> tuple[Kind, bool | None]:
    """An entry's own kind wins over that from `above`. A to-do or a question that is done is an event."""
    kind = above.kind
    if line.kind:
        kind = line.kind
    elif line.done is False and kind is not Kind.QUESTION:
        kind = Kind.TODO
    elif above.depth:
        kind = Kind.EVENT  # a detail of the item above
    if kind is Kind.QUESTION and _reports_a_problem(line, above.context):
        kind = Kind.EVENT
    is_crossed_off = line.done or line.text.startswith(_CROSSED_OFF) or line.text.endswith(_CROSSED_OFF)
    if is_crossed_off and kind in (Kind.TODO, Kind.QUESTION):
        return Kind.EVENT, True
    return kind, line.done


def _reports_a_problem(line: Line, headings: tuple[str, ...]) -> bool:
    """Whether an entry stands under the Chinese word for both "question" and "problem", and asks nothing."""
    names = [line.label] if line.kind else headings[-1:]
    return _QUESTION_OR_PROBLEM in map(name_key, names) and not re.search(_ASKS, line.text)


def _kind_named(key: str, sections: Sections) -> Kind | None:
    known = _known_headings(sections).get(key)
    if known or len(key) > _SHORT_HEADING or re.search(_NOT_YET_DECIDED, key):
        return known
    for ending, kind in _kinds_in("kind_endings").items():
        if key.endswith(ending) or key.startswith(ending):
            return kind
    return None


@cache
def _kinds_in(listing: str) -> dict[str, Kind]:
    return {name_key(name): Kind(kind) for name, kind in meanings(listing).items()}


@lru_cache(maxsize=4)
def _known_headings(sections: Sections) -> dict[str, Kind | None]:
    """By their keys, the usual sections and the headings that name a kind, with any kind that they give."""
    known: dict[str, Kind | None] = {whole_name_key(name): None for names in sections for name in names}
    for label, kind in KIND_BY_LABEL.items():
        if kind in (Kind.DECISION, Kind.LESSON, Kind.QUESTION):
            known[name_key(label)] = kind
    known |= _kinds_in("kind_endings") | _kinds_in("kind_headings")
    for kind, names in (
        (Kind.EVENT, sections.events),
        (Kind.DECISION, sections.decisions_made),
        (Kind.LESSON, sections.lessons),
        (Kind.QUESTION, sections.questions),
    ):
        known |= dict.fromkeys(map(name_key, names), kind)
    return known
