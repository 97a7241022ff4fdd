"""What an assistant's output says about its run."""

import json
import re
from enum import Enum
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


class Verdict(Enum):
    DONE = "done"
    NOT_DONE = "not done"
    MISSING = "missing"


class Answer(NamedTuple):
    """`report` is the end of what the assistant said, and `problems` are those that its client reported."""

    report: str
    verdict: Verdict
    problems: list[str]


def read_answer(output: str) -> Answer:
    """Read plain text, or the JSON of Claude Code or Gemini.

    JSON is recognised by its fields, so a user's own command for those clients is understood as well.
    """
    result = _find_result(output)
    said = output
    if result:
        said = str(result.get("result") or result.get("response") or "")
    problems = [*_errors(result), *_early_stops(result), *_refusals(result)]
    return Answer(last_sentences(said), _verdict(said), problems)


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


def _verdict(said: str) -> Verdict:
    """The verdict of the last line that has one. A line that has both is not done."""
    for line in reversed(said.splitlines()):
        verdicts = {word.lower() for word in _VERDICT.findall(line)}
        if verdicts == {"done"}:
            return Verdict.DONE
        if verdicts:
            return Verdict.NOT_DONE
    return Verdict.MISSING


def _refusals(result: dict[str, Any]) -> list[str]:
    denials = _list_in(result, "permission_denials")
    if not denials:
        return []
    return [f"the assistant was refused {count(len(denials), 'action')}, first {_action(denials[0])}"]


def _action(denial: Any) -> str:
    if not isinstance(denial, dict):
        return excerpt(str(denial))
    target = ""
    tool_input = denial.get("tool_input")
    if isinstance(tool_input, dict):
        target = tool_input.get("command") or tool_input.get("file_path") or ""
    return excerpt(f"{denial.get('tool_name', 'a tool')} {target}", 120)


def _errors(result: dict[str, Any]) -> list[str]:
    causes = []
    subtype = str(result.get("subtype"))
    if subtype.startswith("error"):
        causes.append(subtype)
    for error in (result.get("error"), *_list_in(result, "errors")):
        if isinstance(error, dict):
            causes.append(str(error.get("message") or error))
        elif error:
            causes.append(str(error))
    if causes:
        return [f"the assistant reported an error ({excerpt(': '.join(causes), 300)})"]
    if result.get("is_error"):
        return ["the assistant reported an error"]
    return []


def _early_stops(result: dict[str, Any]) -> list[str]:
    for warning in map(str, _list_in(result, "warnings")):
        if _STOPPED_EARLY.search(warning):
            return [f"the assistant was stopped early ({excerpt(warning, 200)})"]
    return []


def _list_in(result: dict[str, Any], field: str) -> list[Any]:
    value = result.get(field)
    return value if isinstance(value, list) else []
