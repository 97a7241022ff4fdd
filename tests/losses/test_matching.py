"""Which lines survive an edit."""

import pytest

from bookend_lint.losses.compare import is_marker
from bookend_lint.losses.matching import missing_rows

ABOVE, BELOW = "- 08:00 Event: opened the vents", "- 20:00 Event: locked the gate"
CROPS = ("beans", "leeks", "chard", "onions")
SALES = [f"- 1{n}:00 Event: sold {n + 2} crates to stall {n + 40} at the market" for n in range(4)]
WATERED = [f"- watered the {crop} in the north house before noon" for crop in CROPS]


def lost(old, new):
    lines = [ABOVE, *old, BELOW]
    return [lines[row] for row in sorted(missing_rows(lines, [ABOVE, *new, BELOW]).lost)]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (SALES, ["- 19:00 Event: sold 9 crates to stall 77 at the market"]),
        (SALES, [f"- 0{n}:30 Event: sold {n + 20} crates to stall {n + 70} at the market" for n in range(4)]),
        (WATERED, ["- watered the kale in the north house before noon"]),
        (WATERED, [line.replace(crop, f"wild{crop}") for crop, line in zip(CROPS, WATERED, strict=True)]),
    ],
)
def test_lines_of_one_pattern_do_not_vouch_for_each_other(old, new):
    assert lost(old, new) == old


@pytest.mark.parametrize(
    ("one", "other"), [("-18 C", "18 C"), ("5 C", "6 C"), ("$40", "€40"), ("Ana", "Eva")]
)
def test_a_number_a_sign_or_a_name_tells_two_lines_apart(one, other):
    gone, alike = (f"- the label on the second freezer says {detail} in red ink" for detail in (one, other))
    assert lost([gone, alike], [alike]) == [gone]
    assert missing_rows([ABOVE, gone, BELOW, "- rain"], [ABOVE, BELOW, "- rain", alike]).lost == {1}
    assert lost([gone], [alike]) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["- 10:00 Event: met Jon about the tank"], ["- 08:30 Event: met John about the tank"]),
        (SALES, [line.replace("- 1", "- 0") for line in SALES]),
        (SALES, [line.replace("stall 4", "stall 5") for line in SALES]),
        (WATERED, [" ".join(WATERED)]),
        (WATERED * 3, WATERED),
    ],
    ids=["time and name", "every time", "every number", "joined", "repeats"],
)
def test_corrections_and_tidying_lose_nothing(old, new):
    assert lost(old, new) == []


@pytest.mark.parametrize(
    "line",
    ["- The price is unchanged since March.", "- Rest the beds (previous owner's advice).", "## Other notes"],
)
def test_an_ordinary_line_is_not_a_marker(line):
    assert not is_marker(line)
