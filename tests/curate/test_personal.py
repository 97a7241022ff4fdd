"""The personal workspace is seen in every project, and written into none."""

import json
import os
import shlex
import shutil

import pytest

from bookend_lint.core.files import MAX_FILE_BYTES
from tests.faults.commands import hook_input
from tests.support.mcp import connect
from tests.support.sandbox import CONFIG, MEMORY, STATE, TODAY, Sandbox, bullets

pytestmark = pytest.mark.slow

ALLERGY = "Gets a rash from primula leaves."
USER_CONFIG = "bookend/config.yml"


@pytest.fixture
def personal(tmp_path):
    sandbox = Sandbox(tmp_path / "just me")
    sandbox.write(CONFIG, "preset: bookend\n")
    sandbox.write(MEMORY, f"# Memory\n\n## Preferences\n\n- {ALLERGY}\n")
    return sandbox


@pytest.fixture
def named(personal):
    return {"BOOKEND_PERSONAL": str(personal.root)}


@pytest.fixture
def settings(tmp_path):
    return Sandbox(tmp_path / "settings")


@pytest.fixture
def by_config(settings):
    return {"BOOKEND_PERSONAL": None, "XDG_CONFIG_HOME": str(settings.root)}


def files_with(ws, word):
    return [file for file in ws.root.rglob("*") if file.is_file() and word.encode() in file.read_bytes()]


def results(ws, *words, **env):
    return json.loads(ws.ok("recall", *words, "--format", "json", **env))["results"]


def test_it_joins_the_briefing_under_its_own_heading_but_not_a_shared_one(ws, named):
    _, _, part = ws.ok("brief", **named).partition("## Personal memory")
    assert f"- Preferences: {ALLERGY}" in part.partition("##")[0]
    assert "ersonal" not in ws.ok("brief", "--shared", **named)


def test_what_no_longer_holds_is_not_briefed(ws, personal, named):
    personal.append(MEMORY, "- Walks on crutches (until 2031-03-01).\n")
    assert "crutches" not in ws.ok("brief", **named)


def test_a_fact_for_which_it_has_no_room_is_briefed_and_found_like_the_others(ws, personal, named):
    personal.append(CONFIG, "limits: {memory_lines: 5}\n")
    assert "is full" in ws.ok("remember", "--personal", "Walks with crutches.", **named)
    assert all("with crutches" in ws.ok(*command, **named) for command in (["brief"], ["recall", "walks"]))


def test_neither_memory_crowds_the_other_out(ws, personal, named):
    own, mine = bullets(600, seed=1), bullets(600, seed=2)
    ws.append(MEMORY, own)
    personal.append(MEMORY, mine)
    pages = [ws.ok("brief", "--page", number, **named) for number in "1234"]
    for entries in (own, mine):
        assert sum(line in "".join(pages) for line in entries.splitlines()) > 100
    assert "Order spare probes" in pages[0]
    assert "from personal memory" in pages[0]


def test_recall_marks_it_and_searches_only_its_memory_file(ws, personal, named):
    personal.write(TODAY, "# Memory: 2031-04-09\n\n- 09:00 Event: bought primula gloves\n")
    (found,) = results(ws, "primula", **named)
    assert (found["path"], found["text"], found["personal"]) == (str(personal.root / MEMORY), ALLERGY, True)
    assert f"(personal) [{found['id']}]: {ALLERGY}" in ws.ok("recall", "primula", **named)


def test_the_better_match_comes_first_whichever_workspace_has_it(ws, named):
    ws.append(TODAY, "".join(f"- 14:0{n} Event: swept leaves from bed {n}\n" for n in range(9)))

    def order(query):
        return [found["personal"] for found in results(ws, query, "--limit", "3", **named)]

    assert order("rash from leaves") == [True, False, False]
    assert order("swept leaves") == [False, False, False]
    assert order("leaves") == [False, True, False]


def test_remember_writes_there_from_anywhere_and_its_advice_works_from_here(ws, folder, personal, named):
    folder.ok("remember", "--personal", "Drinks green tea at breakfast.", **named)
    ws.now = "2031-04-09T16:00:00+02:00"
    newer = "Drinks black tea at breakfast now."
    reply = json.loads(ws.ok("remember", "--personal", newer, "--format", "json", **named))
    assert (reply["workspace"], reply["path"]) == (str(personal.root), MEMORY)
    ws.ok(*shlex.split(reply["related"][0]["retire"])[1:], **named)
    assert "green tea" not in personal.read(MEMORY)
    assert newer in personal.read(MEMORY)
    assert "personal workspace" in ws.refused("remember", "--personal", newer, **named)
    assert files_with(ws, "breakfast") == []


def test_the_tools_reach_it_too(ws, personal, named):
    with connect(ws, **named) as server:
        server.ok("ask_first", tool="remember", arguments={"text": "Is left-handed.", "personal": True})
        assert "left-handed" in server.ok("brief")
        assert ALLERGY in server.ok("recall", query="primula")
    assert "left-handed" in personal.read(MEMORY)
    assert files_with(ws, "left-handed") == []


def test_a_fact_there_is_corrected_forgotten_and_erased_from_here(ws, personal, named):
    before = ws.files()
    assert str(personal.root) in ws.ok("correct", "--personal", "primula", "fern", **named)
    assert "rash from fern leaves" in ws.ok("brief", **named)
    ws.ok("forget", "--personal", "rash from fern", **named)
    assert "rash" not in ws.ok("brief", **named)
    ws.ok("forget", "--personal", "--erase", "rash from fern", **named)
    assert files_with(personal, "rash") == []
    assert ws.files() == before


def test_the_tools_correct_forget_and_erase_there(ws, personal, named):
    with connect(ws, **named) as server:
        server.ok("ask_first", tool="correct", arguments={"old": "primula", "new": "fern", "personal": True})
        assert "rash from fern leaves" in server.ok("brief")
        server.ok("ask_first", tool="forget", arguments={"text": "rash from fern", "personal": True})
        assert "rash" not in server.ok("brief")
        server.ok("erase", text="rash from fern", personal=True)
    assert files_with(personal, "rash") == files_with(ws, "rash") == []


def test_a_day_and_a_night_leave_none_of_it_in_the_project(ws, named):
    night = "cat > heard.txt; bookend brief; bookend recall rash; bookend remember --personal Snores."
    ws.append(CONFIG, f"nightly:\n  command: [sh, -c, '{night}; true']\n")
    assert ALLERGY in ws.ok("hook", "claude", stdin=hook_input(ws, "SessionStart"), **named)
    prompt = hook_input(ws, "UserPromptSubmit", prompt="why this rash from the leaves?")
    outputs = [ws.ok("hook", "claude", stdin=prompt, **named)]
    ws.ok("recall", "rash", **named)
    for words in (
        ["note", "--kind", "decision", "no longer gets a rash from leaves"],
        ["remember", "Gets a rash from fern leaves."],
        ["wrap", "swept the leaves"],
        ["export"],
        ["nightly", "add", "Study the rash"],
        ["nightly", "run"],
    ):
        outputs.append(ws.ok(*words, **named))
    assert "Greenhouse sensors" in ws.read("heard.txt")
    assert not any("primula" in output for output in outputs)
    assert files_with(ws, "primula") == []
    assert "Snores" not in ws.ok("brief", **named)


@pytest.mark.parametrize(
    ("session", "trigger", "is_told"),
    [
        ("agent:a:main", "user", True),
        ("agent:a:main", "cron", False),
        ("agent:a:chat:group:1", "user", False),
    ],
)
def test_a_hook_tells_it_only_to_an_owner_who_is_there(ws, named, session, trigger, is_told):
    event = {"sessionKey": session, "trigger": trigger, "cwd": str(ws.root)}
    briefing = ws.ok("hook", "openclaw", "session_start", stdin=json.dumps(event), **named)
    assert "Greenhouse sensors" in briefing
    assert (ALLERGY in briefing) == is_told


def test_in_the_personal_workspace_itself_it_is_given_once(personal, named):
    assert personal.ok("brief", **named).count(ALLERGY) == 1
    assert len(results(personal, "primula", **named)) == 1


def test_only_the_user_can_name_it(ws, personal, settings, by_config):
    line = f"personal: {personal.root}\n"
    ws.write(USER_CONFIG, line)
    assert ALLERGY not in ws.ok("brief", BOOKEND_PERSONAL=None, XDG_CONFIG_HOME=".", HOME=str(settings.root))
    settings.write(USER_CONFIG, line)
    assert ALLERGY in ws.ok("brief", **by_config)
    assert ALLERGY not in ws.ok("brief", **by_config | {"BOOKEND_PERSONAL": ""})
    ws.append(CONFIG, line)
    assert ALLERGY not in ws.run("brief").stdout
    assert "init --personal" in ws.refused("remember", "--personal", "Is tall.")


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (lambda personal, _: shutil.rmtree(personal.root), "no workspace in"),
        (lambda personal, _: personal.write(CONFIG, "preset: [\n"), "not valid YAML"),
        (lambda personal, _: os.truncate(personal.root / MEMORY, MAX_FILE_BYTES + 1), MEMORY),
        (lambda _, settings: settings.write(USER_CONFIG, "personal: [\n"), "bookend/config.yml:2"),
        (lambda _, settings: settings.write(USER_CONFIG, "- personal\n"), "must have a line"),
        (lambda _, settings: settings.write(USER_CONFIG, "personal: memory\n"), "full path"),
    ],
)
def test_a_fault_there_costs_one_line(ws, personal, settings, by_config, fault, reason):
    settings.write(USER_CONFIG, f"personal: {personal.root}\n")
    fault(personal, settings)
    for words in (["brief"], ["recall", "probe"]):
        usual = ws.ok(*words).splitlines()
        lines = ws.ok(*words, **by_config).splitlines()
        (extra,) = set(lines) - set(usual)
        assert reason in extra
        assert len(lines) == len(usual) + 1
    ws.refused("remember", "--personal", "Is tall.", **by_config)


def test_a_folder_inside_a_project_is_not_taken_for_a_workspace(ws):
    assert "no workspace in" in ws.refused(
        "remember", "--personal", "Is tall.", BOOKEND_PERSONAL=str(ws.root / "state")
    )


def test_init_makes_one_and_records_it(ws, tmp_path, settings, by_config):
    mine = tmp_path / "me: #1"
    init = ("init", "--personal", mine, "--defaults", "--hook", "none")
    before = "# moved in spring\r\npersonal: ~/old\r\n# the end"
    settings.write(USER_CONFIG, before)
    ws.ok(*init, "--dry-run", **by_config)
    assert (mine.exists(), settings.read(USER_CONFIG)) == (False, before)

    assert "takes the place of" in ws.ok(*init, **by_config)
    assert settings.read(USER_CONFIG) == before.replace("~/old", f'"{mine}"')
    assert (mine / STATE).exists()
    assert "ersonal" not in ws.ok("brief", **by_config)
    ws.ok("remember", "--personal", ALLERGY, **by_config)
    assert ALLERGY in ws.ok("brief", **by_config)

    shutil.rmtree(settings.root)
    assert "BOOKEND_PERSONAL is set" in ws.ok(*init, XDG_CONFIG_HOME=str(settings.root))
    assert ALLERGY in ws.ok("brief", **by_config)


def test_init_refuses_a_folder_that_a_project_would_commit(ws, settings, by_config):
    assert "inside the repository" in ws.refused("init", "--personal", "me", **by_config)
    assert "needs a folder" in ws.refused("init", "--personal", **by_config)
    assert settings.files() == {}
