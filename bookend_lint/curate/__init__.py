"""Keeping what lasts: remembering, correcting, forgetting, erasing and importing."""

from bookend_lint.curate.adding import AlreadyThereError, keep, known_section, refuse_if_overfull
from bookend_lint.curate.correct import apply_correction, correct
from bookend_lint.curate.curated import change_personal
from bookend_lint.curate.erase import erase
from bookend_lint.curate.forget import forget
from bookend_lint.curate.importing import import_memory
from bookend_lint.curate.remember import remember
