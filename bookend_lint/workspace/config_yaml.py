"""The config's YAML as dictionaries, lists and strings. No scalar is converted, so `off` stays "off"."""

from typing import Any

import yaml

from bookend_lint.core.errors import BookendError


class _SetTwiceError(Exception):
    """Its argument is the key."""


class _Loader(yaml.BaseLoader):
    """Refuses a key that is set twice, where PyYAML would keep the last in silence."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key.value, str):
                if key.value in seen:
                    raise _SetTwiceError(key.value)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def load(text: str, file_name: str) -> Any:
    """Parse the text, or raise an error that names the line."""
    try:
        return yaml.load(text, _Loader) or {}
    except _SetTwiceError as key:
        raise BookendError(f"{file_name}: `{key}` is set twice. Keep one.") from None
    except (yaml.YAMLError, ValueError, OverflowError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{file_name}:{mark.line + 1}" if mark else file_name
        problem = getattr(error, "problem", None) or "it cannot be read"
        raise BookendError(
            f"{place} is not valid YAML: {problem}. "
            "Save it as UTF-8, indent with spaces, and quote values that hold `*`, `:` or `#`."
        ) from None
