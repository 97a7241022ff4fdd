"""Text that a memory file once had and has lost: what counts, finding it, and putting it back."""

from bookend_lint.losses.compare import compare, is_certain_marker, possible_certain_markers
from bookend_lint.losses.dismissed import erased_mark, erasures, marks_of_erasure, protect_again
from bookend_lint.losses.find import find_losses, missing_history
from bookend_lint.losses.keeping import keep_files, look_at, watched_paths
from bookend_lint.losses.loss import Cause, Loss, Origin
from bookend_lint.losses.matching import missing_rows
from bookend_lint.losses.own_files import stray_warnings
from bookend_lint.losses.policy import CURATED, LOG, STATE, LossPolicy, policy_for
from bookend_lint.losses.restore import UNCOMMITTED, Selection, dismiss, path_in_workspace, restore
from bookend_lint.losses.uncommitted import MARKS_APPLIED, steps_between
from bookend_lint.losses.undo import undo
from bookend_lint.losses.writes import lost_by_write
