"""Merging JSON into settings that exist."""

import codecs
import json
from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown.document import Document
from bookend_lint.markdown.roles import MemoryFile, Role
from bookend_lint.setup.json_settings import add_settings
from bookend_lint.setup.steps import Action, ensure

OURS = {"hooks": {"Stop": [{"command": "bookend hook"}]}, "autoMemory": False}
VALUES = st.recursive(
    st.none() | st.integers() | st.text('a"{}[],: \\é', max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner, max_size=3),
    max_leaves=8,
)
OBJECTS = st.dictionaries(st.sampled_from("abc"), VALUES)


def merged(data, ours=OURS):
    return add_settings(ours, Document(MemoryFile("settings.json", Role.OTHER), data)).data


def expected(theirs, ours):
    if isinstance(ours, dict):
        return ours | {key: expected(value, ours.get(key)) for key, value in theirs.items()}
    return theirs + [item for item in ours if item not in theirs] if isinstance(ours, list) else theirs


def test_additions_follow_the_files_own_indent_and_the_users_values_win():
    theirs = {"autoMemory": True, "hooks": {"Stop": [{"command": "say done"}]}}
    both = {"autoMemory": True, "hooks": {"Stop": [{"command": "say done"}, {"command": "bookend hook"}]}}
    assert merged(json.dumps(theirs, indent=4).encode()).decode() == json.dumps(both, indent=4)


def test_a_hook_that_is_wired_in_other_words_is_not_wired_twice():
    changed = json.dumps({"stop": [{"command": "cd notes; bookend hook cursor", "timeout": 90}]}).encode()
    assert merged(changed, {"stop": [{"command": "bookend hook cursor; exit 0", "timeout": 30}]}) == changed


@pytest.mark.parametrize("empty", [b"", b"\n", b"{}", b"{ }\n"])
def test_an_empty_file_gets_all_of_ours(empty):
    assert json.loads(merged(empty)) == OURS


def test_the_line_ends_stay():
    data = merged(codecs.BOM_UTF16_LE + '{\r\n\t"size": 1.50\r\n}'.encode("utf-16-le"))
    text = data.decode()
    assert text.startswith('{\r\n\t"size": 1.50,\r\n\t"hooks"')
    assert "\n" not in text.replace("\r\n", "")


@pytest.mark.parametrize("text", ['{\n// why\n"a": 1}', '{"a": 1,}', "[]", '{"hooks": "none"}'])
def test_what_cannot_be_merged_is_left_alone(folder, text):
    folder.write("settings.json", text)
    (step,) = ensure(folder.root, "settings.json", b"{}", partial(add_settings, OURS))
    assert (step.action, step.file.name) == (Action.LEAVE, "settings.json")
    assert "bookend init" in step.detail


@given(OBJECTS, OBJECTS, st.sampled_from([None, 0, 2, "\t"]))
def test_a_merge_only_inserts_and_is_done_after_one_run(theirs, ours, indent):
    before = json.dumps(theirs, indent=indent).encode()
    try:
        after = merged(before, ours)
    except BookendError:
        return
    rest = iter(after)
    assert all(byte in rest for byte in before)
    assert json.loads(after) == expected(theirs, ours)
    assert merged(after, ours) == after
