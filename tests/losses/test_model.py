"""Whatever is done to a workspace, each sentence is in a file, in git, or reported and restored.

The steps are drawn from commands, edits by hand, an assistant's tools and destructive git operations.
"""

import random

import pytest

from tests.hosts.conftest import Assistant
from tests.support.sandbox import MEMORY, STATE, TODAY, bullets

pytestmark = pytest.mark.slow
TOPIC = "memory/pests.md"
STEPS = 24
GIT_ACCIDENTS = [
    ["reset", "--hard"],
    ["reset", "--hard", "HEAD~1"],
    ["checkout", "--", "."],
    ["clean", "-fdx"],
    ["stash", "--include-untracked"],
]
WRITING_COMMANDS = [
    ["note"],
    ["remember", "--section", "preferences"],
    ["remember", "--topic", "pests"],
    ["checkpoint"],
    ["checkpoint", "--task"],
]


class Story:
    """A workspace, and every sentence that Bookend has written or that one of its hooks has seen."""

    def __init__(self, ws, seed):
        self.ws, self.draw = ws, random.Random(seed)
        self.assistant = Assistant(ws)
        self.unused = [line.removeprefix("- ") for line in bullets(2 * STEPS, seed).splitlines()]
        self.sentences = []

    def new_sentence(self):
        self.sentences.append(self.unused.pop())
        return self.sentences[-1]

    def text_of(self, path):
        return self.ws.read(path) if (self.ws.root / path).exists() else ""

    def run_a_command(self):
        self.ws.ok(*self.draw.choice(WRITING_COMMANDS), self.new_sentence())

    def append_by_hand(self):
        path = self.draw.choice([TODAY, MEMORY, TOPIC])
        self.assistant.writes(path, f"{self.text_of(path)}- {self.new_sentence()}\n")

    def overwrite_with_a_tool(self):
        text = f"- {self.unused[-1]}\n"
        if not self.assistant.asks_to_write(text, TODAY):
            self.new_sentence()
            self.assistant.writes(TODAY, text)

    def wipe_in_a_shell(self):
        command = self.draw.choice([": >", "rm -f"])
        self.assistant.runs(f"{command} {self.draw.choice([TODAY, MEMORY, TOPIC, STATE])} || true")

    def have_a_git_accident(self):
        self.assistant.runs(f"git {' '.join(self.draw.choice(GIT_ACCIDENTS))} || true")

    def commit(self):
        self.ws.git("add", "-A")
        self.ws.git("commit", "-q", "--allow-empty", "--no-verify", "-m", "Save")

    def restore(self):
        self.ws.ok("restore")

    def in_no_file_and_no_commit(self):
        held = b"".join(self.ws.files().values()).decode()
        held += self.ws.git("log", "--all", "--reflog", "--patch", "-m")
        return [sentence for sentence in self.sentences if sentence not in held]


@pytest.mark.parametrize("seed", [1, 6, 9])
def test_no_sentence_is_lost_in_silence(ws, seed):
    story = Story(ws, seed)
    weights = {
        story.run_a_command: 6,
        story.append_by_hand: 3,
        story.overwrite_with_a_tool: 1,
        story.wipe_in_a_shell: 2,
        story.have_a_git_accident: 3,
        story.commit: 2,
        story.restore: 1,
    }
    story.commit()
    story.assistant.start()
    for step in story.draw.choices(list(weights), list(weights.values()), k=STEPS):
        story.assistant.wait(3)
        step()

    if story.in_no_file_and_no_commit():
        assert ws.findings(command="audit")
    story.restore()
    assert story.in_no_file_and_no_commit() == []
    assert ws.findings(command="audit") == set()


def test_one_entry_that_a_reset_takes_from_a_curated_file_comes_back(ws):
    assistant = Assistant(ws)
    assistant.writes(MEMORY, ws.read(MEMORY) + "- Net the cherries before June.\n")
    assert f"bookend restore {MEMORY}" in assistant.runs("git reset --hard")
    ws.ok("restore")
    assert "cherries" in ws.read(MEMORY)
