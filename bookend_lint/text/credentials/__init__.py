"""Credentials in text: found by a vendor's shape or by what is written before them, and masked.

Every printed line passes through here. So each pattern is compiled and run only if a quick substring
test allows, and each has a bounded reach, which keeps the work linear.
"""

import re
from collections.abc import Callable

from bookend_lint.text.credentials.labels import find_after_labels
from bookend_lint.text.credentials.logins import LOGINS
from bookend_lint.text.credentials.values import Credential, find_shapes
from bookend_lint.text.credentials.vendors import find_vendor_shapes
from bookend_lint.text.words import fold

__all__ = ["MASK", "Credential", "find_credentials", "mask", "masker"]

MASK = "[redacted]"


def find_credentials(text: str, *, verbatim: bool = False) -> list[Credential]:
    """Every credential, from the left. With `verbatim`, only those that have a vendor's shape."""
    candidates = list(find_vendor_shapes(text))
    if not verbatim:
        folded = fold(text)
        candidates += find_after_labels(text, folded)
        candidates += find_shapes(LOGINS, text, folded)
    candidates.sort(key=lambda credential: credential.start)

    found: list[Credential] = []
    for credential in candidates:
        if found and credential.start < found[-1].end:
            credential = _joined(found.pop(), credential)
        found.append(credential)
    return found


def mask(text: str, *, verbatim: bool = False) -> str:
    """The text without its credentials, on as many lines. With `verbatim`, only the certain ones go."""
    parts = []
    position = 0
    for found in find_credentials(text, verbatim=verbatim):
        parts.append(text[position : found.start])
        parts.append(re.sub(r"[^\r\n]+", MASK, text[found.start : found.end]))
        position = found.end
    return "".join(parts) + text[position:]


def masker(whole: str) -> Callable[[str], str]:
    """Masks parts of a text. A table's row or a line of a private key alone does not show what it holds."""
    values = {whole[found.start : found.end] for found in find_credentials(whole)}
    lines = {line.strip() for value in values for line in value.splitlines()} - {""}
    pattern = re.compile("|".join(map(re.escape, sorted(lines, key=len, reverse=True))))
    return (lambda part: pattern.sub(MASK, mask(part))) if lines else mask


def _joined(first: Credential, second: Credential) -> Credential:
    """One credential that covers two overlapping ones, of the kind of the more certain."""
    surer = second if second.certain and not first.certain else first
    return surer._replace(start=first.start, end=max(first.end, second.end))
