"""A checkpoint's summary in Recent Context, which keeps its newest three items."""

from bookend_lint.day.draft import Draft
from bookend_lint.facts.entries import Kind
from bookend_lint.facts.lists import add_item, marker_of
from bookend_lint.facts.recent_context import is_newest_first, oldest_first, recent_items, undated, when
from bookend_lint.markdown.document import Edit

RECENT_ITEMS = 3


def add_summary(draft: Draft, text: str) -> None:
    """A list whose items start with dates gets a dated one, at its newer end."""
    items = recent_items(draft.state, draft.sections)
    newest = oldest_first(items, draft.today)[-1:]
    line = draft.given.item(text)
    if any(line in (item.text, undated(item.text)) for item in newest):
        return
    if sum(when(item, draft.today) is not None for item in items) >= max(2, len(items) - 1):
        line = f"{draft.workspace.clock.now:%Y-%m-%d %H:%M}: {text}"
    if is_newest_first(items, draft.today):
        row = items[0].start
        draft.state = draft.state.edited([Edit(row, row, [marker_of(draft.state, items[0]) + line])])
    else:
        draft.state = add_item(draft.state, draft.sections.recent, line)
    _move_oldest_to_note(draft)


def _move_oldest_to_note(draft: Draft) -> None:
    leaving = oldest_first(recent_items(draft.state, draft.sections), draft.today)[:-RECENT_ITEMS]
    draft.move_to_note(leaving, Kind.CHECKPOINT, "Earlier context", unless_noted=True)
