"""This project as a git repository of its own, and real Copier to make workspaces from it.

A test module gets the fixtures with `pytest_plugins = "tests.support.template"`.
"""

import shutil
import subprocess
from datetime import datetime, timezone

import copier
import pytest
import yaml

from tests.support.sandbox import REPOSITORY, Sandbox

ANSWERS, HOOK_CONFIG = ".copier-answers.yml", ".pre-commit-config.yaml"
PROTOCOL, WORKFLOW = ".bookend/protocol.md", ".github/workflows/bookend.yml"
TEMPLATE_FILES = ("copier.yml", "template")
PLUGIN_FILES = (".claude-plugin", "hooks", "skills", "SKILL.md")
PACKAGE_FILES = ("bookend_lint", "bin", "pyproject.toml", "README.md", "LICENSE", ".gitignore")


def snapshot(root, *paths):
    """A repository whose one commit holds these paths as they are on disk, committed or not."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    source = Sandbox(root).start_git()
    for name in subprocess.check_output(command, cwd=REPOSITORY, text=True).split("\0"):
        if (REPOSITORY / name).is_file():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, root / name)
    source.commit()
    return source


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """All that a user's clone needs. Shared: do not change it."""
    root = tmp_path_factory.mktemp("release") / "bookend"
    return snapshot(root, *TEMPLATE_FILES, *PACKAGE_FILES, *PLUGIN_FILES, ".pre-commit-hooks.yaml")


@pytest.fixture
def upstream(tmp_path):
    """A repository with only the template, for a test to change."""
    return snapshot(tmp_path / "up stream", *TEMPLATE_FILES)


def copy(source, workspace, *, options=None, **answers):
    """`copier copy --defaults`. Copier stamps the state by the real clock, so the workspace follows it."""
    address = str(getattr(source, "root", source))
    copier.run_copy(address, workspace.root, answers, defaults=True, **(options or {}))
    workspace.now = datetime.now(timezone.utc).isoformat(timespec="seconds")
    return workspace


def update(workspace, *, options=None, **answers):
    copier.run_update(workspace.root, answers, defaults=True, overwrite=True, **(options or {}))


def recopy(workspace, **answers):
    copier.run_recopy(workspace.root, answers, defaults=True, overwrite=True)


def load(workspace, path):
    return yaml.safe_load(workspace.read(path))


def head(repository):
    return repository.git("rev-parse", "HEAD")
