"""`.bookend/config.yml`: read strictly, with an error that names the key and the cure."""

import posixpath
import re
import reprlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from datetime import timedelta, tzinfo
from functools import partial
from pathlib import Path
from typing import Any

from bookend_lint.core import files
from bookend_lint.core.clock import find_zone
from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.core.roots import CONFIG
from bookend_lint.text.encoding import decode
from bookend_lint.workspace import note_names
from bookend_lint.workspace.config import Config, Limits, Nightly, Paths, Preset, Sections, Severity
from bookend_lint.workspace.presets import preset_names

MAX_BYTES = 100_000
_NOT_SET = ("", "~", "null")
_PLAIN_NUMBER = "[1-9][0-9]{0,8}"
_GROUPED_NUMBER = "[1-9][0-9]{0,2}(?:[_,][0-9]{3}){1,2}"  # 12,000 or 12_000
_AMOUNT = r"(?P<amount>[0-9]{1,5}(?:\.[0-9]+)?)"
_UNIT = "(?P<unit>s|sec|m|min|h|hr|d|(?:second|minute|hour|day)s?)"
_SECONDS_BY_INITIAL = {"s": 1, "m": 60, "h": 3600, "d": 86400}
_ABSOLUTE_PATH = "/|~|[A-Za-z]:"

_Reader = Callable[[str, Any], Any]  # takes a key and its parsed YAML, and returns the checked value


def read_settings(root: Path) -> dict[str, Any]:
    """The checked values that the file sets, by key. A group such as `limits` is a dictionary too."""
    return check_settings(parse_config(root))


def parse_config(root: Path) -> Any:
    """The file's YAML, not yet checked. A missing file sets nothing."""
    data = files.read(files.confine(root, CONFIG), MAX_BYTES)
    return {} if data is None else parse_yaml(decode(data))


def parse_yaml(text: str, file_name: str = CONFIG) -> Any:
    """Dictionaries, lists and strings. No scalar is converted, so `off` stays "off"."""
    import yaml

    class Loader(yaml.BaseLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            """Refuse a key that is set twice, where PyYAML would keep the last in silence."""
            keys = Counter(key.value for key, _ in node.value if isinstance(key.value, str))
            for key, times in keys.items():
                if times > 1:
                    raise BookendError(f"{file_name}: `{key}` is set twice. Keep one.")
            return super().construct_mapping(node, deep)

    try:
        return yaml.load(text.replace(":\xa0", ": "), Loader) or {}  # a web page's text has no-break spaces
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file_name}:{mark.line + 1}" if mark else file_name
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise BookendError(
            f"{place} is not valid YAML: {problem}. "
            "Save it as UTF-8, indent with spaces, and quote values that hold `*`, `:` or `#`."
        ) from None


def check_settings(parsed: Any) -> dict[str, Any]:
    """Turn parsed YAML into typed values, or raise an error for the first bad key."""
    return _group(_SETTINGS, "", parsed)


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


def _bad(key: str, value: object, cure: str) -> BookendError:
    # A few YAML aliases make a list that is too long to spell out.
    shown = repr(value) if isinstance(value, str) else reprlib.repr(value)
    subject = f"`{key}`" if key else "the file"
    return BookendError(f"{CONFIG}: {subject} cannot be {shown:.80}. {cure}")


def _group(
    readers: Mapping[str, _Reader], key: str, value: Any, *, other: _Reader | None = None
) -> dict[str, Any]:
    """Read `name: value` lines, each with the reader for its name. With no `other`, any other is refused."""
    if not isinstance(value, dict):
        raise _bad(key, value, "Write `key: value` lines.")
    checked = {}
    for name, item in value.items():
        reader = readers.get(name, other)
        if reader is None:
            where = f" under `{key}`" if key else ""
            meant = nearest(str(name), readers)
            raise BookendError(f"{CONFIG}: unknown key `{name}`{where}. Did you mean `{meant}`?")
        if item not in _NOT_SET:
            checked[name] = reader(f"{key}.{name}".lstrip("."), item)
    return checked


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


def _choice(choices: Sequence[str], key: str, value: Any) -> str:
    word = _text(key, value).lower()
    if word not in choices:
        raise _bad(key, value, f"Did you mean `{nearest(word, choices)}`? It takes {', '.join(choices)}.")
    return word


def _severity(key: str, value: Any) -> Severity:
    return Severity(_choice(list(Severity), key, value))


def _switch(key: str, value: Any) -> bool:
    return _choice(("true", "false", "on", "off", "yes", "no"), key, value) in ("true", "on", "yes")


def _number(key: str, value: Any) -> int:
    if not re.fullmatch(f"{_PLAIN_NUMBER}|{_GROUPED_NUMBER}", _text(key, value)):
        raise _bad(key, value, "Give a whole number above 0.")
    return int(value.replace(",", ""))


def _span(default_unit: str, key: str, value: Any) -> timedelta:
    match = re.fullmatch(f"{_AMOUNT} ?{_UNIT}?", _text(key, value).lower())
    if not match or not float(match["amount"]):
        raise _bad(key, value, "Give a length of time, such as 30m, 24h or 3d.")
    unit = match["unit"] or default_unit
    return timedelta(seconds=float(match["amount"]) * _SECONDS_BY_INITIAL[unit[0]])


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


_SETTINGS: dict[str, _Reader] = {
    "preset": partial(_choice, preset_names()),
    "timezone": _zone,
    "max_age": partial(_span, "h"),
    "checkpoint_interval": partial(_span, "m"),
    "hooks": _switch,
    "prompt_recall": _switch,
    "capture": _switch,
    "briefing_pages": _number,
    "commit": _switch,
    "team": _switch,
    "include": _globs,
    "exclude": _texts,
    "ignore": partial(_group, {}, other=_texts),
    "severity": partial(_group, {}, other=_severity),
    "limits": partial(_group, dict.fromkeys(Limits._fields, _number)),
    "paths": partial(_group, dict.fromkeys(Paths._fields, _path)),
    "sections": partial(_group, dict.fromkeys(Sections._fields, _texts)),
    "nightly": partial(
        _group,
        {"assistant": _text, "command": _arguments, "timeout": partial(_span, "m"), "attempts": _number},
    ),
}
