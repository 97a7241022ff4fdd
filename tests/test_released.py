"""The two promises of references/updating.md, held against the code of each release."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from datetime import datetime, timezone

import pytest
import yaml

from tests.support.sandbox import (
    CONFIG,
    MEMORY,
    REPOSITORY,
    STATE,
    TODAY,
    YESTERDAY,
    Sandbox,
    credential,
    note,
)
from tests.support.template import TEMPLATE_FILES, update

pytestmark = pytest.mark.slow
RELEASES = [
    "1d11f3bceaba8951be75568c8429400894644865",
    "311ece51a206813cd425ebb12ae9fa0dbebd48e4",
    "f3d98ea8d58b376a7750bb231090bfddcf5064e3",
]
DAY = """\
check
audit
explain
status
brief
note --kind decision "sample every minute"
note --kind decision "sample hourly" --replaces "every minute"
note --kind question "who takes the alarm?"
checkpoint "roof measured" --thread "Rain tank [HIGH]: ask" --task "Buy gutters" --lesson "measure twice"
recall "sample every minute"
remember "Likes tea."
remember "Likes green tea." --replaces "Likes tea"
forget "green tea"
forget --erase "metric units"
nightly add "Chart the frost dates"
nightly list
nightly run --dry-run
nightly run
nightly schedule systemd
wrap "a quiet day"
export
restore --dry-run
restore --dismiss memory
"""


class Release:
    """A checkout of a released commit."""

    def __init__(self, folder):
        self.folder = folder

    def run(self, ws, *words):
        return ws.spawn(sys.executable, "-m", "bookend_lint", *words, PYTHONPATH=str(self.folder))

    def ok(self, ws, *words):
        done = self.run(ws, *words)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout


def check_out(commit, folder):
    subprocess.run(["git", "clone", "-q", "--no-checkout", REPOSITORY, folder], check=True)
    subprocess.run(["git", "-C", folder, "checkout", "-q", commit], check=True)
    return Release(folder)


@pytest.fixture(scope="module", params=RELEASES, ids=lambda commit: commit[:7])
def released(request, tmp_path_factory):
    return check_out(request.param, tmp_path_factory.mktemp("released") / "bookend")


def typed_paths(value, path=""):
    """The way to each value in some JSON, with the value's type."""
    found = set()
    if isinstance(value, dict):
        for key, inner in value.items():
            found |= typed_paths(inner, f"{path}.{key}")
    elif isinstance(value, list):
        for inner in value:
            found |= typed_paths(inner, f"{path}[]")
    elif value is not None:
        found.add(f"{path}: {type(value).__name__}")
    return found


def flags(usage):
    return set(re.findall(r"(?<![\w-])--?[A-Za-z][a-z-]*", usage))


def test_every_command_and_flag_is_still_there(released, ws):
    commands = [[name] for name in re.findall(r"(?m)^  ([a-z]+)  ", released.ok(ws, "--help"))]
    commands += [["nightly", action] for action in ("add", "list", "run", "schedule")]
    assert ["checkpoint"] in commands
    for words in commands:
        assert flags(released.ok(ws, *words, "--help")) <= flags(ws.ok(*words, "--help")), words


def test_every_rule_hook_id_and_answer_is_still_there(released, ws):
    def names(root, explained):
        hooks = yaml.safe_load((root / ".pre-commit-hooks.yaml").read_text())
        questions = yaml.safe_load((root / "copier.yml").read_text())
        found = {("rule", rule["family"], rule["name"]) for rule in json.loads(explained)["rules"]}
        found |= {("hook", hook["id"]) for hook in hooks}
        return found | {("answer", key) for key in questions if not key.startswith("_")}

    then = names(released.folder, released.ok(ws, "explain", "--format", "json"))
    assert then <= names(REPOSITORY, ws.ok("explain", "--format", "json"))


def test_every_config_that_its_manual_shows_is_still_read(released, ws):
    manual = (released.folder / "references/configuration.md").read_text()
    configs = re.findall(r"(?s)```yaml\n(.*?)```", manual)
    assert configs
    for config in configs:
        ws.write(CONFIG, config)
        assert ws.run("check").stderr == ""


def test_a_day_gives_the_same_statuses_and_fields(released, ws, tmp_path):
    ws.append(CONFIG, "nightly:\n  command: [sh, -c, 'echo 1 C > frost.md']\n")
    ws.write(YESTERDAY, note("2031-04-08", ["a summary of the day"]))
    twin = Sandbox(shutil.copytree(ws.root, tmp_path / "twin"))
    for line in DAY.splitlines():
        words = [*shlex.split(line), "--format", "json"]
        then, now = released.run(twin, *words), ws.run(*words)
        assert now.returncode == then.returncode, line
        assert typed_paths(json.loads(then.stdout)) <= typed_paths(json.loads(now.stdout)), line


def test_the_python_interface_gives_the_same(released, ws):
    ws.remove(STATE)
    program = (
        "import bookend_lint as b; report = b.check('.');"
        "rule, severity, path, line, message, hint, fixable, commit = report.errors[0];"
        "print(report.preset, rule, severity, path, line, fixable, commit, report.skipped, report.accepted);"
        "print(b.Finding._fields, b.Skipped._fields, b.Report._fields, b.BookendError.__mro__[1])"
    )
    then = ws.spawn(sys.executable, "-c", program, PYTHONPATH=str(released.folder)).stdout
    assert "state-missing" in then
    assert ws.spawn(sys.executable, "-c", program, PYTHONPATH=str(REPOSITORY)).stdout == then


def test_what_it_stored_opens_whole(released, ws):
    ws.append(MEMORY, "- Use drip lines.\n")
    ws.remove(YESTERDAY)
    released.ok(ws, "restore", "--dismiss", YESTERDAY)
    released.ok(ws, "check", "--write-baseline")
    released.ok(ws, "remember", "Likes tea.")
    released.ok(ws, "forget", "Likes tea")
    released.ok(ws, "note", "--kind", "decision", "sample every minute")
    released.ok(ws, "note", "--kind", "decision", "sample hourly", "--replaces", "every minute")
    released.ok(ws, "recall", "tea")
    ws.commit()
    assert ws.findings() == ws.findings(command="audit") == set()
    assert ws.report("tea", command="recall")["results"][0]["superseded"]
    assert "hourly" in ws.report("sample every minute", command="recall")["results"][0]["text"]

    released.ok(ws, "note", "the courier wants pallets wrapped")
    ws.git("checkout", "--", TODAY)
    ws.ok("restore")
    assert "pallets wrapped" in ws.read(TODAY)
    assert not (ws.root / YESTERDAY).exists()


@pytest.mark.parametrize("kind", ["git", "unattended"])
def test_the_commit_hook_that_it_installed_still_refuses_a_credential(released, ws, kind):
    released.ok(ws, "init", "--defaults", "--hook", kind)
    ws.git("add", "-A")
    ws.git("commit", "-qm", "Set up")
    ws.append(TODAY, f"- 14:44 Event: deployed with {credential()}\n")
    assert ws.spawn("git", "commit", "-qam", "Leak").returncode == 1


def test_a_workspace_that_it_made_keeps_working_and_updates(released, repo, tmp_path):
    upstream = Sandbox(shutil.copytree(released.folder, tmp_path / "upstream"))
    repo.now = datetime.now(timezone.utc).isoformat(timespec="seconds")  # Copier reads the real clock
    Release(upstream.root).ok(repo, "init", "--defaults", "--hook", "git")
    released.ok(repo, "checkpoint", "roof measured", "--thread", "Rain tank [HIGH]: ask for a quote")
    repo.commit()

    def start_hooks():
        return json.loads(repo.read(".claude/settings.json"))["hooks"]["SessionStart"]

    start = json.dumps({"session_id": "one", "cwd": str(repo.root), "hook_event_name": "SessionStart"})
    command = start_hooks()[0]["hooks"][0]["command"]
    assert "ask for a quote" in repo.spawn("sh", "-c", command, stdin=start).stdout

    upstream.git("rm", "-rq", *TEMPLATE_FILES)
    shutil.copy(REPOSITORY / "copier.yml", upstream.root)
    shutil.copytree(REPOSITORY / "template", upstream.root / "template")
    upstream.write("NEWER", "")
    memory = {path: repo.read(path) for path in (MEMORY, STATE)}
    update(repo, options={"vcs_ref": upstream.commit()})
    repo.ok("init", "--defaults", "--hook", "git")
    assert {path: repo.read(path) for path in memory} == memory
    assert repo.findings() == set()
    assert len(start_hooks()) == 1


def test_init_wires_no_hook_twice_and_keeps_the_command_that_codex_trusts(released, repo, folder):
    choice = ["--host", "claude", "--host", "codex", "--host", "cursor", "--host", "gemini"]
    released.ok(repo, "init", "--defaults", "--hook", "none", *choice)
    trusted_by_codex = json.loads(repo.read(".codex/hooks.json"))["hooks"]["SessionStart"][0]["hooks"][0]
    repo.ok("init", "--defaults", "--hook", "none")
    folder.ok("init", "--defaults", "--hook", "none", *choice)
    for path in (".claude/settings.json", ".codex/hooks.json", ".cursor/hooks.json", ".gemini/settings.json"):
        assert repo.read(path).count("bookend hook") == folder.read(path).count("bookend hook")
    assert json.dumps(trusted_by_codex["command"]) in repo.read(".codex/hooks.json")


def test_the_links_of_0_2_retire_what_they_were_written_for_and_no_twin(ws, tmp_path):
    released = check_out(RELEASES[1], tmp_path / "released")
    for line in (
        "note 'Holm pays at 30 days'",
        "remember --topic holm 'Holm pays at 30 days'",
        "note 'Holm pays at once' --replaces '30 days'",
        "note 'Backups run nightly at the Holm site'",
        "note 'Staging backups run nightly at the Holm site'",
        "note 'Holm keeps no staging copy' --replaces 'Staging backups'",
        "note --kind todo 'Ring Holm'",
        "checkpoint --done 'Ring Holm' --question 'Is Holm insured?'",
        "checkpoint --answer 'insured: yes'",
        "note 'Holm is in Ghent'",
        "forget Ghent",
    ):
        released.ok(ws, *shlex.split(line))
    ws.ok("remember", "--topic", "berg", "Holm pays at 30 days")
    results = ws.report("Holm", "--limit", "50", command="recall")["results"]
    retired = {
        (one["path"], one["text"]) for one in results if one["superseded"] and one["kind"] != "archive"
    }
    in_the_note = ["Holm pays at 30 days", "Staging backups run nightly at the Holm site"]
    in_the_note += ["Ring Holm", "Is Holm insured?", "Holm is in Ghent"]
    assert retired == {("memory/holm.md", "Holm pays at 30 days"), *((TODAY, text) for text in in_the_note)}
