import os
import shutil
import sys
import time
from copy import deepcopy
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings

from bookend_lint.setup import plan

pytest.register_assert_rewrite("tests.support")

from tests.support.sandbox import Sandbox  # noqa: E402

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Commands that run inside the test process read the local zone from here.
os.environ["TZ"] = "UTC"
if sys.platform != "win32":
    time.tzset()

# These use named pipes, signals, terminals or process limits, and cannot even be imported on Windows.
_POSIX_ONLY = ["faults/*", "hosts/test_faults.py", "setup/test_init.py"]
collect_ignore_glob = _POSIX_ONLY if sys.platform == "win32" else []


@pytest.fixture(scope="session", autouse=True)
def render_once():
    """Have `init` in this process run Copier only once for each set of answers."""
    render, renderings = plan.render, {}

    def cached_render(*answers, ask):
        if ask:
            return render(*answers, ask=True)
        key = repr(answers)
        if key not in renderings:
            renderings[key] = render(*answers, ask=False)
        return deepcopy(renderings[key])

    with mock.patch.object(plan, "render", cached_render):
        yield


@pytest.fixture(scope="session")
def furnished(tmp_path_factory):
    return Sandbox(tmp_path_factory.mktemp("furnished")).start_git().furnish().root


@pytest.fixture
def ws(tmp_path, furnished):
    """A clean, committed workspace with two days of notes, in a path with a space."""
    return Sandbox(shutil.copytree(furnished, tmp_path / "my memory"))


@pytest.fixture
def folder(tmp_path):
    """An empty folder with no git."""
    return Sandbox(tmp_path / "a folder")


@pytest.fixture
def repo(tmp_path):
    """An empty git repository."""
    return Sandbox(tmp_path / "a repository").start_git()
