"""Write references/AGENTS-snippet.md and the example's AGENTS.md from the template."""

from pathlib import Path

from bookend_lint.setup import Origin, render

REPOSITORY = Path(__file__).resolve().parents[1]
SNIPPET = REPOSITORY / "references" / "AGENTS-snippet.md"
PREFACE = """\
<!--
Paste all that follows this comment into your AGENTS.md, or into whichever file your assistant reads
at the start of a session. Nothing needs installing: the assistant creates the files that it names.
Generated from the template by scripts/render_snippet.py.
-->

"""


def snippet() -> str:
    rendering = render(Origin(REPOSITORY), {}, {}, ask=False)
    agents = rendering.files["AGENTS.md"].decode()
    return PREFACE + agents[agents.index("<!-- bookend:start -->") :]


if __name__ == "__main__":
    text = snippet()
    SNIPPET.write_text(text, encoding="utf-8")
    (REPOSITORY / "examples/lived-in/AGENTS.md").write_text(text.removeprefix(PREFACE), encoding="utf-8")
