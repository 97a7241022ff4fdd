"""The SDK's own client, with calls that wait for their answer."""

import os
from contextlib import contextmanager
from unittest import mock

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from bookend_lint.mcp.server import Server


class Connection:
    def __init__(self, portal, client):
        self.portal, self.client = portal, client

    def tools(self):
        return {tool.name: tool for tool in self.portal.call(self.client.list_tools).tools}

    def call(self, name, /, **arguments):
        """Whether the call failed, and its text."""
        result = self.portal.call(self.client.call_tool, name, arguments)
        assert result.structured_content is None
        (content,) = result.content
        assert "internal error" not in content.text
        return result.is_error, content.text

    def ok(self, name, /, **arguments):
        failed, text = self.call(name, **arguments)
        assert not failed, text
        return text

    def refused(self, name, /, **arguments):
        failed, text = self.call(name, **arguments)
        assert failed, text
        return text


@contextmanager
def connect(ws, **env):
    """A server in this process, which is quick."""
    with (
        mock.patch.dict(os.environ, ws.environment(**env), clear=True),
        _open(Server(str(ws.root))) as opened,
    ):
        yield opened


def connect_to_program(ws, command, args, folder="/"):
    """A real server, over its standard input and output."""
    return _open(StdioServerParameters(command=command, args=args, env=ws.environment(), cwd=folder))


@contextmanager
def _open(server):
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server)) as client:
        yield Connection(portal, client)
