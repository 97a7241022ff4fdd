"""Which calls of `bookend` the pre-tool hook refuses, because the shell would eat part of their text."""

import re

import pytest

from bookend_lint.hooks.quoting import refusal
from tests.support.sandbox import REPOSITORY, TODAY


@pytest.mark.parametrize(
    "line",
    [
        'bookend note "the quote is $4200"',
        "bookend note the quote is $4200",
        'bookend note "$4200"',
        "bookend note \"it's US$5, or '$0.99'\"",
        'bookend -C . checkpoint done --thread="Tank: $4,200"',
        'cd . && env A=1 bin/bookend remember "costs $5k"',
        'bookend correct "$42" "$45"',
        'bookend nightly add "find one under $300"',
        'bookend wrap "always run `make test` first"',
        "bookend note - <<EOF\nthe quote is $4200\nEOF",
        "bookend checkpoint --stdin <<EOF\nlesson: run `make`\nEOF",
        'bookend note - <<< "the quote is $4200"',
        'echo "the quote is $4200" | bookend note -',
        "bash -c 'bookend note \"the quote is $4200\"'",
        "bash -c \"bookend note 'the quote is $4200'\"",
        'save() { bookend note "$1 costs $4200"; }; save tank',
        "bookend note - <<'EOF'\nrain\nEOF\nbookend note \"paid $4200\"",
    ],
)
def test_text_that_the_shell_would_eat_is_refused(line):
    assert "single quotes" in refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "bookend note 'the quote is $4200, see `make`'",
        r"bookend note 'it'\''s $4200'",
        r"bookend note $'it\'s $4200'",
        r'bookend note "the quote is \$4200, see \`make\`"',
        'bookend note "$text" "${1}" "on $(date)" "4200$" "$ 5"',
        'bookend note "$1"',
        'bookend note "`date`"',
        'save() { bookend note "done: $1"; }; save tank',
        'set -- tank; bookend note "done: $1"',
        "sh -c 'bookend note \"done: $1\"' sh tank",
        'bookend note "size $(du "a b" | awk \'{print $1}\')"',
        "bookend note - <<'EOF'\nit's $4200, see `make`\nEOF",
        "bookend note - <<\\EOF\n$4200\nEOF",
        'bookend note "$(cat <<\'EOF\'\n1) he said "it\'s $4200" :)\nEOF\n)"',
        "bookend note rain # not $4200",
        'echo "a $4200" || bookend note rain; echo "b $4200"',
        'bookend recall "the $4200 note"',
        'git commit -m "bookend note $4200"',
        "",
    ],
)
def test_what_may_be_meant_passes(line):
    assert refusal(line) == ""


def test_the_hook_refuses_and_its_advice_works(ws, assistant):
    reply = assistant.reply(
        "claude", "PreToolUse", tool_name="Bash", tool_input={"command": 'bookend note "paid $4200"'}
    )["hookSpecificOutput"]
    assert reply["permissionDecision"] == "deny"
    assert "$4200" in reply["permissionDecisionReason"]
    assistant.runs(r"bookend note 'Anna'\''s quote is $4200'")
    assert "Anna's quote is $4200" in ws.read(TODAY)


def test_no_example_for_an_assistant_has_double_quotes():
    for folder in ("template", "skills", "bookend_lint/hooks", "bookend_lint/lint/rules"):
        for file in (REPOSITORY / folder).rglob("*"):
            if file.suffix in (".md", ".jinja", ".py") and "_earlier" not in file.parts:
                example = r'(?m)(?:^|`)(?:bookend (?:note|checkpoint|wrap|remember)|--thread) "[A-Z]'
                assert not re.search(example, file.read_text("utf-8")), file
