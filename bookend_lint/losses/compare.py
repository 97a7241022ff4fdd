"""Comparing two versions of a protected file."""

from bookend_lint.facts.reading.note_template import is_from_template
from bookend_lint.losses import open_items
from bookend_lint.losses.loss import Loss
from bookend_lint.losses.markers import is_marker
from bookend_lint.losses.matching import missing_rows
from bookend_lint.losses.policy import STATE, policy_for
from bookend_lint.losses.version import Version
from bookend_lint.losses.wording import wording
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import Role
from bookend_lint.workspace.workspace import Workspace


def compare(workspace: Workspace, before: Version, after: Document) -> Loss | None:
    """What `after` lacks, however little, and whether or not it is in another file now.

    Of the state only open threads and tasks count, unless it was emptied. Of one that its host
    rewrites at will, not even those.
    """
    policy = policy_for(before.file)
    if policy is None or after.text.startswith(before.document.text.rstrip()):
        return None
    if set(before.document.lines).issubset(after.lines):
        return None
    preset = workspace.config.preset
    if preset.plans_ahead and before.file.day and before.file.day > workspace.clock.today:
        return None  # plans change
    if policy is STATE and not preset.stamped and not open_items.is_emptied(workspace, after):
        return None
    new_lines = Version(after).lines
    missing = missing_rows(before.lines, new_lines)
    if not missing.lost:
        return None

    lost = missing.lost & before.judged
    if before.file.role is Role.NOTE and preset.template is not None:
        lost = frozenset(row for row in lost if not is_from_template(before.lines[row], preset.template))
    too_short = {row for row in missing.lost if not wording(before.lines[row]).pairs}
    loss = Loss(after.path, before, lost, (missing.scattered | too_short) - lost)
    if policy is STATE and open_items.is_emptied(workspace, after):
        loss = open_items.as_emptied(workspace, loss, after)
    elif policy is STATE:
        loss = open_items.only_vanished(workspace, loss, after)
    else:
        old_lines = set(before.lines)
        markers = [line for line in new_lines if line not in old_lines and is_marker(line)]
        loss = loss._replace(marker=markers[0].strip() if markers else "", emptied=not after.text.strip())
    return loss if loss.lost_entries else None
