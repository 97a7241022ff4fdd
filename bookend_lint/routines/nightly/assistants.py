"""How each assistant is started with nobody there, and what its reply says of the run."""

import json
import re
from typing import Any, NamedTuple

from bookend_lint.core.errors import BookendError
from bookend_lint.text.credentials import mask
from bookend_lint.text.wording import count, excerpt, series
from bookend_lint.workspace.config import CONFIG, Nightly

PROMPT = "{prompt}"
DONE, NOT_DONE = "OUTCOME: done", "OUTCOME: not done"
_ROUTINES = ",".join(f"Bash(bookend {name} *)" for name in ("note", "checkpoint", "recall"))
# Each may edit the workspace's files, and little else.
READY_MADE = {
    "claude": (
        *("claude", "-p", PROMPT, "--output-format", "json"),
        *("--permission-mode", "acceptEdits", "--allowedTools", _ROUTINES),
    ),
    "codex": ("codex", "exec", "-s", "workspace-write", PROMPT),
    "gemini": ("gemini", "-p", PROMPT, "--approval-mode", "auto_edit", "-o", "json"),
}
_REPORT_CHARS = 600


class Reply(NamedTuple):
    """The end of what the assistant said, and what in its reply shows that the work is not done."""

    report: str
    faults: list[str]


def command_for(nightly: Nightly) -> tuple[str, ...]:
    if command := nightly.command or READY_MADE.get(nightly.assistant.lower()):
        return command
    fault = f"`{nightly.assistant}` is no known assistant" if nightly.assistant else "no assistant is named"
    raise BookendError(
        f"{CONFIG}: {fault}. Under `nightly`, set `assistant` to {series(READY_MADE, 'or')}, "
        "or `command` to a list of arguments."
    )


def read_reply(output: str) -> Reply:
    """A reply is known by its shape, so a user's own arguments for an assistant are judged as well."""
    result, faults = _result(output), []
    said = mask(str(result.get("result") or result.get("response") or "") if result else output)
    if isinstance(refused := result.get("permission_denials"), list) and refused:
        faults.append(
            f"the assistant was refused {count(len(refused), 'action')}, first {_action(refused[0])}"
        )
    if result.get("is_error") or result.get("error") or str(result.get("subtype")).startswith("error"):
        error = result.get("error") or str(result.get("subtype", "")).removeprefix("success")
        detail = excerpt(str(error.get("message") if isinstance(error, dict) else error), 200)
        faults.append("the assistant reported an error" + (f" ({detail})" if detail else ""))
    verdicts = re.findall(r"(?im)^[*_`# >-]{0,8}outcome[*_]{0,2}:[*_` ]{0,8}(\w+)", said)
    if verdicts and verdicts[-1].lower() != "done":
        faults.append("the assistant says that it is not done")
    return Reply(ending(said), faults)


def ending(text: str) -> str:
    """The last few sentences, on one line."""
    line = " ".join(mask(text).split())
    return excerpt(line if len(line) <= _REPORT_CHARS else f"…{line[-_REPORT_CHARS:]}", 2 * _REPORT_CHARS)


def _result(output: str) -> dict[str, Any]:
    """The JSON object that the output is, or ends with, if it is an assistant's."""
    for start in (0, output.rfind("\n{"), output.rfind("\n[")):
        try:
            found, _ = json.JSONDecoder().raw_decode(output[max(start, 0) :].lstrip())
        except (ValueError, RecursionError):
            continue
        last = found[-1] if found and isinstance(found, list) else found
        if isinstance(last, dict) and last.keys() & {"permission_denials", "is_error", "response", "error"}:
            return last
    return {}


def _action(denial: Any) -> str:
    if not isinstance(denial, dict):
        return excerpt(str(denial))
    given = denial.get("tool_input")
    target = given.get("command") or given.get("file_path") if isinstance(given, dict) else None
    return excerpt(f"{denial.get('tool_name', 'a tool')} {target or ''}", 120)
