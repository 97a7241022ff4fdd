"""In every layout, the driver merges each file that a command writes."""

import pytest

from tests.layouts.samples import BANK, BY_PRESET, HERMES, MEMORY_BANK, lay_out
from tests.merge.test_with_git import diverge

pytestmark = pytest.mark.slow

LAYOUTS = BY_PRESET | {
    "months": {"MEMORY.md": "# Memory\n\n- Sows in March.\n", "memory/2031/04/2031-04-08.md": "- sowed\n"}
}
COMMANDS = (
    ("remember",),
    ("remember", "--section", "preferences"),
    ("remember", "--topic", "ponds"),
    ("note",),
    ("note", "--kind", "decision"),
)


def adopt(repo, files):
    lay_out(repo, files).ok("init", "--defaults", "--hook", "none")
    repo.commit()


def all_text(repo):
    return "".join(repo.read(path) for path in repo.files() if path.endswith(".md"))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_what_both_sides_wrote_joins_without_a_hand(repo, layout):
    written = []

    def write(*things):
        for command, thing in zip(COMMANDS, things, strict=True):
            if repo.run(*command, f"Bought {thing}.").returncode == 0:
                written.append(thing)

    adopt(repo, LAYOUTS[layout])
    diverge(
        repo,
        lambda: write("twine", "gravel", "lilies", "netting", "stakes"),
        lambda: write("chalk", "slate", "reeds", "hessian", "buckets"),
    )
    assert "left to git" not in repo.spawn("git", "merge", "laptop").stderr
    assert repo.git("status", "--porcelain") == ""
    assert len(written) >= 4
    assert all(f"Bought {thing}." in all_text(repo) for thing in written)
    assert repo.errors() == set()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_copy_of_erased_text_does_not_come_back(repo, layout):
    def remember(other):
        repo.ok("remember", "The keeper has a hospital appointment.")
        repo.ok("remember", other)

    def erase():
        remember("Hail broke a pane.")
        repo.commit()
        repo.ok("forget", "--erase", "hospital appointment")

    adopt(repo, LAYOUTS[layout])
    diverge(repo, lambda: remember("Thunder scares the hens."), erase)
    repo.git("merge", "laptop")
    assert [word in all_text(repo) for word in ("hospital", "Hail", "Thunder")] == [False, True, True]


def test_hermes_keeps_its_separators(repo):
    adopt(repo, HERMES)
    diverge(repo, lambda: repo.ok("remember", "Keys hang here."), lambda: repo.ok("forget", "The boiler"))
    repo.git("merge", "laptop")
    merged = repo.read("memories/MEMORY.md").strip()
    assert merged == "Compost comes on Fridays,\n\nexcept in winter.\n§\nKeys hang here."


def test_a_stamped_record_stays_whole_whatever_its_shape(repo):
    log = f"{BANK}/decisionLog.md"
    adopt(repo, MEMORY_BANK)
    before = repo.read(log)
    first, second = (
        f"---\n### Decision\n[2031-04-09 10:00:00] - use {thing}\n\n## Rationale\n\nIt is cheap.\n\n"
        for thing in ("slate", "gravel")
    )
    diverge(repo, lambda: repo.append(log, second), lambda: repo.append(log, first))
    repo.git("merge", "laptop")
    assert repo.read(log) == before + first + second
