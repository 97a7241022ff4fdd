"""Print the memory as one Markdown file, for Claude Projects or ChatGPT.

Save it with `bookend export > bundle.md` and upload that. The assistant is told to end with a
block that `bookend checkpoint --stdin` reads. Credentials are masked.
"""

from argparse import ArgumentParser, Namespace

from bookend_lint.briefing import DEFAULT_BYTES, Instructions, export
from bookend_lint.commands._shared import add_format, open_folder, show, warn


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--max-bytes", type=int, default=DEFAULT_BYTES, metavar="N", help="its size at most (%(default)s)"
    )
    parser.add_argument(
        "--instructions", action="store_true", help="print only the instructions, for a project's settings"
    )
    add_format(parser)


def run(args: Namespace) -> int:
    if args.instructions:
        show(Instructions(), args)
        return 0
    bundle = export(open_folder(args), args.max_bytes)
    show(bundle, args)
    if args.format == "text" and bundle.shortfall():
        warn([f"bookend: {bundle.shortfall()}"])
    return 0
