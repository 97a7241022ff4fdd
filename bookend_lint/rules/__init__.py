"""The rules: a folder per family, a file per rule, found by looking.

`state/state_size.py` is the rule `state-size`. Its docstring is its manual, and the examples in it
run as tests. The modules beside this one hold what several rules share.
"""

import os
from functools import cache
from importlib import import_module

from bookend_lint.rules.rule import Rule


@cache
def all_rules() -> dict[str, Rule]:
    """By name, family by family."""
    modules = (
        import_module(f"{__name__}.{family}.{file[:-3]}")
        for family in sorted(os.listdir(__path__[0]))
        if family.isalpha()
        for file in sorted(os.listdir(os.path.join(__path__[0], family)))
        if file.endswith(".py") and not file.startswith("_")
    )
    return {module.check.name: module.check for module in modules}
