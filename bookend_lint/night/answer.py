"""What an assistant's output says about its run."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count, excerpt

_REPORT_CHARS = 600
_RESULT_FIELDS = {"permission_denials", "is_error", "subtype", "response", "error"}
_COLON = r"[*_]{0,2}:[*_` ]{0,8}"
_AT_LINE_START = rf"^[*_`# >-]{{0,8}}(?i:outcome){_COLON}"
# Inside a line, "the outcome: a chart" is only prose.
_INSIDE_A_LINE = rf"OUTCOME{_COLON}|(?i:outcome{_COLON}(?=done|not\b))"
_VERDICT = re.compile(rf"(?:{_AT_LINE_START}|{_INSIDE_A_LINE})([^\W_]+)")
# Gemini exits with 0 after these. It also warns of harmless things, such as a hook's request for a turn.
_STOPPED_EARLY = re.compile(r"(?i)loop detected|stopping execution|execution stopped|turns exceeded")


class Answer(NamedTuple):
    """`report` is the end of what the assistant said, and `problems` are those that its client reported."""

    report: str
    is_done: bool | None  # None if it did not say
    problems: list[str]


def read_answer(output: str) -> Answer:
    """Read plain text, or the JSON of Claude Code or Gemini.

    JSON is recognised by its fields, so a user's own command for those clients is understood as well.
    """
    result = _find_result(output)
    said = str(result.get("result") or result.get("response") or "") if result else output
    return Answer(last_sentences(said), _is_done(said), list(_problems(result)))


def last_sentences(text: str) -> str:
    """The end of a text, on one line. It is masked before it is cut, since half a credential has no shape."""
    line = " ".join(mask(text).split())
    if len(line) > _REPORT_CHARS:
        line = "…" + line[-_REPORT_CHARS:]
    return excerpt(line, 2 * _REPORT_CHARS)


def _find_result(output: str) -> dict[str, Any]:
    """The client's JSON object, which the output is or ends with. Empty if there is none."""
    for start in (0, output.rfind("\n{"), output.rfind("\n[")):
        try:
            found, _ = json.JSONDecoder().raw_decode(output[max(start, 0) :].lstrip())
        except (ValueError, RecursionError):
            continue
        if found and isinstance(found, list):
            found = found[-1]
        if isinstance(found, dict) and not _RESULT_FIELDS.isdisjoint(found):
            return found
    return {}


def _is_done(said: str) -> bool | None:
    """The verdict of the last line that has one. A line that has both is not done."""
    for line in reversed(said.splitlines()):
        verdicts = {word.lower() for word in _VERDICT.findall(line)}
        if verdicts:
            return verdicts == {"done"}
    return None


def _problems(result: dict[str, Any]) -> Iterator[str]:
    causes = ": ".join(_causes_of_error(result))
    if causes:
        yield f"the assistant reported an error ({excerpt(causes, 300)})"
    elif result.get("is_error"):
        yield "the assistant reported an error"
    stops = [warning for warning in map(str, _list_in(result, "warnings")) if _STOPPED_EARLY.search(warning)]
    if stops:
        yield f"the assistant was stopped early ({excerpt(stops[0], 200)})"
    denials = _list_in(result, "permission_denials")
    if denials:
        yield f"the assistant was refused {count(len(denials), 'action')}, first {_action(denials[0])}"


def _action(denial: Any) -> str:
    if not isinstance(denial, dict):
        return excerpt(str(denial))
    target = ""
    tool_input = denial.get("tool_input")
    if isinstance(tool_input, dict):
        target = tool_input.get("command") or tool_input.get("file_path") or ""
    return excerpt(f"{denial.get('tool_name', 'a tool')} {target}", 120)


def _causes_of_error(result: dict[str, Any]) -> Iterator[str]:
    if str(result.get("subtype")).startswith("error"):
        yield str(result["subtype"])
    for error in (result.get("error"), *_list_in(result, "errors")):
        if isinstance(error, dict):
            yield str(error.get("message") or error)
        elif error:
            yield str(error)


def _list_in(result: dict[str, Any], field: str) -> list[Any]:
    value = result.get(field)
    return value if isinstance(value, list) else []
