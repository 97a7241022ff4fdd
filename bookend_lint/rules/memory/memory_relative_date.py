"""MEMORY.md has no "tomorrow".

It is read for months, and the word is wrong from the next day on. Quoted words pass, and so do
those with a date in the same entry or in its heading.

Bad:

    --- MEMORY.md (line 10)
    - The new boiler comes next week.

Good:

    --- MEMORY.md (line 10)
    - The new boiler comes in the week of 2031-04-14.
"""

import re
from collections.abc import Iterator

from bookend_lint.rules.rule import Problem, rule
from bookend_lint.text.dates import find_dates
from bookend_lint.workspace.blocks import HEADING
from bookend_lint.workspace.config import OFF, WARNING
from bookend_lint.workspace.document import Document
from bookend_lint.workspace.layout import Role
from bookend_lint.workspace.workspace import Workspace

_RELATIVE = (
    r"(?i)\b(?:(?:(?-i:(?<![A-Z] ))today|tonight|tomorrow|yesterday)(?!['’]s)"
    r"|(?<!the )(?<!each )(?<!every )(?:next|last|this) "
    r"(?:week(?:end)?|month|quarter|year|(?:mon|tues|wednes|thurs|fri|satur|sun)day)"
    r"|(?:\d+|a few|two|three) (?:days|weeks|months) ago"
    r"|heute|gestern|übermorgen|(?:nächste|letzte)n? (?:woche|monat)|demain|aujourd'hui|la semaine prochaine"
    r"|ayer|la próxima semana|сегодня|завтра|вчера|на следующей неделе)\b"
    r"|今天|明天|昨天|[上下]周(?!期)|[上下]个月|明日|昨日|[来先]週|[来先]月"
)
_QUOTED = (
    r"\"[^\"]{0,300}\"|“[^”]{0,300}”|«[^»]{0,300}»|「[^」]{0,300}」"
    r"|`[^`]{0,300}`|(?<!\w)['‘][^'’]{0,300}['’](?!\w)"
)


@rule(WARNING, elsewhere=OFF, reads=[Role.MEMORY])
def check(memory: Document, workspace: Workspace) -> Iterator[Problem]:
    under_a_date = False
    for block in memory.blocks:
        if block.kind == HEADING:
            under_a_date = bool(find_dates(block.text))
            continue
        found = re.search(_RELATIVE, re.sub(_QUOTED, "", block.text))
        if found and not under_a_date and not find_dates(block.text):
            yield Problem(block.start, f'"{found[0]}" will not stay true', "Write the date, as YYYY-MM-DD.")
