"""Between a file's bytes and its text, so that the way back gives the same bytes."""

import codecs
import re
from typing import NamedTuple

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


class Encoding(NamedTuple):
    codec: str = "utf-8"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """Bytes without the byte-order mark. Undecodable bytes come back as they were read."""
        return text.encode(self.codec, "surrogateescape" if self.codec == "utf-8" else "replace")


_MARKED = (
    Encoding("utf-8", codecs.BOM_UTF8),
    Encoding("utf-32-le", codecs.BOM_UTF32_LE),
    Encoding("utf-32-be", codecs.BOM_UTF32_BE),
    Encoding("utf-16-le", codecs.BOM_UTF16_LE),
    Encoding("utf-16-be", codecs.BOM_UTF16_BE),
)


def decode(data: bytes) -> tuple[str, Encoding]:
    """Never fails: a byte that is not UTF-8 becomes a lone surrogate, which the `encoding` rule reports."""
    encoding = next((marked for marked in _MARKED if data.startswith(marked.mark)), Encoding())
    if encoding.codec != "utf-8":
        try:
            return data[len(encoding.mark) :].decode(encoding.codec), encoding
        except UnicodeDecodeError:
            encoding = Encoding()
    return data[len(encoding.mark) :].decode("utf-8", "surrogateescape"), encoding


def split_lines(text: str) -> list[str]:
    """Lines as Markdown counts them, without their ends. `str.splitlines` knows more breaks than that."""
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def lines_with_ends(text: str) -> list[str]:
    return _LINE.findall(text)


def line_end(text: str) -> str:
    """The line end that a text mostly uses."""
    both = text.count("\r\n")
    counts = {"\n": text.count("\n") - both, "\r\n": both, "\r": text.count("\r") - both}
    return max(counts, key=counts.__getitem__)
