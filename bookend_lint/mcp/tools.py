"""The tools. Their arguments have the commands' names, and a model reads the descriptions."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from inspect import Parameter, Signature, signature
from typing import Annotated, NamedTuple

from pydantic import BeforeValidator, Field

from bookend_lint import briefing, curate, day, lint, losses, search
from bookend_lint.core.reply import Reply
from bookend_lint.curate import change_personal
from bookend_lint.lint import Options
from bookend_lint.search import RESULT_KINDS
from bookend_lint.workspace import Sections, Workspace


def _as_list(value: object) -> object:
    """A model often gives a single text where a list of them is asked for."""
    return [value] if isinstance(value, str) else value


Texts = Annotated[Sequence[str], BeforeValidator(_as_list)]
Day = Annotated[str | None, Field(description='A date, or words such as "yesterday" or "last week"')]
ResultKind = Annotated[str | None, Field(description=f"Only one kind: {', '.join(RESULT_KINDS)}")]
FactWords = Annotated[str, Field(description="The id of the fact, or a few of its words")]
Replaces = Annotated[
    str | None, Field(description="The id or words of the fact that this reverses or answers")
]
InEveryFact = Annotated[bool, Field(description="In every fact that has the words")]
Verbatim = Annotated[bool, Field(description="Keep what only looks like a password")]
Personal = Annotated[bool, Field(description="In the personal memory, which every project sees")]
DryRun = Annotated[bool, Field(description="Show what would be done, and write nothing")]
Rules = Annotated[Texts, Field(description="Names of rules or of their families")]
Paths = Annotated[Texts, Field(description="Only these files or folders, from the workspace's root")]
Everything = Annotated[bool, Field(description="All that the paths ever lost, reported or not")]
Cause = Annotated[str | None, Field(description="Only what this commit lost, or `uncommitted`")]
Overwritten = Annotated[
    str | None, Field(validation_alias="from", description="Also what this commit held before a forced push")
]


class Effect(Enum):
    """What a tool does to the memory. Clients ask for approval per tool, so each tool has only one."""

    READS = auto()
    WRITES = auto()  # what it replaces stays on record
    DESTROYS = auto()


class Tool(NamedTuple):
    """`call` takes the workspace, and then the tool's arguments."""

    name: str
    title: str
    effect: Effect
    call: Callable[..., Reply]
    description: str

    @property
    def flags_that_ask(self) -> list[str]:
        """The arguments that always need the user's approval. A destructive tool gets that for every call."""
        if self.effect is Effect.DESTROYS:
            return []
        parameters = signature(self.call).parameters.values()
        return [one.name for one in parameters if one.annotation in (Verbatim, Personal, Everything)]


TOOLS: list[Tool] = []
_Call = Callable[..., Reply]


def tool(title: str, effect: Effect) -> Callable[[_Call], _Call]:
    """Offer a function as the tool of its name. Its docstring is the description."""

    def offer(call: _Call) -> _Call:
        TOOLS.append(Tool(call.__name__, title, effect, call, " ".join((call.__doc__ or "").split())))
        return call

    return offer


@tool("Get the briefing", Effect.READS)
def brief(
    workspace: Workspace,
    shared: Annotated[bool, Field(description="For a group chat: only the threads' names")] = False,
    page: Annotated[int, Field(description="Page 1 says how many there are")] = 1,
) -> Reply:
    """What is due, where things stand, and all that lasts. Get every page, first in every conversation."""
    return briefing.brief(workspace, page=page, shared=shared)


@tool("Search the memory", Effect.READS)
def recall(
    workspace: Workspace,
    query: Annotated[str, Field(description="Words or a question")],
    limit: int = search.RECALL_LIMIT,
    since: Day = None,
    kind: ResultKind = None,
) -> Reply:
    """Search all memory files, best match first. Call it before you say that you do not know."""
    return search.recall(workspace, query, limit=limit, since=since, kind=kind)


@tool("List what happened", Effect.READS)
def log(
    workspace: Workspace,
    words: Annotated[str, Field(description="Only entries with all of these words")] = "",
    since: Day = None,
    until: Day = None,
    kind: ResultKind = None,
    current: Annotated[bool, Field(description="Only what still holds, or is still open")] = False,
    limit: int = search.LOG_LIMIT,
) -> Reply:
    """List dated entries in order, such as last week's decisions."""
    return search.log(workspace, words, since=since, until=until, kind=kind, current=current, limit=limit)


@tool("Add to today's note", Effect.WRITES)
def note(
    workspace: Workspace,
    text: Annotated[str, Field(description="One self-contained fact")],
    kind: Annotated[str, Field(description=", ".join(day.NOTE_KINDS))] = "event",
    replaces: Replaces = None,
    date: Annotated[str | None, Field(description='An earlier day, such as "yesterday"')] = None,
    verbatim: Verbatim = False,
) -> Reply:
    """Record one event, decision, lesson, question or to-do. It names the facts that this may outdate."""
    return day.note(workspace, text, kind=kind, replaces=replaces, date=date, verbatim=verbatim)


def _with_fields(save: _Call) -> _Call:
    """The call of `checkpoint` or `wrap`. It takes a list of texts for each of the command's flags."""

    def call(
        workspace: Workspace,
        summary: Annotated[str, Field(description="What has just happened, and what comes next")] = "",
        verbatim: Verbatim = False,
        **fields: Sequence[str],
    ) -> Reply:
        requests = [day.Request(day.Field.SUMMARY, summary)] if summary.strip() else []
        for field in day.FLAGS:
            requests += [day.Request(field, text) for text in fields.get(field, ())]
        return save(workspace, requests, verbatim=verbatim)

    *parameters, _fields = signature(call).parameters.values()
    for field, (form, purpose) in day.FLAGS.items():
        texts = Annotated[Texts, Field(description=f"A list of `{form}`, each to {purpose}")]
        parameters.append(Parameter(field.value, Parameter.KEYWORD_ONLY, default=(), annotation=texts))
    call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    return call


TOOLS += [
    Tool(
        "checkpoint",
        "Save where things stand",
        Effect.WRITES,
        _with_fields(day.checkpoint),
        "Save progress, and change threads and tasks. Call it after each piece of work. "
        "If one argument is wrong, nothing is written.",
    ),
    Tool(
        "wrap",
        "Close the day",
        Effect.WRITES,
        _with_fields(day.wrap),
        "The day's last checkpoint, with a review of what is open or stale.",
    ),
]


@tool("Remember a lasting fact", Effect.WRITES)
def remember(
    workspace: Workspace,
    text: Annotated[str, Field(description="The entry. It may end in (until YYYY-MM-DD)")] = "",
    section: Annotated[
        str | None, Field(description=f"{', '.join(Sections().of_memory)} or a heading of the file")
    ] = None,
    replaces: Replaces = None,
    topic: Annotated[str | None, Field(description="Write to the topic file of this name")] = None,
    move: Annotated[str | None, Field(description="The id or words of an entry to move to the topic")] = None,
    reviewed: Annotated[bool, Field(description="Mark the whole file as reviewed today")] = False,
    personal: Personal = False,
    verbatim: Verbatim = False,
) -> Reply:
    """Add a preference, rule or other lasting fact to the long-term memory, which every briefing gives."""
    change = partial(
        curate.remember,
        text=text,
        section=section,
        replaces=replaces,
        topic=topic,
        move=move,
        reviewed=reviewed,
        verbatim=verbatim,
    )
    return change_personal(change) if personal else change(workspace)


@tool("Correct a few words", Effect.WRITES)
def correct(
    workspace: Workspace,
    old: Annotated[str, Field(description="The words as they are, or an id for a whole text")],
    new: Annotated[str, Field(description="The words as they should be")],
    within: Annotated[
        str | None, Field(validation_alias="in", description="Only in the fact with this id")
    ] = None,
    all: InEveryFact = False,
    personal: Personal = False,
    verbatim: Verbatim = False,
) -> Reply:
    """Change a few words of one fact. Today's note records the change."""
    change = partial(curate.correct, old=old, new=new, within=within, everywhere=all, verbatim=verbatim)
    return change_personal(change) if personal else change(workspace)


@tool("Retire a fact", Effect.WRITES)
def forget(
    workspace: Workspace,
    text: FactWords,
    path: Annotated[str | None, Field(validation_alias="in", description="Look only in this file")] = None,
    personal: Personal = False,
) -> Reply:
    """Mark a fact as no longer true. It stays in the archive, where `recall` finds it."""
    change = partial(curate.forget, name=text, path=path)
    return change_personal(change) if personal else change(workspace)


@tool("Erase a fact for good", Effect.DESTROYS)
def erase(
    workspace: Workspace,
    text: FactWords,
    all: InEveryFact = False,
    dry_run: DryRun = False,
    personal: Personal = False,
) -> Reply:
    """Remove a sentence from a fact, its copies and its earlier wordings (`forget --erase`).

    Only when the user asks for that. Try `dry_run` first.
    """
    change = partial(curate.erase, name=text, asked_in=workspace.root, everywhere=all, dry_run=dry_run)
    return change_personal(change) if personal else change(workspace)


@tool("Take back the last change", Effect.WRITES)
def undo(workspace: Workspace, dry_run: DryRun = False, personal: Personal = False) -> Reply:
    """Take back the last call that wrote, in all its files. Later edits stay. Again, for the one before."""
    change = partial(losses.undo, dry_run=dry_run)
    return change_personal(change) if personal else change(workspace)


@tool("Check the memory", Effect.READS)
def check(workspace: Workspace, select: Rules = (), ignore: Rules = ()) -> Reply:
    """Report what is out of date, too long, malformed or overwritten."""
    return lint.check(workspace, lint.CheckRequest(options=Options(select, ignore)))


@tool("Fix what is safe to fix", Effect.WRITES)
def fix(workspace: Workspace, select: Rules = (), ignore: Rules = ()) -> Reply:
    """Fix the findings that can be fixed without losing a fact, and report the rest (`check --fix`)."""
    request = lint.CheckRequest(options=Options(select, ignore), fix=True)
    return lint.check(workspace, request)


def _settle_losses(
    settle: Callable[..., Reply],
    workspace: Workspace,
    paths: Paths = (),
    all: Everything = False,
    cause: Cause = None,
    overwritten: Overwritten = None,
    dry_run: DryRun = False,
) -> Reply:
    """Call `restore` or `dismiss`, which take the same arguments."""
    places = [losses.path_in_workspace(workspace, workspace.root, path) for path in paths]
    return settle(workspace, losses.Selection(places, all, cause, overwritten), dry_run=dry_run)


TOOLS += [
    Tool(
        "restore",
        "Restore lost text",
        Effect.WRITES,
        partial(_settle_losses, losses.restore),
        "Put overwritten or deleted text back next to the new text. Nothing is removed.",
    ),
    Tool(
        "dismiss",
        "Give up lost text",
        Effect.DESTROYS,
        partial(_settle_losses, losses.dismiss),
        "Record that lost text was meant to go, so it is never restored (`restore --dismiss`). "
        "Only when the user says so.",
    ),
]
