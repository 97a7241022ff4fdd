"""Which rules run, and how severe they are."""

from collections.abc import Iterable

from bookend_lint.core.errors import BookendError, nearest
from bookend_lint.rules import all_rules
from bookend_lint.rules.rule import Problem, Rule
from bookend_lint.workspace.config import CONFIG, ERROR, OFF, WARNING, Config

LOSS_RULES = ("daily-overwritten", "daily-deleted", "memory-wiped")


def expand(names: Iterable[str], where: str) -> set[str]:
    """The rules that these rule and family names mean. `where` tells the user where a wrong one stands."""
    rules, found = all_rules().values(), set()
    for name in names:
        if not (meant := {rule.name for rule in rules if name in (rule.name, rule.family)}):
            known = (known for rule in rules for known in (rule.name, rule.family))
            raise BookendError(f"{where}: no rule or family `{name}`. Did you mean `{nearest(name, known)}`?")
        found |= meant
    return found


def enabled_rules(config: Config) -> list[Rule]:
    """The rules that the preset and the config leave on. Refuses a config that names an unknown one."""
    expand(config.severity, f"{CONFIG}: `severity`")
    expand((name for names in config.ignore.values() for name in names), f"{CONFIG}: `ignore`")
    return [
        rule for rule in all_rules().values() if (_configured(rule, config) or _usual(rule, config)) != OFF
    ]


def rules_that_can_fail(config: Config) -> list[str]:
    return [
        rule.name for rule in all_rules().values() if (_configured(rule, config) or rule.severity) == ERROR
    ]


def severity(rule: Rule, problem: Problem, config: Config) -> str:
    if problem.lenient:
        return WARNING
    return _configured(rule, config) or problem.severity or _usual(rule, config)


def _configured(rule: Rule, config: Config) -> str | None:
    return config.severity.get(rule.name) or config.severity.get(rule.family)


def _usual(rule: Rule, config: Config) -> str:
    return rule.severity if config.preset == "bookend" else rule.elsewhere
