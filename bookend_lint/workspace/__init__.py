"""A workspace: where it is, its config and layout, and the way to change its files."""

from bookend_lint.workspace import note_names, protocol
from bookend_lint.workspace.baseline import (
    BASELINE,
    DISMISSED,
    Baseline,
    as_stored,
    dismiss_lines,
    dismiss_locally,
    fingerprint,
    line_fingerprint,
    parse_baseline,
    read_baseline,
    read_dismissed,
    undismiss,
    write_baseline,
)
from bookend_lint.workspace.config import (
    NO_LIMIT,
    NO_SIZE_LIMITS,
    PROTOCOL,
    Config,
    Limits,
    Nightly,
    Paths,
    Preset,
    Sections,
    Severity,
)
from bookend_lint.workspace.config_file import parse_yaml, read_settings
from bookend_lint.workspace.editor import Editor
from bookend_lint.workspace.layout import OWN_CODE, PERSONA_FILES, Copy, Layout, read_copy_name
from bookend_lint.workspace.left_behind import JOURNALS, SNAPSHOTS, adopt, left_behind, migrate, old_files
from bookend_lint.workspace.locate import (
    find_root,
    is_workspace,
    open_workspace,
    refuse_foreign,
    settings_for_hooks,
    workspace_at,
)
from bookend_lint.workspace.personal import (
    PERSONAL_KEY,
    folder_named_in,
    open_personal,
    personal_folder,
    read_personal,
    user_config,
)
from bookend_lint.workspace.presets import all_presets
from bookend_lint.workspace.probing import first_present, text_of
from bookend_lint.workspace.sparse import not_checked_out
from bookend_lint.workspace.versions import Author, KeptVersion, Shelf, Versions, seen_lines, written_lines
from bookend_lint.workspace.workspace import Workspace
