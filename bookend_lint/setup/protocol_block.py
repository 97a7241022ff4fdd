"""Putting the protocol into its marked block in AGENTS.md. What the user wrote there moves below it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document, Edit, MemoryFile, Role, conflicts
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.steps import Action, Step, ensure, refuse_binary
from bookend_lint.setup.template import render
from bookend_lint.text.encoding import decode_lines, encode
from bookend_lint.workspace import PROTOCOL, protocol, text_of


def steps(plan: Plan, path: str, seed: bytes) -> Iterator[Step]:
    """Take this before the protocol's own file is updated, since it compares the block with the old text."""
    root, editions = plan.project.root, plan.editions(PROTOCOL)
    before, agents = _read(root, PROTOCOL), _read(root, path)
    if any(conflicts(before)):
        yield Step(Action.LEAVE, root / path, f"{PROTOCOL} has a merge conflict. Resolve that first.")
        return
    text = before.lines or editions.new
    with suppress(BookendError):  # the file is then kept as it is, and its own step says so
        text = editions.update(before).lines or text

    ours = [text, before.lines, editions.new, *editions.earlier]
    own = _own_lines(agents, ours)
    if own:
        own = _own_lines(agents, [*ours, *_other_texts_of_ours(plan)])

    def install(agents: Document) -> Document:
        edit = protocol.install(refuse_binary(agents), text)
        if edit and own:
            return agents.edited([edit, Edit(edit.end + 1, edit.end + 1, own)])
        return agents.edited([edit]) if edit else agents

    seed = seed.replace(plan.rendering.files[PROTOCOL], encode("\n".join([*text, ""])))
    detail = (
        "the Bookend Protocol; your lines in its block are now below it" if own else "the Bookend Protocol"
    )
    yield from ensure(root, path, seed, install, detail)


def _read(root: Path, path: str) -> Document:
    return Document(MemoryFile(path, Role.OTHER), encode(text_of(root, path)))


def _other_texts_of_ours(plan: Plan) -> list[list[str]]:
    """The block may be from before a `copier update`, or have been pasted from the manual."""
    file = str(plan.project.root / PROTOCOL)
    patches = plan.project.ask_git("log", "--all", "--format=", "--patch", "--no-color", "--", file)
    committed = [line[1:] for line in patches.splitlines()]
    pasted = render(plan.origin, {}, {}, ask=False)
    return [committed, decode_lines(pasted.files[PROTOCOL]), *pasted.earlier[PROTOCOL]]


def _own_lines(agents: Document, ours: Sequence[Sequence[str]]) -> list[str]:
    """The passages of the block that none of our texts has, each after a blank line."""
    block = protocol.find(agents)
    if not block or not block.marked:
        return []
    rows = range(block.start + 1, block.end - 1)
    if any(" ".join(agents.lines[row] for row in rows).split() == " ".join(text).split() for text in ours):
        return []
    known_lines = {"", *(line.strip() for text in ours for line in text)}
    rewrapped = _rows_with_our_words(agents, ours)
    own = []
    for is_ours, passage in groupby(
        rows, lambda row: row in rewrapped or agents.lines[row].strip() in known_lines
    ):
        if not is_ours:
            own += ["", *(agents.lines[row] for row in passage)]
    return own


def _rows_with_our_words(agents: Document, ours: Sequence[Sequence[str]]) -> set[int]:
    """The rows of each item or paragraph that one of our texts has, however a formatter has laid it out."""
    texts = [Document(agents.file, encode("\n".join(text))) for text in ours]
    known = {block.text for text in texts for block in text.blocks if block.text}
    return {row for block in agents.blocks if block.text in known for row in range(block.start, block.end)}
