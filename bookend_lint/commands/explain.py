"""Say why a rule exists, with a bad and a good example. With no rule, list them all."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format
from bookend_lint.core.reply import Reply
from bookend_lint.lint import explain


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule or a family")
    add_format(parser)


def run(args: Namespace) -> Reply:
    return explain(args.rule)
