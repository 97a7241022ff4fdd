"""How each assistant is started with nobody there."""

from bookend_lint.core.errors import BookendError
from bookend_lint.hosts import all_hosts
from bookend_lint.text.wording import series
from bookend_lint.workspace.config import CONFIG, Nightly


def command_for(nightly: Nightly) -> tuple[str, ...]:
    """The user's own command, or else the ready-made one of the assistant that they named."""
    if nightly.command:
        return tuple(nightly.command)
    ready_made = {name: host.headless for name, host in all_hosts().items() if host.headless}
    if nightly.assistant.lower() in ready_made:
        return tuple(ready_made[nightly.assistant.lower()])
    problem = "no assistant is named"
    if nightly.assistant:
        problem = f"`{nightly.assistant}` is not a known assistant"
    raise BookendError(
        f"{CONFIG}: {problem}. Under `nightly`, set `assistant` to {series(ready_made, 'or')}, "
        "or `command` to a list of arguments."
    )
