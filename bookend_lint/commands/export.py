"""Print the memory as one Markdown file, for Claude Projects or ChatGPT.

Save it with `bookend export > bundle.md` and upload that. The assistant is told to end with a
block that `bookend checkpoint --stdin` reads. Credentials are masked.
"""

import sys
from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format, tell
from bookend_lint.routines.export import DEFAULT_BYTES, INSTRUCTIONS, export
from bookend_lint.text.wording import count
from bookend_lint.workspace.locate import open_workspace


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-bytes",
        type=int,
        default=DEFAULT_BYTES,
        metavar="N",
        help="the bundle's size at most (%(default)s)",
    )
    parser.add_argument(
        "--instructions", action="store_true", help="print only the instructions, for a project's settings"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    if args.instructions:
        return tell(args, INSTRUCTIONS.splitlines(), text=INSTRUCTIONS)
    bundle = export(open_workspace(args.folder), args.max_bytes)
    if args.format == "json":
        return tell(args, [], **bundle._asdict())
    print(bundle.text, end="")
    if bundle.cut or bundle.left_out:
        print(
            f"bookend: {count(len(bundle.cut), 'file')} cut short and {bundle.left_out:,} left out. "
            "--max-bytes makes room; `bookend check` names any that cannot be read.",
            file=sys.stderr,
        )
    return 0
