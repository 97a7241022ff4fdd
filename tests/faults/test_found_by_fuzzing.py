"""Inputs that a fuzzer found. The journal's first-century row is among those of `test_local_files`."""

from tests.support.sandbox import MEMORY


def test_two_hyphens_after_a_bullet_do_not_become_a_rule(ws):
    ws.ok("remember", "--", "--")
    assert ws.read(MEMORY).count("- \\--\n") == 1
