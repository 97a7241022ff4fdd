"""Refusing a call of `bookend` whose text the shell would change, as it turns "$4200" into "200"."""

import re
from collections.abc import Iterator
from itertools import chain

from bookend_lint.hooks.shell import PROGRAMS, SHELLS, Call, Command, split_commands, without_prefix

_WRITERS = ("note", "checkpoint", "wrap", "remember", "correct", "forget", "nightly")
# Neither can lose a word: a quoted here-document, and an argument that is only "$1" or "`date`".
_QUOTED_DOCUMENT = (
    r"""(?ms)<<-?[ \t]*['"\\](?P<marker>\w+)['"]?(?P<rest>[^\n]*(?:\n|\Z)).*?(?:^\t*(?P=marker)$|\Z)"""
)
_ONLY_EXPANDED = r'(?<= )"(?:\$\d|`[^`"]*`)"(?![^\s;&|)])'
_SETS_ARGUMENTS = r"(?m)(?:^|[;&{]) *(?:function |set --|[\w-]+ ?\(\)\s*[{(])"
_ADVICE = (
    "Put the text in single quotes, and write an apostrophe in it as '\\''. Or give it on standard input: "
    "`bookend note - <<'EOF'`. If you do mean an argument or a command, write ${1} or $(command)."
)


def refusal(line: str) -> str:
    """Why a shell line must not run. Empty if it may."""
    line = re.sub(_ONLY_EXPANDED, "''", re.sub(_QUOTED_DOCUMENT, r"\g<rest>", line))
    # A tool's shell has no arguments, so $5 is empty unless the line itself gives some.
    amount = r"\$\d\d" if re.search(_SETS_ARGUMENTS, line) else r"\$\d"
    # The commands of a pipeline share one list, which is wanted only once.
    expanded = {id(command.expanded): command.expanded for command in _writes_in(line)}
    for part in chain.from_iterable(expanded.values()):
        if re.match(amount, part) or part.startswith("`"):
            return f"Bookend refused this command: the shell would replace {part[:40]} in its text. {_ADVICE}"
    return ""


def _writes_in(line: str) -> Iterator[Command]:
    """The calls that write to memory, and the shells that run one."""
    for command in split_commands(line):
        program, *arguments = without_prefix(command.words)
        if program in SHELLS and arguments:
            inner = list(_writes_in(arguments[-1]))
            yield from [command, *inner] if inner else ()
        elif program in PROGRAMS and Call(arguments).command in _WRITERS:
            yield command
