"""Decoding a file's bytes so that encoding the text again gives the same bytes."""

import codecs
import re
from typing import NamedTuple

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Encoding(NamedTuple):
    """A codec, and the byte-order mark that the file starts with, if any."""

    codec: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Bytes without the byte-order mark. Undecodable bytes come back as they were read."""
        return text.encode(self.codec, "surrogateescape" if self.codec == "utf-8" else "replace")

    def decode(self, data: bytes) -> str:
        """The text of bytes that start with the byte-order mark. Only UTF-16 and UTF-32 can fail."""
        errors = "surrogateescape" if self.codec == "utf-8" else "strict"
        return data.removeprefix(self.mark).decode(self.codec, errors)


_MARKED = (
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-32-le", codecs.BOM_UTF32_LE),
    Encoding("utf-32-be", codecs.BOM_UTF32_BE),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
)


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text and its encoding. A byte that is not UTF-8 becomes a lone surrogate, so this never fails."""
    for encoding in _MARKED:
        if data.startswith(encoding.mark):
            try:
                return encoding.decode(data), encoding
            except UnicodeDecodeError:
                break
    return Encoding().decode(data), Encoding()


def split_lines(text: str) -> list[str]:
    """Lines as Markdown counts them, without their ends. `str.splitlines` knows more breaks than that."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def decode_lines(data: bytes) -> list[str]:
    """The lines of a file's bytes, without their ends."""
    text, _ = decode(data)
    return split_lines(text)


def lines_with_ends(text: str) -> list[str]:
    """The same lines as `split_lines`, each with its end."""
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """The line end that a text mostly uses."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=lambda end: counts[end])
