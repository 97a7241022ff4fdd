import json

import pytest

from bookend_lint.hosts.base.writes import changes_files
from tests.support.sandbox import CONFIG, STATE, TODAY


def test_the_time_runs_from_the_first_write(assistant):
    assistant.start()
    assistant.wait(120)
    assert assistant.writes() == ""
    assistant.wait(29)
    assert assistant.writes() == ""
    assistant.wait(1)
    said = assistant.runs("ls")
    assert "30 minutes" in said
    assert "bookend checkpoint" in said
    assert STATE in said
    assert [assistant.writes(), assistant.prompt()] == ["", ""]


def test_another_reminder_takes_another_stretch_of_work(assistant):
    assistant.writes()
    assistant.wait(30)
    assert assistant.prompt()
    assistant.wait(60)
    assert [assistant.prompt(), assistant.writes()] == ["", ""]
    assistant.wait(30)
    assert assistant.prompt()


def talk(assistant, prompts, minutes, **fields):
    """Return what is heard at each of some prompts that are this many minutes apart."""
    heard = []
    for _ in range(prompts):
        heard.append(assistant.prompt(**fields))
        assistant.wait(minutes)
    return heard


def test_a_long_conversation_is_work_and_is_reminded_once_for_each_stretch(assistant):
    reminded = [number for number, said in enumerate(talk(assistant, 15, minutes=5)) if "checkpoint" in said]
    assert reminded == [6, 13]
    assert "Before you stop" in assistant.stop()


@pytest.mark.parametrize(("prompts", "minutes"), [(5, 60), (20, 1)])
def test_a_few_questions_or_a_quick_exchange_earn_no_reminder(assistant, prompts, minutes):
    assert not any(talk(assistant, prompts, minutes))
    assert assistant.stop() == ""


def test_a_prompt_that_two_hooks_hear_counts_once(assistant):
    for _ in range(4):
        assert [assistant.prompt(), assistant.prompt()] == ["", ""]
        assistant.wait(20)


def test_a_checkpoint_saves_the_conversation_so_far(assistant):
    talk(assistant, 5, minutes=10)
    assistant.runs("bookend checkpoint 'Agreed on drip lines'")
    assert not any(talk(assistant, 5, minutes=10))


def test_prompts_that_nobody_typed_are_not_a_conversation(assistant):
    assert not any(talk(assistant, 8, minutes=30, env={"BOOKEND_UNATTENDED": "1"}))


def test_the_interval_is_the_configs(ws, assistant):
    assistant.writes()
    ws.append(CONFIG, "checkpoint_interval: 5m\n")
    assistant.wait(5)
    assert "checkpoint" in assistant.prompt()


def test_reading_and_keeping_notes_earn_none(ws, assistant):
    assistant.runs("git log --oneline | head -1 >/dev/null 2>&1")
    assistant.used("Read", {"file_path": str(ws.root / "pump.py")})
    assistant.runs(f"echo '- 14:50 Event: read the manual' >> {TODAY}")
    assistant.writes(TODAY, ws.read(TODAY) + "- 14:51 Event: and its appendix\n")
    assistant.wait(90)
    assert [assistant.runs("ls"), assistant.prompt(), assistant.stop()] == [""] * 3


@pytest.mark.parametrize(
    "command",
    [
        "echo x > a.py",
        "cat <<EOF >>a\nx\nEOF",
        "sed -i s/a/b/ a",
        "cd x && git merge y",
        "ls | xargs -n1 rm",
        "A=1 /bin/mv a b",
        "git -C x apply p",
        "ruff check --fix",
    ],
)
def test_shell_commands_that_write(command):
    assert changes_files(command)


@pytest.mark.parametrize(
    "command",
    [
        "",
        "grep '>' a",
        'awk "$1 > 5" a',
        "make -n 2>&1",
        "ls 2>/dev/null",
        "sed -n 1p a",
        "git log --grep rm",
        "git commit -am Checkpoint",
        "echo 'x; rm y'",
        'bookend note "a > b"',
    ],
)
def test_shell_commands_that_do_not(command):
    assert not changes_files(command)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_checkpoint_starts_the_count_again(ws, assistant, by_hand):
    assistant.writes()
    assistant.wait(25)
    if by_hand:
        assistant.writes(STATE, ws.read(STATE).replace("14:30", "15:10").replace("in frost", "no more"))
    else:
        assistant.runs("bookend checkpoint 'Tuned the pump'")
    assistant.wait(40)
    assert [assistant.stop(), assistant.writes()] == ["", ""]
    assistant.wait(30)
    assert assistant.stop()


def test_a_subagent_is_never_reminded_but_its_work_counts(assistant):
    assistant.writes(agent_id="explorer")
    assistant.wait(30)
    assert assistant.writes(agent_id="explorer") == ""
    assert "checkpoint" in assistant.runs("ls")


def test_the_end_of_a_turn_asks_once_and_only_when_it_is_due(assistant):
    assistant.writes()
    assert assistant.stop() == ""
    assistant.wait(30)
    assert assistant.reply("claude", "Stop")["decision"] == "block"
    for _ in range(3):
        assistant.writes()
        assistant.wait(45)
        assert assistant.stop() == ""


def claude_usage(tokens):
    return {"message": {"usage": {"input_tokens": 5, "cache_read_input_tokens": tokens}}}


def codex_usage(tokens):
    return {"payload": {"info": {"last_token_usage": {"input_tokens": tokens}, "model_context_window": 1000}}}


@pytest.mark.parametrize(("host", "usage"), [("claude", claude_usage), ("codex", codex_usage)])
def test_a_nearly_full_context_is_mentioned_once_per_compaction(assistant, tmp_path, host, usage):
    transcript = tmp_path / "transcript.jsonl"

    def after(command, tokens):
        transcript.write_text("".join(json.dumps(row) + "\n" for row in (usage(990), usage(tokens), {})))
        shown = {"transcript_path": str(transcript), "context_window": {"context_window_size": 1000}}
        return str(
            assistant.reply(host, "PostToolUse", tool_name="Bash", tool_input={"command": command}, **shown)
            or ""
        )

    assert after("ls", 800) == ""
    assert after("touch a", 500) == ""
    assert "nearly full" in after("ls", 800)
    assert after("touch a", 850) == ""
    assistant.start("compact")
    assert "nearly full" in after("ls", 800)
