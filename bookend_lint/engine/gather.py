"""Running rules on a subject, before anything is excused or accepted."""

from collections.abc import Collection, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bookend_lint.core.errors import BookendError, CannotJudgeError, LimitError
from bookend_lint.core.parallel import map_on_all_cores
from bookend_lint.engine.files import Raised, Reading, finish, read_file, within_limit
from bookend_lint.engine.results import Skipped
from bookend_lint.engine.selection import enabled_rules
from bookend_lint.rules.rule import Rule, Scope
from bookend_lint.text.wording import printable
from bookend_lint.workspace.excuses import Excuse, find_excuses
from bookend_lint.workspace.subject import Subject, View


class Gathered(NamedTuple):
    """`refusals` say which files could not be read at all, and why."""

    raised: list[Raised]
    excuses: dict[str, Sequence[Excuse]]
    skipped: list[Skipped]
    refusals: list[str]


def gather(
    subject: Subject, rules: Sequence[Rule], only: Collection[str] | None, *, use_cache: bool
) -> Gathered:
    """`only` limits the file rules to these paths."""
    oversized = [why for path, why in subject.source.oversized.items() if only is None or path in only]
    found = Gathered([], {}, [], oversized)
    for path, reading in _read_files(subject, rules, only, use_cache).items():
        found.raised.extend(reading.raised)
        if reading.excuses:
            found.excuses[path] = reading.excuses
        if reading.refusal:
            found.refusals.append(reading.refusal)
    for rule in rules:
        if rule.scope is Scope.SUBJECT:
            _run_on_subject(subject, rule, found)
    if any(rule.scope is Scope.FILE for rule in rules):
        found.skipped.extend(
            Skipped("encoding", printable(why)) for why in subject.source.unreadable.values()
        )
    return found


def _read_files(
    subject: Subject, rules: Sequence[Rule], only: Collection[str] | None, use_cache: bool
) -> dict[str, Reading]:
    source, layout = subject.source, subject.workspace.layout
    roles = {role for rule in rules for role in rule.reads}
    in_play = source.paths if only is None else source.paths & set(only)
    if subject.view is View.INDEX:
        in_play = in_play & {*layout.named, *subject.changes}

    def to_read(paths: Iterable[str]) -> list[str]:
        return [path for path in sorted(paths) if layout.classify(path).role in roles]

    if not (roles and use_cache and subject.view is View.TREE and subject.workspace.keeps_local_files):
        return _read(subject, to_read(in_play), rules)
    from bookend_lint.engine.cache import Cache

    cache = Cache(source)
    # What is stored must serve any later choice of rules.
    fresh = _read(subject, to_read(in_play - cache.covered), enabled_rules(subject.config))
    cache.update(fresh)
    return {path: reading for path, reading in (cache.readings() | fresh).items() if path in in_play}


def _read(subject: Subject, paths: Sequence[str], rules: Sequence[Rule]) -> dict[str, Reading]:
    read = partial(read_file, subject.source, rules=rules)
    # Blobs come through one pipe, which processes cannot share.
    return (
        map_on_all_cores(read, paths) if subject.view is View.TREE else {path: read(path) for path in paths}
    )


def _run_on_subject(subject: Subject, rule: Rule, found: Gathered) -> None:
    try:
        for problem in within_limit(rule.run(subject), "the memory"):
            document = subject.source.document(problem.path)
            found.raised.append(finish(rule, problem, document))
            if document and problem.path not in found.excuses:
                found.excuses[problem.path] = list(within_limit(find_excuses(document), problem.path))
    except (CannotJudgeError, LimitError) as error:
        # A past version that is over a limit must not refuse the very commit that cuts the file down.
        found.skipped.append(Skipped(rule.name, printable(str(error))))
    except BookendError as error:
        found.refusals.append(str(error))
