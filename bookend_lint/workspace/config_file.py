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
from bookend_lint.core.roots import CONFIG
from bookend_lint.text.encoding import decode
from bookend_lint.workspace import note_names
from bookend_lint.workspace.config import Config, Limits, Nightly, Paths, Preset, Sections, Severity
from bookend_lint.workspace.presets import all_presets

MAX_BYTES = 100_000
_NOT_SET = ("", "~", "null")
_PLAIN_NUMBER = "[1-9][0-9]{0,8}"
_GROUPED_NUMBER = "[1-9][0-9]{0,2}(?:[_,][0-9]{3}){1,2}"  # 12,000 or 12_000
_AMOUNT = r"(?P<amount>[0-9]{1,5}(?:\.[0-9]+)?)"
_UNIT = "(?P<unit>s|sec|m|min|h|hr|d|(?:second|minute|hour|day)s?)"
_SECONDS_BY_INITIAL = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_ABSOLUTE_PATH = "/|~|[A-Za-z]:"

_Value = TypeVar("_Value")
_Reader = Callable[[str, Any], _Value]  # takes a key and its parsed YAML, and returns the checked value


def read_settings(root: Path) -> dict[str, Any]:
    """The checked values that the file sets, by key. A group such as `limits` is a dictionary too."""
    return check_settings(parse_config(root))


def parse_config(root: Path) -> Any:
    """The file's YAML, not yet checked. A missing file sets nothing."""
    data = files.read(files.confine(root, CONFIG), MAX_BYTES)
    return {} if data is None else parse_yaml(decode(data))


def parse_yaml(text: str, file_name: str = CONFIG) -> Any:
    """Dictionaries, lists and strings. PyYAML is slow to import, so it is not until it is needed."""
    from bookend_lint.workspace.config_yaml import load

    return load(text.replace(":\xa0", ": "), file_name)  # text pasted from a web page has no-break spaces


def check_settings(parsed: Any) -> dict[str, Any]:
    """Turn parsed YAML into typed values, or raise an error for the first bad key."""
    return _SETTINGS("", parsed)


def build_config(settings: Mapping[str, Any], preset: Preset) -> Config:
    """The settings over the defaults of a preset."""
    if settings.get("team") and preset.adopted:
        raise BookendError(
            f"`team` cannot be used with the {preset.name} layout, whose own tool writes these files. "
            f"Leave it out of {CONFIG} and of `bookend init`."
        )
    own_paths = settings.get("paths", {})
    if own_paths.get("notes", preset.paths.notes) != preset.paths.notes:
        # A folder of the user's choice gets daily notes, whatever the layout does otherwise.
        note_name = note_names.USUAL if preset.not_understood else preset.note_name
        preset = preset._replace(log="", why_no_notes="", note_name=note_name, not_understood={})
    section_names = {}
    for key, own_names in settings.get("sections", {}).items():
        section_names[key] = own_names + getattr(preset.sections, key)
    groups = {
        "preset": preset,
        "limits": preset.limits._replace(**settings.get("limits", {})),
        "paths": preset.paths._replace(**own_paths),
        "sections": preset.sections._replace(**section_names),
        "nightly": Nightly(**settings.get("nightly", {})),
    }
    return Config(**{**settings, **groups})


def _unknown(key: str, name: object, known: Iterable[str]) -> BookendError:
    where = f" under `{key}`" if key else ""
    return BookendError(f"{CONFIG}: unknown key `{name}`{where}. Did you mean `{nearest(str(name), known)}`?")


def _bad(key: str, value: object, cure: str) -> BookendError:
    # A few YAML aliases make a list that is too long to spell out.
    shown = repr(value) if isinstance(value, str) else reprlib.repr(value)
    subject = f"`{key}`" if key else "the file"
    return BookendError(f"{CONFIG}: {subject} cannot be {shown:.80}. {cure}")


def _mapping(reader_for: Callable[[str, str], _Reader[Any]]) -> _Reader[dict[str, Any]]:
    """A reader of `name: value` lines. `reader_for` gets the mapping's key and a name in it."""

    def read(key: str, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise _bad(key, value, "Write `key: value` lines.")
        checked = {}
        for name, item in value.items():
            reader = reader_for(key, name)
            if item not in _NOT_SET:
                checked[name] = reader(f"{key}.{name}".lstrip("."), item)
        return checked

    return read


def _group(readers: Mapping[str, _Reader[Any]]) -> _Reader[dict[str, Any]]:
    """A reader of a mapping that may hold only these names."""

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
    items = value if isinstance(value, list) else [value]
    return tuple(_text(key, item) for item in items)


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


def _severity(key: str, value: Any) -> Severity:
    return Severity(_choice(*Severity)(key, value))


def _switch(key: str, value: Any) -> bool:
    return _choice("true", "false", "on", "off", "yes", "no")(key, value) in ("true", "on", "yes")


def _number(key: str, value: Any) -> int:
    if not re.fullmatch(f"{_PLAIN_NUMBER}|{_GROUPED_NUMBER}", _text(key, value)):
        raise _bad(key, value, "Give a whole number above 0.")
    return int(value.replace(",", ""))


def _span(default_unit: str) -> _Reader[timedelta]:
    def read(key: str, value: Any) -> timedelta:
        match = re.fullmatch(f"{_AMOUNT} ?{_UNIT}?", _text(key, value).lower())
        if not match or not float(match["amount"]):
            raise _bad(key, value, "Give a length of time, such as 30m, 24h or 3d.")
        unit = match["unit"] or default_unit
        return timedelta(seconds=float(match["amount"]) * _SECONDS_BY_INITIAL[unit[0]])

    return read


def _zone(key: str, value: Any) -> tzinfo:
    zone = find_zone(_text(key, value))
    if zone:
        return zone
    from zoneinfo import available_timezones

    known = available_timezones()
    if not known:
        raise _bad(key, value, "This system has no time zone data: run `pip install tzdata`.")
    cities = [name for name in sorted(known) if name.lower().endswith(value.lower().replace(" ", "_"))]
    raise _bad(key, value, f"Did you mean `{nearest(value, cities or known)}`? It takes an IANA zone.")


def _path(key: str, value: Any) -> str:
    path = posixpath.normpath(_text(key, value).replace("\\", "/"))
    first_folder, _, _ = path.partition("/")
    if re.match(_ABSOLUTE_PATH, path) or first_folder in (".", "..", ".git"):
        raise _bad(key, value, "Give a path inside the workspace, relative to it.")
    return path


def _globs(key: str, value: Any) -> tuple[str, ...]:
    return tuple(_path(key, glob) for glob in _texts(key, value))


_SETTINGS = _group(
    {
        "preset": _choice(*all_presets()),
        "timezone": _zone,
        "max_age": _span("h"),
        "checkpoint_interval": _span("m"),
        "hooks": _switch,
        "prompt_recall": _switch,
        "capture": _switch,
        "briefing_pages": _number,
        "commit": _switch,
        "team": _switch,
        "include": _globs,
        "exclude": _texts,
        "ignore": _mapping(lambda key, name: _texts),
        "severity": _mapping(lambda key, name: _severity),
        "limits": _group(dict.fromkeys(Limits._fields, _number)),
        "paths": _group(dict.fromkeys(Paths._fields, _path)),
        "sections": _group(dict.fromkeys(Sections._fields, _texts)),
        "nightly": _group(
            {"assistant": _text, "command": _arguments, "timeout": _span("m"), "attempts": _number}
        ),
    }
)
