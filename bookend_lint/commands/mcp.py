"""Serve the routines as MCP tools on standard input and output, for an assistant with no shell.

The assistant's client starts this. It needs the extra `[mcp]`, which the launcher installs by itself.
"""

from argparse import ArgumentParser, Namespace
from importlib.util import find_spec

from bookend_lint.core.errors import BookendError


def arguments(parser: ArgumentParser) -> None:
    """It takes only -C."""


def run(args: Namespace) -> int:
    if not find_spec("mcp"):
        raise BookendError(
            "`bookend mcp` needs the MCP SDK. In your clone of Bookend run `pip install '.[mcp]'`, "
            "or start the server as `bin/bookend mcp`, which installs it."
        )
    from bookend_lint.mcp.server import Server

    Server(args.folder).run()
    return 0
