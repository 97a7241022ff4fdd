import pytest

from bookend_lint.text.keywords import keywords, stem
from bookend_lint.text.nearness import closest

TASKS = [
    "Pay invoice 41",
    "Send the seed list to Ines (due 2031-04-11)",
    "Greenhouse sensors",
    "给水泵换滤芯",
]


@pytest.mark.parametrize(
    ("text", "position"),
    [
        ("send Ines the seed lists by 2031-05-02", 1),
        ("Sensors", 2),
        ("水泵换滤芯", 3),
        ("Pay invoice 42", None),
        ("Send the contract to Ines", None),
        ("🎉", None),
    ],
)
def test_a_near_twin_is_found(text, position):
    assert closest(text, range(len(TASKS)), TASKS.__getitem__) == position


@pytest.mark.parametrize(
    "forms", ["ship ships shipped", "copy copies copying", "buy bought", "cache caching"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_keywords_leave_out_question_words():
    assert keywords("Why is the pump off? 为什么换掉了Gardena") == ["pump", "off", "换 掉", "gardena"]
