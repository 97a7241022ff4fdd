"""Comparing two versions of a protected file."""

import re
from collections.abc import Iterator
from datetime import datetime

from bookend_lint.facts import is_from_template
from bookend_lint.losses import open_items
from bookend_lint.losses.loss import Loss, Version
from bookend_lint.losses.matching import missing_rows
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.wording import wording
from bookend_lint.markdown import Document, Role
from bookend_lint.text.words import occurrences
from bookend_lint.workspace import Workspace

_LONGEST = 120
_THE_REST = r"(?:rest|remainder|remaining|existing|previous|earlier|original|other|everything else)"
_LEFT_OUT = r"(?:unchanged|omitted|truncated|preserved|the same|as before|as (?:it was|they were|is)|here)"
_CONTENT = r"(?:content|entries|text|sections?|notes|lines|items|file)"
_OPENING = r"(?:[\[(<]|\.\.\.|…|//)"
_SOME_WORDS = r"(?:[\w.']+ ){0,5}"

_MARKER = "(?i)" + "|".join(
    [
        rf"\W{{0,20}}{_OPENING}\W{{0,8}}{_SOME_WORDS}{_THE_REST} {_SOME_WORDS}(?:{_LEFT_OUT}|{_CONTENT})\b.*",
        rf"\W*(?:the |all )?{_THE_REST} {_SOME_WORDS}{_LEFT_OUT}\W*",
        rf"\W*(?:{_CONTENT} )?(?:unchanged|omitted|truncated|same as before)(?: for brevity)?\W*",
    ]
)
_TASK_OR_LINK = r"^\W*\[[ xX]\] |\]\(|\[\["  # their brackets open no marker

_ELLIPSIS = r"(?:\.\.\.|…)"
_SKIPPED_PHRASES = (
    *("unchanged", "omitted", "preserved", "the same"),
    *("as before", "as it was", "as they were", "as is"),
)
_SKIPPED = f"(?:{'|'.join(_SKIPPED_PHRASES)})"
_IN_EVERY_CERTAIN_MARKER = (*_SKIPPED_PHRASES, "...", "…", "<!--", "for brevity")
_CERTAIN = "(?i)" + "|".join(
    [
        rf"^\W*(?:{_ELLIPSIS}|<!--|\[).*\b{_SKIPPED}\W*$",
        rf"^\W*(?:{_ELLIPSIS}|<!--).*\b{_THE_REST} .*{_CONTENT}(?: here| truncated)?\W*$",
        rf"\b(?:{_CONTENT}|memory|document) (?:\w+ ){{0,2}}{_SKIPPED}\W*$",
        rf"^\W*(?:the )?(?:rest|remainder) (?:is )?{_SKIPPED}\W*$",
        r"for brevity\W*$",
    ]
)


def compare(
    workspace: Workspace, before: Version, after: Document, when: datetime | None = None
) -> Loss | None:
    """What `after` lacks, however little, and whether or not it is in another file now.

    Of the state only open threads and tasks count, unless it was emptied. Of one that its host
    rewrites at will, not even those. Give `when` for a change that was not made just now.
    """
    policy = policy_for(before.file)
    if policy is None or after.text.startswith(before.document.text.rstrip()):
        return None
    if set(before.document.lines).issubset(after.lines):
        return None
    preset, clock, day = workspace.config.preset, workspace.clock, before.file.day
    if preset.plans_ahead and day and day > clock.at(when or clock.now).today:
        return None  # a plan may change until its day
    if policy is STATE and not preset.stamped and not open_items.is_emptied(workspace, after):
        return None
    new_lines = Version(after).lines
    missing = missing_rows(before.lines, new_lines)
    if not missing.lost:
        return None

    trimmed = before.file.format.rows_trimmed(before.document, after)
    lost = (missing.lost & before.judged) - trimmed
    if before.file.role is Role.NOTE and preset.template is not None:
        lost = frozenset(row for row in lost if not is_from_template(before.lines[row], preset.template))
    too_short = {row for row in missing.lost if not wording(before.lines[row]).pairs}
    loss = Loss(after.path, before, lost, (missing.scattered | too_short) - lost - trimmed)
    if policy is STATE and open_items.is_emptied(workspace, after):
        loss = open_items.as_emptied(workspace, loss, after)
    elif policy is STATE:
        loss = open_items.only_vanished(workspace, loss, after)
    else:
        old_lines = set(before.lines)
        markers = [line for line in new_lines if line not in old_lines and is_marker(line)]
        loss = loss._replace(marker=markers[0].strip() if markers else "", emptied=not after.text.strip())
        if before.file.role is Role.PERSONA and before.fields and not any(before.fields):
            loss = loss._replace(filled_in=any(Version(after).fields))
    return loss if loss.lost_entries else None


def still_lost(workspace: Workspace, loss: Loss, now: Document) -> Loss:
    """The loss without the lines that have come back."""
    lacking = compare(workspace, loss.before, now)
    return loss.without(loss.lines.keys() - (lacking.lines if lacking else ()))


def is_marker(line: str) -> bool:
    """Whether a line only says that other text belongs in its place."""
    if len(line) > _LONGEST or not re.fullmatch(_MARKER, line.replace("_", " ")):
        return False
    return not re.search(_TASK_OR_LINK, line)


def possible_certain_markers(folded: str) -> Iterator[int]:
    """An offset in each line of a lower-cased text that may be a certain marker."""
    for end in occurrences(_IN_EVERY_CERTAIN_MARKER, folded.replace("_", " ")):
        yield end - 1


def is_certain_marker(line: str) -> bool:
    """Whether it is a marker even if nothing is known to be lost. "Other settings unchanged" may be news."""
    return is_marker(line) and bool(re.search(_CERTAIN, line.replace("_", " ")))
