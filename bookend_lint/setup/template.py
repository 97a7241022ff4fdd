"""The only code that runs Copier. It renders into a scratch folder, never over a file of the user's."""

import posixpath
import shutil
import tempfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.setup.origin import Origin
from bookend_lint.text.encoding import decode_lines
from bookend_lint.workspace import Paths, all_presets

ANSWERS = ".copier-answers.yml"
ATTRIBUTES = ".gitattributes"
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


class Rendering(NamedTuple):
    """The template's files by path, the lines that `earlier` releases had there, and the recorded answers."""

    files: dict[str, bytes]
    earlier: dict[str, list[list[str]]]
    answers: dict[str, Any]

    @property
    def paths(self) -> Paths:
        """Where the template has put the memory files. It marks the notes' folder with git attributes."""
        (attributes,) = [path for path in self.files if path.endswith(f"/{ATTRIBUTES}")]
        return Paths(notes=posixpath.dirname(attributes))


def render(origin: Origin, given: Mapping[str, Any], suggested: Mapping[str, Any], *, ask: bool) -> Rendering:
    """Render the template. An answer that is not `given` is asked for, or else is the `suggested` one."""
    import copier
    from copier.errors import CopierError

    data = {
        "_src_path": origin.address,
        "_commit": origin.commit,
        "_for_init": True,
        "_presets": list(all_presets()),
        **given,
    }
    rendered: dict[str, bytes] = {}
    earlier: dict[str, list[list[str]]] = {}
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
        for file in filter(Path.is_file, sorted(output.rglob("*"))):
            path, content = file.relative_to(output).as_posix(), files.read(file) or b""
            if path.startswith("_earlier/"):
                _, _release, path = path.split("/", 2)
                earlier.setdefault(path, []).append(decode_lines(content))
            else:
                rendered[path] = content
    return Rendering(rendered, earlier, yaml.safe_load(rendered[ANSWERS]))


def read_questions(origin: Origin) -> dict[str, Any]:
    """The questions of copier.yml that a person is asked, by their key."""
    settings = yaml.safe_load(files.read(origin.folder / "copier.yml") or b"")
    return {key: value for key, value in settings.items() if not key.startswith("_") and "help" in value}


def parse_answers(origin: Origin, pairs: Iterable[str]) -> dict[str, Any]:
    """Answers from the command line's `KEY=VALUE` pairs."""
    questions = read_questions(origin)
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
    if key == "preset":
        return _one_of(all_presets(), key, text)
    if question["type"] == "bool":
        return _SWITCHES[_one_of(_SWITCHES, key, text.lower())]
    if not question.get("multiselect"):
        return text
    choices = list(question["choices"].values())
    words = text.strip("[]").replace(",", " ").split()
    chosen = {_one_of(choices, key, word.strip("\"'")) for word in words}
    return [choice for choice in choices if choice in chosen]


def _one_of(choices: Collection[str], key: str, word: str) -> str:
    if word not in choices:
        raise BookendError(f"`{key}` cannot be {word!r}. It takes {', '.join(choices)}.")
    return word
