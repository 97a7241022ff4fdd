"""Two branches that log the same day."""

import pytest

from tests.support.sandbox import EVENTS, note
from tests.support.template import copy

pytestmark = pytest.mark.slow
pytest_plugins = "tests.support.template"


@pytest.mark.parametrize(
    ("join", "style", "begun"),
    [("merge", "merge", False), ("rebase", "merge", True), ("merge", "diff3", False)],
)
def test_both_branches_keep_their_entries(release, repo, join, style, begun):
    day = copy(release, repo).now[:10]
    path, start = f"memory/{day}.md", note(day, EVENTS[:1] if begun else [])
    if begun:
        repo.write(path, start)
    repo.commit()
    repo.git("branch", "laptop")
    entries = {"laptop": f"- 00:02 Event: {EVENTS[1]}\n", "main": f"- 00:01 Lesson: {EVENTS[2]}\n"}
    for branch, entry in entries.items():
        repo.git("switch", "-q", branch)
        repo.write(path, start + entry)
        repo.commit()
    repo.git("-c", f"merge.conflictStyle={style}", join, "laptop")
    assert [repo.read(path).count(entry) for entry in entries.values()] == [1, 1]
    assert repo.errors() == set()


def test_only_date_named_notes_are_merged_by_union(release, repo):
    copy(release, repo)
    paths = ["memory/2031-04-09.md", "memory/nightly-builds.md", "memory/plan-of-it.md", "MEMORY.md"]
    rules = [line.rpartition(" ")[2] for line in repo.git("check-attr", "merge", *paths).splitlines()]
    assert rules == ["union", "unspecified", "unspecified", "unspecified"]
