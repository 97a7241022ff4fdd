"""The GitHub workflow: its place, the Bookend that it installs, and its steps, which must suit that one."""

import re
from collections.abc import Iterator
from functools import partial

from bookend_lint.core import files
from bookend_lint.core.errors import BookendError
from bookend_lint.markdown import Document
from bookend_lint.setup.editions import Editions
from bookend_lint.setup.origin import is_remote
from bookend_lint.setup.plan import Plan
from bookend_lint.setup.project import Project
from bookend_lint.setup.steps import Action, Step, ensure
from bookend_lint.text.encoding import split_lines
from bookend_lint.workspace import text_of

WORKFLOW = ".github/workflows/bookend.yml"
_SOURCE = re.compile(r'(?<=BOOKEND_SOURCE: ")(?P<url>.*?)(?P<pin>@[0-9a-f]{40,}|)(?=")')


def workflow_path(project: Project) -> str:
    """The workflow is named for its subfolder, since a repository can hold several workspaces."""
    suffix = "".join(f"-{word}" for word in re.findall(r"\w+", project.subfolder))
    return WORKFLOW.replace(".yml", f"{suffix}.yml")


def steps(plan: Plan) -> Iterator[Step]:
    top, path = plan.project.top, workflow_path(plan.project)
    text, seed = text_of(top, path), plan.rendering.files.get(WORKFLOW)
    found = _SOURCE.search(text)
    if not seed:
        if found and not found[0] and split_lines(text) in plan.rendering.earlier[WORKFLOW]:
            reason = "it had no URL to install Bookend from, and so failed at every push"
            yield Step(Action.DELETE, top / path, reason, partial(files.remove, top / path))
        return
    if not found:
        yield from ensure(top, path, seed, _refuse_a_strangers)
        return

    (wanted,) = _SOURCE.finditer(seed.decode())
    url_before = plan.recorded.get("repo_url", "")
    has_new_url = is_remote(url_before) and url_before != plan.answers["repo_url"]
    source = wanted[0] if has_new_url else _new_source(found, wanted)
    # The steps stay while the pin does, since new ones may need a newer Bookend.
    if not found["pin"] or not source.endswith(found["pin"]):
        new, earlier, merge_edits = plan.editions(WORKFLOW)
        new, *earlier = [split_lines(_with_source(found[0], "\n".join(one))) for one in (new, *earlier)]
        yield from Editions(new, earlier, merge_edits).steps(top, path, seed)
    yield from ensure(
        top, path, seed, lambda old: old.with_text(_with_source(source, old.text)), "Bookend's pin"
    )


def _new_source(found: re.Match[str], wanted: re.Match[str]) -> str:
    """Our commit at the workflow's own URL, unless that is out of reach."""
    is_reachable = found["url"] and not found["url"].startswith("git+file:")
    if not is_reachable and wanted["url"]:
        return wanted[0]
    if is_reachable and found["pin"] and wanted["pin"]:
        return found["url"] + wanted["pin"]
    return found[0]


def _with_source(source: str, workflow: str) -> str:
    return _SOURCE.sub(lambda _: source, workflow, count=1)


def _refuse_a_strangers(workflow: Document) -> Document:
    if "bookend check" not in workflow.text:
        raise BookendError("it is not Bookend's workflow. Rename it, and run `bookend init` again.")
    return workflow
