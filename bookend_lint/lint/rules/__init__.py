"""The rules: a folder per family and a file per rule. None needs to be registered.

`state/state_size.py` is the rule `state-size`. Its docstring is its manual, and the examples in it
run as tests. The modules next to this one hold what several rules share.
"""

import os
from functools import cache
from importlib import import_module

from bookend_lint.core.files import module_names
from bookend_lint.lint.rules.rule import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """Return every rule by its name, family by family."""
    rules = {}
    for family in sorted(os.listdir(__path__[0])):
        folder = os.path.join(__path__[0], family)
        if family.startswith(("_", ".")) or not os.path.isdir(folder):
            continue
        for module in module_names(folder):
            rule = import_module(f"{__name__}.{family}.{module}").check
            rules[rule.name] = rule
    return rules


def known_names() -> list[str]:
    """Return the name of every rule and every family."""
    return [name for rule in all_rules().values() for name in rule.names]


def lost_text_rules() -> list[str]:
    """Return the names of the rules that report lost text, which `restore` puts back."""
    return [rule.name for rule in all_rules().values() if rule.finds_lost_text]
