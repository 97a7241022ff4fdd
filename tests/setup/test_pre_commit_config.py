"""Bookend's entry in a pre-commit config that exists."""

import pytest
import yaml

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import MemoryFile, Role
from bookend_lint.setup.runners import PRE_COMMIT_CONFIG, add_entry


def entry(rev="aaa", *more):
    return [
        "repos:",
        "  # Ours.",
        '  - repo: "/b"',
        f'    rev: "{rev}"',
        "    hooks:",
        "      - id: bookend",
        *more,
    ]


def merged(text, ours=None):
    return add_entry(
        ours or entry(), Document(MemoryFile(PRE_COMMIT_CONFIG, Role.OTHER), text.encode())
    ).data.decode()


@pytest.mark.parametrize(
    "text",
    [
        "# Why.\nrepos:  # all\n  # Meta.\n  - repo: meta\n    hooks: [{id: identity}]\nfail_fast: true\n",
        "repos:\n- repo: meta\n  hooks:\n  - id: identity",
        "\ufeff---\r\nrepos:\r\n\r\n    -   repo: meta\r\n        hooks: []\r\n",
        "repos:\n",
        "fail_fast: true\n",
        "# Nothing yet.\n",
    ],
)
def test_the_entry_is_inserted_and_every_line_stays(text):
    after = merged(text)
    rest = iter(after.splitlines(keepends=True))
    assert all(line in rest for line in text.splitlines(keepends=True))
    assert yaml.safe_load(after)["repos"][0] == {"repo": "/b", "rev": "aaa", "hooks": [{"id": "bookend"}]}
    assert merged(after) == after


def test_an_empty_list_is_filled():
    assert merged("repos: []\n").splitlines() == entry()


@pytest.mark.parametrize(
    "text", ["repos: [{repo: meta, hooks: []}]\n", "repos: [\n", "- a list\n", "repos: 3\n"]
)
def test_a_config_that_would_have_to_be_rewritten_is_refused(text):
    with pytest.raises(BookendError, match="block list"):
        merged(text)


def test_our_pin_moves_and_a_remark_beside_it_stays():
    before = merged("").replace('"aaa"', "aaa  # checked in May")
    assert merged(before, entry("bbb")) == before.replace("aaa", '"bbb"')


def test_the_users_own_entry_keeps_its_pin():
    text = "repos:\n  - repo: /b\n    rev: v1\n    hooks:\n      - id: bookend-state\n"
    assert merged(text) == text


def test_each_workspace_of_a_repository_gets_an_entry():
    after = merged(merged(""), entry("aaa", '        args: ["./second"]'))
    assert [repo["hooks"][0].get("args") for repo in yaml.safe_load(after)["repos"]] == [["./second"], None]
