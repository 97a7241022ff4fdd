"""What each tool calls. The arguments have the commands' names, and a model reads their descriptions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated

from pydantic import BeforeValidator, Field

from bookend_lint.briefing import brief as brief_routine
from bookend_lint.core.reply import Reply
from bookend_lint.curate import correct as correct_routine
from bookend_lint.curate import erase as erase_routine
from bookend_lint.curate import forget as forget_routine
from bookend_lint.curate import remember as remember_routine
from bookend_lint.curate.curated import change_personal
from bookend_lint.day import note as note_routine
from bookend_lint.day.request import Request, read_field
from bookend_lint.lint import check as check_routine
from bookend_lint.lint.engine import Options
from bookend_lint.losses import restore as restore_routine
from bookend_lint.search import log as log_routine
from bookend_lint.search import recall as recall_routine
from bookend_lint.search.results import RESULT_KINDS
from bookend_lint.workspace.config import Sections
from bookend_lint.workspace.workspace import Workspace


def _as_list(value: object) -> object:
    """A model often gives a single text where a list of them is asked for."""
    return [value] if isinstance(value, str) else value


Texts = Annotated[Sequence[str], BeforeValidator(_as_list)]
Day = Annotated[str | None, Field(description='A date, or words such as "yesterday" or "last week"')]
ResultKind = Annotated[str | None, Field(description=f"Only one kind: {', '.join(RESULT_KINDS)}")]
FactWords = Annotated[str, Field(description="A few words of the fact, as it is written")]
Replaces = Annotated[str | None, Field(description="Words of the fact that this reverses or answers")]
Verbatim = Annotated[bool, Field(description="Keep what only looks like a password. Ask the user first")]
Personal = Annotated[bool, Field(description="In the personal memory, which every project sees")]
DryRun = Annotated[bool, Field(description="Show what would be done, and write nothing")]
Rules = Annotated[Texts, Field(description="Names of rules or of their families")]
Paths = Annotated[Texts, Field(description="Only these files or folders, from the workspace's root")]
Everything = Annotated[bool, Field(description="All that the paths ever lost, reported or not")]
Cause = Annotated[str | None, Field(description="Only what this commit lost, or `uncommitted`")]
Overwritten = Annotated[
    str | None, Field(validation_alias="from", description="Also what this commit held before a forced push")
]


def brief(
    workspace: Workspace,
    shared: Annotated[bool, Field(description="For a group chat: only the threads' names")] = False,
) -> Reply:
    return brief_routine.brief(workspace, shared=shared, with_personal=True)


def recall(
    workspace: Workspace,
    query: Annotated[str, Field(description="Words or a question")],
    limit: int = recall_routine.DEFAULT_LIMIT,
    since: Day = None,
    kind: ResultKind = None,
) -> Reply:
    return recall_routine.recall(workspace, query, limit=limit, since=since, kind=kind)


def log(
    workspace: Workspace,
    words: Annotated[str, Field(description="Only entries with all of these words")] = "",
    since: Day = None,
    until: Day = None,
    kind: ResultKind = None,
    current: Annotated[bool, Field(description="Only what still holds, or is still open")] = False,
    limit: int = log_routine.DEFAULT_LIMIT,
) -> Reply:
    return log_routine.log(
        workspace, words, since=since, until=until, kind=kind, current=current, limit=limit
    )


def note(
    workspace: Workspace,
    text: Annotated[str, Field(description="One self-contained fact")],
    kind: Annotated[str, Field(description=", ".join(note_routine.NOTE_KINDS))] = "event",
    replaces: Replaces = None,
    date: Annotated[str | None, Field(description='An earlier day, such as "yesterday"')] = None,
    verbatim: Verbatim = False,
) -> Reply:
    return note_routine.note(workspace, text, kind=kind, replaces=replaces, date=date, verbatim=verbatim)


def save(
    routine: Callable[..., Reply],
    workspace: Workspace,
    summary: Annotated[str, Field(description="What has just happened, and what comes next")] = "",
    thread: Annotated[Texts, Field(description="Threads to add, as `NAME [HIGH]: status`")] = (),
    update: Annotated[Texts, Field(description="Threads to change, as `NAME: status` or `NAME [LOW]`")] = (),
    block: Annotated[Texts, Field(description="Threads that are blocked, as `NAME: cause`")] = (),
    close: Annotated[Texts, Field(description="Threads that have ended, as `NAME: outcome`")] = (),
    task: Annotated[Texts, Field(description="Tasks to add. One may name a day, or `(every Friday)`")] = (),
    done: Annotated[Texts, Field(description="Words of each task to tick")] = (),
    drop: Annotated[Texts, Field(description="Words of each task to give up")] = (),
    postpone: Annotated[Texts, Field(description="Tasks to move, as `WORDS: DATE`")] = (),
    decision: Annotated[Texts, Field(description="Decisions, each with its reason")] = (),
    lesson: Annotated[Texts, Field(description="Lessons")] = (),
    question: Annotated[Texts, Field(description="Open questions")] = (),
    answer: Annotated[Texts, Field(description="Answers to open questions, as `WORDS: ANSWER`")] = (),
    verbatim: Verbatim = False,
) -> Reply:
    """Call `checkpoint` or `wrap`, which take the same arguments."""
    given = {
        "summary": [summary] if summary.strip() else [],
        "thread": thread,
        "update": update,
        "block": block,
        "close": close,
        "task": task,
        "done": done,
        "drop": drop,
        "postpone": postpone,
        "decision": decision,
        "lesson": lesson,
        "question": question,
        "answer": answer,
    }
    requests = []
    for name, texts in given.items():
        requests += [Request(read_field(name), text) for text in texts]
    return routine(workspace, requests, verbatim=verbatim)


def remember(
    workspace: Workspace,
    text: Annotated[str, Field(description="The entry. It may end in (until YYYY-MM-DD)")] = "",
    section: Annotated[
        str | None, Field(description=f"{', '.join(Sections().of_memory)} or a heading of the file")
    ] = None,
    replaces: Replaces = None,
    topic: Annotated[str | None, Field(description="Write to the topic file of this name")] = None,
    move: Annotated[str | None, Field(description="Words of an entry to move to the topic")] = None,
    reviewed: Annotated[bool, Field(description="Mark the whole file as reviewed today")] = False,
    personal: Personal = False,
    verbatim: Verbatim = False,
) -> Reply:
    change = partial(
        remember_routine.remember,
        text=text,
        section=section,
        replaces=replaces,
        topic=topic,
        move=move,
        reviewed=reviewed,
        verbatim=verbatim,
    )
    return change_personal(change) if personal else change(workspace)


def correct(
    workspace: Workspace,
    old: Annotated[str, Field(description="The words as they are")],
    new: Annotated[str, Field(description="The words as they should be")],
    all: Annotated[bool, Field(description="Also in entries that seem unrelated")] = False,
    personal: Personal = False,
    verbatim: Verbatim = False,
) -> Reply:
    change = partial(correct_routine.correct, old=old, new=new, everywhere=all, verbatim=verbatim)
    return change_personal(change) if personal else change(workspace)


def forget(
    workspace: Workspace,
    text: FactWords,
    path: Annotated[str | None, Field(validation_alias="in", description="Look only in this file")] = None,
    personal: Personal = False,
) -> Reply:
    change = partial(forget_routine.forget, words=text, path=path)
    return change_personal(change) if personal else change(workspace)


def erase(
    workspace: Workspace, text: FactWords, dry_run: DryRun = False, personal: Personal = False
) -> Reply:
    change = partial(erase_routine.erase, words=text, dry_run=dry_run)
    return change_personal(change) if personal else change(workspace)


def check(workspace: Workspace, select: Rules = (), ignore: Rules = ()) -> Reply:
    return check_routine.check(workspace, check_routine.CheckRequest(options=Options(select, ignore)))


def fix(workspace: Workspace, select: Rules = (), ignore: Rules = ()) -> Reply:
    request = check_routine.CheckRequest(options=Options(select, ignore), fix=True)
    return check_routine.check(workspace, request)


def settle_losses(
    routine: Callable[..., Reply],
    workspace: Workspace,
    paths: Paths = (),
    all: Everything = False,
    cause: Cause = None,
    overwritten: Overwritten = None,
    dry_run: DryRun = False,
) -> Reply:
    """Call `restore` or `dismiss`, which take the same arguments."""
    places = [restore_routine.path_in_workspace(workspace, workspace.root, path) for path in paths]
    return routine(workspace, restore_routine.Selection(places, all, cause, overwritten), dry_run=dry_run)
