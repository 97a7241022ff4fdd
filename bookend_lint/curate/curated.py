"""What the commands that change a fact share: their reply, rewriting a file, and the personal workspace."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from bookend_lint.core.environment import PERSONAL, is_unattended
from bookend_lint.core.errors import BookendError
from bookend_lint.core.reply import Data, Line, Reply, data_of
from bookend_lint.facts import Budget, Fact, budget, read_entries, rows_of, with_fresh_stamp
from bookend_lint.losses import look_at
from bookend_lint.markdown import Document, Role
from bookend_lint.text.credentials import MASK, mask
from bookend_lint.text.placeholders import PLACEHOLDER
from bookend_lint.workspace import NO_SIZE_LIMITS, Editor, Workspace, open_personal, personal_folder
from bookend_lint.writing import Related, related_lines


class Curated(NamedTuple):
    """What was `done` at `path`. The `budget` is MEMORY.md's, and `archive` is set if it was used."""

    path: str
    done: str
    budget: Budget
    archive: str | None = None
    remarks: Sequence[str] = ()
    related: Sequence[Related] = ()

    def lines(self) -> Iterator[str]:
        room = f" Room left: {self.budget.room}." if self.budget.room else ""
        yield f"{self.path}: {self.done}.{room}"
        yield from self.remarks
        yield from related_lines(self.related)


def memory_budget(editor: Editor, changed: str = "") -> Budget:
    """That of MEMORY.md, unless the `changed` file is one for preferences, which has its own.

    A team's new facts take no room there.
    """
    config = editor.workspace.config
    path = changed if changed and changed == config.preset.preferences else config.paths.memory
    return budget(editor.read(path), NO_SIZE_LIMITS if config.team else config.limits)


def rows_of_fact(document: Document, fact: Fact, workspace: Workspace) -> range:
    """The rows of a fact that is to be moved, with all that is nested in it.

    Refuses a file that has changed since, and a password that is known only by its column's title.
    """
    for entry in read_entries(document, workspace):
        if (entry.row, entry.text) != (fact.row, fact.text):
            continue
        if entry.is_table_row and mask(document.lines[entry.row]).count(MASK) < entry.text.count(MASK):
            raise BookendError(
                f"{fact.place} has a password that would be shown once the row left its table, so nothing "
                "was written. Take the password out of the file first."
            )
        return rows_of(document, entry)
    raise BookendError(f"{fact.path} was saved by someone else just now. Run the command again.")


def rewrite(editor: Editor, before: Document, after: Document) -> None:
    """Replace a file of any kind. A change to the state moves its stamp, and an emptied entry file goes."""
    if after.file.part_of and _says_nothing(after):
        editor.remove(before)
        return
    if after.file.role is Role.STATE and after.data != before.data:
        after = with_fresh_stamp(after, editor.workspace)
    editor.replace(before, after)


def _says_nothing(document: Document) -> bool:
    headings = {heading.start for heading in document.headings}
    return all(
        row in headings or line.strip() in ("", PLACEHOLDER) for row, line in enumerate(document.lines)
    )


class PersonalReply(NamedTuple):
    """A verb's reply from the personal workspace. Its paths start at that `folder`."""

    reply: Reply
    folder: str

    def lines(self) -> Iterator[Line]:
        yield f"In the personal workspace, {self.folder}:"
        yield from self.reply.lines()

    def data(self) -> Data:
        return {**data_of(self.reply), "workspace": self.folder}


def change_personal(change: Callable[[Workspace], Reply]) -> PersonalReply:
    """Run a verb in the personal workspace. The commands that it suggests get `--personal` too."""
    if is_unattended():
        raise BookendError("an unattended run cannot change the personal workspace. Leave that to the user.")
    folder = personal_folder()
    if folder is None:
        raise BookendError(
            f"there is no personal workspace, or {PERSONAL} is empty. "
            "Make one with `bookend init --personal DIR`."
        )
    try:
        workspace = open_personal(folder)
        look_at(workspace)
        reply = change(workspace)
    except BookendError as error:
        lines = map(_with_flag, str(error).split("\n"))
        raise BookendError(f"in the personal workspace, {folder}: " + "\n".join(lines)) from None

    if isinstance(reply, Curated):
        related = [fact._replace(retire=_with_flag(fact.retire)) for fact in reply.related]
        reply = reply._replace(related=related, remarks=list(map(_with_flag, reply.remarks)))
    return PersonalReply(reply, str(folder))


def _with_flag(line: str) -> str:
    """Add `--personal` to the command that this line suggests, if it suggests one."""
    return re.sub(r"bookend (?:remember|correct|forget)\b", r"\g<0> --personal", line, count=1)
