"""Every command that the README and the manual show is run, or marked with why it is not."""

import contextlib
import io
import os
import re
import shutil

import pytest

from bookend_lint.usage import command_names, parse
from tests.support.sandbox import CONFIG, REPOSITORY, TODAY, Sandbox

PAGES = [
    str(page.relative_to(REPOSITORY))
    for pattern in ("*.md", "references/*.md", "examples/*.md", "skills/*/*.md")
    for page in sorted(REPOSITORY.glob(pattern))
]
PART = re.compile(
    r"<!-- (?P<setting>at|in): (?P<value>\S+) -->"
    r"|(?P<excused><!-- (?:run by|not run): (?P<why>[^>]+) -->\n)?^```(?P<language>\w+)\n(?P<block>.*?)^```",
    re.DOTALL | re.MULTILINE,
)


def example(name, folder):
    """A committed copy of an example workspace, on the evening of its last note."""
    sandbox = Sandbox(shutil.copytree(REPOSITORY / "examples" / name, folder / name)).start_git()
    sandbox.write(CONFIG, sandbox.read(CONFIG).replace('checkpoint: "off"', ""))
    sandbox.now = "2026-11-11T17:50:00+01:00"
    sandbox.commit()
    return sandbox


def session(sandbox, block):
    """The commands of a console block, each followed by what it really prints."""
    commands = re.findall(r"(?m)^\$ (.*)", block)
    return "".join(
        f"$ {line}\n" + sandbox.spawn("sh", "-c", f"exec 2>&1; {line}").stdout for line in commands
    )


@pytest.mark.slow
@pytest.mark.parametrize("page", PAGES)
def test_the_blocks_of_a_page(page, tmp_path):
    sandbox, text = example("lived-in", tmp_path), (REPOSITORY / page).read_text()
    true_text = text
    for part in PART.finditer(text):
        if part["setting"] == "at":
            sandbox.now = part["value"].replace("+", ":00+")
        elif part["setting"] == "in":
            sandbox = example(part["value"], tmp_path)
        elif part["excused"]:
            assert all(
                (REPOSITORY / path).exists()
                for path in re.findall(r"(?:tests|\.ci|scripts)/[\w/.-]*\w", part["why"])
            )
        elif part["language"] == "console":
            true_text = true_text.replace(part[0], f"```console\n{session(sandbox, part['block'])}```")
        elif part["language"] == "sh":
            done = sandbox.spawn("sh", "-ec", part["block"])
            assert done.returncode == 0, f"{part['block']}\n{done.stdout}{done.stderr}"
        elif part["language"] == "python" and not part["block"].startswith("# bookend_lint/"):
            assert sandbox.spawn("python", "-c", part["block"]).stderr == ""
        elif part["language"] == "yaml" and "repos:" not in part["block"]:
            settings = sandbox.read(CONFIG)
            sandbox.write(CONFIG, part["block"])
            assert sandbox.run("check").stderr == ""
            sandbox.write(CONFIG, settings)
    if os.environ.get("BOOKEND_REWRITE_DOCS"):
        (REPOSITORY / page).write_text(true_text)
    assert (REPOSITORY / page).read_text() == true_text


def help_of(*words):
    with contextlib.redirect_stdout(io.StringIO()) as printed, pytest.raises(SystemExit):
        parse([*words, "--help"])
    return printed.getvalue()


@pytest.mark.parametrize("page", PAGES)
def test_commands_in_running_text_exist_with_their_flags_and_links_lead_somewhere(page):
    text = PART.sub("", (REPOSITORY / page).read_text())
    for name, action, rest in re.findall(r"`bookend ([a-z]+)((?<=nightly) [a-z]+)?([^`]*)`", text):
        assert name in command_names()
        assert set(re.findall(r"--[a-z-]+", rest)) <= set(
            re.findall(r"--[a-z-]+", help_of(name, *action.split()))
        )
    prose = re.sub(r"(?m)^    .*", "", text)  # a rule's examples are indented
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose):
        target = (REPOSITORY / page).parent / (path or os.path.basename(page))
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in {
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            }


def test_the_readme_lists_the_manual_and_the_manual_the_commands():
    readme, commands = ((REPOSITORY / page).read_text() for page in ("README.md", "references/commands.md"))
    assert [page for page in PAGES if page.startswith("references/") and page not in readme] == []
    assert [name for name in command_names() if f"`{name}`" not in commands] == []


def test_the_lived_in_example_has_the_current_protocol():
    snippet = (REPOSITORY / "references/AGENTS-snippet.md").read_text()
    assert snippet.endswith((REPOSITORY / "examples/lived-in/AGENTS.md").read_text()), (
        "run scripts/render_snippet.py"
    )


def printed(done):
    return done.stdout + done.stderr


@pytest.fixture
def extended(ws, tmp_path):
    """Runs a copy of Bookend that has the files of one section of CONTRIBUTING.md, and no other change."""

    def with_section(title, *, files):
        for folder in ("bookend_lint", "template"):
            shutil.copytree(REPOSITORY / folder, tmp_path / folder)
        shutil.copy(REPOSITORY / "copier.yml", tmp_path)
        section = (REPOSITORY / "CONTRIBUTING.md").read_text().split(f"\n## {title}\n")[1].split("\n## ")[0]
        examples = re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", section)
        examples += re.findall(r"(?s)<!-- saved as: (\S+) -->\n```json\n(.*?)```", section)
        assert len(examples) == files
        for path, code in examples:
            with (tmp_path / path).open("a") as file:
                file.write(code)
        return bookend

    def bookend(*arguments, stdin=""):
        return printed(
            ws.spawn("python", "-m", "bookend_lint", *arguments, stdin=stdin, PYTHONPATH=str(tmp_path))
        )

    return with_section


@pytest.mark.slow
def test_a_new_rule_is_one_file(ws, extended):
    ws.append("state/current.md", "- Frost!!!\n")
    assert "warning state-shouting" in extended("A new rule", files=1)("check")


@pytest.mark.slow
def test_a_new_command_is_its_verb_its_export_and_its_arguments(extended):
    bookend = extended("A new command", files=3)
    assert bookend("size") == "MEMORY.md has 21 lines.\n"
    assert '"length": 21' in bookend("size", "--format", "json")


@pytest.mark.slow
def test_a_new_host_is_one_file(ws, extended):
    bookend = extended("A new host", files=1)
    assert '{"say": "# Briefing' in bookend("hook", "parrot", "wake", stdin='{"folder": "."}')
    bookend("init", "--host", "parrot", "--hook", "none")
    assert "bookend hook parrot" in ws.read(".parrot/hooks.json")
    assert "parrot: wired" in bookend("status")


@pytest.mark.slow
def test_a_new_layout_with_a_format_of_its_own_is_two_files(ws, extended):
    bookend = extended("A new layout", files=2)
    facts = ["The hull is tarred in May", "The anchor chain is forty metres", "Rum is kept aft"]
    ws.write("ship/FACTS.md", "".join(f"{fact}\n" for fact in facts))
    assert bookend("note", "-C", "ship", "calm sea").startswith("log/2031-04-09.md")
    assert bookend("check", "ship") == "No findings (preset logbook).\n"
    assert re.search(rf"FACTS.md:2: memory \S+: {facts[1]}\n", bookend("recall", "-C", "ship", "anchor"))

    bookend("remember", "-C", "ship", "The mate speaks Dutch")
    bookend("forget", "-C", "ship", "anchor chain")
    kept = f"{facts[0]}\n{facts[2]}\nThe mate speaks Dutch\n"
    assert ws.read("ship/FACTS.md") == kept
    assert "- The mate speaks Dutch\n" in bookend("brief", "-C", "ship")

    ws.commit()
    ws.write("ship/FACTS.md", "")
    assert "memory-wiped" in bookend("check", "ship")
    bookend("restore", "-C", "ship")
    assert ws.read("ship/FACTS.md") == kept


@pytest.mark.slow
def test_a_new_language_is_one_file(ws, extended):
    def understood(bookend):
        return [
            "2031-04-11" in bookend("checkpoint", "--task", "Zaad bestellen uiterlijk vrijdag"),
            "klei" in bookend("log", "--kind", "decision"),
            "klei" in bookend("log", "--since", "gisteren"),
            "[redacted]" in bookend("note", "wachtwoord: " + "tulp" + "-Gracht81x"),
        ]

    ws.append(TODAY, "- 14:40 Besluit: potten van klei\n")
    assert understood(lambda *arguments: printed(ws.run(*arguments))) == [False] * 4
    ws.git("checkout", "state")
    assert understood(extended("A new language", files=1)) == [True] * 4
