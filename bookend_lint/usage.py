"""The command line's grammar, gathered from the files in `commands/`."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from functools import partial
from importlib import import_module
from keyword import iskeyword
from types import ModuleType

from bookend_lint import __version__, commands
from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.core.files import module_names

_PURPOSE = "Keeps an AI assistant's memory up to date, short enough to load, and never overwritten."
_HELP_WIDTH = 100  # that of the docstrings, which are shown as they are


def command_names() -> list[str]:
    return [name.removesuffix("_") for name in module_names(commands.__path__[0])]


def parse(words: list[str]) -> Namespace:
    """A command line's arguments. Their `run` is the function that takes them."""
    if words[:1] == ["-C"] and len(words) > 2:  # as with git, it may come before the command
        words = [words[2], *words[:2], *words[3:]]
    if not words or words[0].startswith("-") or words[0] == "help":
        wants_help = not words or words[0] == "help"
        _overview().parse_args(["--help"] if wants_help else words)
        raise BookendError("name a command. `bookend --help` lists them.")
    name, names = words[0], command_names()
    if name not in names:
        raise BookendError(
            f"no command `{name}`. Did you mean `{nearest(name, names)}`? See `bookend --help`."
        )
    return parser_of(name).parse_args(words[1:])


def parser_of(name: str) -> ArgumentParser:
    command = _load(name)
    parser = _parser(f"bookend {name}", command.__doc__)
    parser.add_argument("-C", dest="folder", metavar="DIR", default=".", help="act as if started in DIR")
    parser.set_defaults(run=command.run, stdin=False)
    command.arguments(parser)
    return parser


def _overview() -> ArgumentParser:
    lines = [_PURPOSE, "", "commands:"]
    for name in command_names():
        summary, _, _ = (_load(name).__doc__ or "").partition("\n")
        lines.append(f"  {name:<12}{summary}")
    parser = _parser("bookend", "\n".join(lines))
    parser.usage = "bookend COMMAND [-C DIR] [--help] ..."
    parser.add_argument("--version", action="version", version=f"bookend {__version__}")
    return parser


def _parser(name: str, description: str | None) -> ArgumentParser:
    # An abbreviated flag that works today would break when a later release adds one that starts the same.
    return ArgumentParser(
        name,
        description=description,
        formatter_class=partial(RawDescriptionHelpFormatter, width=_HELP_WIDTH),
        allow_abbrev=False,
    )


def _load(name: str) -> ModuleType:
    """A command that is one of Python's keywords has an underscore at the end of its file's name."""
    module = f"{name}_" if iskeyword(name) else name
    return import_module(f"{commands.__name__}.{module}")
