"""A file's bytes as text and lines. Bookend reads what editors save, and writes UTF-8."""

import codecs
import json
import re

WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def decode(data: bytes) -> str:
    """The text, without a byte-order mark. A byte that is not UTF-8 becomes a lone surrogate."""
    if data.startswith(WIDE_MARKS):
        return data.decode(json.detect_encoding(data), "backslashreplace")
    return data.decode("utf-8-sig", "surrogateescape")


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
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """The line end that a text mostly uses."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=lambda end: counts[end])
