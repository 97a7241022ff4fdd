"""Add a lasting fact to MEMORY.md, or correct one. It refuses a duplicate, or one that does not fit."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, masking, tell
from bookend_lint.core.errors import BookendError
from bookend_lint.engine.judge import Options, check
from bookend_lint.engine.selection import LOSS_RULES
from bookend_lint.routines.curate import Curated, mark_reviewed, remember
from bookend_lint.routines.writing import one_line
from bookend_lint.text.wording import count, excerpt
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.locate import open_workspace
from bookend_lint.workspace.subject import working_tree
from bookend_lint.workspace.workspace import Workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="the entry; it may end in (until YYYY-MM-DD)")
    parser.add_argument(
        "--section",
        metavar="NAME",
        help=f"{', '.join(Sections().of_memory)} or a heading of the file; by default context",
    )
    parser.add_argument(
        "--replaces", metavar="WORDS", help="words of the entry that this corrects, which goes to the archive"
    )
    parser.add_argument("--reviewed", action="store_true", help="mark the whole file as reviewed today")
    add_format(parser)


def run(args: Namespace) -> int:
    workspace, text = open_workspace(args.folder), " ".join(args.text)
    if not (text or args.reviewed):
        raise BookendError("give the TEXT to remember, or --reviewed.")
    done, curated = [], None
    if text:
        curated = remember(workspace, text, args.section, args.replaces)
        done.append(
            f'replaced "{excerpt(curated.removed)}", which is now in {curated.archive}'
            if curated.removed
            else "added the entry"
        )
    if args.reviewed or not curated:
        reviewed = mark_reviewed(workspace)
        curated = curated._replace(budget=reviewed.budget) if curated else reviewed
        done.append(f"marked as reviewed on {workspace.clock.today}")
    return tell_curated(
        args, curated, "; ".join(done), *masking([text]), *(_doubts(workspace, curated, text) if text else ())
    )


def _doubts(workspace: Workspace, curated: Curated, text: str) -> list[str]:
    """What `check` will say about the new entry, while whoever wrote it can still mend it."""
    lines, entry = workspace.read(curated.path).lines, one_line(text)
    with working_tree(workspace) as subject:
        report = check(
            subject, Options(["memory", "safety"], LOSS_RULES, only=[curated.path], use_cache=False)
        )
    about_it = (found for found in report.findings if lines[found.line - 1].endswith(entry))
    return [f"Line {found.line}, {found.rule}: {found.message}. {found.hint}" for found in about_it]


def tell_curated(args: Namespace, curated: Curated, done: str, *remarks: str) -> int:
    used = curated.budget
    rows, chars = max(0, used.max_lines - used.lines), max(0, used.max_chars - used.chars)
    room = f"{count(rows, 'line')} and {count(chars, 'character')}"
    lines = [f"{curated.path}: {done}. Room left: {room}.", *remarks]
    return tell(args, lines, path=curated.path, archive=curated.archive or None, budget=used._asdict())
