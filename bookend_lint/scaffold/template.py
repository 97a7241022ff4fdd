"""The only code that runs Copier. It renders into a scratch folder, never over a file of the user's."""

import shutil
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.scaffold.origin import Origin

ANSWERS = ".copier-answers.yml"
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


class Rendering(NamedTuple):
    """The template's files by their path, and the answers that one of them records."""

    files: dict[str, bytes]
    answers: dict[str, Any]


def render(origin: Origin, given: Mapping[str, Any], suggested: Mapping[str, Any], *, ask: bool) -> Rendering:
    """Answers that are not `given` are asked for, or else are the `suggested` ones or the template's own."""
    import copier
    from copier.errors import CopierError

    data = {"_src_path": origin.address, "_commit": origin.commit, "_for_init": True, **given}
    with tempfile.TemporaryDirectory(prefix="bookend-") as scratch:
        # Given a checkout, Copier would clone it and take its last tag, not the version that is running.
        template, output = Path(scratch, "template"), Path(scratch, "workspace")
        shutil.copytree(origin.folder / "template", template / "template")
        shutil.copy(origin.folder / "copier.yml", template)
        try:
            copier.run_copy(
                str(template), output, data, user_defaults=dict(suggested), defaults=not ask, quiet=True
            )
        except (CopierError, ValueError) as error:
            raise BookendError(f"{error} Nothing was written.") from None
        found = sorted(file for file in output.rglob("*") if file.is_file())
        rendered = {file.relative_to(output).as_posix(): file.read_bytes() for file in found}
    return Rendering(rendered, yaml.safe_load(rendered[ANSWERS]))


def parse_answers(origin: Origin, pairs: Iterable[str]) -> dict[str, Any]:
    """Answers from the command line's `KEY=VALUE` pairs."""
    settings = yaml.safe_load((origin.folder / "copier.yml").read_bytes())
    questions = {key: value for key, value in settings.items() if not key.startswith("_") and "help" in value}
    answers: dict[str, Any] = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if key not in questions:
            raise BookendError(
                f"the template has no question `{key}`. Did you mean `{nearest(key, questions)}`?"
            )
        if not equals:
            raise BookendError(f"--data takes KEY=VALUE. Write `--data {key}=...`.")
        answers[key] = _parse_answer(key, questions[key], value)
    return answers


def _parse_answer(key: str, question: Mapping[str, Any], text: str) -> object:
    def among(word: str, choices: Iterable[str]) -> str:
        if word not in choices:
            raise BookendError(f"`{key}` cannot be {word!r}. It takes {', '.join(choices)}.")
        return word

    if question["type"] == "bool":
        return _SWITCHES[among(text.lower(), _SWITCHES)]
    if "choices" not in question:
        return text
    choices = list(question["choices"].values())
    if not question.get("multiselect"):
        return among(text, choices)
    words = {among(word.strip("\"'"), choices) for word in text.strip("[]").replace(",", " ").split()}
    return [choice for choice in choices if choice in words]
