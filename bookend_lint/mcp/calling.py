"""Running a command as a tool. The command's parser says what each argument is, so they cannot differ."""

from argparse import Action, ArgumentParser, Namespace
from collections.abc import Iterator, Mapping
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from bookend_lint.commands._shared import open_folder
from bookend_lint.core.reply import Reply
from bookend_lint.lint import CheckRequest, Options, check
from bookend_lint.mcp.tools import Tool
from bookend_lint.usage import parser_of

# A model often gives a single text where a list of them is asked for.
_Texts = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


def parameters(tool: Tool) -> Iterator[Parameter]:
    """The tool's arguments as those of a function, from which the SDK makes the schema."""
    actions = _actions(parser_of(tool.command))
    for name in tool.arguments:
        action = actions[name]
        kind, default = _kind_and_default(action)
        description = (action.help or "") % {"default": default}
        if kind is _Texts and action.option_strings:
            description = f"{description}. A list of {action.metavar}"
        annotation = Annotated[kind, Field(description=description, alias=name)]  # type: ignore[valid-type]
        # With an underscore, since `in` and `from` are Python's own words.
        yield Parameter(f"{name}_", Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def call(tool: Tool, root: Path, arguments: Mapping[str, Any]) -> Reply:
    """Run the tool's command in a workspace's root. No text is parsed, so none can be taken for a flag."""
    parser = parser_of(tool.command)
    actions = _actions(parser)
    args = Namespace(**{action.dest: action.default for action in actions.values()})
    args.folder, args.stdin = str(root), False
    if tool.flag_of:
        setattr(args, tool.name, True)
    for name, value in arguments.items():
        action = actions[name]
        if action.option_strings and isinstance(value, list):  # a flag that is given once for each
            convert: Any = action.type or str
            for text in value:
                action(parser, args, convert(text))
        else:
            setattr(args, action.dest, value)
    if tool.command == "check":  # it prints its report itself, in one of several formats
        return check(open_folder(args), CheckRequest(options=Options(args.select, args.ignore), fix=args.fix))
    reply: Reply = parser.get_default("run")(args)
    return reply


def _actions(parser: ArgumentParser) -> dict[str, Action]:
    """A command's arguments by a tool's names for them, such as `dry_run` for `--dry-run`."""
    actions = {}
    for action in parser._actions:
        name = action.option_strings[-1] if action.option_strings else action.dest
        actions[name.lstrip("-").replace("-", "_")] = action
    return actions


def _kind_and_default(action: Action) -> tuple[object, object]:
    if action.required:
        return str, Parameter.empty
    if action.default is None:
        return str | None, None
    return _Texts if isinstance(action.default, list) else type(action.default), action.default
