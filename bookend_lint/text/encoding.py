"""A file's bytes as text and lines, and the characters in it that nobody sees. Bookend writes UTF-8."""

import codecs
import json
import re

_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
FOREIGN_END_CURE = "Copy what was added from `tail`, take it out, save the file as UTF-8, and add it again."
_LINE = r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+"

_TAGS = "[\U000e0000-\U000e007f]+"
# A regional flag such as Scotland's is the one honest use of tag characters.
_FLAG = "\U0001f3f4[\U000e0061-\U000e007a]{2}[\U000e0030-\U000e0039\U000e0061-\U000e007a]{1,3}\U000e007f"
# An override and the mark that closes it. Embeddings and isolates are ordinary right-to-left text.
_OVERRIDE = "[\u202d\u202e](?:(?P<shown>[^\u202a-\u202e\r\n]*)\u202c)?"
_HIDDEN = f"(?P<flag>{_FLAG})|{_TAGS}|{_OVERRIDE}"


def decode(data: bytes) -> str:
    """The text, without a byte-order mark. A byte that is not UTF-8 becomes a lone surrogate."""
    if data.startswith(_WIDE_MARKS):
        return data.decode(json.detect_encoding(data), "backslashreplace")
    return data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")


def has_foreign_end(data: bytes) -> bool:
    """Whether a UTF-16 file ends in text of another encoding, as a shell's `>>` adds it."""
    if not data.startswith(_WIDE_MARKS):
        return False
    return len(data) % 2 == 1 or (data.endswith(b"\n") and not decode(data).endswith("\n"))


def encode(text: str) -> bytes:
    """UTF-8, in which a byte that could not be decoded comes back as it was."""
    return text.encode(errors="surrogateescape")


def split_lines(text: str) -> list[str]:
    """Lines as Markdown counts them, without their ends. `str.splitlines` knows more breaks than that."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def decode_lines(data: bytes) -> list[str]:
    """The lines of a file's bytes, without their ends."""
    return split_lines(decode(data))


def lines_with_ends(text: str) -> list[str]:
    """The same lines as `split_lines`, each with its end."""
    return re.findall(_LINE, text)


def line_end(text: str) -> str:
    """The line end that a text mostly uses."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=lambda end: counts[end])


def without_hidden(text: str) -> str:
    """The text without tag characters and bidirectional overrides."""
    if text.isascii():
        return text
    return re.sub(_HIDDEN, _visible_part, text)


def _visible_part(match: re.Match[str]) -> str:
    return match["flag"] or without_hidden(match["shown"] or "")
