"""Programs from outside the development environment, and environments made without the network."""

import os
import shutil
import site
import subprocess
import sys

import pytest


def require(program):
    """Its path. Where it is missing a test is skipped, but in CI it fails."""
    found = shutil.which(program)
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"{program} is not on PATH")
    return found


def bare_path(folder, *programs):
    """A PATH that has git and these programs, and so neither `bookend` nor a hook runner."""
    folder.mkdir(exist_ok=True)
    for program in ("git", *programs):
        (folder / program).symlink_to(require(program))
    return str(folder)


def new_environment(folder):
    """The variables that select a new environment, which borrows this one's libraries but not Bookend."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    (packages,) = folder.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    # pip reads the second one backwards: "0" is what turns isolation off.
    offline = {"PIP_NO_INDEX": "1", "PIP_NO_BUILD_ISOLATION": "0"}
    return {"PATH": f"{folder / 'bin'}{os.pathsep}{os.environ['PATH']}", **offline}
