"""No command that works with a date changes a word of the user's."""

import random
import re
from datetime import datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bookend_lint.schedule import dated, next_occurrence, read_due, with_due_date
from tests.schedule.test_schedule import WEDNESDAY
from tests.support.sandbox import MEMORY, STATE

PIECES = [
    *(
        "by",
        "on",
        "due",
        "before",
        "to",
        "next",
        "the",
        "bis",
        "(",
        ")",
        ",",
        "'",
        "at 9",
        "8:30",
        "two weeks",
    ),
    *("Friday", "tomorrow", "in 3 days", "明天", "3 May", "31 January", "2031-05-31", "03/04/2032", "12.11."),
    *("(every month)", "(every Friday 9:30)", "(daily)", "(2031-04-20)", "(until 30 June)", "(due Friday)"),
]
STORED = r" \((?:due|until) \d{4}-\d\d-\d\d(?:, for day \d\d)?\)$"


@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join),
    st.dates(WEDNESDAY, WEDNESDAY.replace(2033)),
)
def test_a_date_is_only_ever_stored_after_the_words(words, day):
    first = dated(words, WEDNESDAY, is_task=True)
    postponed = with_due_date(first, day)
    for text in (
        first,
        dated(words, WEDNESDAY, is_task=False),
        postponed,
        next_occurrence(postponed, day, day),
    ):
        assert text is None or re.sub(STORED, "", text) == words
    assert read_due(postponed, day, is_task=True).day == day


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_commands_keep_every_word(ws, seed):
    draw = random.Random(seed)
    for number in range(8):
        name = f"job{number}"
        words = " ".join(draw.choices(PIECES, k=5))
        ws.ok("checkpoint", "--task", f"{name} {words}", "--thread", f"{name}: about {words}")
        ws.ok("remember", f"{name} {words}")
        for change in (
            f"--postpone={name}: in 20 days",
            f"--block={name}: rain",
            f"--update={name} [LOW]",
            f"--done={name}",
        ):
            ws.now = (datetime.fromisoformat(ws.now) + timedelta(days=draw.choice([0, 9]))).isoformat()
            ws.ok("checkpoint", change)
            lines = [
                re.sub(STORED, "", line) for path in (STATE, MEMORY) for line in ws.read(path).splitlines()
            ]
            assert [line.endswith(f" {words}") for line in lines if name in line] == [True] * 3
