"""The ways in which a line points to a file."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from enum import Enum
from urllib.parse import unquote

from bookend_lint.lint.rules.reading import CODE_SPAN
from bookend_lint.text.languages import any_word
from bookend_lint.text.words import words

_IN_ANGLE_BRACKETS = r"<([^<>]{1,300})>"
_BARE_TARGET = r"((?:[^\s()]|\([^\s()]{0,50}\)){1,300})"
_TITLE = r"(?: \"[^\"]{0,300}\")?"
_LINK = rf"\]\((?:{_IN_ANGLE_BRACKETS}|{_BARE_TARGET}){_TITLE}\)"
_LINK_WITH_TEXT = rf"(?:\[[^\[\]]{{0,300}})?{_LINK}"

# Without backticks a path needs a folder and an extension, or "memory/disk ratio" would be one.
_STARTS_A_PATH = r"(?<![A-Za-z0-9/\\.~$}>-])"
_BARE_PATH = (
    rf"{_STARTS_A_PATH}(?a:\.?[\w-]{{1,100}})/[\w./-]{{1,200}}?\.[a-z]{{2,5}}(?![A-Za-z0-9/]|\.[a-z])"
)
_FILE_OR_FOLDER = r"[\w./-]{1,300}(?:\.[a-z]{2,5}|/)"

_WIKI_LINK = r"\[\[(\w[^\[\]|#^:=\\]{0,200})(?:\\?[|#^][^\[\]]{0,200})?\]\](?!\()"
_NOT_A_PAGE = r"reply_to\w*|audio_as_voice|[\d\s,.]+|(?i:wiki.?links?|links?)"  # OpenClaw's tags; a matrix

_ELSEWHERE = r"^(?:[a-z][\w+.-]*:|[/~#$]|www\.)"  # a URL, an absolute path, an anchor or a variable
_PATTERN = r"^(?:url|link|path)$|[*{<\[…\0]|\.\.\.|yyyy|mm-dd|xx\b|(?-i:\bDATE\b|\bNAME\b)"
_NOT_A_PATH = rf"(?i){_ELSEWHERE}|{_PATTERN}"
_SAYS_IT_IS_GONE = f"(?i){any_word('gone')}"


class PointerKind(Enum):
    PATH = "path"  # a link, or a path in one of the memory's folders
    MENTION = "mention"  # any other path, which may be one of another project or machine
    WIKI = "wiki"


def find_pointers(line: str, folders: Iterable[str]) -> list[tuple[PointerKind, str]]:
    """Return what a line points to, once each. `folders` are those that hold the memory."""
    found = dict.fromkeys(_pointers(line, tuple(f"{folder}/" for folder in folders)))
    return [(kind, text) for kind, text in found if not re.search(_NOT_A_PATH, text)]


def wiki_links(text: str) -> list[str]:
    """Return the name in each `[[name]]`, without its heading or its label."""
    return [name.strip() for name in re.findall(_WIKI_LINK, text) if not re.fullmatch(_NOT_A_PAGE, name)]


def wiki_key(name: str) -> str:
    """Return what a wiki link and the file that it means have in common."""
    return " ".join(words(posixpath.basename(name).removesuffix(".md").replace("_", " ")))


def _pointers(line: str, prefixes: tuple[str, ...]) -> Iterator[tuple[PointerKind, str]]:
    spans = [span for span in re.findall(CODE_SPAN, line) if " " not in span]
    for span in spans:
        if span.startswith(prefixes):
            yield PointerKind.PATH, span
    prose = re.sub(CODE_SPAN, "", line)
    for bracketed, bare in re.findall(_LINK, prose):
        yield PointerKind.PATH, unquote(bracketed or bare)

    if re.search(_SAYS_IT_IS_GONE, line):
        return
    for span in spans:
        if not span.startswith(prefixes) and re.fullmatch(_FILE_OR_FOLDER, span):
            yield PointerKind.MENTION, span
    for name in wiki_links(prose):
        yield PointerKind.WIKI, name
    for path in re.findall(_BARE_PATH, re.sub(f"{_WIKI_LINK}|{_LINK_WITH_TEXT}", " ", prose)):
        yield PointerKind.PATH if path.startswith(prefixes) else PointerKind.MENTION, path
