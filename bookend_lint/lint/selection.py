"""Which rules run, and how severe their findings are."""

from collections.abc import Iterable, Mapping

from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.core.roots import CONFIG
from bookend_lint.lint.rules import all_rules, known_names
from bookend_lint.lint.rules.rule import Problem, Rule
from bookend_lint.workspace import Config, Severity


def expand(names: Iterable[str], where: str) -> set[str]:
    """Return the rules that these rule and family names mean. An unknown name is an error at `where`."""
    expanded = set()
    for name in names:
        meant = {rule.name for rule in all_rules().values() if name in rule.names}
        if not meant:
            suggestion = nearest(name, known_names())
            raise BookendError(f"{where}: no rule or family `{name}`. Did you mean `{suggestion}`?")
        expanded |= meant
    return expanded


def validate_rule_names(config: Config) -> None:
    """Refuse a config that names an unknown rule or family."""
    expand(config.severity, f"{CONFIG}: `severity`")
    for names in config.ignore.values():
        expand(names, f"{CONFIG}: `ignore`")


def enabled_rules(config: Config) -> list[Rule]:
    """Return the rules that the preset and the config leave on."""
    validate_rule_names(config)
    enabled = []
    for rule in all_rules().values():
        level = _listed_in(config.severity, rule) or _default(rule, config)
        if level is not Severity.OFF:
            enabled.append(rule)
    return enabled


def rules_that_can_fail(config: Config) -> list[str]:
    """Return the names of the rules that could report an error."""
    names = []
    for rule in all_rules().values():
        # Whatever its default is, a rule may give a single problem a severity as high as its own.
        configured = _listed_in(config.severity, rule)
        possible = [configured] if configured else [rule.severity, _default(rule, config)]
        if Severity.ERROR in possible:
            names.append(rule.name)
    return names


def severity(rule: Rule, problem: Problem, config: Config) -> Severity:
    """Return a problem's severity. The config comes first, then the problem's own, then the default."""
    if problem.lenient:
        return Severity.WARNING
    return _listed_in(config.severity, rule) or problem.severity or _default(rule, config)


def _default(rule: Rule, config: Config) -> Severity:
    declared = rule.severity if config.preset.strict else rule.elsewhere
    return _listed_in(config.preset.severity, rule) or declared


def _listed_in(severities: Mapping[str, Severity], rule: Rule) -> Severity | None:
    return severities.get(rule.name) or severities.get(rule.family)
