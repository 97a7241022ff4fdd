"""What the memory files say, as a tree of facts with their status, and the edits that change it."""

from bookend_lint.facts import user_steps
from bookend_lint.facts.ages import line_dates, moved_stamp, unchanged_since, with_origins, written_at
from bookend_lint.facts.archive import archive, archive_title, retired
from bookend_lint.facts.budget import Budget, as_loaded, budget, note_bytes, row_past
from bookend_lint.facts.entries import (
    KIND_BY_LABEL,
    KINDS,
    Kind,
    checkbox,
    expiry,
    has_until,
    is_statement,
    items,
    read_line,
    read_text,
    with_expiry,
    without_lead,
    without_noted,
)
from bookend_lint.facts.fact import NO_BLOCK, Fact, Form, nest, read_id
from bookend_lint.facts.lasting import (
    Lasts,
    has_only_events,
    is_mistake,
    is_preference,
    is_rule,
    is_worded_as_a_rule,
    why_each_lasts,
)
from bookend_lint.facts.links import (
    BETWEEN_NAMES,
    ERASED,
    Archived,
    Key,
    Outcome,
    Quote,
    Verb,
    read_archived,
    read_link,
    with_link,
)
from bookend_lint.facts.lists import (
    Moved,
    add_item,
    change_items,
    remove_rows,
    rows_of,
    skeleton,
    take,
    whole_text,
    with_box,
)
from bookend_lint.facts.notes import (
    CLOSED,
    CLOSED_LATE,
    NewEntry,
    age_of,
    is_a_session_dump,
    is_bare_title,
    is_bookkeeping,
    log_entries,
    log_on_earlier_day,
    note_title,
    place_entry,
    recent_entries,
    recent_log_entries,
    recent_notes,
    refuse_if_no_notes,
    says_nothing,
)
from bookend_lint.facts.reading import (
    dreamt_rows,
    masked,
    read_entries,
    read_facts,
    read_tree,
    read_unmasked,
    typed_topics,
    without_conflict_markers,
)
from bookend_lint.facts.reading.headings import names_only_a_kind
from bookend_lint.facts.reading.note_template import is_from_template
from bookend_lint.facts.reading.typed_topics import OUR_DESCRIPTION, summarised
from bookend_lint.facts.stamp import body, find_review, find_stamp, with_fresh_review, with_fresh_stamp
from bookend_lint.facts.state import State, is_newest_first, oldest_first, read_state, undated, when
from bookend_lint.facts.status import Resolver, Status
from bookend_lint.facts.threads import (
    PRIORITIES,
    Thread,
    as_new_thread,
    by_priority,
    read_thread,
    restated,
    thread_in,
)
