"""The linter accepts all that OpenClaw writes by itself."""

import pytest

from tests.support.sandbox import CONFIG, MEMORY, TODAY, bullets

PROMOTED = """
## Promoted From Short-Term Memory (2031-04-09)

### Global

<!-- openclaw-memory-promotion:memory:memory/2031-04-08.md:3:3 -->
- Bench four has a new hose [score=0.812 signals=4 recalls=3 avg=0.640 source=memory/2031-04-08.md:3-3] \
<!-- trigger: hose, bench --> <!-- importance: 6 -->

### Project: nursery

<!-- openclaw-memory-promotion:memory:memory/2031-04-08.md:4:4 -->
- Compost comes on odd weeks [score=0.790 signals=3 recalls=3 avg=0.610 source=memory/2031-04-08.md:4-4]
"""
CONSOLIDATED = """
## Consolidated Memory (2031-04-09)

- The wholesaler needs a week's notice. <!-- trigger: wholesaler --> <!-- importance: 4 -->
"""
SESSION = """\
# Session: 2031-04-09 10:01:07 UTC

- **Session Key**: agent:main:main
- **Session ID**: 0b9f6c1e-52a4-4d0c-9d57-3f1a7be2c640
- **Source**: webchat

## Conversation Summary

""" + "".join(f"user: how warm is house {n}?\nassistant: it is at {n + 15} degrees\n" for n in range(8))


def dream(title, phase, text):
    marker = f"<!-- openclaw:dreaming:{phase}:"
    return f"\n## {title}\n{marker}start -->\n{text}{marker}end -->\n"


@pytest.fixture(params=["openclaw", "bookend"])
def claw(ws, request):
    ws.write(CONFIG, f"preset: {request.param}\n")
    ws.commit()
    return ws


@pytest.mark.parametrize("section", [PROMOTED, CONSOLIDATED], ids=["promoted", "consolidated"])
def test_what_dreaming_adds_to_the_memory(claw, section):
    claw.append(MEMORY, section)
    assert claw.findings() == set()


@pytest.mark.parametrize("name", ["1001", "1001-2", "greenhouse-heat"])
def test_the_notes_of_its_session_hook(claw, name):
    claw.write(f"memory/2031-04-09-{name}.md", SESSION)
    assert claw.findings() == set()


def test_dream_reports_which_it_replaces_at_will(claw):
    for seed in (1, 2):
        claw.write("DREAMS.md", "# Dream Diary\n\n" + bullets(9, seed))
        for phase in ("light", "rem", "deep"):
            claw.write(f"memory/dreaming/{phase}/2031-04-09.md", f"# {phase} sleep\n\n" + bullets(9, seed))
        assert claw.findings() == set()
        claw.commit()


def test_dreams_inside_a_note_which_it_replaces_too(claw, assistant):
    day = claw.read(TODAY)
    for seed in (1, 2):
        dreams = dream("Light Sleep", "light", bullets(9, seed)) + dream(
            "REM Sleep", "rem", bullets(3, -seed - 9)
        )
        claw.write(TODAY, day + dreams)
        assert assistant.prompt() == ""
        assert claw.findings() == set()
        claw.commit()
