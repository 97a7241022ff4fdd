"""Close the day: a last checkpoint, what is still open, and proposals for MEMORY.md.

It takes all that `checkpoint` does, and moves finished tasks to the note. Later entries are still welcome.
"""

from argparse import Namespace

from bookend_lint.commands._shared import tell
from bookend_lint.commands.checkpoint import account, arguments, fields, listing, requests
from bookend_lint.routines.wrap import wrap
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.locate import open_workspace

__all__ = ["arguments", "run"]


def run(args: Namespace) -> int:
    workspace, asked = open_workspace(args.folder), requests(args)
    wrapped = wrap(workspace, asked)
    threads = [excerpt(thread, 300) for thread in wrapped.threads]
    questions = [f"({one.day}) {excerpt(one.text, 300)}" for one in wrapped.questions]
    offer = f"Proposed for {workspace.config.paths.memory}; keep what will last with `bookend remember`:"
    lines = [
        *account(wrapped.saved, asked),
        *listing("Open threads:", threads),
        *listing("Open questions:", questions),
        *listing(offer, list(map(str, wrapped.proposals))),
        *listing("The user's own steps:", wrapped.steps),
    ]
    proposals = [proposal._replace(text=mask(proposal.text))._asdict() for proposal in wrapped.proposals]
    return tell(
        args,
        lines,
        **fields(wrapped.saved),
        threads=threads,
        questions=questions,
        proposals=proposals,
        steps=wrapped.steps,
    )
