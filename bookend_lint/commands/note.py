"""Append one entry to today's note."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, masking, standard_input, tell
from bookend_lint.routines.note import add_note
from bookend_lint.text.wording import excerpt
from bookend_lint.workspace.entries import DECISION, EVENT, LESSON, QUESTION
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "text", nargs="+", metavar="TEXT", help="one self-contained fact; - reads it from standard input"
    )
    kinds = (EVENT, DECISION, LESSON, QUESTION)
    parser.add_argument("--kind", type=str.lower, choices=kinds, default=EVENT, help="by default an event")
    parser.add_argument(
        "--replaces",
        metavar="WORDS",
        help="words of the earlier decision, lesson or question that this reverses or answers",
    )
    add_format(parser)


def run(args: Namespace) -> int:
    workspace = open_workspace(args.folder)
    text = standard_input() if args.text == ["-"] else " ".join(args.text)
    noted = add_note(workspace, args.kind, text, args.replaces)
    if noted.written:
        lines = [f"{noted.path}: {excerpt(noted.line, 200)}", *masking([text])]
    else:
        lines = [f"{noted.path}: already noted in the last ten minutes, so nothing was written."]
    if noted.first:
        lines.append(f"This is not news: it was first recorded on {noted.first[0]}, at {noted.first[1]}.")
    if noted.contradicts:
        place = f"{workspace.config.paths.memory}:{noted.contradicts}"
        lines.append(
            f"{place} still has the old entry. Correct it with `bookend remember TEXT --replaces WORDS`."
        )
    first = noted.first[0] if noted.first else None
    return tell(
        args,
        lines,
        path=noted.path,
        entry=noted.line,
        written=noted.written,
        masked=bool(masking([text])),
        first_recorded=first,
    )
