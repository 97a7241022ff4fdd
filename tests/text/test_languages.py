"""A language is its one file. CONTRIBUTING.md has a new one, which tests/test_docs.py tries."""

import re

import pytest

from bookend_lint.text.languages import all_languages
from tests.support.sandbox import REPOSITORY

PACKAGE = REPOSITORY / "bookend_lint"
LENGTHS = {"months": 12, "weekdays": 7, "short_weekdays": 7, "declined_weekdays": 7}


@pytest.mark.parametrize("code", all_languages())
def test_each_listing_is_in_the_manual_and_is_read_by_the_code(code):
    manual = (REPOSITORY / "references/languages.md").read_text("utf-8")
    source = "".join(file.read_text("utf-8") for file in PACKAGE.rglob("*.py"))
    for name, listing in all_languages()[code].items():
        assert f"`{name}`" in manual
        assert re.search(f"[\"']{name}[\"']", source), name
        assert isinstance(listing, list | dict)
        assert len(listing) == LENGTHS.get(name, len(listing))


def test_russian_needs_no_word_in_the_code():
    with_russian = [
        file.name for file in PACKAGE.rglob("*.py") if re.search("[а-я]{2}", file.read_text("utf-8"))
    ]
    assert with_russian == ["layout.py"]  # the names that sync tools give to conflict copies
