"""Say why a rule exists, with a bad and a good example. With no rule, list them all."""

from argparse import ArgumentParser, Namespace

from bookend_lint.commands._shared import add_format
from bookend_lint.engine.selection import expand
from bookend_lint.report.json import dumps
from bookend_lint.report.manual import explanation, overview
from bookend_lint.rules import all_rules


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule or a family")
    add_format(parser)


def run(args: Namespace) -> int:
    names = expand([args.rule], "explain") if args.rule else all_rules()
    rules = [rule for rule in all_rules().values() if rule.name in names]
    if args.format == "json":
        fields = ("name", "family", "severity", "elsewhere", "summary", "manual")
        print(dumps(rules=[{field: getattr(rule, field) for field in fields} for rule in rules]))
    else:
        print("\n\n".join(map(explanation, rules)) if args.rule else overview())
    return 0
