"""What several commands parse or print in the same way."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable

from bookend_lint.text.credentials import MASK, find_credentials
from bookend_lint.text.wording import printable


def add_format(parser: ArgumentParser) -> None:
    parser.add_argument("--format", choices=("text", "json"), default="text", help="how to print the result")


def tell(args: Namespace, lines: Iterable[str], **fields: object) -> int:
    """Print the lines, or the fields as JSON. Returns the exit status of a command that got this far."""
    if args.format == "json":
        from bookend_lint.report.json import dumps

        print(dumps(**fields))
    else:
        print("\n".join(map(printable, lines)))
    return 0


def masking(texts: Iterable[str]) -> list[str]:
    """The remark to print if a credential was kept out of what was written."""
    kinds = [found.kind for text in texts for found in find_credentials(text)]
    return (
        [f"The text held {kinds[0]}, which was written as {MASK}. Record where it is kept."] if kinds else []
    )


def standard_input() -> str:
    from bookend_lint.core.files import MAX_FILE_BYTES, check_size
    from bookend_lint.text.encoding import decode

    data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1)
    check_size("standard input", len(data))
    return decode(data)[0]
