"""Every way of installing Bookend gives a working `bookend init`, pinned to where it came from."""

import sys
import zipfile

import pytest

from bookend_lint import __version__
from bookend_lint.setup.origin import checkout_origin
from tests.support.programs import new_environment
from tests.support.sandbox import Sandbox
from tests.support.template import ANSWERS, HOOK_CONFIG, head, load, update

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"


@pytest.fixture(scope="module")
def wheel(release, tmp_path_factory):
    """Built by way of the sdist, where a stray ignore pattern would drop files."""
    output = tmp_path_factory.mktemp("dist")
    done = release.spawn(sys.executable, "-m", "build", "--no-isolation", "--outdir", output)
    assert done.returncode == 0, done.stderr
    return next(output.glob("*.whl"))


def install_and_init(requirement, folder, tmp_path):
    env = new_environment(tmp_path / "environment")
    for command in (["python", "-m", "pip", "install", requirement], ["bookend", "init", "--hook", "git"]):
        done = folder.spawn(*command, **env)
        assert done.returncode == 0, done.stdout + done.stderr
    assert str(tmp_path / "environment") in folder.read(".git/hooks/pre-commit")
    folder.git("add", "-A")
    folder.git("commit", "-m", "Start")


def test_the_wheel_holds_every_file_of_the_template(release, wheel):
    prefix = "bookend_lint/_template/"
    packed = {
        name.removeprefix(prefix) for name in zipfile.ZipFile(wheel).namelist() if name.startswith(prefix)
    }
    assert packed == set(release.git("ls-files", "copier.yml", "template").splitlines())


def test_the_wheel_takes_its_version_from_the_package(wheel):
    assert wheel.name.startswith(f"bookend_lint-{__version__}-")


@pytest.mark.parametrize("spelling", ["{}", "git+file://{}"], ids=["folder", "git URL"])
def test_an_install_with_a_history_makes_a_workspace_that_updates(
    release, folder, tmp_path, spelling, monkeypatch
):
    monkeypatch.setenv("COPIER_CACHE_DIR", str(tmp_path / "cache"))
    install_and_init(spelling.format(release.root), folder, tmp_path)
    assert load(folder, HOOK_CONFIG)["repos"][0]["rev"] == head(release)
    update(folder)
    assert folder.git("status", "--porcelain") == ""


def test_a_bare_wheel_uses_the_installed_command(wheel, folder, tmp_path):
    install_and_init(wheel, folder, tmp_path)
    assert load(folder, HOOK_CONFIG)["repos"][0]["repo"] == "local"
    assert "_src_path" not in load(folder, ANSWERS)


def test_a_clone_points_at_its_remote_only_while_that_has_its_commit(upstream, tmp_path):
    upstream.git("clone", "-q", ".", tmp_path / "clone")
    clone = Sandbox(tmp_path / "clone")
    clone.git("remote", "set-url", "origin", "git@example.org:ann/bookend.git")
    assert checkout_origin(clone.root).address == "git+git@example.org:ann/bookend.git"
    clone.write("notes.txt", "not pushed")
    clone.commit()
    assert checkout_origin(clone.root).address == str(clone.root)
