import pytest

from bookend_lint.text.likeness import same_words, says_the_same


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Wants metric units.", "**wants** metric units"),
        ("Calibrate the probe before a trial", "Always calibrate probes before trials"),
        (
            "Water young tomato plants early each summer morning",
            "Water young tomato plants gently early each summer morning",
        ),
        ("每天早上给番茄苗浇水", "每天早上给番茄苗浇水。"),
    ],
)
def test_the_same(one, other):
    assert says_the_same(one, other)
    assert says_the_same(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "The pump runs at 40 percent during dry summer nights",
            "The pump runs at 45 percent during dry summer nights",
        ),
        (
            "Do water young tomato plants early each morning",
            "Do not water young tomato plants early each morning",
        ),
        (
            "Order seed trays from the wholesaler each early spring",
            "Order seed trays from the Dutch wholesaler each early spring",
        ),
        ("Prefers tea over coffee", "Prefers coffee over tea"),
        ("Uses C++", "Uses C#"),
        ("Follow plan A", "Follow plan"),
        ("每天早上给番茄苗浇水", "每天早上不给番茄苗浇水"),
    ],
)
def test_not_the_same(one, other):
    assert not says_the_same(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("keep at -18", "keep at 18"),
        ("pay $5", "pay €5"),
        ("up 5%", "up 5"),
        ("x < 3", "x > 3"),
        ("1.5 l", "15 l"),
    ],
)
def test_signs_and_symbols_count_in_words_and_in_meaning(one, other):
    assert same_words(one) != same_words(other)
    assert not says_the_same(one, other)


def test_case_bold_and_punctuation_are_not_words_but_links_and_underscores_are():
    assert same_words("**Call** the re-seller, twice!") == same_words("call the re seller twice")
    assert same_words("fix __init__") != same_words("fix init")
    assert same_words("ask [[Anna]]") != same_words("ask Anna")
    assert same_words("?") != same_words("!")
