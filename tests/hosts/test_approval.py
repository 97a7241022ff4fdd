"""Which calls of `bookend` the pre-tool hook makes the host ask about."""

import pytest

from bookend_lint.hooks.approval import reason_to_ask
from tests.support.sandbox import CONFIG, Sandbox


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    """A workspace with one next to it, one inside it that has no config, and a link to the first."""
    world = Sandbox(tmp_path_factory.mktemp("world").resolve())
    for path in (f"mine/{CONFIG}", "mine/src/pump.py", "mine/agents/b/MEMORY.md", f"the other/{CONFIG}"):
        world.write(path, "\n")
    (world.root / "mine/link").symlink_to("../the other")
    return str(world.root / "mine")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("bookend check --write-baseline", "accepts every finding"),
        ("bookend restore --dismiss memory/a.md", "gives up"),
        ("bookend forget 'metric units' --erase", "removes a fact"),
        ("bookend note --verbatim 'pin: 1234'", "password"),
        ("bookend remember --personal 'Likes tea.'", "every project"),
        ("bookend restore MEMORY.md --all", "ever lost"),
        ("bookend import chats.zip", "from elsewhere"),
        ("bookend -C . import chats.zip", "from elsewhere"),
    ],
)
def test_a_risky_call_asks_and_says_why(root, line, reason):
    assert reason in reason_to_ask(line, root, root)


@pytest.mark.parametrize(
    "line",
    [
        "bookend check '--write-baseline'",
        'bookend check --write-"base"line',
        r"bookend check --write\-baseline",
        "bookend check --write-\\\nbaseline",
        "bookend check \\\n  --write-baseline",
        r"bookend check $'--write\x2dbaseline'",
        "bookend check --write-{baseline,baseline}",
        "bookend note --verb* x",
        "bookend forget ';' --erase",
        "bookend forget a#b --erase",
        "bookend forget x 2>&1 >/dev/null --erase",
        "bookend note $(date) --verbatim",
        "bookend note '<<ls'\nbookend forget --erase x\nls",
        "bookend checkpoint --stdin <<EOF\nit's done\nEOF\nbookend check --write-baseline",
        "bookend brief && bookend check --write-baseline | tail",
        "(bookend check --write-baseline)",
        "if true; then bookend check --write-baseline; fi",
        "{ bookend check --write-baseline; }",
        "A=1 timeout 5 ~/bin/bookend check --write-baseline",
        "python3 -m bookend_lint check --write-baseline",
        "sh -c 'bookend check --write-baseline'",
        'bookend note "$(bookend check --write-baseline)"',
        "bookend note `bookend check --write-baseline`",
        "bookend check $FLAGS",
        'F=--verbatim; bookend note "$F" x',
        "echo --erase | xargs bookend forget x",
        "bookend $VERB x",
    ],
)
def test_the_spelling_makes_no_difference(root, line):
    assert reason_to_ask(line, root, root)


@pytest.mark.parametrize(
    "line",
    [
        "bookend note -C '../the other' x",
        r"bookend -C ../the\ other note x",
        "bookend recall -Clink x",
        "bookend recall -C=link x",
        "bookend nightly add x -C link",
        "bookend brief -C agents/b",
        'bookend brief -C "$SOMEWHERE"',
        "bookend check --fix link",
        "bookend audit --format json -- link",
        "bookend check ../the*",
        "cd agents && bookend note -C b x",
        "cd link; bookend note x",
        "cd link; sh -c 'bookend note x'",
    ],
)
def test_another_workspace_asks(root, line):
    assert reason_to_ask(line, root, root)


@pytest.mark.parametrize(
    "line",
    [
        "bookend check",
        "bookend check --fix . > link 2>&1",
        'bookend check --range "$A..$B" --select link',
        'bookend brief -C "$PWD"',
        "bookend -C src brief",
        "cd src && bookend note x",
        "bookend check no-such-folder",
        "bookend correct old new --all",
        "bookend restore MEMORY.md",
        "bookend forget --help --erase",
        "bookend recall import",
        "bookend note link",
        "bookend note 'never pass --erase or -C link'",
        "bookend note 'ran `bookend import` today'",
        "bookend note '- [ ] a task'",
        "bookend note -- --erase",
        "bookend forget '$5 is the price'",
        'bookend note "$(date) it rained"',
        "bookend note x # --verbatim",
        "bookend checkpoint --stdin <<'EOF'\nbookend import isn't ready\nEOF",
        "echo bookend import; git -C link commit -m 'bookend --erase'",
        "bookend note 'left open",
        "",
    ],
)
def test_an_ordinary_call_does_not_ask(root, line):
    assert reason_to_ask(line, root, root) == ""
