"""Setting Bookend up in a folder, and telling whether the set-up works."""

from bookend_lint.setup.commit_hook import HOOK_KINDS
from bookend_lint.setup.init import init
from bookend_lint.setup.origin import Origin
from bookend_lint.setup.plan import Choices
from bookend_lint.setup.programs import own_paths
from bookend_lint.setup.project import Project
from bookend_lint.setup.status import status
from bookend_lint.setup.template import render
from bookend_lint.setup.workflow import workflow_path
