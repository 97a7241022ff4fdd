"""The protocol's text for a workspace that has no copy of its own, as one that was set up by hand."""

from bookend_lint.markdown.document import Document
from bookend_lint.scaffold.answers import moved_paths
from bookend_lint.scaffold.origin import find_origin
from bookend_lint.scaffold.template import render
from bookend_lint.workspace.config import PROTOCOL, Paths
from bookend_lint.workspace.workspace import Workspace


def stock_protocol(workspace: Workspace) -> Document:
    """The template's protocol, with this workspace's paths."""
    own = moved_paths(workspace.config.paths, Paths())
    rendering = render(find_origin(), {"paths": own}, {}, ask=False)
    return Document(workspace.layout.classify(PROTOCOL), rendering.files[PROTOCOL])
