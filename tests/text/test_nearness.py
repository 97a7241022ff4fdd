import pytest

from bookend_lint.text.keywords import keywords, stem
from bookend_lint.text.nearness import closest, restated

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
    ("text", "kept"),
    [
        ("always calibrate probes against the wet bulb", "Calibrate a probe against the wet bulb first."),
        ("billing uses Postgres", "Postgres for billing, because we need transactions."),
        ("on Fridays, never deploy the shop", "Do not deploy the shop on Fridays."),
    ],
)
def test_other_words_can_say_the_same(text, kept):
    assert restated(text, ["The office closes at six.", kept]) == 1


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("nightly database backups stay for 30 days", "Database backups, nightly, stay for 14 days."),
        ("seed orders for the spring go to Olek", "Marta: spring seed orders go to her."),
        ("do not water the seedlings at noon", "Water the seedlings at noon."),
        ("prefers coffee over tea", "Prefers tea over coffee."),
        ("indent python source files with tabs", "Indent Python source files with spaces."),
        ("billing moves to Postgres once the audit ends", "Postgres for billing."),
    ],
    ids=["number", "name", "negation", "order", "swapped word", "says more"],
)
def test_a_difference_that_matters_is_not_the_same(text, kept):
    assert restated(text, [kept]) is None


@pytest.mark.parametrize(
    "forms", ["ship ships shipped", "copy copies copying", "buy bought", "cache caching"]
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


def test_keywords_leave_out_question_words():
    assert keywords("Why is the pump off? 为什么换掉了Gardena") == ["pump", "off", "换 掉", "gardena"]
