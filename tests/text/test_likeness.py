import pytest

from bookend_lint.text.likeness import says_the_same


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
