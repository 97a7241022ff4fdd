"""What a heading, or a label on a line of its own, says about the entries under it."""

import re
from functools import lru_cache

from bookend_lint.facts.entries import KIND_BY_LABEL, Kind, Line, kind_by_section
from bookend_lint.text.words import name_key
from bookend_lint.workspace.config import Sections

_TO_DO_NAMES = """
    next, next step, next steps, next up, up next, next actions, next action, next session, next time,
    todo, todos, to dos, action items, action item, open items, open tasks, open loops, open threads,
    pending, pending tasks, pending items, outstanding, remaining, remaining work, still to do, still open,
    follow up, follow ups, follow up needed, blocked, blockers, waiting on, waiting for, tomorrow,
    for tomorrow, nächste schritte, offene punkte, offene aufgaben, à faire, prochaines étapes, pendientes,
    próximos pasos, следующие шаги, дальше, на завтра, что осталось, 待办, 待办事项, 待辦, 待处理, 待完成,
    待跟进, 下一步, 下一步计划, 后续, 明日计划, 明日待办, 次のステップ, 次のアクション, 残タスク
"""
_QUESTION_NAMES = """
    unanswered questions, unresolved questions, questions to answer, offene fragen, fragen,
    questions ouvertes, preguntas abiertas, preguntas, открытые вопросы, вопросы, 待确认, 未解決の質問
"""
# These name a kind at either end of a short heading too, as in "Technical Decisions".
_ENDINGS = {
    Kind.DECISION: (
        *("decisions", "decisionsmade", "entscheidungen", "beschlüsse", "décisions", "decisiones"),
        *("решения", "决策", "决定", "決定事項"),
    ),
    Kind.LESSON: (
        *("lessons", "lessonslearned", "lessonlearned", "learnings", "takeaways", "erkenntnisse"),
        *("lektionen", "leçons", "lecciones", "уроки", "教训", "教訓", "学び"),
    ),
}
_NOT_YET_DECIDED = r"^(?:open|offene|待)|pending|outstanding|upcoming|needed|required|tomake"
_QUESTION_OR_PROBLEM = "问题"
_ASKS = r"[?？吗呢谁哪]|什么|怎么|怎样|如何|是否|多少|要不要|能不能"
_SHORT_HEADING = 32  # letters
_BETWEEN_NAMES = r"\s*[/&+,、]\s*|\s+(?:and|und|et|и)\s+|[与和]"
_TRANSLATION = r"[^\x00-\u024f] ?[(（]([A-Za-z ]+)[^()（）]*[)）]$"  # as in "次にやること (Next Steps)"
_BEFORE_REMARK = r"\s*[:：]|\s+(?:for|from)\s+"


@lru_cache(maxsize=4096)
def kind_under(heading: str, sections: Sections) -> Kind | None:
    """The kind of the entries under a heading, if it names one. Of several names, the first counts."""
    names = [*re.split(_BETWEEN_NAMES, re.split(_BEFORE_REMARK, heading)[0]), heading]
    names += re.findall(_TRANSLATION, heading)
    for name in names:
        kind = _kind_named(name_key(name), sections)
        if kind:
            return kind
    return None


def names_only_a_kind(heading: str, sections: Sections) -> bool:
    """Whether a heading adds nothing to an entry but its kind or its usual section."""
    key = name_key(heading)
    return key in _usual_keys(sections) or key in _known_kinds(sections)


def reports_a_problem(line: Line, headings: tuple[str, ...]) -> bool:
    """Whether an entry stands under the Chinese word for both "question" and "problem", and asks nothing."""
    names = [line.label] if line.kind else headings[-1:]
    return _QUESTION_OR_PROBLEM in map(name_key, names) and not re.search(_ASKS, line.text)


def _kind_named(key: str, sections: Sections) -> Kind | None:
    known = _known_kinds(sections).get(key)
    if known or len(key) > _SHORT_HEADING or re.search(_NOT_YET_DECIDED, key):
        return known
    for kind, endings in _ENDINGS.items():
        if key.endswith(endings) or key.startswith(endings):
            return kind
    return None


@lru_cache(maxsize=4)
def _known_kinds(sections: Sections) -> dict[str, Kind]:
    known: dict[str, Kind] = {}
    for label, kind in KIND_BY_LABEL.items():
        if kind in (Kind.DECISION, Kind.LESSON, Kind.QUESTION):
            known[name_key(label)] = kind
    for kind, endings in _ENDINGS.items():
        known.update(dict.fromkeys(endings, kind))
    for kind, names in ((Kind.TODO, _TO_DO_NAMES), (Kind.QUESTION, _QUESTION_NAMES)):
        known.update(dict.fromkeys(map(name_key, names.split(",")), kind))
    return known | kind_by_section(sections)


@lru_cache(maxsize=4)
def _usual_keys(sections: Sections) -> set[str]:
    keys: set[str] = set()
    for names in sections:
        keys.update(map(name_key, names))
    return keys
