"""The one place where output is masked and escaped. Whatever Bookend prints goes through here."""

import os
import re
import sys
from collections.abc import Iterable, Mapping
from datetime import date

from bookend_lint.core.reply import Data, Line, Stressed, Tone
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import printable

JSON_VERSION = 1
_COLOURS = {Tone.GOOD: "\x1b[32m", Tone.WORRYING: "\x1b[33m", Tone.BAD: "\x1b[31m"}
_NO_COLOUR = "\x1b[0m"
# What GitHub takes for syntax in a workflow command.
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


def wants_colour() -> bool:
    """Tell whether standard output is a terminal whose user has not declined colour."""
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def as_text(lines: Iterable[Line], *, colour: bool = False) -> str:
    """Join the lines, without credentials, and without anything that a terminal or CI runner would obey."""
    shown = []
    for line in lines:
        if not isinstance(line, Stressed):
            shown.append(printable(line))
        elif colour:
            part = printable(line.part)
            shown.append(printable(line.text).replace(part, _COLOURS[line.tone] + part + _NO_COLOUR, 1))
        else:
            shown.append(printable(line.text))
    return "\n".join(shown)


def as_markdown_text(text: str) -> str:
    """Return a line in which Markdown finds no link, tag or end of a table's cell."""
    return re.sub(r"[\\`*_~<>\[\]|&$@#]|:(?=//)|(?<=www)\.", r"\\\g<0>", printable(text))


def as_generated_file(text: str) -> str:
    """Return a file that Bookend itself made, without credentials. Escaping would break its XML tags."""
    return mask(text)


def as_json(data: Data) -> str:
    """Return a reply's data as one JSON object, with the version of Bookend's JSON."""
    return as_json_document({"version": JSON_VERSION, **data})


def as_json_document(data: Data) -> str:
    """Return JSON without credentials. It is ASCII, so nothing in it means anything to a terminal or CI."""
    import json

    return json.dumps(_masked(data), indent=2).replace("##[", "##\\u005b")


def as_uri(path: str) -> str:
    """Return a path as a relative URI. It is masked first, since quoting would hide a credential's shape."""
    from urllib.parse import quote

    return quote(mask(path), errors="surrogateescape")


def as_workflow_command(name: str, properties: Mapping[str, str], message: Iterable[str]) -> str:
    """Return one command for GitHub Actions, which nothing in its values can end or add to."""
    pairs = [f"{key}={printable(value).translate(_PROPERTY_ESCAPES)}" for key, value in properties.items()]
    return f"::{name} {','.join(pairs)}::{as_text(message).translate(_MESSAGE_ESCAPES)}"


def _masked(value: object) -> object:
    """Return the same value, made of what JSON knows, with every string masked."""
    if isinstance(value, str):
        return mask(str(value))
    if isinstance(value, date):
        return value.isoformat()
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return _masked(value._asdict())
    if isinstance(value, Mapping):
        return {_masked(key): _masked(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_masked(inner) for inner in value]
    return value
