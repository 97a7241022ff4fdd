import pytest

from tests.support.sandbox import STATE


@pytest.mark.parametrize(
    ("tags", "found"),
    [
        ("[PRIVATE]", set()),
        ("[PRIVATE] [HIGH]", set()),
        ("[LOW] [PRIVATE]", set()),
        ("[PRIVATE] [HIHG]", {"warning state-thread"}),
    ],
)
def test_a_thread_may_be_private_with_or_without_a_priority(ws, tags, found):
    ws.edit(STATE, "[LOW]", tags)
    assert ws.findings() == found
