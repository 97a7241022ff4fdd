"""Setting Bookend up in a folder, and telling whether the set-up works."""

from bookend_lint.setup.changes import workflow_path
from bookend_lint.setup.init import HOOK_KINDS, Choices, init
from bookend_lint.setup.origin import Origin
from bookend_lint.setup.personal import init_personal
from bookend_lint.setup.programs import own_paths
from bookend_lint.setup.project import Project
from bookend_lint.setup.status import status
from bookend_lint.setup.template import render
