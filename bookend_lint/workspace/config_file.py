"""`.bookend/config.yml`: read strictly, with an error that names the key and the cure."""

import posixpath
import re
import reprlib
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta, tzinfo
from pathlib import Path
from typing import Any, TypeVar

from bookend_lint.core import files
from bookend_lint.core.clock import find_zone
from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.text.encoding import decode
from bookend_lint.workspace.config import (
    CONFIG,
    ERROR,
    OFF,
    PRESETS,
    WARNING,
    Config,
    Limits,
    Nightly,
    Paths,
    Sections,
)
from bookend_lint.workspace.config_yaml import load

MAX_BYTES = 100_000
_Value = TypeVar("_Value")
_Reader = Callable[[str, Any], _Value]


def read_settings(root: Path) -> dict[str, Any]:
    """The checked values that the file sets, by key. A group such as `limits` is a dictionary too."""
    data = files.read(files.confine(root, CONFIG), MAX_BYTES)
    return {} if data is None else _SETTINGS("", load(decode(data)[0].replace(":\xa0", ": ")))


def build_config(settings: Mapping[str, Any], preset: str, paths: Paths) -> Config:
    """The settings over the defaults of a preset, whose files are at `paths`."""
    own_names = settings.get("sections", {}).items()
    groups = {
        "preset": preset,
        "limits": Limits(state_lines=50 if preset == "bookend" else 100)._replace(
            **settings.get("limits", {})
        ),
        "paths": paths._replace(**settings.get("paths", {})),
        "sections": Sections(**{key: names + getattr(Sections(), key) for key, names in own_names}),
        "nightly": Nightly(**settings.get("nightly", {})),
    }
    return Config(**{**settings, **groups})


def _unknown(key: str, name: object, known: Iterable[str]) -> BookendError:
    where = f" under `{key}`" if key else ""
    return BookendError(f"{CONFIG}: unknown key `{name}`{where}. Did you mean `{nearest(str(name), known)}`?")


def _bad(key: str, value: object, cure: str) -> BookendError:
    # A few YAML aliases make a list that is too long to spell out.
    shown = repr(value) if isinstance(value, str) else reprlib.repr(value)
    return BookendError(f"{CONFIG}: {f'`{key}`' if key else 'the file'} cannot be {shown:.80}. {cure}")


def _mapping(reader_for: Callable[[str, str], _Reader[Any]]) -> _Reader[dict[str, Any]]:
    def read(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _bad(key, value, "Write `key: value` lines.")
        readers = {name: reader_for(key, name) for name in value}
        given = {name: item for name, item in value.items() if item not in ("", "~", "null")}
        return {name: readers[name](f"{key}.{name}".lstrip("."), item) for name, item in given.items()}

    return read


def _group(readers: Mapping[str, _Reader[Any]]) -> _Reader[dict[str, Any]]:
    def reader_for(key: str, name: str) -> _Reader[Any]:
        if name not in readers:
            raise _unknown(key, name, readers)
        return readers[name]

    return _mapping(reader_for)


def _text(key: str, value: Any) -> str:
    if not isinstance(value, str) or not value.replace("\n", "").isprintable():
        raise _bad(key, value, "Give one piece of text.")
    return value.strip()


def _texts(key: str, value: Any) -> tuple[str, ...]:
    return tuple(_text(key, item) for item in (value if isinstance(value, list) else [value]))


def _arguments(key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list):
        raise _bad(key, value, "No shell reads it, so write a list: [program, argument, ...].")
    return _texts(key, value)


def _choice(*choices: str) -> _Reader[str]:
    def read(key: str, value: Any) -> str:
        word = _text(key, value).lower()
        if word not in choices:
            raise _bad(key, value, f"Did you mean `{nearest(word, choices)}`? It takes {', '.join(choices)}.")
        return word

    return read


def _switch(key: str, value: Any) -> bool:
    return _choice("true", "false", "on", "off", "yes", "no")(key, value) in ("true", "on", "yes")


def _number(key: str, value: Any) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}|[1-9][0-9]{0,2}(?:[_,][0-9]{3}){1,2}", _text(key, value)):
        raise _bad(key, value, "Give a whole number above 0.")
    return int(value.replace(",", ""))


def _span(default_unit: str) -> _Reader[timedelta]:
    def read(key: str, value: Any) -> timedelta:
        form = r"([0-9]{1,5}(?:\.[0-9]+)?) ?(s|sec|m|min|h|hr|d|(?:second|minute|hour|day)s?)?"
        match = re.fullmatch(form, _text(key, value).lower())
        if not match or not float(match[1]):
            raise _bad(key, value, "Give a length of time, such as 30m, 24h or 3d.")
        return timedelta(
            seconds=float(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[(match[2] or default_unit)[0]]
        )

    return read


def _zone(key: str, value: Any) -> tzinfo:
    if zone := find_zone(_text(key, value)):
        return zone
    from zoneinfo import available_timezones

    if not (known := available_timezones()):
        raise _bad(key, value, "This system has no time zone data: run `pip install tzdata`.")
    cities = [name for name in sorted(known) if name.lower().endswith(value.lower().replace(" ", "_"))]
    raise _bad(key, value, f"Did you mean `{nearest(value, cities or known)}`? It takes an IANA zone.")


def _path(key: str, value: Any) -> str:
    path = posixpath.normpath(_text(key, value).replace("\\", "/"))
    if re.match(r"/|~|[A-Za-z]:|\.\.?(?:/|$)|\.git(?:/|$)", path):
        raise _bad(key, value, "Give a path inside the workspace, relative to it.")
    return path


_SETTINGS = _group(
    {
        "preset": _choice(*PRESETS),
        "timezone": _zone,
        "max_age": _span("h"),
        "checkpoint_interval": _span("m"),
        "hooks": _switch,
        "exclude": _texts,
        "ignore": _mapping(lambda key, name: _texts),
        "severity": _mapping(lambda key, name: _choice(ERROR, WARNING, OFF)),
        "limits": _group(dict.fromkeys(Limits._fields, _number)),
        "paths": _group(dict.fromkeys(Paths._fields, _path)),
        "sections": _group(dict.fromkeys(Sections._fields, _texts)),
        "nightly": _group(
            {"assistant": _text, "command": _arguments, "timeout": _span("m"), "attempts": _number}
        ),
    }
)
