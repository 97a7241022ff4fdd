"""A thread's tags."""

import pytest

from bookend_lint.facts import read_thread
from tests.support.sandbox import STATE

TAGS = [
    *("[HIGH, PRIVATE]", "[HIGH/PRIVATE]", "[private - high]", "[Private: High]", "[HIGH PRIVATE]"),
    *(
        "[HIGH_PRIVATE]",
        "[HIGH][PRIVATE]",
        "[PRIVATE][HIGH]",
        "[🔒 private, high, legal]",
        "**[HIGH|PRIVATE]**",
    ),
]


@pytest.mark.parametrize("tag", TAGS)
@pytest.mark.parametrize(
    "form", ["**Will** @: sign", "Will @: sign", "@ Will - sign", "**Will @**: sign", "Will: sign @"]
)
def test_private_counts_anywhere_in_a_tag(form, tag):
    thread = read_thread(form.replace("@", tag))
    assert (thread.is_private, thread.priority) == (True, "HIGH")
    assert thread.name.strip("*") == "Will"


@pytest.mark.parametrize("text", ["Private road: mend", "Code: see [private repo](url)", "Ship [PRIVATEER]"])
def test_the_word_elsewhere_hides_nothing(text):
    assert not read_thread(text).is_private


def test_a_thread_stays_out_of_a_shared_briefing_through_its_changes(ws):
    for request in (
        "--thread=Will [private - high, Dr Holm]: sign",
        "--update=Will [LOW]",
        "--block=Will [MEDIUM]: the notary",
    ):
        ws.ok("checkpoint", request)
        assert "Will" not in ws.ok("brief", "--shared")
    assert "- **Will** [PRIVATE - MEDIUM, Dr Holm]: blocked on the notary; sign\n" in ws.read(STATE)
    assert ws.findings() == set()
