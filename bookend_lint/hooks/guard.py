"""Refusing a file tool's write: always if it would lose text from a log, once if from a curated file."""

from bookend_lint.core.versions import checksum
from bookend_lint.facts import read_line
from bookend_lint.hooks.hook import Hook
from bookend_lint.hooks.records import Session
from bookend_lint.hosts.base.host import Event
from bookend_lint.losses import CURATED, LOG, Loss, lost_by_write, policy_for
from bookend_lint.markdown import Document, Role
from bookend_lint.text.wording import count, excerpt, first_few

_ENTRIES_NAMED = 5
_REFUSALS_REMEMBERED = 20


def refusal(hook: Hook) -> str:
    """Why the tool call must not run. Empty if it may."""
    for path in hook.written:
        if hook.workspace.shown(path) != path:
            return (
                f"Bookend refused this write: in a linked worktree, nobody would read {path}. "
                f"Use a `bookend` command, or edit {hook.workspace.shown(path)}."
            )
    losses = _losses(hook)
    for loss, _ in losses:
        if loss.policy is LOG:
            return _explain_log(loss, hook.event)
    session = hook.session
    new = [(loss, key) for loss, key in losses if key not in session.refused]
    session.refused += [key for _, key in new]
    session.refused = session.refused[-max(len(losses), _REFUSALS_REMEMBERED) :]
    if not new or not session.save():
        return ""  # unsaved, it could not be told from its repetition, and so would never go through
    return "\n".join(_explain_curated(loss, hook.event) for loss, _ in new[:_ENTRIES_NAMED])


def was_confirmed(hook: Hook, path: str) -> bool:
    """Whether this tool call wrote a curated file after the session was told what that would drop."""
    refused = Session(hook.root, hook.event.session).refused
    return path in hook.written and any(key.startswith(f"{checksum(path)}:") for key in refused)


def name_entries(loss: Loss, event: Event) -> str:
    """The first few lost entries in brackets. Nothing where others can read the session."""
    if event.shared:
        return ""
    names = [f'"{excerpt(read_line(line).text)}"' for line in loss.lost_entries]
    return f" ({', '.join(first_few(names, _ENTRIES_NAMED))})"


def _losses(hook: Hook) -> list[tuple[Loss, str]]:
    """What the call would lose from logs and curated files, each with a key that stands for that write."""
    workspace = hook.workspace
    results = _results(hook)
    replaced = {hook.locate(write.path) for write in hook.event.writes if write.whole}
    losses = []
    for path, after in results.items():
        if policy_for(after.file) not in (LOG, CURATED):
            continue
        before = workspace.read(path)
        others = [other for other in results.values() if other is not after]
        loss = lost_by_write(workspace, before, after, whole=path in replaced, others=others)
        if loss:
            # The old text counts too: if it has gained an entry since, the refusal did not name that.
            losses.append((loss, f"{checksum(path)}:{checksum(before.data)}:{checksum(after.data)}"))
    return losses


def _results(hook: Hook) -> dict[str, Document]:
    """Each Markdown file of the workspace that the tool call writes, as it would be afterwards."""
    workspace = hook.workspace
    results: dict[str, Document] = {}
    for write in hook.event.writes:
        path, source = hook.locate(write.path), hook.locate(write.source)
        if not path.lower().endswith(".md") and path not in hook.checked:
            continue
        lines = []
        if source:
            lines = (results.get(source) or workspace.read(source)).lines
        text = write.rewrite("".join(f"{line}\n" for line in lines))
        results[path] = Document(workspace.layout.classify(path), text.encode(errors="replace"))
    return results


def _what_would_go(loss: Loss, event: Event) -> str:
    entries = count(len(loss.lost_entries), "entry", "entries")
    return f"Bookend refused this write: it would drop {entries} of {loss.path}{name_entries(loss, event)}."


def _explain_log(loss: Loss, event: Event) -> str:
    how_to_append = "Read the file and add your lines at its end."
    if loss.before.file.role is Role.NOTE:
        how_to_append = "Append with `bookend note 'TEXT'`, or read the file and add your lines at its end."
    return (
        f"{_what_would_go(loss, event)} The file is append-only, and may hold another session's work. "
        f"{how_to_append} "
        "To correct an entry, edit that line alone; to move text, write it to its new place first."
    )


def _explain_curated(loss: Loss, event: Event) -> str:
    sentences = [_what_would_go(loss, event)]
    if loss.marker:
        sentences.append('A line such as "rest unchanged" keeps nothing: it replaces the text.')
    sentences.append("Read the file, and edit only the lines that should change.")
    sentences.append("If those entries are meant to go, repeat the same write and it will go through.")
    return " ".join(sentences)
