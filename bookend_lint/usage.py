"""The command line's grammar, gathered from the files in `commands/`."""

import os
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from functools import partial
from importlib import import_module
from types import ModuleType

from bookend_lint import __version__, commands
from bookend_lint.core.errors import BookendError, nearest

_HELP_WIDTH = 100  # that of the docstrings, which are shown as they are


def command_names() -> list[str]:
    files = os.listdir(commands.__path__[0])
    return sorted(name[:-3] for name in files if name.endswith(".py") and not name.startswith("_"))


def parse(words: list[str]) -> tuple[Callable[[Namespace], int], Namespace]:
    """The function to run, and its arguments."""
    if words[:1] == ["-C"] and len(words) > 2:  # as with git, it may come before the command
        words = [words[2], *words[:2], *words[3:]]
    if not words or words[0].startswith("-") or words[0] == "help":
        _overview().parse_args(["--help"] if words[:1] in ([], ["help"]) else words)
        raise BookendError("name a command. `bookend --help` lists them.")
    name, names = words[0], command_names()
    if name not in names:
        raise BookendError(
            f"no command `{name}`. Did you mean `{nearest(name, names)}`? See `bookend --help`."
        )
    command = _load(name)
    parser = _parser(f"bookend {name}", command.__doc__)
    parser.add_argument("-C", dest="folder", metavar="DIR", default=".", help="act as if started in DIR")
    command.arguments(parser)
    return command.run, parser.parse_args(words[1:])


def _overview() -> ArgumentParser:
    summaries = {name: (_load(name).__doc__ or "").partition("\n")[0] for name in command_names()}
    listing = "\n".join(f"  {name:<12}{summary}" for name, summary in summaries.items())
    parser = _parser(
        "bookend", f"Keeps an AI assistant's memory fresh, small and whole.\n\ncommands:\n{listing}"
    )
    parser.usage = "bookend COMMAND [-C DIR] [--help] ..."
    parser.add_argument("--version", action="version", version=f"bookend {__version__}")
    return parser


def _parser(name: str, description: str | None) -> ArgumentParser:
    # An abbreviated flag that works today would break when a later release adds its twin.
    return ArgumentParser(
        name,
        description=description,
        formatter_class=partial(RawDescriptionHelpFormatter, width=_HELP_WIDTH),
        allow_abbrev=False,
    )


def _load(name: str) -> ModuleType:
    return import_module(f"{commands.__name__}.{name}")
