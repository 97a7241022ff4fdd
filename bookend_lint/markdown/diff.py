"""A change to a file, as a unified diff."""

from collections import Counter

from bookend_lint.markdown.document import Document
from bookend_lint.text.credentials import mask
from bookend_lint.text.encoding import split_lines

_MAX_ALIGNED_LINES = 5_000  # aligning two texts takes quadratic time


def diff(before: Document, after: Document, new_path: str | None = None) -> list[str]:
    """Return the lines of a unified diff. Give `new_path` if the file is renamed too."""
    from difflib import unified_diff

    new_path = new_path or before.path
    lines = []
    if new_path != before.path:
        lines += [f"rename from {before.path}", f"rename to {new_path}"]

    # A private key spans many lines, and can only be recognised before the text is split.
    old = split_lines(mask(before.text))
    new = split_lines(mask(after.text))
    if max(len(old), len(new)) <= _MAX_ALIGNED_LINES:
        lines += unified_diff(old, new, f"a/{before.path}", f"b/{new_path}", lineterm="")
        return lines

    removed = Counter(old) - Counter(new)
    added = Counter(new) - Counter(old)
    lines += [f"--- a/{before.path}", f"+++ b/{new_path}", "@@ a long file: the lines that differ @@"]
    lines += [f"-{line}" for line in removed.elements()]
    lines += [f"+{line}" for line in added.elements()]
    return lines
