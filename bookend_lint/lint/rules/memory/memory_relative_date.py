"""MEMORY.md has no relative date, such as "tomorrow".

It is read for months, and such a word is wrong from the next day on. The word passes if it is in
quotes, or if its entry or heading also has a date.

Bad:

    --- MEMORY.md (line 10)
    - The new boiler comes next week.

Good:

    --- MEMORY.md (line 10)
    - The new boiler comes in the week of 2031-04-14.
"""

import re
from collections.abc import Iterator

from bookend_lint.lint.rules.reading import CODE_SPAN
from bookend_lint.lint.rules.rule import Problem, file_rule
from bookend_lint.markdown import BlockKind, Document, Role
from bookend_lint.text.dates import find_dates
from bookend_lint.text.dates.phrases import Kind, fixed_phrases
from bookend_lint.text.languages import all_languages
from bookend_lint.text.words import QUOTATION, fold
from bookend_lint.workspace import Severity, Workspace

# Neither "USA Today" nor "today's note" is a date.
_NEAR_DAY = r"(?:(?-i:(?<![A-Z] ))today|tonight|tomorrow|yesterday)(?!['’]s)"
_PERIOD = r"week(?:end)?|month|quarter|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_NEAR_PERIOD = rf"(?<!the )(?<!each )(?<!every )(?:next|last|this) (?:{_PERIOD})"
_AGO = r"(?:\d+|a few|two|three) (?:days|weeks|months) ago"
_IN_ENGLISH = rf"(?i)\b(?:{_NEAR_DAY}|{_NEAR_PERIOD}|{_AGO})\b"
_ENGLISH_PHRASES = set().union(*all_languages()["en"]["relative"].values())


@file_rule(Severity.WARNING, elsewhere=Severity.OFF, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    under_a_date = False
    for block in memory.blocks:
        if block.kind == BlockKind.HEADING:
            under_a_date = bool(find_dates(block.text))
            continue
        found = _relative_date(re.sub(f"{CODE_SPAN}|{QUOTATION}", "", block.text))
        if found and not under_a_date and not find_dates(block.text):
            yield Problem(block.start, f'"{found}" will not stay true', "Write the date, as YYYY-MM-DD.")


def _relative_date(text: str) -> str | None:
    match = re.search(_IN_ENGLISH, text)
    if match:
        return match[0]
    for phrase in fixed_phrases(text, fold(text)):
        written = text[phrase.start : phrase.end]
        if phrase.kind in (Kind.DAY, Kind.WEEK, Kind.MONTH) and written.lower() not in _ENGLISH_PHRASES:
            return written
    return None
