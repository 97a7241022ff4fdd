"""The config's YAML as dictionaries, lists and strings. No scalar is converted, so `off` stays "off".

Importing PyYAML takes as long as a quick command's real work, so a config of plain `key: value` lines
is read without it. A property test holds the two equal.
"""

import re
from collections import Counter
from typing import Any

from bookend_lint.core.errors import BookendError
from bookend_lint.text.encoding import split_lines
from bookend_lint.workspace.config import CONFIG

_PLAIN_LINE = (
    r"(?P<indent>|  )(?P<key>[a-z_-]{1,40}):"
    r'(?: +(?:(?P<bare>\w[\w/.+-]*)|"(?P<quoted>[\w/.+ -]*)"))?(?: +#.*| *)'
)


def load(text: str) -> Any:
    plain = load_plain(text)
    return load_any(text) if plain is None else plain


def load_plain(text: str) -> dict[str, Any] | None:
    """None if the text needs PyYAML."""
    settings: dict[str, Any] = {}
    group = None  # the last key, if indented lines may follow it
    for line in split_lines(text):
        if not line.isprintable():
            return None
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        if not (match := re.fullmatch(_PLAIN_LINE, line, re.ASCII)) or (match["indent"] and not group):
            return None
        if match["indent"] and group:
            into = settings[group] = settings[group] or {}
        else:
            into, group = settings, match["key"] if match.group("bare", "quoted") == (None, None) else None
        if match["key"] in into:
            return None
        into[match["key"]] = match["bare"] or match["quoted"] or ""
    return settings


def load_any(text: str) -> Any:
    import yaml

    class Loader(yaml.BaseLoader):
        def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
            keys = Counter(key.value for key, _ in node.value if isinstance(key.value, str))
            if twice := [key for key, times in keys.items() if times > 1]:
                raise BookendError(f"{CONFIG}: `{twice[0]}` is set twice. Keep one.")
            return super().construct_mapping(node, deep)

    try:
        return yaml.load(text, Loader) or {}
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise BookendError(
            f"{CONFIG}{f':{mark.line + 1}' if mark else ''} is not valid YAML: {problem}. "
            "Save it as UTF-8, indent with spaces, and quote values that hold `*`, `:` or `#`."
        ) from None
