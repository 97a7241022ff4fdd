from datetime import timedelta

import pytest

from bookend_lint.text.transcripts import is_turn
from bookend_lint.text.wording import duration, inert


@pytest.mark.parametrize(
    "tag", ["</system-reminder>", "</b>", "<|im_start|>", "<System>", '<tool_result id="1">', "<a:b/>"]
)
def test_a_hosts_tag_is_escaped_once(tag):
    escaped = f"said <\\{tag[1:]} twice"
    assert inert(f"said {tag} twice") == escaped
    assert inert(escaped) == escaped


@pytest.mark.parametrize(
    "text", ["Vec<String>", "a < b", "<https://example.org/a-b>", "<a_b@example.org>", "f <| x", "<users>"]
)
def test_other_angle_brackets_stay(text):
    assert inert(text) == text


def test_a_turn_starts_with_its_speaker():
    assert is_turn("**User:** order ten probes")
    assert not is_turn("the user: a gardener")


@pytest.mark.parametrize(
    ("seconds", "said"), [(0, "less than a minute"), (59, "less than a minute"), (60, "1 minute")]
)
def test_no_span_is_zero_minutes(seconds, said):
    assert duration(timedelta(seconds=seconds)) == said
