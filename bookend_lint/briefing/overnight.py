"""What the briefing says of the last night's run."""

from bookend_lint.briefing.fitting import Part, plain_items
from bookend_lint.briefing.ranks import Rank
from bookend_lint.facts.fact import Form
from bookend_lint.facts.reading import read_facts
from bookend_lint.facts.state import read_tasks
from bookend_lint.history.source import Source
from bookend_lint.text.dates import leading_date
from bookend_lint.text.wording import count

_LINES_OF_THE_RECORD = 4


def overnight_part(source: Source) -> Part:
    return Part("Overnight", plain_items(_lines(source)), source.workspace.config.paths.builds, Rank.ROUTINES)


def _lines(source: Source) -> list[str]:
    workspace = source.workspace
    paths, today = workspace.config.paths, workspace.clock.today
    builds = source.read_uncached(paths.builds)
    waiting = sum(task.done is False for task in read_tasks(source.read_uncached(paths.backlog).blocks))
    runs = []
    for heading in builds.headings:
        day = leading_date(heading.text, today)
        if day:
            runs.append((day, heading.start, heading.text))
    if not runs:
        return [f"Has never run; the backlog has {count(waiting, 'item')}."] if waiting else []
    day, row, title = max(runs)
    if (today - day).days > 1:
        return [f"Has not run since {day}; the backlog has {count(waiting, 'item')}."]
    record = []
    for fact in read_facts(builds, workspace):
        if fact.row > row and fact.form is Form.ENTRY and fact.day == day and not fact.depth:
            record.append(fact.text)
    return [title, *record[:_LINES_OF_THE_RECORD]]
