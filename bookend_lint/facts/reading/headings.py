"""What a heading, or a label on a line of its own, says about the entries under it."""

import re
from functools import lru_cache

from bookend_lint.facts.entries import KIND_BY_LABEL, Kind, Line, kind_by_section
from bookend_lint.text.languages import any_of, any_word, meanings
from bookend_lint.text.words import name_key, whole_name_key, words
from bookend_lint.workspace import Sections

_ENDINGS = {name_key(ending): Kind(kind) for ending, kind in meanings("kind_endings").items()}
_NOT_YET_DECIDED = f"^{any_of('open')}|pending|outstanding|upcoming|needed|required|tomake"
_QUESTION_OR_PROBLEM = "问题"
_ASKS = r"[?？吗呢谁哪]|什么|怎么|怎样|如何|是否|多少|要不要|能不能"
_SHORTEST_STATEMENT = 3  # words; "Decision: database" only names a subject
_SHORT_HEADING = 32  # letters
_BETWEEN_NAMES = rf"[/&+,、]|(?<!-){any_word('and')}(?!-)"
_TRANSLATION = r"[^\x00-\u024f] ?[(（]([A-Za-z ]+)[^()（）]*[)）]$"  # as in "次にやること (Next Steps)"
_BEFORE_REMARK = r"[:：]|\s(?:for|from)\s"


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
    key = whole_name_key(heading)
    return key in _usual_keys(sections) or key in _known_kinds(sections)


def kind_stated(heading: str) -> Kind | None:
    """The kind of a heading that is itself one decision or lesson, as "Key lesson: never sow in frost" is."""
    label, *statement = re.split("[:：]", heading, maxsplit=1)
    if not statement or len(words(statement[0])) < _SHORTEST_STATEMENT:
        return None
    last_word = "".join(re.findall(r"[^\W\d_]+", label)[-1:]).lower()
    kind = KIND_BY_LABEL.get(last_word)
    heads_a_list = name_key(last_word) in _ENDINGS
    is_undecided = re.search(_NOT_YET_DECIDED, name_key(label))
    return kind if kind in (Kind.DECISION, Kind.LESSON) and not heads_a_list and not is_undecided else None


def reports_a_problem(line: Line, headings: tuple[str, ...]) -> bool:
    """Whether an entry stands under the Chinese word for both "question" and "problem", and asks nothing."""
    names = [line.label] if line.kind else headings[-1:]
    return _QUESTION_OR_PROBLEM in map(name_key, names) and not re.search(_ASKS, line.text)


def _kind_named(key: str, sections: Sections) -> Kind | None:
    known = _known_kinds(sections).get(key)
    if known or len(key) > _SHORT_HEADING or re.search(_NOT_YET_DECIDED, key):
        return known
    for ending, kind in _ENDINGS.items():
        if key.endswith(ending) or key.startswith(ending):
            return kind
    return None


@lru_cache(maxsize=4)
def _known_kinds(sections: Sections) -> dict[str, Kind]:
    known: dict[str, Kind] = {}
    for label, kind in KIND_BY_LABEL.items():
        if kind in (Kind.DECISION, Kind.LESSON, Kind.QUESTION):
            known[name_key(label)] = kind
    headings = {name_key(name): Kind(kind) for name, kind in meanings("kind_headings").items()}
    return known | _ENDINGS | headings | kind_by_section(sections)


@lru_cache(maxsize=4)
def _usual_keys(sections: Sections) -> set[str]:
    keys: set[str] = set()
    for names in sections:
        keys.update(map(whole_name_key, names))
    return keys
