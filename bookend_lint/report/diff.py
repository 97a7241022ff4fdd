"""A change to a file, as a unified diff."""

from collections import Counter
from difflib import unified_diff

from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines
from bookend_lint.text.wording import printable
from bookend_lint.workspace.document import Document

_MAX_ALIGNED = 5_000  # lines; aligning two texts is quadratic


def diff(before: Document, after: Document, path: str) -> str:
    """`path` is where the file ends up."""
    old, new = (split_lines(mask(document.text)) for document in (before, after))
    if max(len(old), len(new)) <= _MAX_ALIGNED:
        lines = list(unified_diff(old, new, f"a/{before.path}", f"b/{path}", lineterm=""))
    else:
        lines = [f"--- a/{before.path}", f"+++ b/{path}", "@@ a long file: the lines that differ @@"]
        for sign, one, other in (("-", old, new), ("+", new, old)):
            lines += (sign + line for line in (Counter(one) - Counter(other)).elements())
    renamed = [f"rename from {before.path}", f"rename to {path}"] if path != before.path else []
    return "\n".join(map(printable, renamed + lines))
