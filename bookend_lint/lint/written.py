"""What the rules say about lines that have just been written."""

from collections.abc import Collection, Mapping

from bookend_lint.history.subject import only_files, working_tree
from bookend_lint.lint.engine import Options, check
from bookend_lint.lint.results import Finding
from bookend_lint.lint.selection import enabled_rules
from bookend_lint.workspace.workspace import Workspace


def check_written(
    workspace: Workspace,
    written: Mapping[str, Collection[str]],
    select: Collection[str],
    ignore: Collection[str],
) -> list[Finding]:
    """Return the findings of the `select`ed families on these lines, which are given by path.

    Only these files are read, and git is not started, unless a rule that reads them needs more.
    """
    roles = {workspace.layout.classify(path).role for path in written}
    rules = []
    for rule in enabled_rules(workspace.config):
        if rule.family in select and rule.name not in ignore and roles.intersection(rule.reads):
            rules.append(rule)
    if not rules:
        return []

    open_subject = working_tree(workspace)
    if all(rule.check_file for rule in rules):
        open_subject = only_files(workspace, written)
    options = Options([rule.name for rule in rules], only=written, use_cache=False)
    findings = []
    with open_subject as subject:
        for finding in check(subject, options).findings:
            document = subject.source.document(finding.path)
            lines = document.lines if document else []
            if finding.line <= len(lines) and lines[finding.line - 1] in written[finding.path]:
                findings.append(finding)
    return findings
